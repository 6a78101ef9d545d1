"""Printing on the screen, as the ROM's driver does it."""

import re
import unicodedata
from collections.abc import Callable

from basic.devices.display import Display
from basic.dialects.trs80.screen import CELLS, FIRST_BLOCK, HEIGHT, WIDTH, TrsScreen, as_stored
from basic.patterns import lazy_pattern

ZONE, LAST_ZONE = 16, 48
FIRST_BLANKS = 192
PIECES = lazy_pattern("[ -\xbf]+|.", re.DOTALL)
PRINTED = bytes(code - 32 if 96 <= code < 128 else code for code in range(256))
PLAIN_SIGNS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


class Video(Display):
    screen: TrsScreen

    def new_screen(self) -> TrsScreen:
        return TrsScreen()

    def switch_on(self) -> None:
        self.print_column = 0
        """The column that POS, TAB and the comma go by. Only printing and PRINT@ change it."""
        self.step = 1
        """The cells that the cursor moves for each character: 2 after CHR$(23)."""
        self.elsewhere: Callable[[str], None] | None = None
        """Where text goes once a POKE has given the screen the printer's driver."""
        self.on_erasing: Callable[[], None] = lambda: None
        self.may_halt = self.console.has_real_clock  # the pace of PRINT@ needs an exact count of steps

    def restart(self) -> None:
        super().restart()
        self.print_column, self.step, self.screen.is_wide, self.screen.has_sextants = 0, 1, False, False
        self.screen.shows_cursor = False

    @property
    def cursor(self) -> int:
        return self.screen.row * WIDTH + self.screen.column

    @cursor.setter
    def cursor(self, cell: int) -> None:
        self.screen.row, self.screen.column = divmod(cell % CELLS, WIDTH)

    def jump(self, cell: int) -> None:
        """Moves the cursor without telling the driver. One that shows stays behind, and what it hid moves."""
        if self.screen.shows_cursor:
            codes = self.screen.codes
            hidden, codes[self.cursor] = codes[self.cursor], ord("_")
            codes[cell % CELLS] = hidden
        self.cursor = cell
        self.draw()

    def store(self, cell: int, code: int) -> None:
        """Changes a cell, as POKE and SET do."""
        old, self.screen.codes[cell] = self.screen.codes[cell], as_stored(code)
        if old not in (self.screen.blank, FIRST_BLOCK) and old & ~as_stored(code):
            self.on_erasing()
        self.screen.has_sextants |= code > FIRST_BLOCK
        self.draw()

    def set_wide(self, is_wide: bool) -> None:
        if is_wide != self.screen.is_wide:
            self.screen.is_wide = is_wide
            self.draw()

    def text(self, text: str) -> None:
        if self.elsewhere:
            self.elsewhere(text)
            return
        for piece in PIECES.findall(text):
            if (code := ord(piece[0])) < 32:
                self._obey(code)
            elif code > 255:  # from a listing in Unicode
                plain = unicodedata.normalize("NFKD", piece.translate(PLAIN_SIGNS))[0]
                self._print(plain.encode("ascii", "replace"))
            else:
                self._print(piece.encode("latin-1") if code < FIRST_BLANKS else b" " * (code - FIRST_BLANKS))
        if text:
            self.print_column = self.screen.column // self.step

    string = text

    def _print(self, codes: bytes) -> None:
        screen, codes = self.screen, codes.translate(PRINTED)
        if max(codes, default=0) > FIRST_BLOCK:
            screen.has_sextants = True
            self.draw()
        while codes:
            room = WIDTH - screen.column if self.step == 1 else 1
            part, codes, start = codes[:room], codes[room:], self.cursor
            if (old := screen.codes[start : start + len(part)]) != part and old.strip(b" \x80"):
                self.on_erasing()
            self.put(part)
            screen.column += self.step - 1
            if (beyond := screen.column - WIDTH) >= 0:
                self.wrap()
                screen.column = beyond

    def _obey(self, code: int) -> None:
        screen = self.screen
        if 10 <= code <= 13:
            self.new_line()
        elif code in (14, 15):
            screen.shows_cursor = code == 14
        elif code == 8 or code >= 23:
            self._move(code)
            self.draw()

    def _move(self, code: int) -> None:
        screen = self.screen
        match code:
            case 8:
                if (cell := self.cursor - self.step) >= 0:
                    self.store(cell, screen.blank)
                self.cursor = cell
            case 23:
                self.step, screen.is_wide, self.cursor = 2, True, self.cursor + 1 & ~1
            case 24 | 25:
                screen.column = (screen.column + (1 if code == 25 else -self.step)) % WIDTH
            case 26 | 27:
                screen.row = (screen.row + (1 if code == 26 else -1)) % HEIGHT
            case 28:
                self.step, screen.is_wide, self.cursor = 1, False, 0
            case 29:
                screen.column = 0
            case 30:
                screen.erase(screen.row, screen.column)
            case 31:
                screen.put(screen.row, screen.column, b" " * CELLS)

    def clear(self) -> None:
        screen = self.screen
        screen.has_sextants = screen.shows_blocks()  # a game that redraws its picture keeps its layout
        if screen.codes.strip(b" \x80"):
            self.on_erasing()
        self.print_column, self.step, screen.is_wide = 0, 1, False
        super().clear()

    def new_line(self) -> None:
        if self.elsewhere:
            self.elsewhere("\r")
            return
        super().new_line()
        self.screen.erase(self.screen.row, 0)
        self.print_column = 0

    def enter(self, typed: str, stays_on_line: bool) -> str:
        self.screen.shows_cursor = False
        return super().enter(typed, stays_on_line)

    def position(self) -> int:
        return self.print_column

    def number(self, digits: str) -> None:
        if self.print_column + len(digits) >= WIDTH:
            self.new_line()
        self.text(digits + " ")

    def comma(self) -> None:
        if self.print_column >= LAST_ZONE:
            self.new_line()
        else:
            self.text(" " * (ZONE - self.print_column % ZONE))

    def tab(self, column: int) -> None:
        self.text(" " * (column % 128 - self.print_column))
