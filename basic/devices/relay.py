"""A console that stands in front of another, for a subclass to overhear what passes."""

from typing import TYPE_CHECKING

from basic.devices.console import Console

if TYPE_CHECKING:
    from basic.devices.screen import Screen


class Relay(Console):
    def __init__(self, console: Console) -> None:
        self._console, self.is_terminal = console, console.is_terminal
        self.obeys_escapes = console.obeys_escapes

    def write(self, text: str) -> None:
        self._console.write(text)

    def read_line(self, stays_on_line: bool = False) -> str | None:
        return self._console.read_line(stays_on_line)

    def read_key(self, wait: bool) -> str | None:
        return self._console.read_key(wait)

    def read_named_key(self, wait: bool) -> str | None:
        return self._console.read_named_key(wait)

    def draw(self, screen: "Screen | None") -> None:
        self._console.draw(screen)

    def is_drawing(self) -> bool:
        return self._console.is_drawing()

    def note(self, message: str) -> None:
        self._console.note(message)

    def window_width(self) -> int | None:
        return self._console.window_width()

    def clear_screen(self) -> bool:
        return self._console.clear_screen()
