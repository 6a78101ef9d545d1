"""The routines that listings CALL, by their addresses as negative numbers."""

from collections.abc import Callable
from typing import cast

from basic.dialects.applesoft.dos import Dos
from basic.dialects.applesoft.memory import AppleMemory
from basic.dialects.applesoft.monitor import HEIGHT, INVERSE_MASK, NORMAL_MASK, WIDTH, Monitor, row_address
from basic.dialects.applesoft.onerr import trap_of
from basic.interpreter.interpreter import Interpreter

Routine = Callable[[Interpreter], object]
MASK, TYPED_LINE, DOS_HOOKS = 50, 512, 1002


def monitor_of(basic: Interpreter) -> Dos:
    return cast(Dos, basic.devices.head)


def text_mode(monitor: Monitor) -> None:
    monitor.open_window()
    monitor.go_to_row(HEIGHT - 1)


def _drawn(action: Callable[[Monitor], object]) -> Routine:
    def routine(basic: Interpreter) -> None:
        action(monitor_of(basic))
        monitor_of(basic).draw()

    return routine


def _printing(text: str) -> Routine:
    return lambda basic: monitor_of(basic).text(text)


def _masking(mask: int) -> Routine:
    return lambda basic: basic.devices.memory.__setitem__(MASK, mask)


def _zeroing(rows: int) -> Routine:
    """It clears the graphics, which on the text screen gives inverse @ signs."""

    def zero(monitor: Monitor) -> None:
        for row in range(rows):
            monitor.store(row_address(row), bytes(WIDTH))

    return _drawn(zero)


def _read_line(basic: Interpreter) -> None:
    """Listings call it to take an answer with commas in it, and then PEEK its characters."""
    for address, character in enumerate(basic.devices.keyboard.line() + "\r", TYPED_LINE):
        basic.devices.memory[address] = ord(character) | 128


def _prompting(prompt: str) -> Routine:
    def routine(basic: Interpreter) -> None:
        basic.journal.once(monitor_of(basic).text, prompt)
        _read_line(basic)

    return routine


def _erase_whole_row(monitor: Monitor) -> None:
    offset, monitor.offset = monitor.offset, 0
    monitor.erase_row()
    monitor.offset = offset
    monitor.find_row()


def _repair_stack(basic: Interpreter) -> None:
    trap_of(basic).repair_stack()


def _nothing(_: Interpreter) -> None:
    """It makes a sound, or sets up hardware."""


ROUTINES: dict[int, Routine] = {
    -936: lambda basic: monitor_of(basic).clear(),
    -958: _drawn(Monitor.erase_window),
    -868: _drawn(Monitor.erase_row),
    -875: _drawn(_erase_whole_row),
    -922: _drawn(Monitor.line_feed),
    -912: _drawn(Monitor.scroll),
    -990: _drawn(Monitor.find_row),
    -998: _drawn(Monitor.up),
    -1008: _drawn(Monitor.back),
    -1036: _drawn(Monitor.advance),
    **dict.fromkeys((-1223, -1233), _drawn(text_mode)),
    **dict.fromkeys((-926, -626, -9477), _printing("\r")),
    **dict.fromkeys((-198, -1052, -1059), _printing("\a")),
    -211: _printing("ERR\a"),
    -1720: _printing("   "),
    -380: _masking(NORMAL_MASK),
    -384: _masking(INVERSE_MASK),
    -1998: _zeroing(HEIGHT),
    -1994: _zeroing(HEIGHT - 4),
    **dict.fromkeys((-756, -741, -715), lambda basic: basic.devices.keyboard.key()),
    -657: _read_line,
    -662: _prompting("]"),
    -665: _prompting("\r]"),
    -3288: _repair_stack,
    -10621: lambda basic: basic.stack.frames.clear(),
    **dict.fromkeys((-168, -375, -365, DOS_HOOKS - 65536), _nothing),
}
POKED_ROUTINES: dict[bytes, Routine] = {
    bytes([104, 168, 104, 166, 223, 154, 72, 152, 72, 96]): _repair_stack,
    bytes([173, 48, 192, 136, 208]): _nothing,
}
"""Listings poke two routines from Apple's manuals. One repairs the stack, and the other plays a note."""


def routine_at(memory: AppleMemory, address: int) -> Routine | None:
    code = bytes(memory.stored.get(each, 0) for each in range(address, address + 10))
    poked = (routine for start, routine in POKED_ROUTINES.items() if code.startswith(start))
    return ROUTINES.get(address - 65536) or next(poked, None)
