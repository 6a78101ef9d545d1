"""Where a run stands, how much it has done, and what may halt it."""

from collections.abc import Callable

from basic.errors import Halt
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
        self.is_interrupted = False
        self.before_statement: list[Callable[[int], int | None]] = []
        """Each is given the statement's address, and may raise Halt, or give another address to go to."""
        self.on_loop: Callable[[], None] | None = None
        """Called after a backward jump. It may run statements itself, as the compiler does."""
        self.on_empty_pass: Callable[[], None] | None = None
        """Called when a statement jumps to itself, as the NEXT of a delay loop does."""

    def count_work(self, work: int) -> None:
        """A statement that does a great deal counts as many steps."""
        counted = max(self.work, FREE_WORK) // WORK_PER_STEP
        self.work += work
        self.steps += max(self.work // WORK_PER_STEP - counted, 0)

    def count_items(self, count: int) -> None:
        self.count_work(count // ITEMS_PER_WORK)

    def check_breaks(self) -> None:
        if self.is_interrupted or self.steps >= self.step_limit:
            raise Halt("interrupted" if self.is_interrupted else "limit")
