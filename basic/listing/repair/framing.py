"""Finds where a program begins and ends among a file's rows."""

import re
from itertools import pairwise

from basic.errors import ListingError
from basic.listing.repair.mistyped import MistypedNumber
from basic.listing.repair.parsing import is_misspelt_line
from basic.listing.rows import FENCE, Row, is_program_line, mistyped_number, peek_number
from basic.patterns import lazy_pattern

COMMAND = lazy_pattern(
    r'\s*[>\]]?(?:OK|READY\.?|NEW|L?LIST[-\d ]*|RUN|SYSTEM|(?:LOAD|SAVE|RUN) ?"[^"]*"?(?:,\w)?'
    r"|\?[A-Z/0 ]+ ERROR(?: IN \d+)?)\s*$",
    re.IGNORECASE,
)


def find_body(rows: list[Row]) -> slice:
    """The rows from the program's first line to the end of its last."""
    lines = [index for index in range(len(rows)) if is_program_line(with_statement(rows, index))]
    lines = lines or [index for index, row in enumerate(rows) if is_misspelt_line(row.text)]
    if not lines:
        for row in rows:
            if (word := mistyped_number(row.text)) and not word.isalpha():
                raise MistypedNumber(row, word)
        raise ListingError(
            "the file has no line numbers, so it is not a listing, or is for a later BASIC such as QBasic;"
            ' pybasic runs lines like 10 PRINT "HELLO"'
        )
    start, stop = lines[0], lines[-1] + 1
    while start and _is_line_above(rows[start - 1], rows[start]):
        start -= 1
    usual = spacing(rows[start:stop])
    while stop < len(rows) and spacing(rows[stop - 1 : stop + 1]) <= usual and not is_frame(rows[stop].text):
        stop += 1
    return slice(start, stop)


def with_statement(rows: list[Row], index: int) -> str:
    """A row's text, with the next row's if wrapping has parted a line's number from its statement."""
    text = rows[index].text
    below = rows[index + 1].text if len(text.split()) < 3 and index + 1 < len(rows) else ""
    is_parted = peek_number(below)[0] < 0 and not is_frame(below) and is_program_line(f"{text} {below}")
    return f"{text} {below}" if is_parted and not is_program_line(text) else text


def spacing(rows: list[Row]) -> int:
    """The least distance between the rows, which is 2 if they are double-spaced."""
    return min((below.file_line - above.file_line for above, below in pairwise(rows)), default=1)


def is_frame(text: str) -> bool:
    return bool(FENCE.match(text) or COMMAND.match(text))


def _is_line_above(above: Row, row: Row) -> bool:
    """Whether a row above the first statement is a line too, and not a title such as 101 BASIC GAMES."""
    number, rest = peek_number(above.text)
    if is_misspelt_line(above.text) or (number >= 0 and not rest.strip(": \t")):
        return True
    return 0 <= number < peek_number(row.text)[0] and spacing([above, row]) == 1 and rest[0] not in ".)"
