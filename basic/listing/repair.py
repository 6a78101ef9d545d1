"""Makes whole lines from rows that are wrapped or flattened, or that have other text around them."""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from basic.listing.damage import has_margin_numbers, is_flattened
from basic.listing.framing import Framer, Role
from basic.listing.listing import Change, Changes, Line
from basic.listing.parsing import is_code
from basic.listing.rows import (
    INNER_NUMBER,
    LOOK_ALIKES,
    NEVER_FIRST,
    NUMBER,
    Row,
    RowError,
    as_number,
    inner_lines,
    is_dangling,
    is_program_line,
    mistyped_error,
    mistyped_number,
    split_row,
    starts_statement,
)
from basic.listing.splitting import HOPELESS, ROOM_LEFT, Candidate, Splitter
from basic.listing.typography import SAME_LENGTH_PLAIN, ending
from basic.listing.wrapping import Wrapping, indent

COLOUR_CODE = re.compile(r'("[^"]*")|\x1b\[[0-9;]*[mK]')
FLATTENED_FRAME = re.compile(
    r'(?:\s(?:```|~~~)|(?i:(END|RETURN|STOP|NEXT(?: \w\d?)?|[\d")]))\s(?:OK|Ok|READY\.))\s*$'
)


class Piece(NamedTuple):
    """Where a row lies in the joined text, and where that part of it stood in the file."""

    start: int
    end: int
    file_line: int
    column: int
    role: Role


def repair(rows: list[Row], dialect_name: str | None, changes: Changes) -> list[Line]:
    """The lines, in the file's order. What was done is added to `changes`. Raises ListingError."""
    rows = _without_decoration(rows, changes)
    if flattened := is_flattened(_plain(rows)):
        rows = _without_flattened_frame(rows, changes)
    framer = Framer(_plain(rows), flattened, dialect_name)
    kept: list[tuple[Row, Role]] = []
    for row, role in zip(rows, framer.roles(), strict=True):
        if role is Role.SKIPPED:
            changes.setdefault(Change.SKIPPED_ROWS, []).append(row.file_line)
        else:
            kept.append((row, role))
    text, pieces, at_row_starts = _join(kept, framer.wrapping)
    plain = text.translate(SAME_LENGTH_PLAIN)
    candidates = (_inner_candidates(plain) if flattened else {}) | at_row_starts
    starts, guessed_ends = Splitter(plain, sorted(candidates.values()), dialect_name).split()

    lines = []
    for start, following in pairwise(starts):
        first, last = (
            bisect_right(pieces, at, key=lambda piece: piece.start) for at in (start.end, following.start - 1)
        )
        head, *rest = own = pieces[first - 1 : max(first, last)]
        _check(Row(head.file_line, plain[start.start : following.start]), following.number, dialect_name)
        written = text[start.end : min(following.start, own[-1].end)]
        origins = tuple((piece.start - start.end, piece.file_line, piece.column) for piece in own)
        lines.append(Line(start.number, written.rstrip() if flattened else written, origins))
        if rest:
            changes.setdefault(Change.JOINED, []).append(start.number)
        if any(piece.role is Role.PROBABLY_CONTINUES for piece in rest):
            guessed_ends.append(start.number)
        if framer.wrapping.loses_blanks and any(
            ending(plain[start.end : piece.start]) == "string" for piece in rest
        ):
            changes.setdefault(Change.GUESSED_BLANKS, []).append(start.number)
    if flattened and len(lines) > len(at_row_starts):
        changes[Change.SPLIT] = [line.number for line in lines]
    if guessed_ends:
        changes[Change.GUESSED_END] = sorted(guessed_ends)
    return lines


def _plain(rows: list[Row]) -> list[Row]:
    return [Row(file_line, text.translate(SAME_LENGTH_PLAIN)) for file_line, text in rows]


def _without_decoration(rows: list[Row], changes: Changes) -> list[Row]:
    if any(row.text.lstrip().startswith("\x1b[") for row in rows):
        rows = [Row(file_line, COLOUR_CODE.sub(r"\1", text)) for file_line, text in rows]
        changes[Change.COLOUR_CODES] = []
    if has_margin_numbers([row for row in rows if row.text.strip()]):
        rows = [Row(line, text.replace(str(line), " " * len(str(line)), 1)) for line, text in rows]
        changes[Change.MARGIN_NUMBERS] = []
    return [row for row in rows if row.text.translate(SAME_LENGTH_PLAIN).strip()]


def _without_flattened_frame(rows: list[Row], changes: Changes) -> list[Row]:
    """Takes off a title, fence or OK that was flattened along with the program."""
    rows = rows.copy()
    for index, row in enumerate(_plain(rows)):
        if is_program_line(row.text):
            break
        if len(found := list(inner_lines(row.text))) > 1:
            title = row.text[: found[0].start()]
            if re.search(r'[="]', title) or mistyped_number(f"{title} "):
                raise RowError(row, " begins with what looks like code, but has no line number")
            rows[index] = Row(row.file_line, " " * len(title) + rows[index].text[len(title) :])
            changes[Change.SKIPPED_TITLE] = [row.file_line]
            break
    if (frame := FLATTENED_FRAME.search(rows[-1].text[-20:])) and is_program_line(rows[-1].text):
        rows[-1] = Row(rows[-1].file_line, rows[-1].text[: len(frame[1] or "") - len(frame[0])])
    return rows


def _join(rows: list[tuple[Row, Role]], wrapping: Wrapping) -> tuple[str, list[Piece], dict[int, Candidate]]:
    """The rows as one text, where each lies in it, and the numbers at their starts that may begin lines."""
    parts: list[str] = []
    pieces, candidates, above, length = [], {}, "", 0
    for row, role in rows:
        text = row.text.translate(SAME_LENGTH_PLAIN)
        width, skip = (
            (len(above) + 1, indent(text)) if role is Role.STARTS else wrapping.row_break(above, text)
        )
        if parts:  # puts back the blanks that the break took, or takes away padding
            size = len(parts[-1]) + width - len(above)
            length += size - len(parts[-1])
            parts[-1] = parts[-1][:size].ljust(size)
        if role in (Role.STARTS, Role.MAY_START) and (found := NUMBER.match(text)):
            price = HOPELESS + 1 if role is Role.STARTS else 0 if wrapping.is_full(above, text) else ROOM_LEFT
            start, end = (length + index - skip for index in found.span(1))
            candidates[start] = Candidate(start, end, as_number(found[1]), price)
        parts.append(row.text[skip:])
        pieces.append(Piece(length, length + len(parts[-1]), row.file_line, skip + 1, role))
        above, length = text, pieces[-1].end
    return "".join(parts), pieces, candidates


def _inner_candidates(text: str) -> dict[int, Candidate]:
    return {
        found.start(1): Candidate(*found.span(1), int(found[1]))
        for found in INNER_NUMBER.finditer(text)
        if starts_statement(text, found.end()) or not NEVER_FIRST.match(text, found.end())
    }


def _check(line: Row, next_number: int, dialect_name: str | None) -> None:
    """Refuses a line that is past a limit, or that has taken in `5O PRINT`."""
    number, text = split_row(line)
    for found in re.finditer(r"(?<=\s)[0-9OoIlSBZ]{2,5}(?=\s)", text):
        before, rest = text[: found.start()], Row(line.file_line, text[found.start() :])
        fits = number < int(found[0].translate(LOOK_ALIKES)) < next_number and mistyped_number(rest.text)
        if (
            fits
            and is_code(text[found.end() :], dialect_name)
            and not (ending(before) == "string" or is_dangling(before))
        ):
            raise mistyped_error(rest, found[0])
