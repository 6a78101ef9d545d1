"""Prints a character at a time, at the speed of a teletype."""

import time
from collections.abc import Callable

from basic.devices.relay import Relay
from basic.devices.streams import StreamConsole

LONGEST_SLEEP = 0.02
"""Ctrl-C only sets a flag, which is checked this often."""


class Teletype(Relay):
    """After Ctrl-C the rest of a statement prints at once, so that the run breaks with nothing lost."""

    def __init__(self, console: StreamConsole, characters_a_second: float) -> None:
        super().__init__(console)
        self.is_interrupted: Callable[[], bool] = lambda: False
        self._flush, self._interval = console.flush, 1 / characters_a_second
        self.was_hurried = False
        self._due, self._previous = 0.0, "\n"

    def write(self, text: str) -> None:
        for character in text:
            # The delay for a newline comes after it, because a break must end the line without waiting.
            if character != "\n" or self._previous == "\n":
                self._wait_until_due()
            super().write(character)
            self._previous = character
            if self.is_interrupted():
                self.was_hurried, self._due = True, 0.0
            else:
                self._due += self._interval

    def read_line(self, stays_on_line: bool = False) -> str | None:
        self._break_if_interrupted()
        return super().read_line(stays_on_line)

    def read_key(self, wait: bool) -> str | None:
        if wait:
            self._break_if_interrupted()
        return super().read_key(wait)

    def _wait_until_due(self) -> None:
        # A sleep that ran over is made up for, but time spent computing or at a question is not.
        if (now := time.monotonic()) > self._due + LONGEST_SLEEP:
            self._due = now
        while not self.is_interrupted() and (early := self._due - time.monotonic()) > 0:
            self._flush()
            time.sleep(min(early, LONGEST_SLEEP))

    def _break_if_interrupted(self) -> None:
        """Ctrl-C came while the question was being printed."""
        if self.is_interrupted():
            raise KeyboardInterrupt
