"""Applesoft, on the Apple II Plus."""

from basic.devices.computer import Computer
from basic.dialects import altair
from basic.dialects.applesoft import graphics, keywords, screen
from basic.dialects.applesoft.dos import Dos
from basic.dialects.applesoft.dos_commands import needs_to_print
from basic.dialects.applesoft.errors import MESSAGES
from basic.dialects.applesoft.exec_file import obey_exec_file
from basic.dialects.applesoft.keyboard import AppleAnswer, AppleKeyboard
from basic.dialects.applesoft.memory import AppleMemory
from basic.dialects.applesoft.monitor import Monitor
from basic.dialects.applesoft.rom import needless_warning
from basic.dialects.applesoft.shared_help import with_own_help
from basic.dialects.applesoft.storage import MEMORY
from basic.dialects.applesoft.text import TEXT
from basic.dialects.applesoft.video import WIDTH
from basic.dialects.applesoft.words import SPELLING
from basic.interpreter.interpreter import Interpreter
from basic.keywords import console, control, hardware, operators, strings
from basic.numbers.five_byte import APPLESOFT
from basic.rules.dialect import ExpressionRules
from basic.syntax.vocabulary import POSITION, STRING

REPLACED = (
    operators.logical_not.but(syntax="operand -> not_"),
    operators.logical_and,
    operators.logical_or,
    strings.left.but(parameters=(STRING, POSITION), note="A count of 0 is an error."),
    strings.right.but(parameters=(STRING, POSITION)),
    control.resume.but(syntax="-> bare_resume", help=""),
)


def _start_dos(basic: Interpreter) -> None:
    basic.devices.part(AppleKeyboard).dos = basic.devices.add(Dos(basic.devices.part(AppleMemory)))


DIALECT = altair.DIALECT.extended(
    name="applesoft",
    title="Applesoft BASIC",
    keywords=(
        *with_own_help(altair.KEYWORDS),
        *REPLACED,
        *keywords.KEYWORDS,
        *screen.KEYWORDS,
        *graphics.KEYWORDS,
    ),
    without=(console.cls, console.null, hardware.inp, hardware.out, hardware.cload, hardware.csave),
    spelling=SPELLING,
    numbers=APPLESOFT,
    printing=altair.DIALECT.printing.but(width=WIDTH, characters="".join(map(chr, range(256))), glyphs={}),
    messages=MESSAGES,
    expressions=ExpressionRules(fn_shares_parameter=True, strings_are_conditions=True, true=1),
    answer=AppleAnswer,
    memory=MEMORY,
    text=TEXT,
    line_number_addresses=(117, 118, 119, 120, 123, 124, 218, 219),
    computer=Computer(
        Monitor,
        AppleKeyboard,
        AppleMemory,
        _start_dos,
        AppleMemory.at_power_on,
        needs_to_print,
        needless_warning=needless_warning,
        after_run=obey_exec_file,
    ),
)
