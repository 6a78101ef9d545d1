"""The PC's text screen, and how GW-BASIC prints on it.

After a character in the last column the cursor waits just past the edge, until more is printed. A row that
printing has run over is linked to the next, and the two are one line to INPUT.
"""

import re

from basic.devices.display import Display
from basic.devices.screen import Look, Screen
from basic.dialects.gwbasic.adapter import CGA_COLOURS, EGA_COLOURS
from basic.errors import illegal
from basic.interpreter.interpreter import Interpreter
from basic.patterns import lazy_pattern
from basic.printhead import TAB_STOP, ZONE, last_zone

GLYPHS = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" + bytes(range(32, 255)).decode("cp437").replace("\x7f", "⌂") + " "
WHITE_ON_BLACK, BLACK_ON_WHITE, BLINK = 0x07, 0x70, 0x80
ROWS, KEY_ROW = 25, 24
BELL, TAB, LINE_FEED, HOME, FORM_FEED, RETURN, RIGHT, LEFT, UP, DOWN = 7, 9, 10, 11, 12, 13, 28, 29, 30, 31
CHARACTERS = bytes(range(256)).decode("cp437")
CODES = {ord(character): code for table in (GLYPHS, CHARACTERS) for code, character in enumerate(table)}
"""The code of each character, and of the picture of a control code, such as a heart."""
MISSING = f"[^{re.escape(GLYPHS + CHARACTERS)}]"
CONTROL = lazy_pattern(r"([\x07\x09-\x0d\x1c-\x1f])")
LABEL_CODES = bytes.maketrans(
    b"\x07\x08\x09\x0a\x0b\x0c\x0d\x1c\x1d\x1e\x1f", b"\x0e\xfe\x1a\x1b\x7f\x16\x1b\x10\x11\x18\x19"
)
"""What KEY LIST and row 25 show for a control character."""
LONGEST_ANSWER = 255


class PcScreen(Screen):
    """The adapter's pages of text. `codes` and `colours` are those of the page that is written on."""

    number, first_palette, choices = 0, CGA_COLOURS, EGA_COLOURS
    """The mode's number in SCREEN, its colours before any PALETTE, and those that PALETTE chooses from."""

    def __init__(self, width: int) -> None:
        super().__init__(width, ROWS, GLYPHS, self.first_palette, WHITE_ON_BLACK)

    def reset(self, width: int) -> None:
        super().reset(width)
        self.pages = [(self.codes.copy(), self.colours.copy()) for _ in range(self.page_count())]
        self.bottom, self.linked = KEY_ROW, [False] * ROWS
        self.choose_pages(0, 0)

    def at_width(self, width: int) -> "PcScreen":
        return PcScreen(width)

    def page_count(self) -> int:
        return 320 // self.width

    def copy_page(self, source: int, target: int) -> None:
        for copy, original in zip(self.pages[target], self.pages[source], strict=True):
            copy[:] = original

    def choose_pages(self, written: int, visible: int) -> None:
        self.written_page, self.visible_page = written, visible
        self.codes, self.colours = self.pages[written]

    def visible(self) -> tuple[bytearray, bytearray]:
        return self.pages[self.visible_page]

    def look(self, code: int, colour: int) -> Look:
        ink, paper = colour & 15, colour >> 4 & 7
        return Look(self.palette[ink], self.palette[paper], colour >= BLINK, is_inverse=paper > ink)

    def appearance(self) -> object:
        return super().appearance(), self.palette

    def clear_graphics(self) -> None:
        """Does nothing, because text has no graphics."""

    def code_at(self, row: int, column: int) -> int:
        return self.codes[row * self.width + column]

    def highlight(self, start: int, count: int) -> None:
        """Colours the cells of a function key's label."""
        colour = WHITE_ON_BLACK if self.colour & BLACK_ON_WHITE else BLACK_ON_WHITE
        self.colours[start : start + count] = bytes([colour]) * count

    def clear(self) -> None:
        self.clear_rows(self.top, self.bottom)
        self.row, self.column = self.top, 0

    def clear_rows(self, top: int, bottom: int) -> None:
        """Clears rows to the present background, with a white foreground."""
        colour, self.colour = self.colour, self.colour & BLACK_ON_WHITE | WHITE_ON_BLACK
        self.put(top, 0, b" " * (bottom - top) * self.width)
        self.colour, self.linked[top:bottom] = colour, [False] * (bottom - top)

    def scroll_up(self, top: int) -> None:
        super().scroll_up(top)
        self.linked[top : self.bottom] = [*self.linked[top + 1 : self.bottom], False]

    def scroll_down(self, top: int) -> None:
        super().scroll_down(top)
        self.linked[top : self.bottom] = [False, *self.linked[top : self.bottom - 1]]


class PcDisplay(Display):
    screen: PcScreen

    def switch_on(self) -> None:
        self._has_noted_missing = False
        self.key_labels: list[str] | None = None
        """The function keys' texts, while row 25 shows them."""
        self.has_view = False
        self.drawing_run: object = None
        """The run that last drew in this mode. Another run starts without its VIEW and WINDOW."""
        self.has_colour = True
        """SCREEN's second argument. Only a television obeyed it, but a change clears the screen."""

    def new_screen(self) -> Screen:
        return PcScreen(80)

    def codes_of(self, text: str) -> bytes:
        if text.isascii():
            return text.encode()
        if not self._has_noted_missing and (missing := re.search(MISSING, text)):
            self._has_noted_missing = True
            self.console.note(f"the PC's code page 437 has no {missing[0]!r}, so it shows as ?")
        return re.sub(MISSING, "?", text).translate(CODES).encode("latin-1")

    def restart(self) -> None:
        if self.screen.number:
            self.screen = PcScreen(80)
        super().restart()
        self.has_view = False
        self.show_key_labels()

    # Printing

    def cursor(self) -> tuple[int, int]:
        """The row and column as the program sees them, counted from 0."""
        screen = self.screen
        if screen.column < screen.width:
            return screen.row, screen.column
        return screen.row + (screen.row + 1 < screen.bottom), 0

    def position(self) -> int:
        return self.cursor()[1] + 1

    def text(self, text: str) -> None:
        codes, screen = self.codes_of(text), self.screen
        if screen.column + len(codes) <= screen.width and text.isprintable():
            if codes:
                self.put(codes)
            return
        for index, piece in enumerate(CONTROL.split(text)):
            if index % 2:
                self._obey(ord(piece))
            else:
                self._put_wrapping(self.codes_of(piece))

    def _put_wrapping(self, codes: bytes) -> None:
        screen = self.screen
        while codes:
            if screen.column == screen.width:
                self._run_over()
            room = screen.width - screen.column
            self.put(codes[:room])
            codes = codes[room:]

    def _run_over(self) -> None:
        screen = self.screen
        was_linked, screen.linked[screen.row] = screen.linked[screen.row], True
        if screen.row != KEY_ROW:
            self.wrap()
            return
        if not was_linked:
            screen.scroll_up(screen.top)
        screen.column -= 1  # row 25 has no next row, so its last cell is written again

    def _obey(self, code: int) -> None:
        screen = self.screen
        if code in (RETURN, LINE_FEED):
            self._return()
        elif code == TAB:
            self._put_wrapping(b" " * (TAB_STOP - screen.column % TAB_STOP))
        elif code == BELL:
            self.ring()
        elif code == FORM_FEED:
            self.clear_with_key_row()
        else:
            self._move(code)
            self.draw()

    def _move(self, code: int) -> None:
        screen = self.screen
        if screen.column == screen.width and code in (UP, DOWN) and screen.row != KEY_ROW:
            self._run_over()
        row, column = screen.row, screen.column
        can_rise, can_fall = screen.top < row < screen.bottom, row + 1 < screen.bottom
        if code == HOME:
            row, column = screen.top, 0
        elif code == UP:
            row -= can_rise
        elif code == DOWN:
            row += can_fall
        elif code == LEFT and column:
            column -= 1
        elif code == LEFT and can_rise:
            row, column = row - 1, screen.width - 1
        elif code == RIGHT and column + 1 < screen.width:
            column += 1
        elif code == RIGHT and can_fall:
            row, column = row + 1, 0
        screen.row, screen.column = row, column

    def _return(self) -> None:
        self.screen.linked[self.screen.row] = False
        super().new_line()

    def new_line(self) -> None:
        """Ends a PRINT's line, which leaves a blank row after a full one."""
        screen = self.screen
        if screen.column == screen.width and not (screen.row == KEY_ROW and screen.linked[KEY_ROW]):
            screen.line_feed()
        self._return()

    def line(self, text: str) -> None:
        """Prints a line for LIST or a warning, which leave no blank row after a full one."""
        self.text(text)
        self._return()

    def end_fields(self) -> None:
        self._return()

    def string(self, text: str) -> None:
        screen = self.screen
        if screen.column and min(screen.column, screen.width - 1) + len(text) > screen.width:
            self._start_row()
        self.text(text)

    def _start_row(self) -> None:
        """Starts a new row for an item that would not fit, unless the row is linked to the next."""
        screen = self.screen
        if screen.column < screen.width or not screen.linked[screen.row]:
            self._return()

    def number(self, digits: str) -> None:
        self.string(digits + " ")

    def comma(self) -> None:
        column = self.cursor()[1]
        if column >= last_zone(self.screen.width):
            self.new_line()
        else:
            if self.screen.column == self.screen.width:
                self._start_row()
            self.text(" " * (ZONE - column % ZONE))

    def spaces(self, count: int) -> None:
        self.text(" " * (max(count, 0) % self.screen.width))

    def tab(self, column: int) -> None:
        screen = self.screen
        column = max(column - 1, 0) % screen.width
        if column < min(screen.column, screen.width - 1):
            self._return()
        self.text(" " * (column - screen.column))

    def enter(self, typed: str, stays_on_line: bool) -> str:
        """Shows a typed line, opening rows below it as it grows. Return goes on below the whole line."""
        screen = self.screen
        codes = self.codes_of("".join(key for key in typed.expandtabs() if key >= " "))
        for code in codes:
            if (
                screen.column == screen.width
                and not screen.linked[screen.row]
                and screen.row + 1 < screen.bottom
            ):
                screen.scroll_down(screen.row + 1)
            self._put_wrapping(bytes([code]))
        if not stays_on_line:
            while screen.linked[screen.row] and screen.row + 1 < screen.bottom:
                screen.row += 1
            super().new_line()
        return "".join(self.rules.characters[code] for code in codes[:LONGEST_ANSWER])

    # The whole screen

    def obey_width(self, width: int) -> None:
        if width not in (40, 80):
            raise illegal(f"the screen is 40 or 80 wide, and cannot be {width}")
        if width != self.screen.width:
            self.has_colour &= not self.screen.number
            self.change_screen(self.screen.at_width(width))

    def change_screen(self, screen: PcScreen) -> None:
        """Changes the mode or the width. A new width of text keeps the colours."""
        old, self.screen, self.has_view = self.screen, screen, False
        self.drawing_run = None
        screen.shows_cursor = old.shows_cursor and not screen.number
        self.clear()
        if not (old.number or screen.number):
            screen.colour = old.colour
        self._clear_key_row()
        if self._is_drawn:
            self.draw()

    def clear_with_key_row(self) -> None:
        self.screen.clear_graphics()
        self.clear()
        self._clear_key_row()

    def _clear_key_row(self) -> None:
        self.screen.erase(KEY_ROW, 0)
        self.screen.linked[KEY_ROW] = False
        self.show_key_labels()

    def label_of(self, text: str) -> bytes:
        return self.codes_of(text).translate(LABEL_CODES)

    def show_key_labels(self) -> None:
        if self.key_labels is None:
            return
        screen = self.screen
        screen.erase(KEY_ROW, 0)
        for index, text in enumerate(self.key_labels[: screen.width // 8]):
            label, start = self.label_of(text[:6]), KEY_ROW * screen.width + 8 * index + 1
            screen.put(KEY_ROW, 8 * index, b"%d" % ((index + 1) % 10) + label)
            screen.highlight(start, len(label))
        self.draw()


def display_of(basic: Interpreter) -> PcDisplay:
    return basic.devices.part(PcDisplay)
