"""Decides when a region is worth making, and when one is worth entering."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from basic.engine.fast.assumptions import Guesser
from basic.engine.fast.passes import PASSES, translator_with
from basic.engine.fast.region import MOST_STATEMENTS, Region
from basic.engine.fast.translator import Unsuitable
from basic.engine.stack import DEPTH
from basic.engine.state import State
from basic.errors import BasicError

# Times are counted in plain statements. Making a region waits until as much time has been spent without
# it as the making will take, so that at worst the time is doubled.
COST_PER_STATEMENT = 250
RETRY_AFTER = 40


class Progress(NamedTuple):
    at: int
    statements_run: int
    next_try: int
    error: BasicError | None = None


class Accelerator:
    """`seen` has the addresses of the statements that have been run. With `counts`, regions count steps."""

    def __init__(
        self, state: State, seen: Collection[int], passes: frozenset[str] | None, counts: bool, count: int
    ) -> None:
        self._state, self._seen, self._counts = state, seen, counts
        self._passes = frozenset(PASSES) if passes is None else passes
        self._guesser = Guesser(state)
        self._regions: dict[int, tuple[Region, int]] = {}
        """By the addresses at which they can be entered, each with how much was known at its making."""
        self._made = self._slow_time = 0
        self._last_count = count

    def run(self, at: int, count: int, limit: int) -> Progress:
        self._slow_time += count - self._last_count
        self._last_count = count
        size = min(len(self._seen), MOST_STATEMENTS)
        is_due = self._slow_time >= COST_PER_STATEMENT * size * (1 + self._made // 4)
        region, knowledge = self._regions.get(at, (None, 0))
        departure = None
        if region and not (is_due and knowledge < self._knowledge()):
            departure = region.run(at, limit - count)
        if not departure and is_due and (region := self._make(at)):
            departure = region.run(at, limit - count)
        pause = region.assumptions.cost + self._state.top[DEPTH] if region else RETRY_AFTER
        if not departure:
            return Progress(at, count, count + pause)
        self._slow_time += pause
        count = self._last_count = limit - departure.fuel
        return Progress(departure.at, count, count + pause, departure.error)

    def _knowledge(self) -> int:
        """It grows whenever the program does something that no region has been told of."""
        return len(self._seen) + sum(map(len, self._state.partners.values()))

    def _make(self, at: int) -> Region | None:
        with suppress(Unsuitable):
            translator = translator_with(self._passes, self._state)
            region = Region(self._state, at, self._seen, translator, self._guesser, self._counts)
            self._regions.update(dict.fromkeys(region.entries, (region, self._knowledge())))
            self._made, self._slow_time = self._made + 1, 0
            return region
        self._regions.pop(at, None)
        self._slow_time -= COST_PER_STATEMENT
        return None
