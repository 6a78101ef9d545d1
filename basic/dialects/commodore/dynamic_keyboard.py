"""END, after which BASIC obeys the keys that the program has poked into the buffer.

A listing prints lines on the screen and pokes a Return for each, to change itself or to go on elsewhere.
"""

import re
from typing import cast

from basic.dialects.commodore.key_names import SPELLINGS
from basic.dialects.commodore.keyboard import CommodoreKeyboard
from basic.dialects.commodore.petscii import RETURN
from basic.interpreter.interpreter import Interpreter
from basic.keywords import control
from basic.limits import LAST_LINE_NUMBER
from basic.syntax.program import END, Program

NUMBERED = re.compile(r" *([0-9]{1,5})(.*)")


def _end(basic: Interpreter) -> int:
    keyboard = cast(CommodoreKeyboard, basic.devices.keyboard)
    if not (keyboard.was_poked and RETURN in keyboard.buffer):
        control.end.run(basic)
    keyboard.display.text("\rREADY.\r")
    while RETURN in keyboard.buffer:
        text = keyboard.line().translate(SPELLINGS)
        if (found := NUMBERED.match(text)) and int(found[1]) <= LAST_LINE_NUMBER:
            lines = basic.program.lines | {int(found[1]): found[2]}
            basic.load(Program({n: line for n, line in lines.items() if line.strip()}, basic.dialect.lexicon))
        elif text.strip():
            return basic.program.add_command(f"{text}:END")
    return END


end = control.end.but(run=_end)
