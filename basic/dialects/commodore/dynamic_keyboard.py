"""The end of a run, after which BASIC obeys the keys that the program has poked into the buffer.

A listing prints lines on the screen and pokes a Return for each, to change itself or to go on elsewhere.
"""

import re

from basic.dialects.commodore.key_names import SPELLINGS
from basic.dialects.commodore.keyboard import CommodoreKeyboard
from basic.dialects.commodore.petscii import RETURN
from basic.dialects.microsoft6502.errors import Unavailable
from basic.errors import BasicError, Halt
from basic.interpreter.interpreter import Interpreter
from basic.limits import LAST_LINE_NUMBER
from basic.patterns import lazy_pattern
from basic.syntax.program import END, Program, line_number

NUMBERED = lazy_pattern(r" *([0-9]{1,5})(.*)")
CONT = lazy_pattern(r" *CONT *", re.IGNORECASE)


def obey_poked_keys(basic: Interpreter, cause: Halt | BasicError) -> int | None:
    """Returns the address to go on at, or None if there are no such keys and the run is over."""
    keyboard = basic.devices.part(CommodoreKeyboard)
    if not (keyboard.was_poked and RETURN in keyboard.buffer) or (message := _message(basic, cause)) is None:
        return None
    keyboard.display.channel, keyboard.display.output = 0, keyboard.display.show
    keyboard.display.text(f"{message}\rREADY.\r")
    program, resume_at = basic.program, cause.resume_at if isinstance(cause, Halt) else None
    while RETURN in keyboard.buffer:
        text = keyboard.line().translate(SPELLINGS)
        if (found := NUMBERED.match(text)) and int(found[1]) <= LAST_LINE_NUMBER:
            lines = basic.program.lines | {int(found[1]): found[2]}
            basic.load(Program({n: line for n, line in lines.items() if line.strip()}, basic.dialect.lexicon))
            resume_at = None
        elif resume_at is not None and CONT.fullmatch(text):
            return resume_at
        elif text.strip():
            return basic.program.add_command(text)
    # An error that led to no command and no change is still reported.
    return None if isinstance(cause, BasicError) and basic.program is program else END


def _message(basic: Interpreter, cause: Halt | BasicError) -> str | None:
    """Returns what BASIC prints before READY, or None if it was pybasic or its user that stopped the run."""
    messages, at = basic.dialect.messages, basic.control.at
    if isinstance(cause, Unavailable):
        return None
    if isinstance(cause, BasicError):
        return "\r" + messages.headline(cause.code, line_number(at if cause.at is None else cause.at))
    if cause.ending == "stop":
        return "\r" + messages.headline(None, line_number(at))
    return "" if cause.ending == "end" else None
