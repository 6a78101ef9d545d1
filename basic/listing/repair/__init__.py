"""Makes whole lines from rows that are wrapped or flattened, or that have other text around them."""

import re
from bisect import bisect_right
from itertools import pairwise

from basic.limits import LAST_LINE_NUMBER
from basic.listing.damage import has_margin_numbers, is_flattened
from basic.listing.listing import Change, Changes, Line, Origin
from basic.listing.markup import has_html, without_html
from basic.listing.repair.article import without_article
from basic.listing.repair.joining import Joiner
from basic.listing.repair.mistyped import MistypedNumber, MistypedNumbers
from basic.listing.repair.parsing import is_code
from basic.listing.repair.splitting import line_ends
from basic.listing.rows import (
    LOOK_ALIKES,
    Row,
    RowError,
    inner_lines,
    is_dangling,
    is_program_line,
    mistyped_number,
    split_row,
)
from basic.listing.typography import ending, plain
from basic.patterns import lazy_pattern

__all__ = ["MistypedNumbers", "repair"]

TOOL_COMMENT = lazy_pattern(r"\s*(?:!-|//(?: |$)|;.*==[0-9a-f]{4}==)")
"""CBM prg Studio, petcat and their like allow these rows between the lines."""
STRING_OR_COLOUR_CODE = lazy_pattern(r'("[^"]*")|\x1b\[[0-9;]*[mK]')
APPLE_PROMPT = lazy_pattern(r"^ *\](?= ?\d+ *[A-Za-z?:])")
FLATTENED_FRAME = lazy_pattern(
    r'(?:\s(?:```|~~~)|(?i:(END|RETURN|STOP|NEXT(?: \w\d?)?|[\d")]))\s(?:OK|Ok|READY\.))\s*$'
)


def repair(rows: list[Row], dialect_name: str | None, changes: Changes) -> list[Line]:
    """The lines, in the file's order. What was done is added to `changes`. Raises ListingError."""
    rows = without_article(_without_decoration(rows, changes), dialect_name, changes)
    try:
        lines = _whole_lines(rows, dialect_name, changes)
    except MistypedNumber as first:
        raise MistypedNumbers(first, rows) from None
    changes.get(Change.SKIPPED_ROWS, []).sort()
    return lines


def _whole_lines(rows: list[Row], dialect_name: str | None, changes: Changes) -> list[Line]:
    if flattened := is_flattened([Row(file_line, plain(text)) for file_line, text in rows]):
        rows = _without_flattened_frame(rows, changes)
    joiner = Joiner(rows, flattened, dialect_name, changes)
    runs, lines = joiner.join(), []
    for pieces in runs:
        text, origins = "".join(text for text, _ in pieces), [origin for _, origin in pieces]
        ends = line_ends(plain(text), dialect_name, changes) if flattened else [len(text)]
        lines += [_cut_line(text, origins, start, end, flattened) for start, end in pairwise([0, *ends])]
    if len(lines) > len(runs):
        changes[Change.SPLIT] = [line.number for line in lines]
    for line, following in pairwise([*lines, Line(LAST_LINE_NUMBER + 1, "", ())]):
        _check_inner_numbers(line, following.number, dialect_name)
        if breaks := [index for index, _, _ in line.origins[1:]]:
            changes.setdefault(Change.JOINED, []).append(line.number)
        if joiner.wrapping.loses_blanks and any(ending(plain(line.text[:at])) == "string" for at in breaks):
            changes.setdefault(Change.GUESSED_BLANKS, []).append(line.number)
    return lines


def _without_decoration(rows: list[Row], changes: Changes) -> list[Row]:
    # `grep --color` and `script` leave colour codes.
    if any(row.text.lstrip().startswith("\x1b[") for row in rows):
        rows = [Row(file_line, STRING_OR_COLOUR_CODE.sub(r"\1", text)) for file_line, text in rows]
        changes[Change.COLOUR_CODES] = []
    if comments := [row.file_line for row in rows if TOOL_COMMENT.match(row.text)]:
        rows = [row for row in rows if not TOOL_COMMENT.match(row.text)]
        changes.setdefault(Change.SKIPPED_ROWS, []).extend(comments)
    if any(APPLE_PROMPT.match(row.text) for row in rows):
        rows = [Row(file_line, APPLE_PROMPT.sub(" ", text)) for file_line, text in rows]
        changes[Change.PROMPTS] = []
    for _ in range(2):  # a page may have been escaped twice
        if any(has_html(row.text) for row in rows):
            rows = [Row(file_line, without_html(text)) for file_line, text in rows]
            changes[Change.HTML] = []
    if has_margin_numbers([row for row in rows if row.text.strip()]):
        rows = [Row(line, text.replace(str(line), " " * len(str(line)), 1)) for line, text in rows]
        changes[Change.MARGIN_NUMBERS] = []
    return [row for row in rows if plain(row.text).strip()]


def _without_flattened_frame(rows: list[Row], changes: Changes) -> list[Row]:
    """Takes off a title, fence or OK that was flattened along with the program."""
    rows = rows.copy()
    for index, written in enumerate(rows):
        row = Row(written.file_line, plain(written.text))
        if is_program_line(row.text):
            break
        if len(found := list(inner_lines(row.text))) > 1:
            title = row.text[: found[0].start()]
            if word := mistyped_number(f"{title} "):
                raise MistypedNumber(row, word)
            if re.search(r'[="]', title):
                raise RowError(row, " begins with what looks like code, but has no line number")
            rows[index] = Row(row.file_line, " " * len(title) + written.text[len(title) :])
            changes[Change.SKIPPED_TITLE] = [row.file_line]
            break
    if (frame := FLATTENED_FRAME.search(rows[-1].text[-20:])) and is_program_line(rows[-1].text):
        rows[-1] = Row(rows[-1].file_line, rows[-1].text[: len(frame[1] or "") - len(frame[0])])
    return rows


def _cut_line(text: str, origins: list[Origin], start: int, end: int, flattened: bool) -> Line:
    first = bisect_right(origins, start, key=lambda origin: origin[0]) - 1
    number, rest = split_row(Row(origins[first][1], plain(text[start:end])))
    start = end - len(rest)
    first, last = (bisect_right(origins, at, key=lambda origin: origin[0]) for at in (start, end - 1))
    own = tuple(
        (at - start, file_line, column) for at, file_line, column in origins[first - 1 : max(first, last)]
    )
    return Line(number, text[start:end].rstrip() if flattened else text[start:end], own)


def _check_inner_numbers(line: Line, next_number: int, dialect_name: str | None) -> None:
    """Refuses a line that has taken in `5O PRINT`."""
    text = plain(line.text)
    for found in re.finditer(r"(?<=\s)[0-9OoIlSBZ]{2,5}(?=\s)", text):
        before, rest = text[: found.start()], text[found.start() :]
        fits = line.number < int(found[0].translate(LOOK_ALIKES)) < next_number and mistyped_number(rest)
        if (
            fits
            and is_code(text[found.end() :], dialect_name)
            and not (ending(before) == "string" or is_dangling(before))
        ):
            raise MistypedNumber(Row(line.origins[0][1], rest), found[0])
