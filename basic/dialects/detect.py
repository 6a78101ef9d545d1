"""Chooses a listing's dialect: the one that alone can read more of its lines as they were meant."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from basic.dialects import dialect_named
from basic.dialects.altair import DIALECT as ALTAIR
from basic.dialects.record import Dialect

CACHED_LINES = 8192
ALTAIR_WORDS = frozenset(word.rstrip("(") for word in ALTAIR.lexicon.keywords)

# These patterns read a line in capitals. They only choose which lines are worth parsing.
_START = r"(?:^|:|THEN|ELSE)\s*+"
_NOT_ASSIGNED = r"(?![\w.]*+[$%!#]?\s*+(?:=|[(\[][^:]*=))"
TEXT = re.compile(
    rf'"[^"]*"?|(?<![A-Z])(REM)(?:\b|{_NOT_ASSIGNED}).*|(?<![A-Z])(DATA)(?:\b|{_NOT_ASSIGNED})(?:"[^"]*"?|[^:"]+)*'
    r"|(').*",
    re.DOTALL,
)
WORD = re.compile(r"[A-Z][A-Z0-9]*\$?")
NAME = re.compile(r"(?<![\w.])([A-Z][A-Z0-9]*+)(\$?+)\s*+(\(?)")
CRUNCHED = re.compile(
    rf"{_START}(?:(?:PRINT|NEXT|INPUT|READ|DIM|GOTO|GOSUB|REM|DATA|ON)\w{_NOT_ASSIGNED}|DEFFN|FOR\w+=[^:]*TO"
    r"|IF\w[^:]*(?:THEN|GOTO))|(?:THEN|GOTO|GOSUB)\d|\b\d++(?:TO|STEP|AND|OR)\w|\bIF\b[^:]*(?:[A-Z]\d?THEN|THEN[A-Z])"
)
LATER_SYNTAX = re.compile(
    r"[%!#&\\'\[\]]|\d\s*D[-+]?\d|[A-Z]\d*\.|RND\s*+(?!\()|INPUT\s*+(?:[;$]|\"\s*,)|,\s*THEN|RESTORE\s*\d|RUN\s*[\"A-Z]"
    rf"|CLEAR[^:]*,|{_START}MID\$|FN\s*+\w++(?:\s*+(?!\()|\s*\([^()]*[,$])"
)
STRING_FUNCTION = re.compile(r"\bFN ?\w+\$|\bDEF FN ?\w+ ?\(\w+\$")
# On the Altair these would be names, but nobody means them so.
LATER_TERMINALS = ("ELSE", "MOD", "XOR", "EQV", "IMP", "USING", "WHILE", "DEFTYPE")


class _Glance(NamedTuple):
    code: str
    """In capitals, without the text of strings, remarks and DATA."""
    is_crunched: bool
    hints_at_mbasic: bool


def choose_dialect(lines: Mapping[int, str], name: str | None = None) -> tuple[Dialect, str | None]:
    """The dialect of that name or else the likelier one, and a note if the user should know why."""
    if name:
        return dialect_named(name), None
    glances = [(text, _glance(text)) for text in lines.values()]
    hinting = [text for text, glance in glances if glance.hints_at_mbasic]
    if not hinting:
        return ALTAIR, None
    code = ":".join(glance.code for _, glance in glances)
    words = frozenset(WORD.findall(code))
    later_only = (_glance(text).code for text in hinting if _read_both_ways(text)[0] > 0)
    names = frozenset(filter(_is_long, WORD.findall(":".join(later_only))))
    lead = sum(_vote(text, words, names) for text in hinting)
    for text, glance in glances:
        if glance.is_crunched and lead >= 0:
            lead += _vote(text, words, names)
    if lead > 0:
        return dialect_named("mbasic"), None
    if lead == 0 and (pair := _colliding_names(code)):
        note = (
            f"using MBASIC, because {pair} would be one variable on the Altair (--dialect altair overrides)"
        )
        return dialect_named("mbasic"), note
    return ALTAIR, None


@lru_cache(maxsize=CACHED_LINES)
def _glance(text: str) -> _Glance:
    code = TEXT.sub(_without_text, text.upper())
    if CRUNCHED.search(code):
        return _Glance(code, is_crunched=True, hints_at_mbasic=False)
    return _Glance(code, False, any(map(_is_long, WORD.findall(code))) or bool(LATER_SYNTAX.search(code)))


def _without_text(found: re.Match[str]) -> str:
    keyword = found[found.lastindex] if found.lastindex else '"'
    is_crunched = keyword.isalpha() and found[0][len(keyword) :][:1].isalnum()
    return f"{keyword}X" if is_crunched else keyword


def _is_long(word: str) -> bool:
    """Every keyword that only MBASIC has is long, and so is every name that can hide a keyword."""
    return len(word.removeprefix("FN").rstrip("$")) > 2 and word not in ALTAIR_WORDS


def _vote(text: str, words: frozenset[str], names: frozenset[str]) -> int:
    """1 for MBASIC, -1 for the Altair, and 0 if both or neither can read the line.

    AANDB is crunched if the program's `words` have an A and a B. WORD is a name if they have no W and D,
    or if it is among the `names` of the lines that only MBASIC reads.
    """
    vote, pieces = _read_both_ways(text)
    if pieces is None:
        return vote
    return -1 if pieces <= words and names.isdisjoint(WORD.findall(_glance(text).code)) else 1


@lru_cache(maxsize=CACHED_LINES)
def _read_both_ways(text: str) -> tuple[int, frozenset[str] | None]:
    """A vote, or else the names into which the Altair would cut what MBASIC takes for one."""
    from basic.syntax.parser import find_faults, parse_line

    early, later = ALTAIR.lexicon, dialect_named("mbasic").lexicon
    altair_reads, mbasic_reads = (not find_faults(parse_line(text, lexicon)) for lexicon in (early, later))
    tokens = later.tokenize(text)
    if not mbasic_reads:
        is_misread = any(
            token.type in LATER_TERMINALS or (token.type == "FUNCTION" and token.value not in early.keywords)
            for token in tokens
        )
        return -(altair_reads and not is_misread), None
    if not altair_reads:
        return 1, None
    if STRING_FUNCTION.search(_glance(text).code):
        return 1, None
    pieces: set[str] = set()
    for token in tokens:
        if token.type == "NAME":
            parts = early.tokenize(token.value)
            if re.fullmatch(r"LET[A-Z]\d?\$?", token.value):
                return -1, None
            if parts[0].type != "NAME" or parts[1:]:
                pieces.update(part.value for part in parts if part.type not in early.keywords.values())
                pieces.update([""] * (parts[0].type in ("REM", "DATA")))  # no program has that word
        elif token.type == "NUMBER":
            if re.search(r"D[-+]?\d", token.value):
                return 1, None
        elif later.keywords.get(token.value) == token.type and token.value not in early.keywords:
            return 1, None
    return 0, frozenset(piece for piece in pieces if not piece.isdigit()) or None


def _colliding_names(code: str) -> str | None:
    seen: dict[tuple[str, str], str] = {}
    for name, bracket in _names(code):
        key = ALTAIR.variable_key(name.removeprefix("FN"), {}), "FN" if name.startswith("FN") else bracket
        if seen.setdefault(key, name) != name:
            return f"{seen[key]} and {name}"
    return None


def _names(code: str) -> Iterable[tuple[str, str]]:
    for letters, suffix, bracket in NAME.findall(code):
        tokens = ALTAIR.lexicon.tokenize(letters.removeprefix("FN") + suffix + bracket)
        if [token.type for token in tokens] in (["NAME"], ["NAME", "LPAR"]) and letters not in ("GO", "CLS"):
            yield letters + suffix, bracket
