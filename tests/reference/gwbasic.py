"""The real GW-BASIC 3.23, on an emulated 8086 with as much of DOS and the PC BIOS as it calls."""

from __future__ import annotations

import copy
import ctypes
import re
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from tests.reference.binaries import build_processor, image

BUDGET_SPENT, SYSTEM_CALL, WATCHED, HALTED = range(4)
STOP, NOTE_LINE, NOTE_CHARACTER = 1, 2, 3
CARRY, ZERO, INTERRUPTS = 1, 64, 512
PSP, BIOS, VIDEO = 0x0FF0, 0xF000, 0xB8000
TIMER_HZ, PAPER = 1_193_182, 300_000
PRINTERS = ("LPT1", "LPT2", "LPT3", "PRN")

# The BIOS data area.
KEY_HEAD, KEY_TAIL, KEY_RING, KEY_RING_END = 0x41A, 0x41C, 0x1E, 0x3E
MODE, COLUMNS, PAGE_SIZE, CURSORS, CURSOR_SHAPE, PAGE, TICKS = 0x449, 0x44A, 0x44C, 0x450, 0x460, 0x462, 0x46C

GLYPHS = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" + bytes(range(32, 255)).decode("cp437").replace("\x7f", "⌂") + " "
ROWS_OF_KEYS = {
    1: ("\x1b1234567890-=\b\tqwertyuiop[]\r", "\x1b!@#$%^&*()_+\b\tQWERTYUIOP{}\r"),
    30: ("asdfghjkl;'`", 'ASDFGHJKL:"~'),
    43: ("\\zxcvbnm,./", "|ZXCVBNM<>?"),
    57: (" ",),
}
SCAN_CODES = {
    key: n for first, rows in ROWS_OF_KEYS.items() for row in rows for n, key in enumerate(row, first)
}
SCAN_CODES = {chr(n): SCAN_CODES[chr(96 + n)] for n in range(1, 27)} | SCAN_CODES | {"\n": 28}  # with Ctrl
# Keys as INKEY$ returns them.
NAMED_KEYS = {"ENTER": "\r", "SPACE": " ", "ESC": "\x1b", "TAB": "\t", "BACKSPACE": "\b"} | {
    name: "\0" + chr(code)
    for name, code in (
        *zip(
            "HOME UP PGUP LEFT RIGHT END DOWN PGDN INS DEL".split(),
            (71, 72, 73, 75, 77, 79, 80, 81, 82, 83),
            strict=False,
        ),
        *((f"F{n}", 58 + n) for n in range(1, 11)),
    )
}

# Addresses in GW-BASIC's code segment.
STATEMENT, SCREEN_OUTPUT, READY, SYNTAX_ERROR_EDIT = 0x09C5, 0xD991, 0x02E3, 0x0348
KEY_WAIT, LINE_EDITOR, INKEY, INKEY_RESULT = 0xCA00, 0xD5AC, 0xCD64, 0xCD6E
PEEK, POKE, SCREEN = 0x11A5, 0x11C8, 0x97E5
RANDOMIZE_CALLER = 0x1420  # RANDOMIZE ends by calling RND, which does not count as a use
STOPPING = (0x0140, 0x0272, 0x2DF0, 0x2E09, 0xADB0, READY)  # no more lines, an error, STOP, END, SYSTEM
FEATURES = {
    address: feature
    for feature, addresses in {
        "graphics": (
            0x47CC,
            0x47D6,
            0x4939,
            0x4CD7,
            0x5150,
            0x599C,
        ),  # PRESET, PSET, LINE, PAINT, CIRCLE, DRAW
        "ports": (0x20B4, 0x20CA, 0x20CF),  # INP, OUT, WAIT
        "machine code": (0x1DDE, 0xE9D7, 0xE9DA),  # USR, CALLS, CALL
        "DOS": (0xA85B, 0xABCB),  # FILES, SHELL; and any call that Pc lacks
        "BLOAD": (0xB1E0, 0xB217),  # and BSAVE
        "sound": (0xA3E2, 0xA61E, 0xA636),  # PLAY, BEEP, SOUND
        "clock": (0x9DF3, 0x9E8F, 0xA155),  # DATE$, TIME$, TIMER
        "FRE": (0x4091,),
        "LOCATE": (0x9612,),
        "RANDOMIZE": (0x13CC,),
        "RND": (0x93EF,),
    }.items()
    for address in addresses
}
# Addresses in its data segment.
AT_PROMPT, DRAWING_KEYS, RND_STATE, ERROR_NUMBER, CURRENT_LINE = 0x015, 0x01A, 0x0FC, 0x120, 0x139


class Bytes(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint8) for name in "al ah cl ch dl dh bl bh".split()]


class Words(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint16) for name in "ax cx dx bx".split()]


class Registers(ctypes.Union):
    _anonymous_ = ("words", "bytes")
    _fields_ = [("words", Words), ("bytes", Bytes)]


class Cpu(ctypes.Structure):
    _anonymous_ = ("registers",)
    _fields_ = [
        ("memory", ctypes.c_uint8 * 0x110000),
        *((name, ctypes.c_uint8 * 65536) for name in ("watch", "lines_run", "paper")),
        ("ports", ctypes.c_uint8 * 1024),
        ("registers", Registers),
        *((name, ctypes.c_uint16) for name in "sp bp si di es cs ss ds ip flags".split()),
        *(
            (name, ctypes.c_uint16)
            for name in "watched_cs line_cell mute_cell timer_period resuming printed".split()
        ),
        ("instructions", ctypes.c_int64),
    ]


@cache
def emulator() -> ctypes.CDLL:
    loaded = build_processor("i8086", Cpu)
    loaded.interrupt.argtypes = [ctypes.POINTER(Cpu), ctypes.c_int]
    return loaded


class Screen(NamedTuple):
    rows: list[str]
    attributes: list[bytes]


@dataclass
class Handle:
    name: str
    position: int = 0


class DosError(Exception):
    """Its argument is DOS's error number."""


def matches(name: str, wanted: str) -> bool:
    parts = zip(name.partition(".")[::2], wanted.partition(".")[::2], strict=False)
    padded = [(part.ljust(8), re.sub(r"\*.*", "?" * 8, pattern).ljust(8)) for part, pattern in parts]
    return all(b in (a, "?") for part, pattern in padded for a, b in zip(part, pattern, strict=False))


class Pc:
    """A PC with a CGA and one flat disk, the dict `files`, whose keys look like "SCORES.DAT".

    What goes to the printer is added to `files["LPT1"]`. `missing` has the names that were asked for in vain.
    The clock starts at `clock` and gains a second every `speed` instructions.
    """

    def __init__(self, program: bytes, clock: datetime, speed: int) -> None:
        self.cpu = cpu = Cpu()
        self.memory = memoryview(cpu.memory).cast("B")
        self.files: dict[str, bytearray] = {}
        self.handles: dict[int, Handle] = {}
        self.missing: set[str] = set()
        self.used: set[str] = set()
        self.clock, self.speed, self.next_tick = clock, speed, 0
        self.key = self.transfer_area = self.last_error = 0
        self.found: list[str] = []
        for n in range(
            256
        ):  # each vector leads to: call the host; IRET. The timer's calls INT 1C in between.
            self.pack("HH", 4 * n, 8 * n, BIOS)
            self.poke(
                BIOS * 16 + 8 * n, b"\xf1\xcd\x1c\xcf" if n == 8 else b"\xcf" if n == 0x1C else b"\xf1\xcf"
            )
        self.poke(0xFFFF5, b"01/10/86\0\xfe")  # an XT's
        self.pack("H6xHxH", 0x408, 0x378, 0x4021, 640)  # printer port, equipment, KiB
        self.pack("HH", KEY_HEAD, KEY_RING, KEY_RING)
        self.pack("HH", 0x480, KEY_RING, KEY_RING_END)
        self.pack("H", 0x463, 0x3D4)
        self.set_clock(clock)
        self.set_mode(3)
        relocations, header, ss, cpu.sp, cpu.ip, cs, table = struct.unpack_from("<6xHH4xHH2xHHH", program)
        base = PSP + 16
        self.poke(base * 16, program[header * 16 :])
        for offset, segment in struct.iter_unpack("<HH", program[table : table + 4 * relocations]):
            address = (base + segment) * 16 + offset
            self.pack("H", address, self.word(address) + base)
        self.pack(
            "HH40xH82xBB", PSP * 16, 0x20CD, 0xA000, PSP - 16, 0, 13
        )  # top of memory, environment, command
        cpu.cs, cpu.ss, cpu.ds, cpu.es, cpu.flags = base + cs, base + ss, PSP, PSP, INTERRUPTS

    def poke(self, address: int, data: bytes | bytearray) -> None:
        self.memory[address : address + len(data)] = data

    def pack(self, layout: str, address: int, *values: int | bytes) -> None:
        struct.pack_into("<" + layout, self.memory, address, *values)

    def word(self, address: int) -> int:
        return self.memory[address] | self.memory[address + 1] << 8

    def step(self) -> int:
        """Run to the next timer tick, system call or watched address."""
        cpu = self.cpu
        why: int = emulator().run(cpu, self.next_tick)
        if why == BUDGET_SPENT:
            if cpu.flags & INTERRUPTS:
                emulator().interrupt(cpu, 8)
                self.next_tick += max(200, (cpu.timer_period or 65536) * self.speed // TIMER_HZ)
            else:
                self.next_tick += 20
        elif why == SYSTEM_CALL:
            number = cpu.ip // 8
            if cpu.cs != BIOS or number == 0x20 or (number == 0x21 and cpu.ah in (0, 0x4C)):
                return HALTED
            self.system_call(number)
        return why

    def give_flag(self, flag: int, on: bool) -> None:
        saved = self.cpu.ss * 16 + self.cpu.sp + 4
        self.memory[saved] = self.memory[saved] & ~flag | flag * on

    def system_call(self, number: int) -> None:
        cpu = self.cpu
        match number:
            case 0x08:
                self.pack("I", TICKS, struct.unpack_from("<I", self.memory, TICKS)[0] + 1 & 0xFFFFFFFF)
            case 0x09:
                tail = self.word(KEY_TAIL)
                self.pack("H", 0x400 + tail, self.key)
                self.pack("H", KEY_TAIL, tail + 2 if tail + 2 < KEY_RING_END else KEY_RING)
            case 0x10:
                self.video()
            case 0x11 | 0x12:
                cpu.ax = self.word(0x410 if number == 0x11 else 0x413)
            case 0x15:
                cpu.ah = 0x86
                self.give_flag(CARRY, True)
            case 0x16:
                head = self.word(KEY_HEAD)
                self.give_flag(ZERO, empty := head == self.word(KEY_TAIL))
                cpu.ax, taking = self.word(0x400 + head), cpu.ah == 0
                if taking and not empty:
                    self.pack("H", KEY_HEAD, head + 2 if head + 2 < KEY_RING_END else KEY_RING)
            case 0x21:
                try:
                    self.give_flag(CARRY, False)
                    self.dos()
                except DosError as error:
                    cpu.ax = self.last_error = error.args[0]
                    self.give_flag(CARRY, True)

    def strike(self, key: str) -> None:
        """Raise the keyboard's interrupt for a character, or for NUL and a scan code."""
        scan = ord(key[1]) if len(key) == 2 else SCAN_CODES.get(key, 0)
        self.key, self.cpu.ports[0x60] = scan << 8 | ord(key[0]), scan
        emulator().interrupt(self.cpu, 9)

    def set_mode(self, mode: int) -> None:
        columns = 80 if mode in (2, 3, 6, 7) else 40
        self.pack("BHH18xHB", MODE, mode, columns, 0x4000 if mode > 3 else columns // 40 * 0x800, 0x0607, 0)
        self.poke(VIDEO, (b"\0\0" if mode > 3 else b" \7") * 0x2000)
        if mode > 3:
            self.used.add("graphics")

    def cell(self, page: int, row: int, column: int) -> int:
        return VIDEO + (page * self.word(PAGE_SIZE) + 2 * (row * self.memory[COLUMNS] + column)) % 0x4000

    def video(self) -> None:
        cpu, memory = self.cpu, self.memory
        call, cursor = cpu.ah, CURSORS + 2 * (cpu.bh & 7)
        if call == 2:
            self.pack("H", cursor, cpu.dx)
        elif call in (8, 9, 10):
            at = self.cell(cpu.bh, memory[cursor + 1], memory[cursor])
            if call == 8:
                cpu.ax = self.word(at)
            else:
                for n in range(at, at + 2 * cpu.cx, 2):
                    memory[n], memory[n + 1] = cpu.al, cpu.bl if call == 9 else memory[n + 1]
        elif call == 0:
            self.set_mode(cpu.al & 127)
        elif call == 1:
            self.pack("H", CURSOR_SHAPE, cpu.cx)
        elif call == 3:
            cpu.dx, cpu.cx = self.word(cursor), self.word(CURSOR_SHAPE)
        elif call == 5:
            memory[PAGE] = cpu.al & 7
        elif call in (6, 7):
            size = 2 * max(0, cpu.dl - cpu.cl + 1)
            rows = sorted(
                (self.cell(memory[PAGE], n, cpu.cl) for n in range(cpu.ch, cpu.dh + 1)), reverse=call == 7
            )
            kept = [bytes(memory[at : at + size]) for at in rows[cpu.al or len(rows) :]]
            for at, data in zip(rows, kept + [bytes([32, cpu.bh]) * (size // 2)] * len(rows), strict=False):
                self.poke(at, data)
        elif call == 15:
            cpu.al, cpu.ah, cpu.bh = memory[MODE], memory[COLUMNS], memory[PAGE]

    def now(self) -> datetime:
        return self.clock + timedelta(seconds=self.cpu.instructions / self.speed)

    def set_clock(self, now: datetime) -> None:
        self.clock += now - self.now()
        self.pack("I", TICKS, (now.hour * 3600 + now.minute * 60 + now.second) * TIMER_HZ >> 16)

    def name_at(self, segment: int, offset: int) -> str:
        """Drives and folders are ignored."""
        path = bytes(self.memory[segment * 16 + offset :][:128]).split(b"\0")[0].upper().decode("latin-1")
        stem, _, extension = re.split(r"[:\\/]", path)[-1].partition(".")
        return f"{stem[:8].rstrip()}.{extension[:3].rstrip()}".rstrip(".")

    def existing(self) -> str:
        if (name := self.name_at(self.cpu.ds, self.cpu.dx)) not in self.files:
            self.missing.add(name)
            raise DosError(2)
        return name

    def dos(self) -> None:
        cpu = self.cpu
        at = cpu.ds * 16 + cpu.dx
        match call := cpu.ah:
            case 0x0E | 0x19:
                cpu.al = 2
            case 0x1A:
                self.transfer_area = at
            case 0x25:
                self.pack("HH", 4 * cpu.al, cpu.dx, cpu.ds)
            case 0x35:
                cpu.bx, cpu.es = self.word(4 * cpu.al), self.word(4 * cpu.al + 2)
            case 0x2A:
                now = self.now()
                cpu.cx, cpu.dh, cpu.dl, cpu.al = now.year, now.month, now.day, now.isoweekday() % 7
            case 0x2C:
                now = self.now()
                cpu.ch, cpu.cl, cpu.dh, cpu.dl = now.hour, now.minute, now.second, now.microsecond // 10_000
            case 0x2B | 0x2D:
                try:
                    if call == 0x2B:
                        self.set_clock(self.now().replace(cpu.cx, cpu.dh, cpu.dl))
                    else:
                        self.set_clock(
                            self.now().replace(hour=cpu.ch, minute=cpu.cl, second=cpu.dh, microsecond=0)
                        )
                    cpu.al = 0
                except ValueError:
                    cpu.al = 255
            case 0x30:
                cpu.al, cpu.ah = 3, 30
            case 0x33:
                cpu.dl = 0
            case 0x36:
                cpu.ax, cpu.bx, cpu.cx, cpu.dx = 2, 354, 512, 354
            case 0x37:
                cpu.al, cpu.dl = 0, ord("/")
            case 0x38:
                self.poke(at, b"\0\0$\0\0\0\0,\0.\0-\0:\0\0\2\0")  # the United States
            case 0x3C | 0x3D:
                name, number = self.name_at(cpu.ds, cpu.dx), min(set(range(5, 256)) - set(self.handles))
                if name in PRINTERS:
                    self.used.add("printer")
                    self.files.setdefault(name, bytearray())
                elif call == 0x3C:
                    self.files[name] = bytearray()
                self.handles[number] = Handle(
                    self.existing(), len(self.files[name]) if name in PRINTERS else 0
                )
                cpu.ax = number
            case 0x3E:
                self.handles.pop(cpu.bx, None)
            case 0x3F | 0x40 | 0x42 if cpu.bx in self.handles:
                self.transfer(call, self.handles[cpu.bx], at)
            case 0x41:
                del self.files[self.existing()]
            case 0x43:
                self.existing()
                cpu.cx = 0
            case 0x44:
                device = cpu.bx not in self.handles or self.handles[cpu.bx].name in PRINTERS
                cpu.dx = 0xC3 if device else 2
            case 0x47:
                self.memory[cpu.ds * 16 + cpu.si] = 0
            case 0x4E | 0x4F:
                self.search(first=call == 0x4E)
            case 0x56:
                if (new := self.name_at(cpu.es, cpu.di)) in self.files:
                    raise DosError(5)
                self.files[new] = self.files.pop(self.existing())
            case 0x59:
                cpu.ax = self.last_error
            case 0x0D | 0x4A | 0x57 | 0x5C:
                pass
            case _:
                self.used.add("DOS")
                raise DosError(1)

    def search(self, *, first: bool) -> None:
        if first:
            wanted = self.name_at(self.cpu.ds, self.cpu.dx)
            self.found = [name for name in self.files if name not in PRINTERS and matches(name, wanted)]
            if not self.found:
                self.missing.add(wanted)
        if not self.found:
            raise DosError(18)
        name = self.found.pop(0)
        self.pack("21xB4xI13s", self.transfer_area, 0, len(self.files.get(name, b"")), name.encode("latin-1"))

    def transfer(self, call: int, handle: Handle, at: int) -> None:
        cpu, file, start = self.cpu, self.files.get(handle.name, bytearray()), handle.position
        if call == 0x42:
            offset = ctypes.c_int32(cpu.cx << 16 | cpu.dx).value
            handle.position = (0, start, len(file))[cpu.al] + offset & 0xFFFFFFFF
            cpu.dx, cpu.ax = divmod(handle.position, 65536)
            return
        if call == 0x3F:
            self.poke(at, data := file[start : start + cpu.cx])
        elif start > 10_000_000:  # the disk is full
            data = bytearray()
        else:
            file.extend(bytes(max(0, start - len(file))))
            file[start : start + cpu.cx if cpu.cx else None] = data = bytearray(self.memory[at : at + cpu.cx])
        cpu.ax = len(data)
        handle.position += len(data)

    def screen(self) -> Screen:
        """The 25 rows on display, and their attributes. Characters 0 and 255 are given as blanks."""
        starts = [self.cell(self.memory[PAGE], row, 0) for row in range(25)]
        rows = [bytes(self.memory[at : at + 2 * self.memory[COLUMNS]]) for at in starts]
        return Screen(
            [row[::2].decode("latin-1").translate(GLYPHS) for row in rows], [row[1::2] for row in rows]
        )


@cache
def interpreter() -> bytes:
    return image("GWBASIC.EXE", 80608, "e1e9fe300fe1d7fb")


class GwBasic(Pc):
    """A conversation with GW-BASIC. `state` says why `type` or `press` last returned:

        ready    at the Ok prompt           key      INPUT$ waits for a key
        asking   INPUT waits for a line     polling  INKEY$ has returned "" `patience` times in a row
        endless  `budget` is spent          halted   SYSTEM, or a crash

    Once a program has stopped, `ending` is "end" or the message, and `last_screen` the screen before it.
    `used` gathers the names in FEATURES, "printer", and entries such as "PEEK 0040:0017" or "POKE DS:005C".
    """

    ready = "Ok\n"
    budget = 400_000_000  # 8086 instructions for one typed line: about 20 minutes of a real PC
    patience = 50

    def __init__(self, clock: datetime = datetime(1988, 1, 1, 12), speed: int = 330_000) -> None:
        super().__init__(interpreter(), clock, speed)
        cpu = self.cpu
        cpu.watched_cs, cpu.line_cell, cpu.mute_cell = cpu.cs, CURRENT_LINE, DRAWING_KEYS
        self.watch(SYNTAX_ERROR_EDIT, KEY_WAIT, INKEY_RESULT, PEEK, POKE, SCREEN, *STOPPING)
        cpu.watch[STATEMENT], cpu.watch[SCREEN_OUTPUT] = NOTE_LINE, NOTE_CHARACTER
        self.state, self.ending, self.polls = "ready", "end", 0
        self.last_screen: Screen | None = None
        self.paper, self.stopped_at = bytearray(), 0
        self.type(None)
        assert self.state == "ready"
        self.forget()

    def watch(self, *addresses: int) -> None:
        for address in addresses:
            self.cpu.watch[address] = STOP

    def forget(self) -> None:
        """Start `used`, `missing` and `cpu.lines_run` afresh."""
        self.used, self.missing = set(), set()
        self.watch(*FEATURES)
        ctypes.memset(self.cpu.lines_run, 0, 65536)

    def fork(self) -> GwBasic:
        twin = copy.copy(self)
        twin.cpu = Cpu.from_buffer_copy(self.cpu)
        twin.memory = memoryview(twin.cpu.memory).cast("B")
        for name in ("files", "handles", "found", "used", "missing"):
            setattr(twin, name, copy.deepcopy(getattr(self, name)))
        return twin

    def load(self, listing: str) -> None:
        """Load text, or a tokenised or protected file. `ending` is "end" if that went well."""
        if not listing.startswith(("\xff", "\xfe")):
            listing = re.sub(r"\r?\n(?!\r)", "\r\n", listing.split("\x1a")[0] + "\n") + "\x1a"
        self.files["PROGRAM.BAS"] = bytearray(listing.encode("latin-1"))
        self.type('LOAD "PROGRAM"')
        self.forget()

    def seed(self, n: int) -> None:
        if n:
            raise SystemExit("this interpreter is recorded with seed 0 only")

    def run(self) -> str:
        """RUN from a blank screen without the function keys, as the DOS command `GWBASIC PROGRAM` does."""
        return self.type("KEY OFF:CLS:RUN").partition("\n")[2]

    def type(self, line: str | None) -> str:
        """Type a line and Return; give back all that is sent to the screen until the next wait."""
        return self.press([""] if line is None else line + "\r")

    def press(self, keys: Iterable[str]) -> str:
        """Press each key when the machine waits for one: "yn" is two keys, ["UP", "\\0H"] twice the same."""
        limit, self.paper = self.cpu.instructions + self.budget, bytearray()
        for key in keys:
            if self.state == "halted" or self.cpu.instructions >= limit or len(self.paper) >= PAPER:
                break
            self.state, self.polls, self.last_screen = "endless", 0, None
            if key:
                self.strike(NAMED_KEYS.get(key, key))
            while self.state == "endless" and self.cpu.instructions < limit and len(self.paper) < PAPER:
                why = self.step()
                if why == HALTED:
                    self.state = "halted"
                elif why != SYSTEM_CALL and self.cpu.printed:
                    self.paper += ctypes.string_at(self.cpu.paper, self.cpu.printed)
                    self.cpu.printed = 0
                if why == WATCHED:
                    self.watched(self.cpu.ip)
        text = self.decode(self.paper)
        if self.state in ("ready", "halted") and self.last_screen:
            self.ending = self.decode(self.paper[self.stopped_at :]).removesuffix(self.ready).strip() or "end"
        return text.removesuffix(self.ready) if self.state == "ready" else text

    def decode(self, printed: bytearray) -> str:
        return re.sub(b"[\x0e\xff]?\r\n", b"\n", printed).decode(
            "cp437"
        )  # the editor and messages end lines so

    def watched(self, address: int) -> None:
        cpu = self.cpu
        data = cpu.ds * 16
        if address == INKEY_RESULT:
            self.polls += bool(cpu.flags & ZERO)
            if self.polls > self.patience:
                self.state, cpu.ip, cpu.resuming = "polling", INKEY, 0
        elif address == KEY_WAIT:
            if self.word(KEY_HEAD) == self.word(KEY_TAIL):
                editing = self.word(cpu.ss * 16 + cpu.sp + 4) == LINE_EDITOR
                self.state = ("ready" if self.memory[data + AT_PROMPT] else "asking") if editing else "key"
                cpu.resuming = 0
        elif address in (PEEK, POKE):
            name, offset = ("PEEK", cpu.bx) if address == PEEK else ("POKE", cpu.dx)
            self.used.add(f"{name} {'DS' if cpu.es == cpu.ds else format(cpu.es, '04X')}:{offset:04X}")
        elif address == SCREEN:
            if all(self.memory[data + cpu.di + 1 :][:2]):  # a mode is given, and is not 0
                self.used.add("graphics")
        elif (
            address == SYNTAX_ERROR_EDIT
        ):  # GW-BASIC would clear this too, and then open the line for editing
            if self.memory[data + ERROR_NUMBER] == 2:
                self.memory[data + ERROR_NUMBER] = 0
        elif address in STOPPING:
            if not self.last_screen:
                self.last_screen, self.stopped_at = self.screen(), len(self.paper)
        elif self.word(cpu.ss * 16 + cpu.sp + 4) != RANDOMIZE_CALLER:
            self.used.add(FEATURES[address])
            cpu.watch[address] = cpu.resuming = 0

    def line_number(self) -> int:
        return self.word(self.cpu.ds * 16 + CURRENT_LINE)

    def rnd_state(self) -> int:
        return int.from_bytes(self.memory[self.cpu.ds * 16 + RND_STATE :][:3], "little")
