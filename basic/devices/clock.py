"""The time as a program sees it. This clock is virtual: it counts statements, and never sleeps."""

from collections.abc import Callable
from datetime import datetime, timedelta

STEP_SECONDS = 0.001
"""An empty FOR loop, which is one statement a pass, made about 1,000 passes a second on these machines."""
VIRTUAL_START = datetime(1988, 1, 1, 12)
SEEDED_TIMES = 36_000
"""The seconds of ten hours, so that a game is unlikely to pass midnight."""
TIGHT_LOOP = 20
"""A program that reads the clock again within this many statements may be doing nothing but wait."""
READINGS_BEFORE_HURRY = 200
LONGEST_JUMP = 0.25
"""Less than a second, so that a program that waits for one particular second still sees it."""


class Clock:
    """A keyword that uses it must not be SELF_CONTAINED, for compiled code counts its statements late."""

    def __init__(self, steps: Callable[[], int], seed: int | None = 0) -> None:
        """A seed chooses the time of day, since listings seed RND from it. With none it is the real time."""
        self._steps = steps
        self.start = (
            datetime.now() if seed is None else VIRTUAL_START + timedelta(seconds=seed % SEEDED_TIMES)
        )
        """The date and time when `seconds` was 0."""
        self._skipped = 0.0
        self._last_reading = self._readings = 0

    def seconds(self) -> float:
        """Since the machine was switched on."""
        steps = self._steps()
        self._readings = self._readings + 1 if steps - self._last_reading <= TIGHT_LOOP else 0
        self._last_reading = steps
        if self._readings > READINGS_BEFORE_HURRY:
            self._be_waited_for()
        return self.elapsed()

    def elapsed(self) -> float:
        """The same as `seconds`, when it is not the program that asks."""
        return self._steps() * STEP_SECONDS + self._skipped

    def now(self) -> datetime:
        return self.start + timedelta(seconds=self.seconds())

    def set(self, now: datetime) -> None:
        self.start = now - timedelta(seconds=self.elapsed())

    def wait(self, seconds: float) -> None:
        """Lets time pass, as a note of music does."""
        self._skipped += max(seconds, 0)

    # These take time only on a real clock. This one has counted their statements already.

    def idle(self) -> None:
        """The program is looking at the keyboard."""

    def keep_pace(self) -> None:
        """The program is in a loop that a player is watching."""

    def take_empty_pass(self) -> None:
        """A loop with nothing in it has gone round once."""

    def take_statement(self, is_next: bool) -> None:
        """A statement is about to run, and NEXT was a quick one."""

    def _be_waited_for(self) -> None:
        self.wait(min((self._readings - READINGS_BEFORE_HURRY) * STEP_SECONDS / 10, LONGEST_JUMP))
