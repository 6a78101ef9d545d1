"""Channels: a terminal, the printer or a file, under a number. Channel 0 is always the user's terminal."""

from functools import partial

from basic.errors import BasicError, Code
from basic.files.file_items import FileItems
from basic.files.sequential import InputFile, Output
from basic.interpreter.interpreter import Interpreter
from basic.keywords import files
from basic.patterns import lazy_pattern
from basic.printhead import PrintHead

LAST_CHANNEL = 12
TERMINAL = lazy_pattern(r"(?:KB|TT)\d*:")
PRINTER = lazy_pattern(r"(?:LP|PP)\d*:")
IGNORED_PARTS = lazy_pattern(r"^\w+:|^\$|[\[(]\d+,\d+[\])]|<\d+>")
"""The parts of a file's name that give its disk, account and protection, which pybasic ignores."""


def file_name(name: str) -> str:
    return IGNORED_PARTS.sub("", name.replace(" ", "").upper())


class Channels:
    """A file that is opened with no FOR is read or written according to its first use."""

    def __init__(self, basic: Interpreter) -> None:
        self._basic, self._devices, self._names = basic, basic.devices, dict[int, str]()
        basic.devices.on_close_files.append(self._names.clear)

    def open(self, number: int, name: str, mode: str | None) -> None:
        if not 1 <= number <= LAST_CHANNEL:
            raise BasicError(
                Code.BAD_FILE_NUMBER, f"channels go from 1 to {LAST_CHANNEL}, and this is {number}"
            )
        self.close(number)
        name = name.replace(" ", "").upper()
        if mode and not (TERMINAL.match(name) or PRINTER.match(name)):
            if mode == "I" and not self._devices.disk:
                raise BasicError(Code.FILE_NOT_FOUND, "this program has no files")
            files.open_.run(self._basic, mode, number, file_name(name), None)
        self._names[number] = name

    def close(self, number: int) -> None:
        if self._names.pop(number, None) is not None and self._devices.disk:
            self._devices.disk.close(number)

    def is_terminal(self, number: int) -> bool:
        if number and number not in self._names:
            raise BasicError(Code.BAD_FILE_NUMBER, f"no OPEN has given channel {number} a file")
        return not number or bool(TERMINAL.match(self._names[number]))

    def head(self, number: int) -> PrintHead:
        if self.is_terminal(number):
            return self._devices.head
        if PRINTER.match(self._names[number]):
            return self._devices.printer
        self._open_at_first_use(number, "O")
        return self._devices.require_disk().opened_as(Output, number).head

    def commit(self, number: int) -> None:
        """Writes out what a statement has printed."""
        if self._devices.disk:
            self._devices.disk.commit(number)

    def line(self, number: int) -> str:
        if self.is_terminal(number):
            return self._devices.keyboard.line()
        self._open_at_first_use(number, "I")
        file = self._devices.require_disk().opened_as(InputFile, number)
        return FileItems(file, partial(files.pass_over, self._basic)).line()

    def _open_at_first_use(self, number: int, mode: str) -> None:
        if number not in self._devices.require_disk().files:
            self.open(number, self._names[number], mode)
