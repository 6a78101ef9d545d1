"""The keywords that choose the screen's width, its mode and its pages."""

from collections.abc import Iterator

from basic.dialects.gwbasic.display import WHITE_ON_BLACK, PcDisplay, display_of
from basic.dialects.gwbasic.errors import illegal
from basic.errors import BasicError, Code
from basic.interpreter.interpreter import Interpreter
from basic.keywords.define import statement
from basic.numbers.system import Value
from basic.syntax.vocabulary import ANY, BYTE, Caution, Trait, optional

GRAPHICS_MODES = (1, 2, 7, 8, 9, 10)
NEEDS_GRAPHICS = Caution(
    pattern=r"\bSCREEN +([1-9]\d?)\b",
    unless="(?!)",
    message="SCREEN {0} needs graphics, which pybasic does not draw",
)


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
        raise illegal(f"the screen has 25 rows, and cannot have {second}")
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


@statement(
    "SCREEN",
    *[optional(BYTE)] * 4,
    repeated=(BYTE,),
    traits=Trait.INPUT_OUTPUT | Trait.ALLOWS_LAST_BRACKET,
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
        raise illegal(
            f"SCREEN {mode} needs graphics, and pybasic has only the text of SCREEN 0",
        )
    if mode or list(extra):
        raise illegal("SCREEN takes the mode 0, a switch for colour and two pages")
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
        raise illegal(f"at this width the pages are 0 to {count - 1}")


@statement("PCOPY", BYTE, BYTE, traits=Trait.INPUT_OUTPUT | Trait.SELF_CONTAINED)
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


MODE_KEYWORDS = (width, screen_, pcopy)
