"""Finds where a program begins and ends among a file's rows."""

import re
from difflib import get_close_matches
from itertools import pairwise

from basic.errors import ListingError
from basic.listing.parsing import CODE_SIGN
from basic.listing.rows import Row, all_keywords, is_program_line, peek_number, starts_statement

FENCE = re.compile(r"\s*(?:```|~~~|</?(?:pre|code)>|\[/?code\])")
READY = re.compile(r"\s*(?:OK|READY\.?)\s*$", re.IGNORECASE)
COMMAND = re.compile(
    r'\s*[>\]]?(?:OK|READY\.?|NEW|L?LIST[-\d ]*|RUN|SYSTEM|(?:LOAD|SAVE|RUN) ?"[^"]*"?(?:,\w)?'
    r"|\?[A-Z/0 ]+ ERROR(?: IN \d+)?)\s*$",
    re.IGNORECASE,
)


def find_body(rows: list[Row]) -> slice:
    """The rows from the program's first line to the end of its last."""
    lines = [index for index in range(len(rows)) if is_program_line(with_statement(rows, index))]
    lines = lines or [index for index, row in enumerate(rows) if _is_misspelt_line(row.text)]
    if not lines:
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
    """Wrapping leaves a line's number alone on its row when the first word is a long one."""
    text = rows[index].text
    below = rows[index + 1].text if text.strip().isdigit() and index + 1 < len(rows) else ""
    return f"{text} {below}" if starts_statement(below) and not is_frame(below) else text


def spacing(rows: list[Row]) -> int:
    """2 if the rows are double-spaced."""
    return min((below.file_line - above.file_line for above, below in pairwise(rows)), default=1)


def is_frame(text: str) -> bool:
    return bool(FENCE.match(text) or COMMAND.match(text))


def _is_misspelt_line(text: str) -> bool:
    found = re.match(r"\s*\d+\s*([A-Z]{1,20})", text.upper())
    keywords = [word for word in all_keywords() if len(word) > 3]
    return bool(found and (CODE_SIGN.search(text) or get_close_matches(found[1], keywords, cutoff=0.85)))


def _is_line_above(above: Row, row: Row) -> bool:
    """Whether a row above the first statement is a line too, and not a title such as 101 BASIC GAMES."""
    number, rest = peek_number(above.text)
    if _is_misspelt_line(above.text) or (number >= 0 and not rest.strip(": \t")):
        return True
    return 0 <= number < peek_number(row.text)[0] and spacing([above, row]) == 1 and rest[0] not in ".)"
