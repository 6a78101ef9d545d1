"""The keyboard of a machine with a screen, which has named keys and a buffer, and stands in for joysticks.

Each wait takes one row of the answers: a line, or a key such as `Y`, `{UP}` or `{F1}`.
"""

import re
from collections import deque
from collections.abc import Mapping
from contextlib import nullcontext
from math import inf
from typing import ClassVar

from basic.devices.clock import STEP_SECONDS, Clock
from basic.devices.console import Console, Waiting
from basic.devices.display import Display
from basic.devices.keyboard import Keyboard
from basic.devices.line_editor import LineEditor
from basic.limits import LINE_LENGTH
from basic.patterns import lazy_pattern

PATIENCE = 100
"""Without live keys, a program is waiting once it has found no key this many times."""
JOYSTICK_PATIENCE = 1000
"""The looks at a joystick that make a wait. It takes more, since many programs read one in passing."""
TAP_SECONDS, TAP_STEPS = 0.12, 40
"""A key whose release is not reported counts as down for this long: in real time, and in statements."""
JOYSTICK_KEYS = (
    {"UP": "UP", "DOWN": "DOWN", "LEFT": "LEFT", "RIGHT": "RIGHT", " ": "FIRE", "SPACE": "FIRE"},
    {"W": "UP", "S": "DOWN", "A": "LEFT", "D": "RIGHT", "Q": "FIRE"},
)
TO_JOYSTICK = "JOY "
"""A name such as {JOY UP} moves a joystick and types nothing."""
KEY_IN_ROW = lazy_pattern(r"\{([^{}]+)\}|(.)", re.DOTALL)


class ScreenKeyboard(Keyboard):
    """A machine's subclass has `named_keys`, and replaces `character` if its keys are not ASCII."""

    named_keys: ClassVar[Mapping[str, str]] = {"ENTER": "\r", "SPACE": " "}
    """What the program reads for each name. A terminal sends those in key_names.py."""
    one_case: ClassVar[Mapping[int, int]] = {}
    """Where a letter of either case is the same key: the code that it gives, for each code that it cannot."""

    def __init__(self, console: Console, display: Display, clock: Clock) -> None:
        super().__init__(console, display, clock)
        self.display = display
        self.buffer: deque[str] = deque()
        """The keys that have been pressed and not yet read, as the program will read them."""
        self._held: set[str] = set()
        self._tapped, self._tap_ends = "", -inf
        self._joysticks_read: set[int] = set()
        self._joystick_looks = 0
        self._has_read_joystick = False  # since the last wait

    def character(self, typed: str) -> str:
        """Returns what the program reads for a typed character, or "" if the machine has no such key."""
        return typed

    def meaning(self, key: str) -> list[str]:
        """Returns the keys that one key stands for. A machine may trap a key, or have it type a text."""
        return [key]

    def press(self, key: str) -> None:
        """Puts a character, or the code of a named key, into the buffer."""
        for each in self._meaning_of(key):
            if code := self.character(each) if len(each) == 1 else self.named_keys.get(each):
                self.buffer.append(code)

    # What a host calls

    def edit(self, key: str) -> str | None:
        lines = (line for each in self._meaning_of(key) if (line := Keyboard.edit(self, each)) is not None)
        line = next(lines, None)
        self.display.screen.typing = (self.editor.before, self.editor.after) if line is None else None
        return line

    def next_typed_key(self) -> str:
        key = self._console.next_key().replace(" ", "SPACE")
        row = f"{{{key}}}" if len(key) > 1 else key
        moves_joystick = self._has_read_joystick and any(key.upper() in keys for keys in JOYSTICK_KEYS)
        is_joystick_wait = self._joystick_looks >= JOYSTICK_PATIENCE
        return f"{row}{{{TO_JOYSTICK}{key.upper()}}}" if moves_joystick and not is_joystick_wait else row

    def hold(self, key: str) -> None:
        """Notes that a key has gone down, for a host that will also report its release."""
        self._held.add(key.upper())

    def release(self, key: str) -> None:
        self._held.discard(key.upper())

    def cancel(self) -> None:
        super().cancel()
        self.display.screen.typing = None
        self._held.clear()

    # Keys in the buffer

    def look(self) -> str:
        """Returns the next key, which stays in the buffer, or "" if there is none."""
        self._joystick_looks = 0
        if self._console.has_live_keys:
            self._clock.idle()
            self.gather()
        elif not self.buffer:
            self.count_look()
        return self.buffer[0] if self.buffer else ""

    def count_look(self) -> None:
        """Counts a look at the keyboard towards a wait."""
        self._empty_polls, self._joystick_looks = self._empty_polls + 1, 0
        if self._empty_polls >= PATIENCE and not self._console.has_live_keys:
            self.wait_for_key()

    def gather(self) -> None:
        """Takes in a live key, unless the buffer has one already."""
        if not self.buffer:
            self._gather_one()

    def gather_all(self) -> None:
        while self._gather_one():
            pass

    def discard(self) -> None:
        """Forgets all that has been typed ahead."""
        self.gather_all()
        self.buffer.clear()

    def poll(self) -> str:
        return self._for_program(self.buffer.popleft()) if self.look() else ""

    def key(self) -> str:
        while not self.buffer:
            self.wait_for_key()
        return self._for_program(self.buffer.popleft())

    def wait_for_key(self) -> None:
        """Waits for a row of keys, and presses them."""
        for key in self._take_keys():
            if key.startswith(TO_JOYSTICK):
                self._tap(key.removeprefix(TO_JOYSTICK))
                continue
            if self._console.has_live_keys:
                self._tap(key)
            self.press(key)

    def line(self, stays_on_line: bool = False) -> str:
        """Reads a line, which begins with whatever is in the buffer."""
        ahead, has_return, rest = "".join(key for key in self.buffer if len(key) == 1).partition("\r")
        if has_return:
            self.buffer = deque(rest)
            return self._for_program(self.display.enter(ahead, stays_on_line))
        if ahead and self._console.has_live_keys:
            self.editor, ahead = LineEditor(ahead), ""
            self.buffer.clear()
            self.display.draw()  # a terminal's own editor cannot begin with a text
        if not self.answer:
            self.display.screen.typing = self.editor.before, self.editor.after
        typed = self._take(Waiting("line", stays_on_line))
        self.buffer.clear()
        self.display.screen.typing = None
        line = ahead + "".join(map(self.character, self.as_understood(typed.text)))
        with self.display.untranscribed() if typed.is_live else nullcontext():  # the host has shown it
            return self._for_program(self.display.enter(line, stays_on_line))

    # Keys that are down

    def keys_down(self) -> set[str]:
        """Returns the keys that are down now, in capitals. It does not count towards a wait."""
        if self._console.has_live_keys:
            self._clock.idle()
            self.gather_all()
        return self._held | ({self._tapped} if self._clock.elapsed() <= self._tap_ends else set())

    def joystick(self, number: int) -> set[str]:
        """Returns which of UP, DOWN, LEFT, RIGHT and FIRE joystick 0 or 1 has now.

        The arrows move whichever the program reads. Once it has read both, number 1 has keys of its own.
        """
        is_new = number not in self._joysticks_read
        self._joysticks_read.add(number)
        has_both = len(self._joysticks_read) == len(JOYSTICK_KEYS)
        if has_both and is_new and self._console.is_attended:
            self._console.note(
                "the arrows and the space bar are one joystick; W, A, S, D and Q are the other"
            )
        if not self._console.has_live_keys:
            self._count_joystick_look()
        keys = JOYSTICK_KEYS[number if has_both else 0]
        return {keys[key] for key in self.keys_down() if key in keys}

    def _count_joystick_look(self) -> None:
        self._has_read_joystick = True
        self._joystick_looks += 1
        if self._joystick_looks >= JOYSTICK_PATIENCE:
            polls = self._empty_polls  # the keyboard's count is its own
            for key in self._take_keys():
                self._tap(key.removeprefix(TO_JOYSTICK))
            self._empty_polls = polls

    def _tap(self, key: str) -> None:
        seconds = TAP_SECONDS if self._console.has_real_clock else TAP_STEPS * STEP_SECONDS
        if key.upper() not in self._held:
            self._tapped, self._tap_ends = key.upper(), self._clock.elapsed() + seconds

    def _gather_one(self) -> bool:
        if key := self._console.next_key() if self._console.has_live_keys else "":
            self._tap(key)
            self.press(key)
        return bool(key)

    def _take_keys(self) -> list[str]:
        if self.answer:  # a row of keys has no limit to be refused by
            self.answer = self.answer._replace(text=self.answer.text[:LINE_LENGTH])
        row = self._take(Waiting("key")).text or "{ENTER}"
        self._joystick_looks, self._has_read_joystick = 0, False
        return [character or name.upper() for name, character in KEY_IN_ROW.findall(row)]

    def _for_program(self, answer: str) -> str:
        return self.as_tested(answer, lambda text: text.translate(self.one_case)) if self.one_case else answer

    def _meaning_of(self, key: str) -> list[str]:
        return self.meaning(self.as_understood(key) if len(key) == 1 else key)
