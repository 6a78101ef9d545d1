"""The screen editor. It prints, obeys control codes, and reads an answer back from the screen.

It works in lines, each of which is one row or two linked rows.
"""

import re
from collections.abc import Callable

from basic.devices.console import Console
from basic.devices.display import Display
from basic.devices.printhead import PrintRules
from basic.devices.screen import Screen
from basic.dialects.commodore.petscii import (
    COLOUR_CODES,
    IN_ORDINARY_FONTS,
    LOWER_SET,
    QUOTE,
    RETURN,
    RIGHT,
    SCREEN_CODES,
    SHIFT_RETURN,
    UPPER_SET,
    from_screen,
)

WIDTH, HEIGHT, ZONE = 40, 25, 10
LONGEST_LINE = 2 * WIDTH
BLANK, BLUE, LIGHT_BLUE = 32, 6, 14
PALETTE = (
    "000000", "ffffff", "813338", "75cec8", "8e3c97", "56ac4d", "2e2c9b", "edf171",
    "8e5029", "553800", "c46c71", "4a4a4a", "7b7b7b", "a9ff9f", "908eff", "b2b2b2",
)  # fmt: skip
DELETE, INSERT = "\x14", "\x94"
REVERSED_CODES = bytes(code | 128 for code in SCREEN_CODES)
TEXT_OR_CONTROL = re.compile("([ -\x7f\xa0-\xff]+)|(.)", re.DOTALL)


class CommodoreScreen(Screen):
    def __init__(self) -> None:
        super().__init__(WIDTH, HEIGHT, "", PALETTE, LIGHT_BLUE, reversed_codes=range(128, 256))
        self.background, self.border = BLUE, LIGHT_BLUE
        self.use_set(UPPER_SET)

    def use_set(self, character_set: str) -> None:
        self.character_set = character_set
        self.glyphs = character_set.translate(IN_ORDINARY_FONTS) * 2

    def rows(self) -> list[str]:
        """These are for comparing, so each glyph is the exact one."""
        text = self.codes.decode("latin-1").translate(self.character_set * 2)
        return [text[start : start + WIDTH].rstrip(" ") for start in range(0, len(text), WIDTH)]


class Editor(Display):
    """The cursor is `offset` cells into the line that begins at cell `start` and ends at offset `last`.

    `row` is kept beside them, as on the real machine, where a POKE of it counts only from the next line.
    """

    screen: CommodoreScreen
    row: int
    start: int
    offset: int
    last: int

    def __init__(self, console: Console, rules: PrintRules) -> None:
        super().__init__(console, rules)
        self.channel = 0
        """The number of the file that BASIC is using. With one, it prints blanks for cursor moves."""
        self.output: Callable[[str], None] = self.show
        """PRINT# and CMD send what is printed elsewhere."""
        self._controls: dict[str, Callable[[], None]] = {
            "\x11": self._down, "\x91": self._up, RIGHT: self._right, "\x9d": self._left,
            "\x13": self.home, "\x93": self.clear, DELETE: self._delete, INSERT: self._insert,
        }  # fmt: skip
        self.restart()

    def new_screen(self) -> Screen:
        return CommodoreScreen()

    def restart(self) -> None:
        super().restart()
        self.is_linked = [False] * (HEIGHT + 1)
        """Whether each row goes on with the line of the row above."""
        self.is_reversed = self.in_quotes = self._is_typing = False
        self.inserts = 0
        self._answer_start: tuple[int, int] | None = None
        self.home()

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
            self.screen.use_set(LOWER_SET if control == "\x0e" else UPPER_SET)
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
                self._transcribe_wrap()

    def _transcribe_wrap(self) -> None:
        """On a pipe, the transcript's line goes on unbroken."""
        if self.console.is_terminal:
            self._end_transcript_line()
        self._transcript_at = self.screen.row, self.screen.column

    def _pass_edge(self) -> None:
        if self.offset in (WIDTH, LONGEST_LINE):
            self.row = min(self.row + 1, HEIGHT)
        if self.offset <= self.last:
            return
        if self.last >= LONGEST_LINE - 1:
            self.row, self.offset = self.row - 1, 0
            self.next_line()
        elif self._is_typing:
            self._open_row(self.row)
        else:
            if self.row >= HEIGHT:
                self.scroll()
            self._link(self.row)

    def _return(self) -> None:
        self.is_reversed = self.in_quotes = False
        self.inserts = self.offset = 0
        self.next_line()
        self.place_cursor()
        self._end_transcript_line()

    # Lines

    def place_cursor(self) -> None:
        self.screen.row, self.screen.column = divmod(self._cell(), WIDTH)

    def _cell(self) -> int:
        return min(self.start + self.offset, WIDTH * HEIGHT - 1)

    def _first_row(self, row: int) -> int:
        while row > 0 and self.is_linked[row]:
            row -= 1
        return row

    def find_line(self) -> None:
        """Takes `offset` as a column of `row`, and finds the line that it is in."""
        self.row = min(self.row, HEIGHT - 1)
        first = self._first_row(self.row)
        self.start, self.offset = first * WIDTH, (self.offset + (self.row - first) * WIDTH) % 256
        self.last = (LONGEST_LINE if self.is_linked[first + 1] else WIDTH) - 1

    def next_line(self) -> None:
        if self._answer_start:
            self._answer_start = -1, 0
        row = (self.row + 1) % 256
        while row >= HEIGHT or self.is_linked[row]:
            if row >= HEIGHT:
                self.row = min(self.row, HEIGHT - 1)
                self.scroll()
                row = self.row
            row += 1
        self.row = row
        self.find_line()

    def scroll(self) -> int:
        """The top line goes, which may be two rows. Gives how many."""
        rows = 2 if self.is_linked[1] else 1
        for _ in range(rows):
            self.screen.scroll_up(0)
        self.is_linked = [False, *self.is_linked[rows + 1 : HEIGHT], *[False] * (rows + 1)]
        self.row -= rows
        self._transcript_at = self._transcript_at[0] - rows, self._transcript_at[1]
        if self._answer_start:
            self._answer_start = self._answer_start[0] - rows, self._answer_start[1]
        return rows

    def _link(self, row: int) -> None:
        self.is_linked[row : row + 2] = row > 0, False
        self.start, self.last = self._first_row(row) * WIDTH, self.last + WIDTH

    def _open_row(self, row: int) -> None:
        """Gives the line this second row, and moves down what was there."""
        if row >= HEIGHT:
            row = HEIGHT - self.scroll()
        else:
            self.screen.scroll_down(row)
            self.is_linked = [*self.is_linked[:row], False, *self.is_linked[row : HEIGHT - 1], False]
        self._link(row)

    # Control codes

    def home(self) -> None:
        self.row = self.offset = 0
        self.find_line()

    def clear(self) -> None:
        super().clear()
        self.is_linked = [False] * (HEIGHT + 1)
        self.home()

    def _right(self) -> None:
        self.place_cursor()
        if self._transcript_at == (self.screen.row, self.screen.column):
            self.write(" ")
            self._transcript_at, self._is_line_open = (self.screen.row, self.screen.column + 1), True
        self.offset += 1
        if self.offset in (WIDTH, LONGEST_LINE):
            self.row += 1
        if self.offset > self.last:
            self.row, self.offset = self.row - 1, 0
            self.next_line()

    def _left(self) -> None:
        if self.offset:
            self.row -= self.offset == WIDTH
            self.offset -= 1
        elif self.row:
            self.row -= 1
            self.find_line()
            self.offset = self.last

    def _down(self) -> None:
        if self.offset + WIDTH <= self.last:
            self.row, self.offset = self.row + 1, self.offset + WIDTH
        else:
            self.offset %= WIDTH
            self.next_line()

    def _up(self) -> None:
        if self.row > 0:
            self.row -= 1
            if self.offset >= WIDTH:
                self.offset -= WIDTH
            else:
                self.find_line()

    def _delete(self) -> None:
        if self.offset or self.row:
            self._left()
            self._shift_rest(lambda cells, blank: cells[1:] + blank)

    def _insert(self) -> None:
        if self.screen.codes[self._end() - 1] != BLANK or self.offset == self.last:
            if self.last >= LONGEST_LINE - 1:
                return
            self._open_row(self.row + 1)
        self._shift_rest(lambda cells, blank: blank + cells[:-1])
        self.inserts += 1

    def _end(self) -> int:
        return min(self.start + self.last + 1, WIDTH * HEIGHT)

    def _shift_rest(self, shift: Callable[[bytearray, bytearray], bytearray]) -> None:
        rest = slice(self._cell(), max(self._end(), self._cell() + 1))
        for cells, blank in ((self.screen.codes, BLANK), (self.screen.colours, self.screen.colour)):
            cells[rest] = shift(cells[rest], bytearray([blank]))

    # Reading

    def type(self, keys: str) -> None:
        """Keys that are pressed for an answer."""
        self._answer_start = self._answer_start or (self.row, self.offset)
        self._is_typing = True
        self.show(keys)
        self._is_typing = False

    def enter(self, typed: str, stays_on_line: bool) -> str:
        """The answer is the cursor's whole line, less the prompt if the answer began in that line."""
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
