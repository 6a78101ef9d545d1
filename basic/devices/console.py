"""All that the interpreter knows of the outside world's screen and keyboard."""

import io
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from basic.encoding import without_controls
from basic.limits import KEPT_OUTPUT

if TYPE_CHECKING:
    from basic.devices.screen import Screen


class Console:
    """A console with no screen of its own, on which the answers are echoed to make a transcript.

    One that `is_terminal` shows what is typed by itself, and has single keys. A read may raise
    KeyboardInterrupt, which is a break.
    """

    is_terminal = False
    obeys_escapes = False
    """Whether the output goes to a terminal, wherever the answers come from."""

    def write(self, text: str) -> None:
        raise NotImplementedError

    def read_line(self, stays_on_line: bool = False) -> str | None:
        """An answer without its newline, or None if there is none to be had now."""
        raise NotImplementedError

    def read_key(self, wait: bool) -> str | None:
        """On a terminal, one key. It is "" if none is waiting and `wait` is false."""
        raise NotImplementedError

    def read_key_row(self) -> str | None:
        """Off a terminal, the answer to a wait for a key on a machine with a screen, such as `{UP}`."""
        return self.read_line()

    def read_named_key(self, wait: bool) -> str | None:
        """As `read_key`, but a key that is not a character gives its name, such as UP."""
        raise NotImplementedError

    def draw(self, screen: "Screen | None") -> None:
        """A terminal shows this screen from now on, in place of what is written. None ends that."""

    def is_drawing(self) -> bool:
        return False

    def quoted(self, text: str) -> str:
        """A listing's text or a file's name, as it can safely be written here."""
        return without_controls(text) if self.obeys_escapes else text

    def note(self, message: str) -> None:
        """Tells the user something that is no part of the program's output."""

    def window_width(self) -> int | None:
        return None

    def clear_screen(self) -> bool:
        """Whether there was a screen to clear."""
        return False


class ScriptedConsole(Console):
    """Takes its answers from a list, and keeps what is printed, up to a limit."""

    def __init__(self, answers: Iterable[str] = ()) -> None:
        self._answers = iter(answers)
        self.notes: list[str] = []
        self._printed = io.StringIO()
        self._room = KEPT_OUTPUT
        self.on_full: Callable[[], None] = lambda: None

    @property
    def is_full(self) -> bool:
        """Whether some output has been dropped."""
        return self._room < 0

    def write(self, text: str) -> None:
        if len(text) > self._room:
            self._printed.write(text[: max(self._room, 0)])
            self.on_full()
        else:
            self._printed.write(text)
        self._room -= len(text)

    def read_line(self, stays_on_line: bool = False) -> str | None:
        return next(self._answers, None)

    def note(self, message: str) -> None:
        self.notes.append(message)

    def supply(self, answers: Iterable[str]) -> None:
        """The answers from now on. Each is drawn when it is wanted, so they may be endless."""
        self._answers = iter(answers)

    def take_output(self) -> str:
        """All that has been printed since this was last called."""
        text = self._printed.getvalue()
        self._printed, self._room = io.StringIO(), KEPT_OUTPUT
        return text
