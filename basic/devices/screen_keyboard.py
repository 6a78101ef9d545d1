"""The keyboard of a machine with a screen, which has named keys and a buffer.

Off a terminal, each wait takes one row of the answers: a line, or a key such as `Y`, `{UP}` or `{F1}`.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

from basic.devices.clock import Clock
from basic.devices.console import Console
from basic.devices.display import Display
from basic.devices.keyboard import Keyboard, or_wait
from basic.devices.line_on_screen import edit_line
from basic.limits import LINE_LENGTH

PATIENCE = 100
"""Off a terminal, a program is waiting once it has found no key this many times."""
KEY_IN_ROW = re.compile(r"\{([^{}]+)\}|(.)", re.DOTALL)


class ScreenKeyboard(Keyboard):
    """A machine's subclass has `named_keys`, and replaces `character` if its keys are not ASCII."""

    named_keys: ClassVar[Mapping[str, str]] = {"ENTER": "\r", "SPACE": " "}
    """What the program reads for each name. A terminal sends those in key_names.py."""

    def __init__(
        self, console: Console, display: Display, wants_capitals: Callable[[], bool], clock: Clock
    ) -> None:
        super().__init__(console, display, wants_capitals)
        self.display, self._clock = display, clock
        self.buffer: deque[str] = deque()
        """The keys that have been pressed and not yet read, as the program will read them."""

    def character(self, typed: str) -> str:
        """What the program reads for a typed character, or "" if the machine has no such key."""
        return typed

    def meaning(self, key: str) -> list[str]:
        """The keys that one key stands for. A machine may trap a key, or have it type a text."""
        return [key]

    def press(self, key: str) -> None:
        """Takes a character, or the name of a key."""
        for each in self._meaning_of(key):
            if code := self.character(each) if len(each) == 1 else self.named_keys.get(each):
                self.buffer.append(code)

    def press_row(self, row: str) -> None:
        for name, character in KEY_IN_ROW.findall(row):
            self.press(character or name.upper())

    def look(self) -> str:
        """The next key, which stays in the buffer, or "" if there is none. This counts towards a wait."""
        if self._console.is_terminal:
            self._clock.idle()
            self.gather()
        elif not self.buffer:
            self._empty_polls += 1
            if self._empty_polls >= PATIENCE:
                self._take_row()
        return self.buffer[0] if self.buffer else ""

    def gather(self) -> None:
        """Takes in a key that has been pressed on a terminal, unless the buffer has one already."""
        is_wanted = self._console.is_terminal and not self.buffer
        if is_wanted and (key := or_wait(self._console.read_named_key(wait=False))):
            self.press(key)

    def gather_all(self) -> None:
        while self._console.is_terminal and (key := self._console.read_named_key(wait=False)):
            self.press(key)

    def discard(self) -> None:
        """Forgets all that has been typed ahead."""
        self.gather_all()
        self.buffer.clear()

    def poll(self) -> str:
        return self.buffer.popleft() if self.look() else ""

    def key(self) -> str:
        while not self.buffer:
            if self._console.is_terminal:
                self.press(or_wait(self._console.read_named_key(wait=True)))
            else:
                self._take_row()
        return self.buffer.popleft()

    def line(self, stays_on_line: bool = False) -> str:
        """It begins with whatever is in the buffer."""
        ahead, has_return, rest = "".join(key for key in self.buffer if len(key) == 1).partition("\r")
        if has_return:
            self.buffer = deque(rest)
            return self.display.enter(ahead, stays_on_line)
        if not self._console.is_terminal:
            typed = ahead + self._as_read(self._answer(stays_on_line))
            self.buffer.clear()
            return self.display.enter(typed, stays_on_line)
        self.buffer.clear()
        if ahead:
            self.display.draw()  # the terminal's own editor cannot begin with a text
        if self._console.is_drawing():
            typed = edit_line(self.display.screen, self._typed_keys().__next__, ahead)
        else:
            typed = self._answer(stays_on_line)
        with self.display.untranscribed():  # the terminal has shown it
            return self.display.enter(self._as_read(typed), stays_on_line)

    def _as_read(self, line: str) -> str:
        return "".join(map(self.character, self.as_understood(line)))

    def _meaning_of(self, key: str) -> list[str]:
        return self.meaning(self.as_understood(key) if len(key) == 1 else key)

    def _typed_keys(self) -> Iterator[str]:
        while True:
            yield from self._meaning_of(or_wait(self._console.read_named_key(wait=True)))

    def _take_row(self) -> None:
        row = or_wait(self._console.read_key_row())
        self._empty_polls = 0
        self.press_row(row[:LINE_LENGTH] or "{ENTER}")
