"""The keywords that GW-BASIC adds to MBASIC's, and those that it changes."""

from basic.syntax.vocabulary import Keyword

KEYWORDS: tuple[Keyword, ...] = ()
