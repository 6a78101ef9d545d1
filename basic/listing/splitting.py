"""Decides which of the numbers in flattened text begin lines.

Every reading has a cost for what is odd about it, and the cheapest wins. This is a shortest path through
the numbers, and each looks only a few ahead, so the time is in proportion to the text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.parsing import CODE_SIGN, parses
from basic.listing.rows import (
    INNER_NUMBER,
    NEVER_FIRST,
    TOO_LONG,
    closes_string,
    excerpt,
    is_dangling,
    peek_number,
    starts_statement,
)
from basic.listing.typography import ending

# The cost of a line that has...
SYNTAX_ERROR = 4
UNCLOSED_STRING = 2
LOWER_NUMBER = 9
# ...and of taking a number as a part of a line, when after the number comes...
VALID_STATEMENT = 6
MISSPELT_STATEMENT = 4
UNEXPECTED_STATEMENT = 3
LOOSE_WORD = 2
PROSE = 1
# ...with more if the number is...
JUMPED_TO = 3
IN_CODE = 8

CLOSE_CALL = 3
HOPELESS = 16
LOOK_AHEAD = 24
JUMP = re.compile(r"(?:GO ?TO|GOSUB|THEN|ELSE) *+([0-9]{1,5}+(?: *+, *+[0-9]{1,5}+)*+)", re.IGNORECASE)


class Splitter:
    def __init__(self, text: str, dialect_name: str | None) -> None:
        """The text begins with a number. Each other number that may begin a line begins a part."""
        self._dialect = dialect_name
        inner = INNER_NUMBER.finditer(text, len(text) - len(peek_number(text)[1]))
        starts = [
            found.start(1)
            for found in inner
            if starts_statement(text, found.end()) or not NEVER_FIRST.match(text, found.end())
        ]
        self._starts = [0, *starts, len(text)]
        self._parts = [text[start:end] for start, end in pairwise(self._starts)]
        self._numbers = [*(peek_number(part)[0] for part in self._parts), LAST_LINE_NUMBER + 1]
        self._targets = {int(number) for found in JUMP.findall(text) for number in found.split(",")}

    def split(self) -> tuple[list[int], list[int]]:
        """The index at which each line ends, and the lines that were close calls. Raises ListingError."""
        readings, index = self._readings(), len(self._parts)
        ends, close_calls = [], []
        while index:
            ends.append(self._starts[index])
            (cost, index), *others = sorted(readings[index])
            if others and others[0][0] == cost:
                words, number = excerpt(self._parts[others[0][1]]), self._numbers[index]
                raise ListingError(
                    f"cannot tell whether '{words}' is a part of line {number} or a new line;"
                    " put each BASIC line, whole, on one line of the file"
                )
            if others and others[0][0] - cost <= CLOSE_CALL:
                close_calls.append(self._numbers[index])
        return ends[::-1], close_calls

    def _readings(self) -> dict[int, list[tuple[int, int]]]:
        """The ways to reach each part as the start of a line: the cost, and where the line before began."""
        readings = defaultdict(list, {0: [(0, 0)]})
        for index, number in enumerate(self._numbers[:-1]):
            so_far, _ = min(readings[index])
            if len(self._parts[index].rstrip()) > LINE_LENGTH:
                raise ListingError(f"line {number} {TOO_LONG}")
            if so_far > 1000 + LOWER_NUMBER * index // 2:
                raise ListingError(f"the text near line {number} is too unlike BASIC to split into lines")
            for end, cost in self._lines_from(index):
                readings[end].append((so_far + cost, index))
        return readings

    def _code(self, first: int, end: int) -> str:
        return peek_number("".join(self._parts[first:end]))[1].rstrip()

    def _lines_from(self, first: int) -> Iterator[tuple[int, int]]:
        """Where a line that begins at this part may end, and what it would cost."""
        cost = 0
        for end in range(first + 1, min(first + LOOK_AHEAD, len(self._numbers))):
            state = ending(line := self._code(first, end))
            rises = self._numbers[end] > self._numbers[first]
            # The Altair would parse a bare GOSUB, as GOSUB 0.
            is_wrong = (state == "code" and is_dangling(line)) or not parses(line, self._dialect)
            flaws = (
                (SYNTAX_ERROR, is_wrong),
                (UNCLOSED_STRING, state == "string"),
                (LOWER_NUMBER, not rises),
            )
            yield end, cost + sum(price for price, is_present in flaws if is_present)
            cost += self._cost_to_include(end, line, rises)
            if cost > HOPELESS or len(line) > LINE_LENGTH:
                return

    def _cost_to_include(self, index: int, line: str, rises: bool) -> int:
        text, state = self._code(index, index + 1), ending(line)
        is_statement, follows_code = starts_statement(text), state == "code" and text.lstrip()[:1] != "'"
        if state == "code" and is_dangling(line):
            return UNEXPECTED_STATEMENT if rises and is_statement else 0
        if follows_code and is_statement and rises:
            return HOPELESS + 1
        if state == "string" and closes_string(text):
            return 0
        cost = JUMPED_TO if rises and self._numbers[index] in self._targets else 0
        if is_statement and (is_dangling(text) or ending(text) == "string" or parses(text, self._dialect)):
            return cost + VALID_STATEMENT + (IN_CODE if follows_code else 0)
        if state == "remark" and rises:  # which would hide a misspelt line
            return cost + (
                PROSE
                if not CODE_SIGN.search(text)
                else VALID_STATEMENT
                if is_statement
                else MISSPELT_STATEMENT
            )
        return cost + (LOOSE_WORD if state != "string" and rises else 0)
