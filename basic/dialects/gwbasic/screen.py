"""The statements and functions of the text screen, and of the function keys on its last row."""

from collections.abc import Iterator
from typing import cast

from basic.dialects.gwbasic.display import BLINK, KEY_ROW, WHITE_ON_BLACK, PcDisplay
from basic.dialects.gwbasic.keyboard import NUMBERED_KEYS, PcKeyboard
from basic.errors import BasicError, Code
from basic.interpreter.interpreter import Interpreter
from basic.keywords.define import function, statement
from basic.numbers.system import Value
from basic.syntax.vocabulary import ANY, BYTE, POSITION, STRING, Caution, Parameter, Trait, optional

SHOWS = Trait.TALKS | Trait.SELF_CONTAINED
SCAN_LINE = optional(Parameter("integer", 0, 31))
COLOUR = optional(Parameter("integer", 0, 15))
GRAPHICS_MODES = (1, 2, 7, 8, 9, 10)
NEEDS_GRAPHICS = Caution(
    pattern=r"\bSCREEN +([1-9]\d?)\b",
    unless="(?!)",
    message="SCREEN {0} needs graphics, which pybasic does not draw",
)
LONGEST_KEY_TEXT = 15


def display_of(basic: Interpreter) -> PcDisplay:
    return cast(PcDisplay, basic.devices.head)


def keyboard_of(basic: Interpreter) -> PcKeyboard:
    return cast(PcKeyboard, basic.devices.keyboard)


def _illegal(hint: str) -> BasicError:
    return BasicError(Code.ILLEGAL_FUNCTION_CALL, hint)


@statement(
    "CLS",
    optional(Parameter("integer", 0, 2)),
    optional(BYTE),
    traits=SHOWS | Trait.ALLOWS_LAST_COMMA | Trait.ALLOWS_LAST_BRACKET,
)
def cls(basic: Interpreter, part: int | None, _: int | None) -> None:
    """CLS [part]

    Clears the screen, or only the rows of VIEW PRINT. Part 0 is the whole screen, 1 is the graphics, and 2
    leaves row 25.
    > CLS: PRINT "A CLEAN START"
    A CLEAN START
    """
    display = display_of(basic)
    if part == 0:
        display.screen.clear_rows(0, KEY_ROW)
    if part == 2:
        display.clear()
    elif part != 1:
        display.clear_with_key_row()


@statement(
    "LOCATE",
    optional(POSITION),
    optional(POSITION),
    optional(Parameter("integer", 0, 1)),
    SCAN_LINE,
    SCAN_LINE,
    optional(BYTE),
    traits=SHOWS | Trait.ALLOWS_LAST_COMMA | Trait.ALLOWS_LAST_BRACKET | Trait.CHECKS_END,
)
def locate(
    basic: Interpreter,
    row: int | None,
    column: int | None,
    cursor: int | None,
    start: int | None,
    stop: int | None,
    extra: int | None,
) -> None:
    """LOCATE [row] [, [column] [, [cursor] [, start [, stop]]]]

    Moves the cursor; the top left is 1,1. A cursor of 1 shows it while the program runs, and 0 hides it.
    Its shape, from start to stop, is left to the terminal. Row 25 needs KEY OFF.
    > LOCATE 12,5: PRINT "HERE"
        HERE
    """
    if extra is not None:
        raise BasicError(Code.SYNTAX, "LOCATE takes five arguments at most")
    display = display_of(basic)
    screen, place = display.screen, display.cursor()
    place = _checked(display, row or place[0] + 1, column or place[1] + 1)
    if start is None and stop is not None:
        raise _illegal("the cursor's shape needs a start as well as a stop")
    screen.row, screen.column = place
    if cursor is not None:
        screen.shows_cursor = bool(cursor)
    display.draw()


def _checked(display: PcDisplay, row: int, column: int) -> tuple[int, int]:
    """The same place, counted from 0."""
    screen = display.screen
    last_row = screen.bottom if display.has_view or display.key_labels else screen.height
    if not screen.top < row <= last_row:
        why = " since VIEW PRINT" if display.has_view else " until KEY OFF" if display.key_labels else ""
        raise _illegal(f"the rows are {screen.top + 1} to {last_row}{why}, and this is {row}")
    if column > screen.width:
        raise _illegal(f"the columns are 1 to {screen.width}, and this is {column}")
    return row - 1, column - 1


@function("CSRLIN", traits=Trait.SELF_CONTAINED)
def csrlin(basic: Interpreter) -> int:
    """CSRLIN

    The cursor's row. POS(0) is its column.
    > LOCATE 12,1: PRINT CSRLIN
     12
    """
    return display_of(basic).cursor()[0] + 1


@statement(
    "COLOR",
    optional(Parameter("integer", 0, 31)),
    COLOUR,
    COLOUR,
    optional(BYTE),
    traits=SHOWS | Trait.ALLOWS_LAST_BRACKET,
)
def color(
    basic: Interpreter, ink: int | None, paper: int | None, border: int | None, extra: int | None
) -> None:
    """COLOR [foreground] [, [background] [, border]]

    Sets the colours of what is printed next: 0 black, 1 blue, 2 green, 3 cyan, 4 red, 5 magenta, 6 brown,
    7 white. For the foreground, add 8 to make it bright, and 16 to make it blink.
    > COLOR 14,1: PRINT "YELLOW ON BLUE": COLOR 7,0
    YELLOW ON BLUE
    """
    if extra is not None or ink is paper is border is None:
        raise _illegal("COLOR takes one to three colours")
    display = display_of(basic)
    screen = display.screen
    if ink is not None:
        screen.colour = screen.colour & 0x70 | ink % 16 | (BLINK if ink >= 16 else 0)
    if paper is not None:
        screen.colour = screen.colour & 0x8F | paper % 8 << 4
    if border is not None:
        screen.border = border
    if screen.colour != WHITE_ON_BLACK or screen.border:
        display.draw()


@statement("WIDTH", optional(ANY), optional(BYTE), traits=Trait.ALLOWS_LAST_COMMA)
def width(basic: Interpreter, first: Value | None, second: int | None) -> None:
    """WIDTH columns
    WIDTH "device", columns
    WIDTH LPRINT columns

    The screen is 40 or 80 columns wide, and a change clears it. The printer, "LPT1:", can have any width,
    and 255 never breaks a line.
    > 10 WIDTH 40: PRINT 1,2,3
    > 20 WIDTH 80
     1             2
     3
    """
    display = display_of(basic)
    if second is None and (first is None or isinstance(first, str)):
        raise BasicError(Code.MISSING_OPERAND, "WIDTH needs a number of columns")
    if isinstance(first, str):
        _set_device_width(basic, first.upper(), second or 0)
    elif second not in (None, display.screen.height):
        raise _illegal(f"the screen has 25 rows, and cannot have {second}")
    elif first is not None:
        display.obey_width(int(basic.converter.convert(first, BYTE, "the width")))


def _set_device_width(basic: Interpreter, device: str, columns: int) -> None:
    devices = basic.devices
    if device in ("SCRN:", "KYBD:"):
        devices.head.obey_width(columns)
    elif device not in ("LPT1:", "LPT2:", "LPT3:", "COM1:", "COM2:"):
        raise BasicError(Code.BAD_FILE_NAME, 'WIDTH needs a device, such as "SCRN:" or "LPT1:"')
    elif device == "LPT1:" and devices.printer is not devices.head:
        devices.printer.obey_width(columns)


@statement("VIEW PRINT", optional(POSITION), optional(POSITION), terminal="VIEW_PRINT", traits=SHOWS)
def view_print(basic: Interpreter, top: int | None, bottom: int | None) -> None:
    """VIEW PRINT [top TO bottom]

    Keeps printing, scrolling and CLS within these rows. With none, it is the whole screen again.
    > VIEW PRINT 5 TO 10: PRINT CSRLIN: VIEW PRINT
     5
    """
    display = display_of(basic)
    screen, has_view = display.screen, top is not None
    top, bottom = top or 1, bottom or KEY_ROW
    if not top <= bottom <= KEY_ROW:
        raise _illegal(f"VIEW PRINT needs rows from 1 to {KEY_ROW}, with the top one first")
    screen.top, screen.bottom, display.has_view = top - 1, bottom, has_view
    screen.row, screen.column = screen.top, 0
    if has_view:
        display.draw()


@statement(
    "SCREEN",
    *[optional(BYTE)] * 4,
    repeated=(BYTE,),
    traits=Trait.TALKS | Trait.ALLOWS_LAST_BRACKET,
    cautions=(NEEDS_GRAPHICS,),
)
def screen_(
    basic: Interpreter,
    mode: int | None,
    colour: int | None,
    written: int | None,
    visible: int | None,
    extra: Iterator[int],
) -> None:
    """SCREEN [0] [, [colour] [, [page] [, visible page]]]

    Chooses text mode, and the pages that are printed on and shown: 0 to 3, or to 7 at WIDTH 40. The other
    modes are graphics, which pybasic does not draw.
    > SCREEN 0,1,0,0: PRINT "TEXT"
    TEXT
    """
    display = display_of(basic)
    screen = display.screen
    if mode is colour is written is visible is None:
        raise BasicError(Code.MISSING_OPERAND, "SCREEN needs a mode")
    if mode in GRAPHICS_MODES:
        raise _illegal(f"SCREEN {mode} needs graphics, and pybasic has only the text of SCREEN 0")
    if mode or list(extra):
        raise _illegal("SCREEN takes the mode 0, a switch for colour and two pages")
    visible = written if visible is None else visible
    written = screen.written_page if written is None else written
    visible = screen.visible_page if visible is None else visible
    _check_pages(display, written, visible)
    screen.colour = WHITE_ON_BLACK
    has_colour = display.has_colour if colour is mode is None else colour != 0
    if has_colour != display.has_colour:
        display.has_colour = has_colour
        display.change_mode(screen.width)
    screen.choose_pages(written, visible)
    if written or visible:
        display.draw()


def _check_pages(display: PcDisplay, *pages: int) -> None:
    if max(pages) >= (count := len(display.screen.pages)):
        raise _illegal(f"at this width the pages are 0 to {count - 1}")


@statement("PCOPY", BYTE, BYTE, traits=SHOWS)
def pcopy(basic: Interpreter, source: int, target: int) -> None:
    """PCOPY source, target

    Copies one of the screen's pages to another. SCREEN chooses the page that is shown.
    > 10 PRINT "KEPT";: PCOPY 0,1: CLS: PCOPY 1,0: PRINT CHR$(SCREEN(1,1))
    KEPT
    K
    """
    display = display_of(basic)
    _check_pages(display, source, target)
    for copy, original in zip(display.screen.pages[target], display.screen.pages[source], strict=True):
        copy[:] = original
    display.draw()


@function("SCREEN", BYTE, BYTE, optional(BYTE), traits=Trait.SELF_CONTAINED)
def screen_cell(basic: Interpreter, row: int, column: int, wants_colour: int | None) -> int:
    """SCREEN(row, column [, 1])

    The code of the character at a place on the screen. With the 1 it is the colour: the foreground, plus 16
    times the background, plus 128 if it blinks.
    > 10 PRINT "A";: PRINT SCREEN(1,1);SCREEN(1,1,1)
    A 65  7
    """
    display = display_of(basic)
    if row == column == 0:
        raise _illegal("rows and columns count from 1")
    screen, (row, column) = display.screen, _checked(display, row or 1, column or 1)
    return (screen.colours if wants_colour else screen.codes)[row * screen.width + column]


@statement("KEY", POSITION, STRING, also=("OFF",))
def key(basic: Interpreter, number: int, text: str) -> None:
    """KEY number, text$
    KEY ON, KEY OFF or KEY LIST

    Gives function key 1 to 10 a text of up to 15 characters to type; with "" INKEY$ gets the key itself.
    KEY ON shows the texts on row 25, and KEY LIST prints them. For keys 15 to 20 of ON KEY, the text is
    the shift state and the scan code.
    > KEY OFF: KEY 1,"NORTH"+CHR$(13): PRINT "F1 GOES NORTH"
    F1 GOES NORTH
    """
    display, keyboard = display_of(basic), keyboard_of(basic)
    if number <= len(keyboard.texts):
        keyboard.texts[number - 1] = text[:LONGEST_KEY_TEXT].partition("\0")[0]
        display.show_key_labels()
        if text:
            display.draw()  # the terminal's own line editor knows nothing of these texts
    elif len(text) != 2:
        raise _illegal("only keys 1 to 10 have a text; any other needs a shift state and a scan code")
    elif number > len(NUMBERED_KEYS):
        keyboard.defined_keys[number] = display.codes_of(text)


@statement("KEY ON", traits=Trait.TALKS)
def key_on(basic: Interpreter) -> None:
    display = display_of(basic)
    if not display.key_labels:
        display.key_labels = keyboard_of(basic).texts
        display.show_key_labels()


@statement("KEY OFF", traits=Trait.TALKS)
def key_off(basic: Interpreter) -> None:
    display = display_of(basic)
    if display.key_labels:
        display.key_labels = None
        display.screen.erase(KEY_ROW, 0)


@statement("KEY LIST", traits=Trait.TALKS)
def key_list(basic: Interpreter) -> None:
    display = display_of(basic)
    for number, text in enumerate(keyboard_of(basic).texts, 1):
        display.line(
            f"F{number} " + "".join(display.rules.characters[code] for code in display.label_of(text))
        )


SCREEN_KEYWORDS = (
    cls, locate, csrlin, color, width, view_print, screen_, pcopy, screen_cell, key, key_on, key_off, key_list
)  # fmt: skip
