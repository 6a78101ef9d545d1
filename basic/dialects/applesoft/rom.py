"""The routines that listings CALL, by their addresses as negative numbers."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NoReturn

from basic.dialects.applesoft.graphics import (
    BLOCK_COLOUR,
    clear_blocks,
    colour,
    high_resolution,
    low_resolution,
    second_page,
    show_graphics,
)
from basic.dialects.applesoft.keyboard import PROMPT, TYPED_LINE, keep_typed_line
from basic.dialects.applesoft.memory import AppleMemory
from basic.dialects.applesoft.monitor import INVERSE_MASK, NORMAL_MASK, Monitor
from basic.dialects.applesoft.onerr import trap_of
from basic.dialects.applesoft.pen import Pen
from basic.dialects.applesoft.tones import LONGEST_ROUTINE, makes_sound, tone_of
from basic.dialects.applesoft.video import HEIGHT, MIXED_ROWS, row_address
from basic.dialects.microsoft6502.errors import Unavailable
from basic.errors import Halt
from basic.interpreter.interpreter import Interpreter
from basic.keywords.hardware import MACHINE_CODE
from basic.patterns import lazy_pattern

Routine = Callable[[Interpreter], object]
MASK, DOS_START, DOS_HOOKS = 50, 976, 1002
STORE_BYTES = lazy_pattern(r" *([0-9A-F]{1,4}) *:([0-9A-F ]*)N *(?:D823|D7D2|D9C6)G")
"""A command for the Monitor that stores bytes, and then goes back to BASIC with G."""


def monitor_of(basic: Interpreter) -> Monitor:
    return basic.devices.part(Monitor)


def text_mode(monitor: Monitor) -> None:
    monitor.screen.shows_text, monitor.screen.shows_page_2 = True, False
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


def _next_colour(basic: Interpreter) -> None:
    colour.run(basic, basic.devices.memory[BLOCK_COLOUR] + 3)


def _read_line(basic: Interpreter) -> None:
    """Reads a line into the input buffer, where a listing can PEEK an answer that has commas."""
    for address, character in enumerate(basic.devices.keyboard.line() + "\r", TYPED_LINE):
        basic.devices.memory[address] = ord(character) | 128


def _read_plain_line(basic: Interpreter) -> None:
    keep_typed_line(basic.devices, basic.devices.keyboard.line())


def _obey_monitor(basic: Interpreter) -> None:
    """Obeys a poked command for the Monitor, which listings use to store bytes written in hex."""
    memory = basic.devices.part(AppleMemory)
    found = STORE_BYTES.match("".join(chr(memory[TYPED_LINE + index] & 127) for index in range(256)))
    if not found:
        raise Unavailable("this command for the Monitor", MACHINE_CODE)
    memory.store(int(found[1], 16), bytes(int(byte, 16) % 256 for byte in found[2].split()))


def _end(_: Interpreter) -> NoReturn:
    raise Halt("end")


def _show_title(monitor: Monitor) -> None:
    monitor.clear()
    monitor.store(row_address(0) + 15, bytes(code + 128 for code in b"APPLE ]["))


def _prompting(before: str) -> Routine:
    def routine(basic: Interpreter) -> None:
        basic.journal.once(monitor_of(basic).text, before + chr(basic.devices.memory[PROMPT] & 127))
        _read_line(basic)

    return routine


def _repair_stack(basic: Interpreter) -> None:
    trap_of(basic).repair_stack()


def _nothing(_: Interpreter) -> None:
    """Stands for a routine that only waits a moment or sets up hardware."""


ROUTINES: dict[int, Routine] = {
    -936: lambda basic: monitor_of(basic).clear(),
    -958: _drawn(Monitor.erase_window),
    -868: _drawn(Monitor.erase_row),
    -875: _drawn(Monitor.erase_whole_row),
    -922: _drawn(Monitor.line_feed),
    -912: _drawn(Monitor.scroll),
    -990: _drawn(Monitor.find_row),
    -998: _drawn(Monitor.up),
    -1008: _drawn(Monitor.back),
    -1036: _drawn(Monitor.advance),
    **dict.fromkeys((-1223, -1233, -3175), _drawn(text_mode)),
    **dict.fromkeys((-926, -626, -9477), _printing("\r")),
    **dict.fromkeys((-198, -1052, -1059), _printing("\a")),
    -211: _printing("ERR\a"),
    -1720: _printing("   "),
    -380: _masking(NORMAL_MASK),
    -384: _masking(INVERSE_MASK),
    -1998: clear_blocks,
    -1994: partial(clear_blocks, rows=MIXED_ROWS),
    -1216: show_graphics,
    -1953: _next_colour,
    -3184: low_resolution.run,
    -3112: second_page.run,
    -3102: high_resolution.run,
    -3086: lambda basic: basic.devices.part(Pen).fill(0),
    -3082: lambda basic: basic.devices.part(Pen).fill_with_last_colour(),
    -2613: lambda basic: basic.devices.part(Pen).keep_as_last_point(),
    **dict.fromkeys((-756, -741, -715), lambda basic: basic.devices.keyboard.key()),
    -657: _read_line,
    -662: _prompting(""),
    -665: _prompting("\r"),
    -10964: _read_plain_line,
    -144: _obey_monitor,
    -1184: _drawn(_show_title),
    **dict.fromkeys((-65536, DOS_START - 65536, -8189, -8192, -11204, -1370, -1438), _end),
    -3288: _repair_stack,
    -10621: lambda basic: basic.stack.frames.clear(),
    **dict.fromkeys((-168, -856, -375, -365, DOS_HOOKS - 65536), _nothing),
}
REPAIR_STACK = bytes([104, 168, 104, 166, 223, 154, 72, 152, 72, 96])
"""The routine that repairs the stack after an error, which listings copy from Applesoft's manual."""


def routine_at(memory: AppleMemory, address: int) -> Routine | None:
    if routine := ROUTINES.get(address - 65536):
        return routine
    code = bytes(memory.stored[address : address + LONGEST_ROUTINE])
    if code.startswith(REPAIR_STACK):
        return _repair_stack
    return partial(_play, code) if makes_sound(code) else None


def needless_warning(lines: Iterable[str]) -> str:
    """`check` does not warn of a CALL into memory, if the listing pokes a routine that is recognised."""
    numbers = re.findall(r"(?:DATA|,) *(\d{1,3})\b", "\n".join(lines), re.IGNORECASE)
    code = bytes(int(number) % 256 for number in numbers)
    routines = (part[-LONGEST_ROUTINE:] + b"\x60" for part in code.split(b"\x60")[:-1])
    return f"CALL {MACHINE_CODE}" if REPAIR_STACK in code or any(map(makes_sound, routines)) else ""


def _play(code: bytes, basic: Interpreter) -> None:
    hertz, seconds = tone_of(code, basic.devices.memory)
    basic.devices.speaker.play(hertz, seconds)
    basic.devices.clock.wait(seconds)
