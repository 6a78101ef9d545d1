"""Where a run stands, how much it has done, and what may halt it."""

from collections.abc import Callable, Container

from basic.errors import Halt, SliceOver
from basic.syntax.program import END

FREE_WORK = 1000
"""The work that one step covers. Compiled code counts no work, so it takes only smaller statements."""
WORK_PER_STEP = 10
ITEMS_PER_WORK = 100
"""Making this many elements of an array, or reading as many bytes, is like evaluating one node."""


class Control:
    def __init__(self) -> None:
        self.at = END
        self.steps, self.step_limit = 0, 0
        self.work = 0
        """What the present statement has done beyond its own text, in nodes evaluated."""
        self.is_interrupted = self.is_pausing = False
        self.slice_end = self._slice_steps = 0
        self._may_go_on: Callable[[], bool] = lambda: False
        self.before_statement: list[Callable[[int], int | None]] = []
        """Each is given the statement's address, and may raise Halt, or give another address to go to."""
        self.on_loop: Callable[[], None] | None = None
        """Called after a backward jump. It may run statements itself, as the compiler does."""
        self.entries: Container[int] = ()
        """The addresses at which `on_loop` is called, even with no backward jump."""
        self.on_empty_pass: Callable[[], None] | None = None
        """Called when a statement jumps to itself, as the NEXT of a delay loop does."""

    def count_work(self, work: int) -> None:
        """A statement that does a great deal counts as many steps."""
        counted = max(self.work, FREE_WORK) // WORK_PER_STEP
        self.work += work
        self.steps += max(self.work // WORK_PER_STEP - counted, 0)

    def begin_statement(self, is_restart: bool) -> None:
        """A statement that halted half way through is not counted again, nor is the work that it repeats."""
        if is_restart:
            self.steps -= max(self.work - FREE_WORK, 0) // WORK_PER_STEP
        else:
            self.steps += 1
        self.work = 0

    def count_items(self, count: int) -> None:
        self.count_work(count // ITEMS_PER_WORK)

    def check_breaks(self) -> None:
        if self.is_interrupted or self.steps >= self.step_limit:
            raise Halt("interrupted" if self.is_interrupted else "limit")

    def begin_slice(self, steps: int, may_go_on: Callable[[], bool]) -> None:
        """A slice of a run lasts for so many steps, and as many again each time that `may_go_on` says so."""
        self._slice_steps, self._may_go_on = steps, may_go_on
        self.slice_end, self.is_pausing = self.steps + steps, False

    def pause(self) -> None:
        """Ends the slice as soon as the present statement allows."""
        self.slice_end, self.is_pausing = 0, True

    def is_slice_over(self) -> bool:
        if self.steps >= self.slice_end and not self.is_pausing and self._may_go_on():
            self.slice_end = self.steps + self._slice_steps
        return self.steps >= self.slice_end

    def check_slice(self) -> None:
        """Inside a statement, this is a place from which the statement can safely be run again."""
        if self.is_slice_over() and not self.is_interrupted:
            raise SliceOver
