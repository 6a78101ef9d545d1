"""What a listing shows without being parsed. Every dialect scores a listing from these features."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from basic.syntax.lexer import Lexicon

CACHED_LINES = 16384

# These patterns read a line in capitals.
_START = r"(?:^|:|THEN|ELSE)\s*+"
_NOT_ASSIGNED = r"(?![\w.]*+[$%!#]?\s*+(?:=|[(\[][^:]*=))"
TEXT = re.compile(
    rf'"[^"]*"?|(?<![A-Z])(REM)(?:\b|{_NOT_ASSIGNED}).*|(?<![A-Z])(DATA)(?:\b|{_NOT_ASSIGNED})(?:"[^"]*"?|[^:"]+)*'
    r"|(').*",
    re.DOTALL,
)
WORD = re.compile(r"[A-Z][A-Z0-9]*\$?")
CRUNCHED = re.compile(
    rf"{_START}(?:(?:PRINT|NEXT|INPUT|READ|DIM|GOTO|GOSUB|REM|DATA|ON)\w{_NOT_ASSIGNED}"
    r"|DEFFN|FOR\w+=[^:]*TO|IF\w[^:]*(?:THEN|GOTO))"
    r"|(?:THEN|GOTO|GOSUB)\d|\b\d++(?:TO|STEP|AND|OR)\w|\bIF\b[^:]*(?:[A-Z]\d?THEN|THEN[A-Z])"
)
UNCOMMON_SYNTAX = re.compile(
    r"[%!#&\\'\[\]]|\d\s*D[-+]?\d|[A-Z]\d*\.|RND\s*+(?!\()|INPUT\s*+(?:[;$]|\"\s*,)|,\s*THEN|RESTORE\s*\d|RUN\s*[\"A-Z]"
    rf"|CLEAR[^:]*,|{_START}MID\$|FN\s*+\w++(?:\s*+(?!\()|\s*\([^()]*[,$])"
)
CRUNCHED_LET = re.compile(r"\bLET[A-Z]\d?(?![\w.%!#])")


class LineFeatures(NamedTuple):
    text: str
    code: str
    """In capitals, without the text of strings, remarks and DATA."""
    long_words: tuple[str, ...]
    """Those of three characters or more that are not common keywords: long names, or later keywords."""
    is_crunched: bool
    """Keywords plainly touch what is next to them, as in FORI=1TO9."""
    is_unusual: bool
    """It is not crunched, and has a long word or syntax that not every dialect has."""


class ListingFeatures:
    """`common` is the lexicon of the smallest dialect, whose keywords the others have too."""

    def __init__(self, texts: Iterable[str], common: Lexicon) -> None:
        self._common = common
        self.lines = [_line_features(text, common) for text in texts]
        self.unusual_lines = [line for line in self.lines if line.is_unusual]

    @cached_property
    def sample(self) -> list[LineFeatures]:
        """The lines worth parsing: the unusual ones, and enough crunched ones to outweigh them."""
        crunched = [line for line in self.lines if line.is_crunched]
        return self.unusual_lines + crunched[: 2 * len(self.unusual_lines) + 10]

    @cached_property
    def code(self) -> str:
        return ":".join(line.code for line in self.lines)

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self.code))

    @cached_property
    def _whole_words(self) -> frozenset[str]:
        """WORD=3 makes no sense as W OR D=3, so WORD is one name throughout the listing."""
        lines = (line for line in self.unusual_lines if not can_parse(line.text, self._common))
        return frozenset(word for line in lines for word in line.long_words)

    def is_crunched_word(self, word: str) -> bool:
        """AANDB means A AND B if the program has an A and a B, and never sets AANDB."""
        names = _names_beside_keywords(word, self._common)
        return bool(names) and names <= self._words and word not in self._whole_words

    def has_keyword_in_name(self, line: LineFeatures) -> bool:
        """A word that was meant as one name holds a common keyword, as SCORE holds OR."""
        return not CRUNCHED_LET.search(line.code) and any(
            word.startswith(("REM", "DATA"))
            or (_names_beside_keywords(word, self._common) and not self.is_crunched_word(word))
            for word in line.long_words
        )

    def fits_common_syntax(self, line: LineFeatures) -> bool:
        """The common keywords are enough to parse it, and none of them splits a name."""
        return can_parse(line.text, self._common) and not self.has_keyword_in_name(line)


class Score(NamedTuple):
    points: int
    """A line of the sample loses one if it is not read as meant, and may gain one for a later keyword."""
    drawback: str | None = None
    """A reason to prefer another dialect with as many points, worded to follow "because"."""


@lru_cache(maxsize=CACHED_LINES)
def can_parse(text: str, lexicon: Lexicon) -> bool:
    from basic.syntax.parser import is_sound  # most listings never need it here

    return is_sound(text, lexicon)


@lru_cache(maxsize=CACHED_LINES)
def _names_beside_keywords(word: str, lexicon: Lexicon) -> frozenset[str]:
    """What is left of a word in which the lexicon finds keywords: SC and E, of SCORE."""
    tokens = lexicon.tokenize(word)
    names = frozenset(token.value for token in tokens if token.type == "NAME")
    return names - {word}


@lru_cache(maxsize=CACHED_LINES)
def _line_features(text: str, common: Lexicon) -> LineFeatures:
    code = TEXT.sub(_without_text, text.upper())
    long_words = tuple(word for word in WORD.findall(code) if _is_long(word, common))
    is_crunched = bool(CRUNCHED.search(code))
    is_unusual = not is_crunched and bool(long_words or UNCOMMON_SYNTAX.search(code))
    return LineFeatures(text, code, long_words, is_crunched, is_unusual)


def _without_text(found: re.Match[str]) -> str:
    keyword = found[found.lastindex] if found.lastindex else '"'
    is_crunched = keyword.isalpha() and found[0][len(keyword) :][:1].isalnum()
    return f"{keyword}X" if is_crunched else keyword


def _is_long(word: str, common: Lexicon) -> bool:
    if len(word) <= 2 or word in common.keywords or f"{word}(" in common.keywords:
        return False
    return len(word.removeprefix("FN").rstrip("$")) > 2
