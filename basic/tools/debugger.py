"""Breakpoints, single steps and watched variables, and the words that show a stopped program."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby, islice, product
from typing import NamedTuple

from basic.engine import stack
from basic.engine.machine import Machine
from basic.engine.memory import BLANKS, Array, Datum, shown
from basic.engine.program import END_OF_COMMAND, Program, index_of, line_number, line_of
from basic.engine.report import point_at
from basic.engine.state import State
from basic.tools.wording import literal, with_subscripts

MOST_ELEMENTS = 20
MOST_FRAMES = 40


class Watch(NamedTuple):
    """With no subscripts, it is both the variable and every element of the array of that name."""

    name: str
    subscripts: tuple[int, ...] = ()

    def __str__(self) -> str:
        return with_subscripts(self.name, self.subscripts)


class Debugger:
    def __init__(self) -> None:
        self.breakpoints: set[int] = set()
        """One whose line is deleted stays, for the line may be typed again."""
        self.watches: list[Watch] = []

    def follow_renumbering(self, numbers: Mapping[int, int]) -> None:
        self.breakpoints = {numbers[line] for line in self.breakpoints if line in numbers}

    @contextmanager
    def attached(
        self, machine: Machine, program: Program, steps: int | None = None, is_resuming: bool = False
    ) -> Iterator[list[str] | None]:
        """Pauses the machine where it should, and gathers a line on each change to a watched variable.

        With nothing to look for it gives None and sets no hook, since hooks turn the optimiser off.
        """
        breakpoints = self.breakpoints & program.lines.keys()
        if not (breakpoints or self.watches or steps):
            yield None
            return
        state = machine.state
        changes = _Changes(state, self.watches)

        def should_pause(at: int) -> bool:
            nonlocal steps, is_resuming
            changes.before_statement(at)
            if line_number(at) is None:
                return False
            is_breakpoint = not index_of(at) and line_of(at) in breakpoints and state.program is program
            pauses = steps == 0 or bool(changes.notes) or (is_breakpoint and not is_resuming)
            steps, is_resuming = steps and steps - 1, False
            return pauses

        machine.watchers.append(should_pause)
        if self.watches:
            machine.watch_assignments(changes.after_assignment)
        try:
            yield changes.notes
        finally:
            machine.watchers.remove(should_pause)
            if self.watches:
                machine.watch_assignments(None)


class _Changes:
    """Notes the assignments that give a watched variable or element a new value."""

    def __init__(self, state: State, watches: list[Watch]) -> None:
        self._state, self._watches = state, watches
        self.notes: list[str] = []
        self._line: int | None = None
        self._scalars: dict[str, Datum] = {}
        self._copies: dict[str, tuple[Array, list[Datum]]] = {}

    def before_statement(self, at: int) -> None:
        self._line, memory = line_number(at), self._state.memory
        for watch in self._watches:
            key = self._state.key(watch.name)
            self._scalars[key] = memory.get(key)
            if (array := memory.arrays.get(key)) and self._copies.get(key, (None,))[0] is not array:
                self._copies[key] = array, array.cells.copy()

    def after_assignment(self, key: str, subscripts: tuple[int, ...], value: Datum) -> None:
        for watch in self._watches:
            if self._state.key(watch.name) == key and watch.subscripts in ((), subscripts):
                old = self._exchange(key, subscripts, value)
                if old != value and self._line is not None:
                    before, after = (literal(datum, self._state) for datum in (old, value))
                    name = with_subscripts(watch.name, subscripts)
                    self.notes.append(f"{name} = {after} (was {before}, changed in line {self._line})")
                return

    def _exchange(self, key: str, subscripts: tuple[int, ...], value: Datum) -> Datum:
        if not subscripts:
            old, self._scalars[key] = self._scalars.get(key, BLANKS[key[-1]]), value
            return old
        array, cells = self._copies.get(key, (None, []))
        if array is not self._state.memory.arrays[key]:  # this very statement made it
            return BLANKS[key[-1]]
        index = array.index(subscripts)
        old, cells[index] = cells[index], value
        return old


def mark_next(program: Program, at: int) -> str:
    """A line, with a mark under the statement at this address."""
    if at >= END_OF_COMMAND:
        return "  the program is at its end"
    number = "" if line_number(at) is None else str(line_of(at))
    return point_at(number + program.text(line_of(at)), len(number) + program.clause(at).start, "next")


def list_variables(state: State) -> list[str]:
    rows = [f"{shown(key)} = {literal(value, state)}" for key, value in sorted(state.memory.scalars())]
    for key, array in sorted(state.memory.arrays.items()):
        places = product(*(range(array.base, bound + 1) for bound in array.bounds))
        blank = BLANKS[key[-1]]
        used = ((place, value) for place, value in zip(places, array.cells, strict=True) if value != blank)
        count = len(array.cells) - array.cells.count(blank)
        others = f"{'other' if count else 'all'} elements are {literal(blank, state)}"
        heading = f"DIM {with_subscripts(shown(key), array.bounds)}"
        rows.append(heading if count == len(array.cells) else f"{heading}: {others}")
        for place, value in islice(used, MOST_ELEMENTS):
            rows.append(f"  {with_subscripts(shown(key), place)} = {literal(value, state)}")
        if count > MOST_ELEMENTS:
            rows.append(f"  and {count - MOST_ELEMENTS:,} more, which PRINT can show")
    return rows or ["no variable has been set"]


def list_frames(state: State) -> list[str]:
    """The open GOSUBs and loops, the newest first."""
    words = (_describe_frame(frame, state) for frame in stack.frames(state.top))
    counted = [(text, len(list(same))) for text, same in groupby(words)]
    rows = [text + f" ({times:,} times)" * (times > 1) for text, times in counted[:MOST_FRAMES]]
    if rest := sum(times for _, times in counted[MOST_FRAMES:]):
        rows.append(f"and {rest:,} more")
    return rows or ["no GOSUB or loop is open"]


def _describe_frame(frame: stack.Frame, state: State) -> str:
    line, key = line_number(frame[stack.OPENER]), frame[stack.KEY]
    where = "at the prompt" if line is None else f"in line {line}"
    if key in (stack.GOSUB, stack.WHILE):
        return f"{key} {where}"
    values = state.memory.get(key), frame[stack.LIMIT], frame[stack.STEP]
    now, limit, step = (literal(value, state) for value in values)
    return f"FOR {shown(key)} {where}: now {now}, to {limit}, step {step}"
