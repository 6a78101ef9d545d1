"""Runs a program one statement after another. It can stop between any two, and go on later."""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from basic.devices.console import Console
from basic.dialects.record import Dialect
from basic.engine.memory import Datum
from basic.engine.program import END, END_OF_COMMAND, Program, address, index_of, line_number
from basic.engine.report import Report, report
from basic.engine.runtime import routines
from basic.engine.state import Ending, Halt, State
from basic.engine.steps import Steps
from basic.errors import BasicError, Code

if TYPE_CHECKING:
    from basic.devices.disk import Disk
    from basic.engine.fast.accelerator import Accelerator

NEVER = 1 << 62
WARM_UP = 5000
"""How many statements run before it is worth loading the optimiser."""


class Outcome(NamedTuple):
    """Why the machine stopped, and at which statement. "paused" is a watcher's doing."""

    ending: Ending
    address: int
    error: Report | None = None

    @property
    def line(self) -> int | None:
        return line_number(self.address)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 8_000_000 + 1


class Machine:
    """With no `seed`, each RUN has a new one. A `width` of 0 never breaks a line.

    `max_steps` limits each run, command or resumption. With no `disk` there are no files.
    """

    def __init__(
        self,
        dialect: Dialect,
        console: Console,
        *,
        seed: int | None = None,
        width: int | None = None,
        keep_case: bool = False,
        max_steps: int | None = None,
        disk: "Disk | None" = None,
        printer: Callable[[str], object] | None = None,
        optimisations: frozenset[str] | None = None,
    ) -> None:
        self._is_seeded, self._max_steps, self._optimisations = seed is not None, max_steps, optimisations
        seed = fresh_seed() if seed is None else seed
        self.state = State(Program({}, dialect), console, seed, width, keep_case, disk, printer)
        self.state.memory.runtime.update(routines(self.state), interrupted=False)
        self.state.on_change = self._forget_translations
        self.watchers: list[Callable[[int], bool | None]] = []
        """Each is called with the address of a statement about to run, and pauses it by giving True."""
        self.resume_at: int | None = None
        """Where CONT goes on, if it can."""
        self._steps = Steps(self.state)
        self._accelerator: Accelerator | None = None
        self._is_announced = False
        self._count = self._limit = self._next_check = 0

    def load(self, lines: Mapping[int, str]) -> None:
        """Takes a new program, which clears the variables as any edit does."""
        self.state.program = Program(lines, self.state.dialect)
        self.state.clear()
        self.resume_at = None
        self._forget_translations()

    def watch_assignments(self, watcher: Callable[[str, tuple[int, ...], Datum], None] | None) -> None:
        """The watcher is given the key, the subscripts and the value of each assignment."""
        self.state.on_assign, self._steps.dialogue = watcher, None
        self._forget_translations()

    def run(self, line: int | None = None) -> Outcome:
        """RUN."""
        if not self._is_seeded:
            self.state.reseed(fresh_seed())
        self.resume_at = None
        if line is not None and line not in self.state.program.lines:
            return self.execute(f"RUN {line}")
        self.state.clear()
        return self._start(self.state.program.start if line is None else self.state.program.require(line))

    def execute(self, text: str) -> Outcome:
        """Runs a line that has no number."""
        return self._start(self.state.program.add_command(text))

    def resume(self) -> Outcome:
        """CONT, which also goes on with a statement that is waiting for an answer."""
        assert self.resume_at is not None
        at, self.resume_at = self.resume_at, None
        return self._go(at)

    def interrupt(self) -> None:
        """Asks for a break before the next statement. A signal handler or another thread may call this."""
        self.state.memory.runtime["interrupted"] = True
        self._next_check = 0

    def describe(self, outcome: Outcome) -> str:
        """What to tell a person of how a run ended. A plain END needs no words."""
        where = "" if outcome.line is None else f" at line {outcome.line}"
        match outcome.ending:
            case "end":
                return ""
            case "error":
                return str(outcome.error)
            case "waiting":
                return f"pybasic: the answers ran out{where}"
            case "limit":
                return f"pybasic: stopped{where}: --max-steps allows {self._max_steps:,} statements"
        return self.state.dialect.headline(None, outcome.line)

    def _start(self, at: int) -> Outcome:
        self._steps.dialogue, self._is_announced = None, False
        return self._go(at)

    def _forget_translations(self) -> None:
        self._steps.clear()
        self.state.partners.clear()
        self.state.functions_in_use.clear()
        self._accelerator = None
        self._next_check, self._optimise_after = 0, self._count + WARM_UP

    def _go(self, at: int) -> Outcome:
        state = self.state
        self._limit = self._count + self._max_steps if self._max_steps is not None else NEVER
        self._next_check, self._at = 0, at
        if state.follows_window and (width := state.console.window_width()):
            state.head.fit_window(width)
        while True:
            try:
                self._step_on()
                self._accelerate()
            except Halt as halt:
                return self._stop(halt.ending, halt.resume_at)
            except KeyboardInterrupt:
                return self._stop("interrupted")
            except BasicError as error:
                error.place = error.place or self._steps.place_of(error, self._at)
                if (handler := state.trap.note(error, self._at)) is None:
                    return self._stop("error", error=report(error, state))
                self._at = handler

    def _stop(self, ending: Ending, resume_at: int | None = None, error: Report | None = None) -> Outcome:
        # A command that ends or fails by itself leaves the program where it had stopped.
        if self._at == END:
            self.resume_at = None
        elif line_number(self._at) is not None or ending == "waiting":
            self.resume_at = self._at if resume_at is None else resume_at
        self.state.memory.runtime["interrupted"] = False
        self._is_announced = ending in ("paused", "waiting")
        if ending != "waiting":
            self.state.head.finish_line()
            self.state.printer.finish_line()
        if self.state.disk:
            self.state.disk.flush()
        return Outcome(ending, self._at, error)

    def _step_on(self) -> None:
        """The interpreter's inner loop. It returns only to give the optimiser its turn."""
        steps, at, count = self._steps, self._at, self._count
        try:
            while at < END_OF_COMMAND:
                if count >= self._next_check:
                    self._count = count
                    self._attend(at)
                count += 1
                previous, at = at, steps[at]()
                if at <= previous and count >= self._optimise_after:
                    return
        finally:
            self._at, self._count = at, count
        if at == END:
            self._run_off_end()
        raise Halt("end")

    def _run_off_end(self) -> None:
        state = self.state
        self._at = address(max(state.program.lines)) if state.program.lines else END  # to blame for an error
        if state.trap.caught:
            raise BasicError(Code.NO_RESUME, "the program ended inside its ON ERROR handler")
        state.close_files()
        self._at = END

    def _attend(self, at: int) -> None:
        """All that only seldom needs doing before a statement, so that the loop has one test for it."""
        state = self.state
        self._next_check = 0 if self.watchers or state.is_tracing else self._limit
        if state.memory.runtime["interrupted"]:
            raise Halt("interrupted")
        if self._count >= self._limit:
            raise Halt("limit")
        is_announced, self._is_announced = self._is_announced, False
        if not is_announced and [watcher for watcher in self.watchers if watcher(at)]:
            raise Halt("paused")
        starts_line = not index_of(at) and not state.came_from_wend and not self._steps.dialogue
        if state.is_tracing and starts_line and line_number(at) is not None:
            state.head.text(f"[{line_number(at)}]")
        state.came_from_wend = False

    def _accelerate(self) -> None:
        """At a backward jump in a busy program, lets optimised code take over for as long as it can."""
        state = self.state
        if self.watchers or state.is_tracing or state.on_assign or self._optimisations == frozenset():
            self._optimise_after = self._count + WARM_UP
            return
        if not self._accelerator:
            from basic.engine.fast.accelerator import Accelerator

            counts, since = self._max_steps is not None, self._count - WARM_UP
            self._accelerator = Accelerator(state, self._steps, self._optimisations, counts, since)
        progress = self._accelerator.run(self._at, self._count, self._limit)
        self._at, self._count, self._optimise_after = progress.at, progress.statements_run, progress.next_try
        if progress.error:
            raise progress.error
