"""All that the interpreter knows of the outside world's screen and keyboard."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from basic.devices.screen import Screen


class Console:
    """A console with no screen of its own, on which the answers are echoed to make a transcript.

    One that `is_terminal` shows what is typed by itself, and has single keys. A read may raise
    KeyboardInterrupt, which is a break.
    """

    is_terminal = False

    def write(self, text: str) -> None:
        raise NotImplementedError

    def read_line(self, stays_on_line: bool = False) -> str | None:
        """An answer without its newline, or None if there is none to be had now."""
        raise NotImplementedError

    def read_key(self, wait: bool) -> str | None:
        """On a terminal, one key. It is "" if none is waiting and `wait` is false."""
        raise NotImplementedError

    def read_named_key(self, wait: bool) -> str | None:
        """The same, but a key that is not a character gives its name, such as UP."""
        raise NotImplementedError

    def draw(self, screen: "Screen | None") -> None:
        """A terminal shows this screen from now on, in place of what is written. None ends that."""

    def window_width(self) -> int | None:
        return None

    def clear_screen(self) -> bool:
        """Whether there was a screen to clear."""
        return False


class ScriptedConsole(Console):
    """Takes its answers from a list, and keeps what is printed."""

    def __init__(self, answers: Iterable[str] = ()) -> None:
        self._answers = iter(answers)
        self._printed: list[str] = []

    def write(self, text: str) -> None:
        self._printed.append(text)

    def read_line(self, stays_on_line: bool = False) -> str | None:
        return next(self._answers, None)

    def supply(self, answers: Iterable[str]) -> None:
        """The answers from now on. Each is drawn when it is wanted, so they may be endless."""
        self._answers = iter(answers)

    def take_output(self) -> str:
        """All that has been printed since this was last called."""
        text = "".join(self._printed)
        self._printed.clear()
        return text
