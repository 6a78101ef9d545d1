"""Tells a file that needs repair from a clean one.

SAVE relies on this to mark a program that only looks damaged, so a new rule here must not catch a file that
was once found clean.
"""

import re
from itertools import pairwise

from basic.limits import LAST_LINE_NUMBER, LONG_LINE_NUMBER
from basic.listing.markup import has_html
from basic.listing.rows import (
    INNER_NUMBER,
    NEVER_FIRST,
    NUMBER,
    Row,
    as_number,
    closes_string,
    is_dangling,
    is_in_list,
    is_program_line,
    mistyped_number,
    peek_number,
    starts_statement,
)
from basic.patterns import lazy_pattern

NARROWEST_WRAP = 30
SCREEN_WIDTHS = (32, 40, 64, 72, 80, 132)
STRING = lazy_pattern(r'"[^"]*"')
ONE_WORD_TOO_MANY = r"(?i)\s*+\d++ ?PRINT \d++ [A-Z]++\s*+"
"""In `10 PRINT 20 END`, the last word is more likely a mistake than a line."""


def is_clean(rows: list[Row]) -> bool:
    """Whether every row is one whole line. Syntax errors, and lines out of order, are clean."""
    lines = [peek_number(row.text) for row in rows]
    numbers = [-1, *(number for number, _ in lines), LONG_LINE_NUMBER + 1]
    if not all(0 <= number <= LAST_LINE_NUMBER or _is_long_line(number, text) for number, text in lines):
        return False
    if rows[1:] and all(re.match(r"\s*[-,;./]", text) for _, text in lines):  # a table of numbers
        return False
    if any(has_html(row.text) for row in rows):
        return False
    width = max((len(row.text) for row in rows), default=0)
    for index, (number, text) in enumerate(lines):
        in_order = numbers[index] < number < numbers[index + 2]
        above, row = rows[index - 1].text, rows[index].text
        is_full = width >= NARROWEST_WRAP and len(above) + 1 + len(row.split()[0]) > width
        is_odd = mistyped_number(row) or (index and _completes(above, text.strip(), in_order, is_full))
        if is_odd and not in_order:
            return False
        if index:
            is_doubtful = is_odd or (is_full and _may_be_wrapped(above, row, in_order))
        else:
            is_doubtful = is_odd or (text.strip() and _may_be_title(rows, number, numbers[2]))
        if is_doubtful and not starts_statement(text):  # asked last, since it may load every dialect
            return False
    return not (is_flattened(rows) or has_margin_numbers(rows))


def _is_long_line(number: int, text: str) -> bool:
    return LAST_LINE_NUMBER < number <= LONG_LINE_NUMBER and starts_statement(text)


def _may_be_title(rows: list[Row], number: int, after: int) -> bool:
    """Whether a first row with a number but no statement may be a title, such as 101 BASIC GAMES."""
    gaps = [below.file_line - above.file_line for above, below in pairwise(rows[:3])]
    is_in_step = number % 10 == 0 and after == number + 10
    return number > after or (len(gaps) == 2 and gaps[0] > gaps[1] and not is_in_step)


def _needs_more(text: str) -> bool:
    return is_dangling(text) and not re.search("REM|'", STRING.sub("", text), re.IGNORECASE)


def _completes(above: str, text: str, in_order: bool, is_full: bool) -> bool:
    """Whether the row above is unfinished, and a number followed by `text` would go on with it."""
    if above.count('"') % 2:
        return closes_string(text)
    if above.rstrip().upper().endswith((",", "DATA")):
        return bool(re.match(r"[,.]|E[-+\d]+ *(?:,|$)", text)) or (not text and is_in_list(above))
    if not _needs_more(above):
        return False
    may_be_line = (text.startswith(":") and in_order) or re.match("(?!GO)[A-Z?]", text, re.IGNORECASE)
    return not may_be_line or is_full or bool(NEVER_FIRST.match(text))


def _may_be_wrapped(above: str, row: str, in_order: bool) -> bool:
    """Whether a row with a number but no statement may be the rest of the full row above it."""
    number, rest = peek_number(row.rstrip())
    if not rest:  # a deletion, unless the row above could use the number
        is_spacer = in_order and number % 5 == 0 and len(above) not in SCREEN_WIDTHS
        return not is_spacer and above.rstrip()[-1] not in '")'
    return not in_order or not re.match(r"[\s:A-Za-z]", rest)


def is_flattened(rows: list[Row]) -> bool:
    """Whether at least as many lines begin inside rows as at their starts."""
    inner = sum(len(INNER_NUMBER.findall(row.text)) for row in rows)
    if inner < max(1, sum(bool(NUMBER.match(row.text)) for row in rows)):
        return False  # a closer look may load every dialect
    runs, rests = _roughly_joined(rows), []
    for run, following in pairwise([*runs, ""]):
        if not INNER_NUMBER.search(run) or re.fullmatch(ONE_WORD_TOO_MANY, run):
            continue
        low, text = peek_number(run) if is_program_line(run) else (-1, run)
        high = peek_number(following)[0] if is_program_line(following) else -1
        if high <= low:  # perhaps half of a number, which a terminal cut in two
            high = LAST_LINE_NUMBER + 1
        text, start = STRING.sub('""', text), 0
        for found in INNER_NUMBER.finditer(text):
            if low < int(found[1]) < high and not _needs_more(text[start : found.start()]):
                rests.append(text[found.end() : found.end() + 200])
                start = found.end()
    enough = max(1, sum(map(is_program_line, runs)))
    return len(rests) >= enough and sum(map(starts_statement, rests)) >= enough


def _roughly_joined(rows: list[Row]) -> list[str]:
    """Joins the rows that may be wrapped, so that their quotes pair up."""
    runs: list[list[str]] = []
    number = -1
    for above, row in pairwise([Row(-1, ""), *rows]):
        found = NUMBER.match(row.text)  # but the 1 of `1 20 END` ends the row above
        own = as_number(found[1]) if found and found[1].isdigit() and is_program_line(row.text) else -1
        may_go_on = row.file_line == above.file_line + 1 and len(above.text) >= NARROWEST_WRAP
        if number < own <= LAST_LINE_NUMBER or not may_go_on:
            runs.append([])
            number = own
        runs[-1].append(row.text)
    return [" ".join(run) for run in runs]


def has_margin_numbers(rows: list[Row]) -> bool:
    """Whether an editor's own count of the rows was copied, in front of the line numbers."""
    last = -1
    for row in rows:
        count, *words = row.text.split(None, 2)
        if count != str(row.file_line) or (
            words and not (words[0].isdecimal() and as_number(words[0]) > last)
        ):
            return False
        last = as_number(words[0]) if words else last
    return len(rows) > 2 and last >= 0
