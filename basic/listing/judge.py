"""Asks the parser whether a piece of text could be a line."""

import re
from functools import lru_cache

from basic.dialects import NAMES, dialect_named
from basic.limits import LINE_LENGTH
from basic.listing.rows import STATEMENT
from basic.syntax.parser import find_faults, parse_line

CODE_SIGN = re.compile(r'[<=>"$;]|\w\(')
SENTENCE = re.compile(r"\s*[A-Za-z][a-z]*,?(?: [a-z]{2,},?){2}")


class Judge:
    """With no dialect named, what either can read is sound."""

    def __init__(self, dialect_name: str | None) -> None:
        self._lexicons = [dialect_named(name).lexicon for name in ([dialect_name] if dialect_name else NAMES)]
        self.is_sound = lru_cache(maxsize=256)(self._is_sound)

    def _is_sound(self, text: str) -> bool:
        if len(text) > LINE_LENGTH or not (STATEMENT.match(text) or text.lstrip().startswith(":")):
            return False
        if text.lstrip()[:4].upper() == "REM ":
            return True
        return any(not find_faults(parse_line(text, lexicon)) for lexicon in self._lexicons)

    def is_code(self, text: str) -> bool:
        """Whether it is more like a statement than like a title, which PRINT SHOP is."""
        if text.lstrip().upper().startswith(("REM", "'")) or not STATEMENT.match(text):
            return False
        if re.match(r'\s*(?:PRINT|INPUT|\?)\s*"|\s*IF\b.*[=<>].*\b(?:THEN|GOTO)', text, re.IGNORECASE):
            return True
        has_sign = (
            STATEMENT.fullmatch(text.strip()) or re.search(r"\d|\b[A-Z]$", text) or CODE_SIGN.search(text)
        )
        return bool(has_sign) and self.is_sound(text)

    def is_sentence(self, text: str) -> bool:
        """Whether it is English, though it may begin as code does: `and then it goes on`."""
        return bool(SENTENCE.match(text)) and not CODE_SIGN.search(text) and not self.is_sound(text)
