"""Decides whether a number begins a line, where a line break is missing or may be a wrap."""

import re
from itertools import pairwise

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.listing import Change, Changes
from basic.listing.repair.parsing import first_reader, is_misspelt_line, parses
from basic.listing.rows import (
    INNER_NUMBER,
    NEVER_FIRST,
    TOO_LONG,
    excerpt,
    is_dangling,
    peek_number,
    starts_statement,
)
from basic.listing.typography import ending
from basic.patterns import lazy_pattern

LOOK_AHEAD = 20
REST_OF_STRING = lazy_pattern(
    r'[^"]*(?<!PRINT)(?<!PRINT )"\s*(?:[;:,+)]|THEN|ELSE|$|\s\d+\s*[A-Z\'?])', re.IGNORECASE
)
OPENS_STRING = lazy_pattern(r'[^"]*(?:PRINT|INPUT|[=;(])\s*"[^"]*$', re.IGNORECASE)
JUMP = lazy_pattern(r"(?:GO ?TO|GOSUB|THEN|ELSE) *+([0-9]{1,5}+(?: *+, *+[0-9]{1,5}+)*+)", re.IGNORECASE)


def _is_valid(text: str, dialect_name: str | None) -> bool:
    """Whether text is a statement, though it may be cut short, as `IF A=` is by a number of its own."""
    return starts_statement(text) and bool(
        is_dangling(text) or OPENS_STRING.match(text) or parses(text, dialect_name)
    )


def begins_line(line: str, ahead: list[str], dialect_name: str | None) -> bool:
    """Whether the number at the start of `ahead` begins a line, and is not a part of `line`."""
    (previous, code), (number, rest), state = peek_number(line), peek_number(ahead[0]), ending(line)
    if NEVER_FIRST.match(rest) or (state == "string" and REST_OF_STRING.match(" ".join(ahead))):
        return False
    later = (
        each
        for each, text in map(peek_number, ahead[1:])
        if each > previous and _is_valid(text, dialect_name)
    )
    in_order = previous < number < next(later, LAST_LINE_NUMBER + 1)
    is_valid, is_aside = _is_valid(rest, dialect_name), rest.lstrip().startswith((":", "'"))
    if state != "code":
        return in_order and (
            is_valid or rest.strip() == ":" or (state != "string" and is_misspelt_line(ahead[0]))
        )
    if is_dangling(code):
        return in_order and is_valid and not parses(f"{code} {ahead[0]}", dialect_name)
    if is_valid and not is_aside:
        return True
    # The number may belong to the statement, as in WIDTH 72 : PRINT, or PRINT 15 A.
    if in_order and (reader := first_reader(f"{code} {ahead[0]}", dialect_name)):
        return parses(code, reader) and not code.endswith(",") and (is_aside or is_misspelt_line(ahead[0]))
    return in_order and (is_aside or rest.lstrip()[:1].isalpha())


def line_ends(text: str, dialect_name: str | None, changes: Changes) -> list[int]:
    """The index at which each line of flattened text ends. Raises ListingError."""
    inner = INNER_NUMBER.finditer(text, len(text) - len(peek_number(text)[1]))
    starts = [found.start(1) for found in inner if not NEVER_FIRST.match(text, found.end())]
    parts = [text[start:end].rstrip() for start, end in pairwise([*starts, len(text)])]
    targets = {int(number) for numbers in JUMP.findall(text) for number in numbers.split(",")}
    ends = [0]
    for index, start in enumerate(starts):
        line = text[ends[-1] : start].rstrip()
        (previous, code), (number, rest), state = peek_number(line), peek_number(parts[index]), ending(line)
        if len(line) > LINE_LENGTH:
            raise ListingError(f"line {previous} {TOO_LONG}")
        if begins_line(line, parts[index : index + LOOK_AHEAD], dialect_name):
            ends.append(start)
            is_doubtful = not starts_statement(rest)
            if is_doubtful and state == "remark" and rest.strip() != ":" and number not in targets:
                raise ListingError(
                    f"cannot tell whether '{excerpt(parts[index])}' is a part of line {previous} or a new"
                    " line; put each BASIC line, whole, on one line of the file"
                )
        elif state == "code":
            is_doubtful = _is_valid(rest, dialect_name) and not parses(f"{code} {parts[index]}", dialect_name)
        else:
            is_doubtful = _is_valid(rest, dialect_name) or (number > previous and state != "string")
        if is_doubtful:
            changes.setdefault(Change.GUESSED_END, []).append(previous)
    return [*ends[1:], len(text)]
