"""Asks the parser whether a piece of text could be a line. With no dialect named, any may read it."""

import re
from difflib import get_close_matches
from functools import lru_cache

from basic.dialects import NAMES, dialect_named
from basic.limits import LINE_LENGTH
from basic.listing.rows import all_keywords, starts_statement
from basic.patterns import lazy_pattern
from basic.syntax.parser import is_sound

CODE_SIGN = lazy_pattern(r'[<=>"$;]|\w\(')
SENTENCE = lazy_pattern(r"\s*[A-Za-z][a-z]*,?(?: [a-z]{2,},?){2}")


def parses(text: str, dialect_name: str | None) -> bool:
    return first_reader(text, dialect_name) is not None


@lru_cache(maxsize=256)
def first_reader(text: str, dialect_name: str | None) -> str | None:
    """The name of the first dialect in which the text parses."""
    if len(text) > LINE_LENGTH or not (starts_statement(text) or text.lstrip().startswith(":")):
        return None
    names = [dialect_name] if dialect_name else NAMES
    return next((name for name in names if is_sound(text, dialect_named(name).lexicon)), None)


def is_code(text: str, dialect_name: str | None) -> bool:
    """Whether text is more like a statement than like a title, which PRINT SHOP is."""
    if text.lstrip().upper().startswith(("REM", "'")):
        return False
    if re.match(r'\s*(?:PRINT|INPUT|\?)\s*"|\s*IF\b.*[=<>].*\b(?:THEN|GOTO)', text, re.IGNORECASE):
        return True
    has_sign = (
        text.strip().upper() in all_keywords() or re.search(r"\d|\b[A-Z]$", text) or CODE_SIGN.search(text)
    )
    return bool(has_sign) and parses(text, dialect_name)


def is_misspelt_line(text: str) -> bool:
    found = re.match(r"\s*\d+\s*([A-Z]{1,20})", text.upper())
    keywords = [word for word in all_keywords() if len(word) > 3]
    return bool(found and (CODE_SIGN.search(text) or get_close_matches(found[1], keywords, cutoff=0.85)))


def is_sentence(text: str, dialect_name: str | None) -> bool:
    """Whether text is English, though it may begin as code does: `and then it goes on`."""
    return bool(SENTENCE.match(text)) and not CODE_SIGN.search(text) and not parses(text, dialect_name)
