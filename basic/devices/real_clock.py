"""The clock on a terminal, which follows the real time and can hold a program to the machine's pace."""

import time
from collections.abc import Callable

from basic.devices.clock import STEP_SECONDS, TIGHT_LOOP, Clock

STATEMENT_SECONDS = 0.003
"""About what an ordinary statement took. The NEXT of an empty loop took STEP_SECONDS."""
LONGEST_KEYBOARD_LOOP = 200
"""A program that runs more statements than this between two looks at the keyboard is doing other work."""
LOOKS_BEFORE_REST = 10_000
"""Even at full speed, a program that does nothing but wait for a key then spares the processor."""
SHORTEST_SLEEP, LONGEST_SLEEP = 0.02, 0.05


class RealClock(Clock):
    """It sleeps only if it is `paced`. Otherwise its time jumps over each wait."""

    def __init__(
        self, steps: Callable[[], int], seed: int | None, is_interrupted: Callable[[], bool], paced: bool
    ) -> None:
        super().__init__(steps, seed)
        self._is_interrupted, self._is_paced = is_interrupted, paced
        self._switched_on = self._due = time.monotonic()
        self._paid_steps = self._looks = 0

    def elapsed(self) -> float:
        return time.monotonic() - self._switched_on + self._skipped

    def wait(self, seconds: float) -> None:
        if self._is_paced:
            self._sleep_until(time.monotonic() + seconds)
        else:
            super().wait(seconds)

    def idle(self) -> None:
        if self._is_paced:
            self.keep_pace()
        else:
            self._looks = self._looks + 1 if self._steps() - self._paid_steps <= TIGHT_LOOP else 0
            self._take(STEP_SECONDS if self._looks > LOOKS_BEFORE_REST else 0)

    def keep_pace(self) -> None:
        if self._is_paced:
            steps = self._steps() - self._paid_steps
            self._take(steps * STATEMENT_SECONDS if steps <= LONGEST_KEYBOARD_LOOP else 0)

    def take_empty_pass(self) -> None:
        self._take(STEP_SECONDS)

    def take_statement(self, is_next: bool) -> None:
        self._take(STEP_SECONDS if is_next else STATEMENT_SECONDS)
        self._paid_steps += 1  # the statement has yet to be counted

    def _be_waited_for(self) -> None:
        if self._is_paced:
            self.idle()
        else:
            super()._be_waited_for()

    def _take(self, seconds: float) -> None:
        """Short times add up to one sleep. A sleep that ran over is made up for, but a long pause is not."""
        now, self._paid_steps = time.monotonic(), self._steps()
        self._due = (self._due if now < self._due + LONGEST_SLEEP else now) + seconds
        if self._due > now + SHORTEST_SLEEP:
            self._sleep_until(self._due)

    def _sleep_until(self, due: float) -> None:
        while not self._is_interrupted() and (early := due - time.monotonic()) > 0:
            time.sleep(min(early, LONGEST_SLEEP))
