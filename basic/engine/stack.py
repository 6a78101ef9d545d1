"""The one stack that GOSUB, FOR and WHILE share, with Microsoft's rules for searching it.

A search for a loop passes over other loops, which it thereby closes, but never over a GOSUB.
Nor does a search for a WHILE pass over a FOR.
"""

from collections.abc import Iterator
from typing import Any

from basic.engine.memory import shown
from basic.engine.program import Program, line_number
from basic.errors import BasicError, Code
from basic.limits import OPEN_FRAMES

# A frame is a plain tuple, which is the quickest thing to make, and it links to the one below.
# KEY is a FOR's variable, or one of the two marks. Only a FOR has a LIMIT and a STEP.
Frame = tuple[Any, ...]
OPENER, KEY, BELOW, DEPTH, LIMIT, STEP = range(6)
GOSUB, WHILE = "GOSUB", "WHILE"
BOTTOM: Frame = (-1, GOSUB, None, 0)


def frames(top: Frame) -> Iterator[Frame]:
    """From the newest to the oldest."""
    while top is not BOTTOM:
        yield top
        top = top[BELOW]


def too_deep() -> BasicError:
    hint = f"more than {OPEN_FRAMES:,} GOSUBs and loops are open; is a GOSUB left without its RETURN?"
    return BasicError(Code.OUT_OF_MEMORY, hint)


def open_gosub(top: Frame, at: int) -> Frame:
    if top[DEPTH] >= OPEN_FRAMES:
        raise too_deep()
    return at, GOSUB, top, top[DEPTH] + 1


def open_loop(top: Frame, same: int, at: int, key: str, limit: float = 0, step: float = 0) -> Frame:
    """A loop replaces an open one whose field `same` is the same: its variable, or its statement."""
    wanted, frame = key if same == KEY else at, top
    while frame[KEY] != GOSUB:
        if frame[same] == wanted:
            top = frame[BELOW]
            break
        if key == WHILE != frame[KEY]:
            break
        frame = frame[BELOW]
    if top[DEPTH] >= OPEN_FRAMES:
        raise too_deep()
    return at, key, top, top[DEPTH] + 1, limit, step


def find_gosub(top: Frame) -> Frame:
    while top[KEY] != GOSUB:
        top = top[BELOW]
    if top is BOTTOM:
        hint = "no GOSUB is open; did the program run or jump into a subroutine?"
        raise BasicError(Code.RETURN_WITHOUT_GOSUB, hint)
    return top


def find_for(top: Frame, key: str | None, at: int, program: Program) -> Frame:
    """The frame for the NEXT at this address. With no key it is the newest FOR."""
    frame = top
    while frame[KEY] != GOSUB:
        if frame[KEY] == key or (key is None and frame[KEY] != WHILE):
            if not program.dialect.loops_are_paired or program.closer(frame[OPENER]) == at:
                return frame
            hint = f"the FOR {shown(frame[KEY])}{_in_line(frame[OPENER])} belongs to another NEXT"
            raise BasicError(Code.NEXT_WITHOUT_FOR, hint)
        frame = frame[BELOW]
    loop = f"FOR {shown(key)}" if key else "FOR"
    if key and any(older[KEY] == key for older in frames(frame)):
        raise BasicError(
            Code.NEXT_WITHOUT_FOR, f"the {loop} is outside this subroutine, where NEXT cannot see it"
        )
    raise BasicError(Code.NEXT_WITHOUT_FOR, f"no {loop} is open")


def find_while(top: Frame, at: int, program: Program) -> Frame:
    """The frame for the WEND at this address."""
    while top[KEY] == WHILE:
        if program.closer(top[OPENER]) == at:
            return top
        top = top[BELOW]
    if top[KEY] != GOSUB and any(older[KEY] == WHILE for older in frames(top)):
        hint = f"the FOR {shown(top[KEY])}{_in_line(top[OPENER])} is still open, and hides the WHILE"
        raise BasicError(Code.WEND_WITHOUT_WHILE, hint)
    raise BasicError(Code.WEND_WITHOUT_WHILE, "the WHILE of this WEND is not open")


def is_past(value: float, limit: float, step: float) -> bool:
    """Whether a loop is over. With a step of 0, that is when it stands at its limit."""
    return value > limit if step > 0 else value < limit if step < 0 else value == limit


def _in_line(at: int) -> str:
    return "" if line_number(at) is None else f" in {line_number(at)}"
