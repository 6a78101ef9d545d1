"""Decides which of the numbers in a run of text begin lines.

Every reading is charged for what is odd about it, and the cheapest wins. This is a shortest path
through the candidates, and each looks only a few ahead, so the time is in proportion to the text.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from basic.errors import ListingError
from basic.limits import LINE_LENGTH
from basic.listing.parsing import CODE_SIGN, parses
from basic.listing.rows import TOO_LONG, closes_string, excerpt, is_dangling, starts_statement
from basic.listing.typography import ending

# What a reading pays for each line that has...
SYNTAX_ERROR = 4
UNCLOSED_STRING = 2
LOWER_NUMBER = 9
# ...and for each number that it takes as a part of a line, when after the number comes...
VALID_STATEMENT = 6
MISSPELT_STATEMENT = 4
UNEXPECTED_STATEMENT = 3
LOOSE_WORD = 2
PROSE = 1
# ...with more to pay if...
JUMPED_TO = 3
IN_CODE = 8
ROOM_LEFT = 3  # the number begins a row, and would have fitted on the row above

CLOSE_CALL = 3
"""A reading that wins by no more than this is reported."""
HOPELESS = 16
LOOK_AHEAD = 24
JUMP = re.compile(r"(?:GO ?TO|GOSUB|THEN|ELSE) *+([0-9]{1,5}+(?: *+, *+[0-9]{1,5}+)*+)", re.IGNORECASE)


class Candidate(NamedTuple):
    """A number, from `start` up to `end`, and the price of not beginning a line there."""

    start: int
    end: int
    number: int
    price: int = 0


class _Reading(NamedTuple):
    cost: int
    previous: int


class Splitter:
    def __init__(self, text: str, candidates: list[Candidate], dialect_name: str | None) -> None:
        """The first candidate is known to begin a line."""
        self._text, self._dialect = text, dialect_name
        self._candidates = [*candidates, Candidate(len(text), len(text), 10**9, HOPELESS + 1)]
        self._targets = {int(number) for found in JUMP.findall(text) for number in found.split(",")}

    def split(self) -> tuple[list[Candidate], list[int]]:
        """Where each line begins, and then where the text ends; and the lines that were close calls."""
        candidates = self._candidates
        for here, following in pairwise(candidates):
            if len(self._text[here.start : following.start].rstrip()) > LINE_LENGTH:
                raise ListingError(f"line {here.number} {TOO_LONG}")
        readings = self._readings()
        index = len(candidates) - 1
        chosen, close_calls = [candidates[index]], []
        while index:
            best, *others = readings[index]
            if others and others[0].cost == best.cost:
                raise self._ambiguity(*sorted((best.previous, others[0].previous)))
            if others and others[0].cost - best.cost <= CLOSE_CALL:
                close_calls.append(candidates[best.previous].number)
            index = best.previous
            chosen.append(candidates[index])
        return chosen[::-1], close_calls[::-1]

    def _readings(self) -> dict[int, list[_Reading]]:
        """The two cheapest ways to reach each candidate as the start of a line."""
        readings = {0: [_Reading(0, 0)]}
        furthest = 0
        for index, candidate in enumerate(self._candidates[:-1]):
            if index not in readings:
                continue
            so_far = readings[index][0].cost
            if so_far > 1000 + LOWER_NUMBER * index // 2:
                raise ListingError(
                    f"the text near line {candidate.number} is too unlike BASIC to split into lines"
                )
            ends = list(self._ends(index))
            has_no_rival = furthest == index and len(ends) == 1
            for end, price in ends:
                cost = so_far + (0 if has_no_rival else price + self._line_cost(index, end))
                readings[end] = sorted([*readings.get(end, []), _Reading(cost, index)])[:2]
                furthest = max(furthest, end)
        return readings

    def _between(self, first: int, last: int) -> str:
        return self._text[self._candidates[first].end : self._candidates[last].start].rstrip()

    def _ends(self, first: int) -> Iterator[tuple[int, int]]:
        """Where the line may end, with the price of the numbers that it would include."""
        price = 0
        for last in range(first + 1, min(first + LOOK_AHEAD, len(self._candidates))):
            if len(line := self._between(first, last)) > LINE_LENGTH:
                return
            yield last, price
            price += self._candidates[last].price
            if price > HOPELESS or (price := price + self._price_to_include(first, last, line)) > HOPELESS:
                return

    def _price_to_include(self, first: int, index: int, line: str) -> int:
        number, text = self._candidates[index].number, self._between(index, index + 1)
        rises, state = number > self._candidates[first].number, ending(line)
        is_statement = starts_statement(text)
        if state == "code" and is_dangling(line):
            return UNEXPECTED_STATEMENT if rises and is_statement else 0
        follows_code = state == "code" and text.lstrip()[0] != "'"
        if follows_code and is_statement and rises:
            return HOPELESS + 1
        if state == "string" and closes_string(text):
            return 0
        price = JUMPED_TO if rises and number in self._targets else 0
        if is_statement and (is_dangling(text) or ending(text) == "string" or parses(text, self._dialect)):
            return price + VALID_STATEMENT + (IN_CODE if follows_code else 0)
        if state == "remark" and rises:  # which would hide a misspelt line
            if not CODE_SIGN.search(text):
                return price + PROSE
            return price + (VALID_STATEMENT if is_statement else MISSPELT_STATEMENT)
        return price + (LOOSE_WORD if state != "string" and rises else 0)

    def _line_cost(self, first: int, last: int) -> int:
        text = self._between(first, last)
        state = ending(text)
        is_unfinished = state == "code" and is_dangling(text)  # the Altair would read a bare GOSUB as GOSUB 0
        return (
            SYNTAX_ERROR * (is_unfinished or not parses(text, self._dialect))
            + UNCLOSED_STRING * (state == "string")
            + LOWER_NUMBER * (self._candidates[last].number <= self._candidates[first].number)
        )

    def _ambiguity(self, first: int, second: int) -> ListingError:
        words = excerpt(self._text[self._candidates[second].start :])
        return ListingError(
            f"cannot tell whether '{words}' is a part of line {self._candidates[first].number} or a new line;"
            " put each BASIC line, whole, on one line of the file"
        )
