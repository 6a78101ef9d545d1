"""The screen editor. It prints, obeys control codes, and reads an answer back from the screen."""

import re
from collections.abc import Callable

from basic.dialects.commodore.linked_lines import LinkedLines
from basic.dialects.commodore.petscii import (
    COLOUR_CODES,
    QUOTE,
    RETURN,
    RIGHT,
    SCREEN_CODES,
    SHIFT_RETURN,
    from_screen,
)
from basic.dialects.commodore.video import HEIGHT, WIDTH
from basic.patterns import lazy_pattern

ZONE = 10
DELETE, INSERT = "\x14", "\x94"
REVERSED_CODES = bytes(code | 128 for code in SCREEN_CODES)
TEXT_OR_CONTROL = lazy_pattern("([ -\x7f\xa0-\xff]+)|(.)", re.DOTALL)


class Editor(LinkedLines):
    def switch_on(self) -> None:
        self.channel = 0
        """The number of the file that BASIC is using. With one, it prints blanks for cursor moves."""
        self.output: Callable[[str], None] = self.show
        """Where printed text goes. PRINT# and CMD replace this."""
        self._controls: dict[str, Callable[[], None]] = {
            "\x11": self._down, "\x91": self._up, RIGHT: self._right, "\x9d": self._left,
            "\x13": self.home, "\x93": self.clear, DELETE: self._delete, INSERT: self._insert,
        }  # fmt: skip
        self.restart()

    def restart(self) -> None:
        super().restart()
        self.screen.leave_graphics()
        self.is_reversed = self.in_quotes = False

    # PRINT

    def text(self, text: str) -> None:
        self._answer_start = None
        self.output(text)

    string = text

    def number(self, digits: str) -> None:
        self.text(digits + self.gap())

    def new_line(self) -> None:
        self.text("\r\n" if self.channel >= 128 else RETURN)

    def gap(self) -> str:
        return " " if self.channel else RIGHT

    def spaces(self, count: int) -> None:
        self.text(self.gap() * count)

    def comma(self) -> None:
        self.spaces(ZONE - self.offset % ZONE)

    def tab(self, column: int) -> None:
        self.spaces(column - self.offset)

    def position(self) -> int:
        return self.offset

    def show(self, text: str) -> None:
        for printable, control in TEXT_OR_CONTROL.findall(text):
            if printable:
                self.in_quotes ^= printable.count(QUOTE, max(self.inserts - 1, 0)) % 2 == 1
                self._write(printable, REVERSED_CODES if self.is_reversed else SCREEN_CODES)
            elif control in (RETURN, SHIFT_RETURN):
                self._return()
            elif (self.in_quotes and control != DELETE) or (self.inserts and control != INSERT):
                self._write(control, SCREEN_CODES)
            else:
                self._obey(control)
        self.place_cursor()

    def _obey(self, control: str) -> None:
        if control in self._controls:
            self._controls[control]()
        elif control in COLOUR_CODES:
            self.screen.colour = COLOUR_CODES.index(control)
        elif control in "\x12\x92":
            self.is_reversed = control == "\x12"
        elif control in "\x0e\x8e":
            self.screen.use_small_letters(control == "\x0e")
        else:
            return
        if control != RIGHT:
            self.draw()

    def _write(self, text: str, screen_codes: bytes) -> None:
        codes = text.encode("latin-1").translate(screen_codes)
        self.inserts = max(self.inserts - len(codes), 0)
        while codes:
            room = WIDTH - self.offset % WIDTH if self.offset <= self.last else 1
            piece, codes = codes[:room], codes[room:]
            self.place_cursor()
            if self.start + self.offset < WIDTH * HEIGHT:
                self.put(piece)
            self.offset += len(piece)
            if len(piece) == room:
                self._pass_edge()
                self.place_cursor()
                self.follow_wrap()

    def _return(self) -> None:
        self.is_reversed = self.in_quotes = False
        self.inserts = self.offset = 0
        self.next_line()
        self.place_cursor()
        self._end_transcript_line()

    # Reading

    def type(self, keys: str) -> None:
        """Shows the keys that are pressed for an answer."""
        self._answer_start = self._answer_start or (self.row, self.offset)
        self._is_typing = True
        self.show(keys)
        self._is_typing = False

    def enter(self, typed: str, stays_on_line: bool) -> str:
        """Returns the cursor's whole line as the answer, less the prompt if the answer began in that line."""
        self.type(typed)
        assert self._answer_start
        (row, offset), self._answer_start = self._answer_start, None
        end = max(len(self.screen.codes[self.start : self._end()].rstrip(b" ")), 1)
        self.offset = offset if row in (self.row, self._first_row(min(self.row, HEIGHT - 1))) else 0
        self.in_quotes = False
        answer = "".join(self.read_cell() for _ in range(self.offset, end))
        self.offset += bool(answer)
        if not (stays_on_line or self.channel):
            self.new_line()
        self.place_cursor()
        return answer

    def read_cell(self) -> str:
        character = from_screen(self.screen.codes[self._cell()], self.in_quotes)
        self.in_quotes ^= character == QUOTE
        self.offset += 1
        return character
