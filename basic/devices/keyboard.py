"""Answers and single keys. Each read is a generator, which yields for as long as there is none."""

from collections.abc import Callable, Generator
from typing import TypeVar

from basic.devices.console import Console
from basic.devices.printhead import PrintHead
from basic.errors import BasicError, Code
from basic.limits import LINE_LENGTH

Result = TypeVar("Result")
Waiting = Generator[None, None, Result]

PATIENCE = 100_000
"""How many times INKEY$ finds no key, off a terminal, before it is plainly waiting for an answer."""


class Keyboard:
    def __init__(self, console: Console, head: PrintHead, wants_capitals: Callable[[], bool]) -> None:
        self._console, self._head, self._wants_capitals = console, head, wants_capitals
        self._typed_ahead = ""  # the rest of an answer, with its Return, when keys were taken from it
        self._empty_polls = 0

    def line(self, stays_on_line: bool = False) -> Waiting[str]:
        answer = self._typed_ahead[:-1] if self._typed_ahead else (yield from self._answer(stays_on_line))
        self._typed_ahead = ""
        kept = "\a\t" if self._head.rules.obeys_tab_and_backspace else "\a"
        answer = "".join(key for key in answer if key >= " " or key in kept)
        if self._console.is_terminal:
            self._head.column = self._head.column + len(answer) if stays_on_line else 0
        else:
            self._head.text(answer)
            if not stays_on_line:
                self._head.new_line()
        return self._as_understood(answer)

    def keys(self, count: int) -> Waiting[str]:
        """INPUT$, which does not echo."""
        keys = ""
        while len(keys) < count:
            if self._console.is_terminal:
                while (key := self._console.read_key(wait=True)) is None:
                    yield
            else:
                typed = self._typed_ahead or (yield from self._answer(stays_on_line=False)) + "\r"
                key, self._typed_ahead = typed[0], typed[1:]
            keys += key
        return self._as_understood(keys)

    def poll(self) -> Waiting[str]:
        """INKEY$. The answers of a transcript are meant for questions, so a mere look takes none."""
        if self._console.is_terminal:
            while (key := self._console.read_key(wait=False)) is None:
                yield
            return self._as_understood(key)
        self._empty_polls += 1
        if self._empty_polls < PATIENCE:
            return ""
        self._empty_polls = 0
        key = yield from self.keys(1)
        if self._typed_ahead == "\r":  # the Return only ended the line that held the key
            self._typed_ahead = ""
        return key

    def _answer(self, stays_on_line: bool) -> Waiting[str]:
        while (answer := self._console.read_line(stays_on_line)) is None:
            yield
        self._empty_polls = 0
        if len(answer) > LINE_LENGTH:
            raise BasicError(
                Code.LINE_BUFFER_OVERFLOW, f"an answer may have {LINE_LENGTH:,} characters at most"
            )
        return answer

    def _as_understood(self, text: str) -> str:
        if text == text.upper() or not self._wants_capitals():
            return text
        return "".join(key.upper() if len(key.upper()) == 1 else key for key in text)
