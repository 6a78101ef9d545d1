"""The page's scrolling text, which obeys a teletype's controls and a terminal's commonest escape codes."""

import re
from typing import NamedTuple

from basic.patterns import lazy_pattern

KEPT_LINES, WIDEST, NARROWEST = 1000, 132, 40
SCREEN_ROWS, TAB_STOP = 24, 8
PIECE = lazy_pattern(r"([^\0-\x1f\x7f-\x9f]+)|\x1b\[([0-?]{0,20})([@-~])|.", re.DOTALL)
UNFINISHED_CODE = lazy_pattern(r"\x1b(\[[0-?]{0,20})?\Z")


class Sheet(NamedTuple):
    """The lines that are kept, of which the first is the `first` that was ever printed, counting from 0."""

    first: int = 0
    lines: tuple[str, ...] = ("",)
    columns: int = NARROWEST


class Paper:
    def __init__(self) -> None:
        self._first, self._lines, self._columns = 0, [""], NARROWEST
        self._row = self.column = 0
        self._unfinished = ""  # the start of an escape code

    def sheet(self) -> Sheet:
        return Sheet(self._first, tuple(self._lines), self._columns)

    def write(self, text: str) -> None:
        text, self._unfinished = self._unfinished + text, ""
        if code := UNFINISHED_CODE.search(text):
            text, self._unfinished = text[: code.start()], code[0]
        for piece in PIECE.finditer(text):
            if piece[1]:
                self._print(piece[1])
            elif piece[3]:
                self._obey_escape(piece[3], [int(number or 0) for number in re.split(r"\D", piece[2])])
            else:
                self._obey_control(piece[0])

    def clear(self) -> None:
        self._first += len(self._lines)
        self._lines, self._row, self.column = [""], 0, 0

    def _print(self, text: str) -> None:
        while text:
            if self.column >= WIDEST:
                self._obey_control("\n")
            start, room = self.column, WIDEST - self.column
            part, text, line = text[:room], text[room:], self._lines[self._row]
            self.column += len(part)
            self._lines[self._row] = line[:start].ljust(start) + part + line[self.column :]
            self._columns = max(self._columns, self.column)

    def _obey_control(self, character: str) -> None:
        match character:
            case "\n" | "\f":
                self._move(self._row + 1, 0)
            case "\r":
                self.column = 0
            case "\b":
                self.column = max(self.column - 1, 0)
            case "\t":
                self.column += TAB_STOP - self.column % TAB_STOP

    def _obey_escape(self, letter: str, numbers: list[int]) -> None:
        if letter in "Hf":
            row, column = (max(number - 1, 0) for number in [*numbers, 0][:2])
            self._move(max(len(self._lines) - SCREEN_ROWS, 0) + min(row, SCREEN_ROWS - 1), column)
        elif letter == "J" and numbers[0] == 2:
            self.clear()
        elif letter in "JK":
            self._lines[self._row] = "" if numbers[0] else self._lines[self._row][: self.column]
            if letter == "J":
                del self._lines[self._row + 1 :]

    def _move(self, row: int, column: int) -> None:
        self._lines += [""] * (row + 1 - len(self._lines))
        dropped = max(len(self._lines) - KEPT_LINES, 0)
        del self._lines[:dropped]
        self._first, self._row, self.column = self._first + dropped, row - dropped, column
