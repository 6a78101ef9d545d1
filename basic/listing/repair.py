"""Finds the lines in a file that is wrapped, flattened, or has other text around its program."""

import re
from bisect import bisect_right
from itertools import pairwise

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.boundaries import HOPELESS, Candidate, Splitter
from basic.listing.framing import Framer, Role
from basic.listing.judge import Judge
from basic.listing.listing import Line, Origin, name_lines
from basic.listing.rows import (
    INNER_NUMBER,
    LOOK_ALIKES,
    NEVER_FIRST,
    NUMBER,
    Row,
    as_number,
    has_gutter,
    inner_lines,
    is_dangling,
    is_flattened,
    is_program_line,
    mistyped_error,
    mistyped_number,
)
from basic.listing.typography import BLANKS, DASHES, INVISIBLE, PLAIN_QUOTES, ending
from basic.listing.wrapping import Wrapping

# One character for one, so that an index means the same before and after.
PLAIN = (
    PLAIN_QUOTES | BLANKS | DASHES | dict.fromkeys(map(ord, INVISIBLE), " ") | {ord("’"): "'", ord("‘"): "'"}
)
FLAT_CHATTER = re.compile(
    r'(?:\s(?:```|~~~)|(?i:(END|RETURN|STOP|NEXT(?: \w\d?)?|[\d")]))\s(?:OK|Ok|READY\.))\s*$'
)
COLOUR_CODE = re.compile(r'("[^"]*")|\x1b\[[0-9;]*[mK]')
ROOM_LEFT = 3
"""The price of reading a row as the rest of the row above, when its first word would have fitted there."""


def repair(rows: list[Row], dialect_name: str | None, notes: list[str]) -> list[Line]:
    """The lines, in the file's order. What was done is added to `notes`. Raises ListingError."""
    if any(row.text.lstrip().startswith("\x1b[") for row in rows):
        rows = [Row(place, COLOUR_CODE.sub(r"\1", text)) for place, text in rows]
        rows = [row for row in rows if row.text.strip()]
        notes.append("dropped a terminal's colour codes")
    if has_gutter(rows):
        rows = [_blanked(row, row.text.index(str(row.place)) + len(str(row.place))) for row in rows]
        rows = [row for row in rows if row.text.strip()]
        notes.append("dropped an editor's numbers from the margin")
    rows = [row for row in rows if row.text.isascii() or row.text.translate(PLAIN).strip()]
    flattened = is_flattened(_plain(rows))
    if flattened:
        rows = _without_flat_frame(rows, notes)
    else:
        for row in rows:
            if len(row.text) > LINE_LENGTH and is_program_line(row.text):
                row.as_line()  # which refuses it
    judge, plain_rows = Judge(dialect_name), _plain(rows)
    framer = Framer(plain_rows, flattened, judge)
    roles = framer.roles()
    if skipped := [row.place for row, role in zip(rows, roles, strict=True) if role is Role.OUTSIDE]:
        notes.append(f"skipped {name_lines(skipped)} of the file, as not BASIC")

    stream = _Stream(framer.wrapping, flattened)
    for row, plain, role in zip(rows, plain_rows, roles, strict=True):
        if role is not Role.OUTSIDE:
            stream.add(row, plain, role)
    return stream.lines(judge, notes)


def _plain(rows: list[Row]) -> list[Row]:
    return [row if row.text.isascii() else Row(row.place, row.text.translate(PLAIN)) for row in rows]


def _blanked(row: Row, up_to: int) -> Row:
    return Row(row.place, " " * up_to + row.text[up_to:])


def _without_flat_frame(rows: list[Row], notes: list[str]) -> list[Row]:
    """Takes off a title, fence or OK that was flattened along with the program."""
    rows = rows.copy()
    for index, row in enumerate(_plain(rows)):
        if NUMBER.match(row.text) and is_program_line(row.text):
            break
        found = next(inner_lines(row.text), None)
        if found and next(inner_lines(row.text[found.end() :]), None):
            title = row.text[: found.start()]
            if re.search(r'[="]', title) or mistyped_number(f"{title} "):
                raise ListingError(f"{row} begins with what looks like code, but has no line number")
            rows[index] = _blanked(rows[index], found.start())
            notes.append(f"skipped the start of line {row.place} of the file, as not BASIC")
            break
    if (found := FLAT_CHATTER.search(rows[-1].text[-20:])) and is_program_line(rows[-1].text):
        rows[-1] = Row(rows[-1].place, rows[-1].text[: len(found[1] or "") - len(found[0])])
    return rows


class _Stream:
    """The program's rows as one text, with the places at which a line may begin."""

    def __init__(self, wrapping: Wrapping, flattened: bool) -> None:
        self._wrapping, self._flattened = wrapping, flattened
        self._pieces: list[str] = []
        self._length = 0
        self._above = ""
        self._origins: list[Origin] = []
        self._candidates: dict[int, Candidate] = {}
        self._doubtful: set[int] = set()
        self._added: dict[int, int] = {}

    def add(self, row: Row, plain: Row, role: Role) -> None:
        start = len(plain.text) - len(plain.text.lstrip())
        if self._pieces:
            above = f"{self._above} "
            if role is not Role.STARTS:
                above, start = self._wrapping.seam(self._above, plain.text)
            self._close_row(len(above) - len(self._above))
        if role in (Role.STARTS, Role.MAY_START):
            self._add_candidate(plain, start, role)
        elif role is Role.DOUBTFULLY_CONTINUES:
            self._doubtful.add(self._length)
        self._origins.append((self._length, row.place, start + 1))
        self._pieces.append(row.text[start:])
        self._length += len(row.text) - start
        self._above = plain.text

    def _close_row(self, blanks: int) -> None:
        """Puts back the blanks that a break took, or takes away padding."""
        self._pieces[-1] = self._pieces[-1] + " " * blanks if blanks >= 0 else self._pieces[-1][:blanks]
        self._length += blanks
        self._added[self._length] = max(0, blanks)

    def _add_candidate(self, row: Row, start: int, role: Role) -> None:
        found = NUMBER.match(row.text)
        assert found, "only a numbered row may start a line"
        price = HOPELESS + 1
        if role is Role.MAY_START:
            price = ROOM_LEFT * (not self._wrapping.is_full(self._above, row.text))
        first, end = (self._length + index - start for index in found.span(1))
        self._candidates[first] = Candidate(first, end, as_number(found[1]), price)

    def lines(self, judge: Judge, notes: list[str]) -> list[Line]:
        text = "".join(self._pieces)
        plain = text.translate(PLAIN)
        candidates = (_inner_candidates(plain) if self._flattened else {}) | self._candidates
        chosen, doubts = Splitter(plain, sorted(candidates.values()), judge).split()
        lines, guessed_blanks, joined = [], [], 0
        for candidate, following in pairwise(
            [*chosen, Candidate(len(text), len(text), LAST_LINE_NUMBER + 1)]
        ):
            end = following.start
            origins = self._origins_between(candidate.end, end)
            # A row's own last blanks count, in DATA and in an unclosed string.
            written = text[candidate.end : end - self._added.get(end, 0)]
            line = Line(candidate.number, written.rstrip() if self._flattened else written, origins)
            whole = Row(origins[0][1], plain[candidate.start : end])
            whole.as_line()  # for the limits
            _check_for_mistyped_numbers(whole, candidate.number, following.number, judge)
            lines.append(line)
            seams = [candidate.end + index for index, _, _ in origins[1:]]
            joined += bool(seams)
            if self._doubtful.intersection(seams):
                doubts.append(line.number)
            if self._wrapping.loses_blanks and any(
                ending(plain[candidate.end : at]) == "string" for at in seams
            ):
                guessed_blanks.append(line.number)
        if self._flattened and len(lines) > len(self._candidates):
            notes.append(f"split the text into {len(lines)} lines")
        if joined:
            notes.append(f"joined {joined} wrapped line{'s' * (joined > 1)}")
        if guessed_blanks:
            notes.append(f"guessed the blanks at a break inside a string in {name_lines(guessed_blanks)}")
        if doubts:
            notes.append(f"check where {name_lines(sorted(doubts))} should end")
        return lines

    def _origins_between(self, start: int, end: int) -> tuple[Origin, ...]:
        first, last = (
            bisect_right(self._origins, at, key=lambda origin: origin[0]) for at in (start, end - 1)
        )
        (at, place, column), *rest = self._origins[first - 1 : max(first, last)]
        return ((0, place, column + start - at), *((at - start, place, column) for at, place, column in rest))


def _check_for_mistyped_numbers(row: Row, low: int, high: int, judge: Judge) -> None:
    """Refuses a line that begins with `5O PRINT`, or has swallowed it."""
    if mistyped := mistyped_number(row.text):
        raise mistyped_error(row.place, mistyped)
    for found in re.finditer(r"(?<=\s)[0-9OoIlSBZ]{2,5}(?=\s)", row.text):
        before, rest = row.text[: found.start()], row.text[found.start() :]
        if low < int(found[0].translate(LOOK_ALIKES)) < high and (mistyped := mistyped_number(rest)):
            is_code = judge.is_code(row.text[found.end() :])
            if is_code and ending(before) != "string" and not is_dangling(before):
                raise mistyped_error(row.place, mistyped)


def _inner_candidates(text: str) -> dict[int, Candidate]:
    candidates = {}
    for found in INNER_NUMBER.finditer(text):
        if NEVER_FIRST.match(text, found.end()) and not is_program_line(
            text[found.start() : found.end() + 60]
        ):
            continue
        candidates[found.start(1)] = Candidate(*found.span(1), int(found[1]))
    return candidates
