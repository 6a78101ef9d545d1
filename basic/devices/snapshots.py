"""For --screens: a console that prints the whole screen at each wait, in place of a transcript."""

from basic.devices.console import Console
from basic.devices.screen import Screen


def snapshot(screen: Screen) -> str:
    return "".join(f"{row}\n" for row in [*screen.rows(), "\f"])


class SnapshotConsole(Console):
    """Its `screen` is set once the machine has been made."""

    screen: Screen

    def __init__(self, console: Console) -> None:
        self._console = console

    def note(self, message: str) -> None:
        self._console.note(message)

    def write(self, text: str) -> None:
        """The screen has the same text."""

    def read_line(self, stays_on_line: bool = False) -> str | None:
        self.print_screen()
        return self._console.read_line()

    def print_screen(self) -> None:
        self._console.write(snapshot(self.screen))
