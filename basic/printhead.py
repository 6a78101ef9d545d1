"""Keeps track of the column as a teletype's print head does, for zones, TAB and the end of the line."""

from collections.abc import Callable, Mapping

from basic.records import Record

ZONE = 14
TAB_STOP = 8
ESCAPE = "\x1b"
ENDLESS = 1 << 60
"""The width of a line that never breaks."""


class PrintRules(Record):
    width: int
    """The width of a transcript, which also sets the number of print zones on a terminal."""
    first_column: int
    """What TAB and POS call the left margin."""
    tab_wraps: bool
    """TAB and SPC count modulo the width, and a TAB to the left of the print head starts a new line."""
    items_stay_whole: bool
    """Any item that would not fit starts a new line. Otherwise only a number does."""
    obeys_tab: bool
    obeys_backspace: bool
    characters: str
    """What CHR$ gives for each code."""
    glyphs: Mapping[int, str | None]
    """The characters that do not print as themselves."""
    pictures: str = ""
    """What the screen shows for each code. A listing in Unicode may have one in place of its code."""
    stand_ins: Mapping[int, str] | None = None
    """The text that is printed and counted in place of some control characters."""
    splits_numbers: bool = False
    """A number may be split at the end of a line, as any text is."""

    def code_of(self, character: str) -> int:
        """Returns the code that CHR$ turns into this character. Any other character is its own code."""
        code = self.characters.find(character)
        code = code if code >= 0 else self.pictures.find(character)
        return code if code >= 0 else ord(character)


def last_zone(width: int) -> int:
    """The column from which a comma starts a new line."""
    return width - width % ZONE - ZONE


class PrintHead:
    may_halt = False
    """Whether printing can halt the run half way through a statement."""

    def __init__(
        self, write: Callable[[str], object], rules: PrintRules, width: int = ENDLESS, line_end: str = "\n"
    ) -> None:
        self.write, self.rules, self.line_end = write, rules, line_end
        self.column = 0
        self.last_counted = ENDLESS
        self._has_own_width = False
        self.width, self.last_zone = width, last_zone(width)

    def obey_width(self, width: int) -> None:
        """The WIDTH statement. It works in one byte, and 255 stops the breaks and the count of columns."""
        self.width, self.last_zone = ENDLESS if width == 255 else width, last_zone(width) % 256
        self.last_counted, self._has_own_width = 255, True

    def fit_window(self, width: int) -> None:
        """Breaks lines at a window's edge, with no more zones than paper had, unless WIDTH has run."""
        if not self._has_own_width:
            self.width, self.last_zone = width, last_zone(min(width, self.rules.width))

    def room(self) -> int:
        return self.width - self.column

    def position(self) -> int:
        return (min(self.column, self.last_counted) + self.rules.first_column) % (self.last_counted + 1)

    def new_line(self) -> None:
        self.write(self.line_end)
        self.column = 0

    def end_fields(self) -> None:
        """The end of the line after PRINT USING or WRITE."""
        self.new_line()

    def line(self, text: str) -> None:
        self.text(text)
        self.new_line()

    def echo(self, answer: str, stays_on_line: bool, is_shown: bool) -> None:
        """Prints an answer, unless a terminal has shown it already."""
        if is_shown:
            self.column = self.column + len(answer) if stays_on_line else 0
        elif stays_on_line:
            self.text(answer)
        else:
            self.line(answer)

    def screen_cleared(self) -> None:
        self.column = 0

    def is_mid_line(self) -> bool:
        return self.column > 0

    def finish_line(self) -> None:
        if self.column:
            self.new_line()

    def text(self, text: str) -> None:
        if self.column + len(text) <= self.width and text.isprintable():
            self.column += len(text)
            self.write(text)
        elif text.isprintable() and self.width:
            self._rows(text)
        else:
            for character in text.translate(self.rules.stand_ins or {}):
                self._character(character)

    def _rows(self, text: str) -> None:
        while text:
            if self.column >= self.width:
                self._wrap()
            row = text[: max(self.room(), 1)]
            self.column += len(row)
            self.write(row)
            text = text[len(row) :]

    def _wrap(self) -> None:
        """Breaks a line that is full."""
        self.new_line()

    def _character(self, character: str) -> None:
        if character >= " ":
            if self.column >= self.width:
                self._wrap()
            self.column += 1
        elif character == "\r":
            self.column = 0
        elif character == "\t" and self.rules.obeys_tab:
            self._character(" ")
            while self.column % TAB_STOP and self.width >= TAB_STOP:
                self._character(" ")
            return
        elif character == "\b" and self.rules.obeys_backspace:
            if not self.column:
                return
            self.column -= 1
        self.write(character.translate(self.rules.glyphs))

    def string(self, text: str) -> None:
        """A string item of PRINT."""
        if self.rules.items_stay_whole and self.column and self.column + len(text) > self.width:
            self._wrap()
        self.text(text)

    def number(self, digits: str) -> None:
        """A number item of PRINT, which has a blank after it."""
        is_too_long = self.column + len(digits) >= self.width and not self.rules.splits_numbers
        if is_too_long and (self.column or not self.rules.items_stay_whole):
            self._wrap()
        self.text(digits + " ")

    def comma(self) -> None:
        if self.last_zone <= self.column < self.last_counted:
            self.new_line()
        else:
            self.text(" " * (ZONE - min(self.column, self.last_counted) % ZONE))

    def spaces(self, count: int) -> None:
        self.text(" " * self._wrapped(count))

    def tab(self, column: int) -> None:
        column = self._wrapped(column - self.rules.first_column)
        if column < self.column and self.rules.tab_wraps:
            self.new_line()
            if column > 128:  # the real one counts these blanks in a signed byte
                return
        self.text(" " * (column - self.column))

    def _wrapped(self, count: int) -> int:
        return max(count, 0) % (self.width or 256) % 256 if self.rules.tab_wraps else count


class TerminalHead(PrintHead):
    """A print head that never breaks a line with an escape code in it, whose width it cannot know."""

    _has_escape = False

    def new_line(self) -> None:
        super().new_line()
        self._has_escape = False

    def echo(self, answer: str, stays_on_line: bool, is_shown: bool) -> None:
        super().echo(answer, stays_on_line, is_shown)
        self._has_escape &= stays_on_line

    def text(self, text: str) -> None:
        self._has_escape |= ESCAPE in text
        super().text(text)

    def string(self, text: str) -> None:
        self._has_escape |= ESCAPE in text
        super().string(text)

    def _wrap(self) -> None:
        if not self._has_escape:
            self.new_line()


def new_head(
    write: Callable[[str], object], rules: PrintRules, width: int | None, kind: type[PrintHead] = PrintHead
) -> PrintHead:
    """Makes a print head. A `width` of 0 never breaks a line, and None is the machine's own."""
    return kind(write, rules, rules.width if width is None else width or ENDLESS)
