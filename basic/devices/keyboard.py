"""Answers and single keys. A read halts the run as "waiting" if there is nothing to be had."""

from collections.abc import Callable

from basic.devices.console import Console
from basic.devices.printhead import PrintHead
from basic.errors import BasicError, Code, Halt
from basic.limits import LINE_LENGTH

PATIENCE = 100_000
"""How many times INKEY$ finds no key, off a terminal, before it is plainly waiting for an answer."""


class Keyboard:
    def __init__(self, console: Console, head: PrintHead, wants_capitals: Callable[[], bool]) -> None:
        self._console, self._head, self._wants_capitals = console, head, wants_capitals
        self._typed_ahead = ""  # the rest of an answer, with its Return, when keys were taken from it
        self._empty_polls = 0

    def line(self, stays_on_line: bool = False) -> str:
        answer = self._typed_ahead[:-1] if self._typed_ahead else self._answer(stays_on_line)
        self._typed_ahead = ""
        kept = "\a\t" if self._head.rules.obeys_tab_and_backspace else "\a"
        answer = "".join(key for key in answer if key >= " " or key in kept)
        self._head.echo(answer, stays_on_line, is_shown=self._console.is_terminal)
        return self.as_understood(answer)

    def key(self) -> str:
        """For INPUT$, which does not echo."""
        if self._console.is_terminal:
            return self.as_understood(or_wait(self._console.read_key(wait=True)))
        typed = self._typed_ahead or self._answer(stays_on_line=False) + "\r"
        self._typed_ahead = typed[1:]
        return self.as_understood(typed[0])

    def poll(self) -> str:
        """INKEY$. The answers of a transcript are meant for questions, so a mere look takes none."""
        if self._console.is_terminal:
            return self.as_understood(or_wait(self._console.read_key(wait=False)))
        self._empty_polls += 1
        if self._empty_polls < PATIENCE:
            return ""
        key, self._empty_polls = self.key(), 0
        if self._typed_ahead == "\r":  # the Return only ended the line that held the key
            self._typed_ahead = ""
        return key

    def _answer(self, stays_on_line: bool) -> str:
        answer = or_wait(self._console.read_line(stays_on_line))
        self._empty_polls = 0
        if len(answer) > LINE_LENGTH:
            raise BasicError(
                Code.LINE_BUFFER_OVERFLOW, f"an answer may have {LINE_LENGTH:,} characters at most"
            )
        return answer

    def as_understood(self, text: str) -> str:
        if text == text.upper() or not self._wants_capitals():
            return text
        return "".join(key.upper() if len(key.upper()) == 1 else key for key in text)


def or_wait(typed: str | None) -> str:
    if typed is None:
        raise Halt("waiting")
    return typed
