"""Watches a run, and decides when a region is worth making and when one is worth entering.

Time is counted in the interpreter's steps. Making regions may take no more of it than the run has had,
so that at worst the run is twice as slow.
"""

from collections import defaultdict
from collections.abc import Callable

from basic.compiler.analysis import Abandoned
from basic.compiler.assumptions import Guesser
from basic.compiler.passes import ALL_PASSES, Pass
from basic.compiler.region import Region
from basic.compiler.statements import Translator
from basic.compiler.writer import Unsuitable, Writer
from basic.interpreter.interpreter import Interpreter
from basic.syntax import nodes

WORK_PER_STATEMENT = 45
"""The work, roughly, that each statement adds to making a region."""
MOST_STATEMENTS = 600
BUSY_VISITS = 48
"""The visits to a loop's start that take as long as making a region of that loop alone."""
STEPS_FOR_INPUT = 8
"""The steps that it takes to leave a region for INPUT and come back, which no new region would save."""
SOUGHT_FRAMES: dict[type, str] = {nodes.Return: "GOSUB", nodes.Next: "FOR", nodes.Wend: "WHILE"}


class Compiler:
    """The maker of a run's regions.

    `price` is the steps that a unit of Writer.work costs: a low one acts early.
    """

    def __init__(self, basic: Interpreter, passes: Pass = ALL_PASSES, price: float = 0.7) -> None:
        self._basic, self._passes, self._price = basic, passes, price
        self._spent = 0.0
        self.compiled_steps = 0
        self._start_again()

    def attach(self) -> None:
        self._basic.control.before_statement.append(self._observe)
        self._basic.control.on_loop = self._on_loop

    def _start_again(self) -> None:
        self._program, self._guesser = self._basic.program, Guesser(self._basic)
        self._seen: dict[int, nodes.Statement] = {}
        self._visits: defaultdict[int, int] = defaultdict(int)
        """How often each statement has been interpreted since the last large region was made."""
        self._partners: dict[int, set[int]] = {}
        self._regions: dict[int, tuple[Region, int]] = {}
        """The regions by their entry addresses, each with the value of `_knowledge` when it was made."""
        self._knowledge = 0
        """A count that grows whenever the program does something for the first time."""
        self._attempts = self._slow_time = self._next_try = 0
        self._basic.control.entries = self._regions

    def _observe(self, at: int) -> None:
        if self._basic.program is not self._program:
            self._start_again()
        self._slow_time += 1
        self._visits[at] += 1
        if (statement := self._seen.get(at)) is None:
            statement = self._seen[at] = self._program.clause(at).statement
            self._knowledge += 1
        if isinstance(statement, nodes.Input):
            self._slow_time = max(self._slow_time - STEPS_FOR_INPUT, 0)
        elif kind := SOUGHT_FRAMES.get(type(statement)):
            variable = statement.variable if isinstance(statement, nodes.Next) else None
            key = self._basic.variables.key(variable.name) if isinstance(variable, nodes.Variable) else None
            for frame in reversed(self._basic.stack.frames):
                if frame.kind == kind and key in (None, frame.key):
                    partners = self._partners.setdefault(at, set())
                    self._knowledge += frame.opener not in partners
                    partners.add(frame.opener)
                    break
                if frame.kind == "GOSUB":
                    break

    def _on_loop(self) -> None:
        basic, control = self._basic, self._basic.control
        is_watched = len(control.before_statement) > 1 or basic.variables.watchers
        if control.steps < self._next_try or is_watched or basic.program is not self._program:
            return
        is_due = self._is_due()
        region, knowledge = self._regions.get(control.at, (None, 0))
        if region and is_due and (knowledge < self._knowledge or region.is_expiring()):
            region = None
        if region and self._enter(region):
            return
        if is_due:
            self._compile_all()
        elif self._visits[control.at] >= BUSY_VISITS:
            self._compile_loop(control.at)

    def _compile_all(self) -> None:
        """Makes and enters a large region, of all that has been seen and can be reached from here."""
        spent = self._spent
        if region := self._make(self._seen.__contains__):
            self._regions.update(dict.fromkeys(region.entries, (region, self._knowledge)))
            self._attempts, self._slow_time = self._attempts + 1, 0
            self._visits.clear()
            self._enter(region)
        else:
            self._slow_time -= int(4 * (self._spent - spent + WORK_PER_STATEMENT) * self._price)

    def _compile_loop(self, start: int) -> None:
        """Makes and enters a small region for a busy loop, which serves until a large one is due."""
        region = self._make(lambda at: self._visits[at] >= BUSY_VISITS // 2)
        self._visits[start] = 0 if region else -10 * BUSY_VISITS
        if region:
            self._regions[start] = region, 0  # out of date from the first, so that a large one replaces it
            self._enter(region)

    def _allowance(self) -> float:
        return self._basic.control.steps / self._price - self._spent

    def _is_due(self) -> bool:
        """Whether to make a large region. Each waits a little longer, in case none helps this program."""
        work = WORK_PER_STATEMENT * min(len(self._seen), MOST_STATEMENTS)
        return self._allowance() >= work and self._slow_time / self._price >= work * (4 + self._attempts) / 8

    def _enter(self, region: Region) -> bool:
        control, before = self._basic.control, self._basic.control.steps
        cost = int((region.assumptions.cost + len(self._basic.stack.frames) // 4) * self._price)
        try:
            return region.run()
        finally:
            self.compiled_steps += control.steps - before
            self._slow_time += cost
            self._next_try = before + 3 * cost  # so that the checks never take more than a third of the time

    def _make(self, is_wanted: Callable[[int], bool]) -> Region | None:
        writer = Writer(self._basic, self._passes)
        try:
            return Region(Translator(writer, self._partners), is_wanted, self._guesser, self._allowance())
        except (Abandoned, Unsuitable):
            return None
        finally:
            self._spent += writer.work
