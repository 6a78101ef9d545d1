"""The real Commodore 64 (BASIC V2) and Apple II Plus (Applesoft) in text mode, on an emulated 6502.

Their own ROMs read the keyboard and draw the screen. The ROMs are found under $BASIC_IMAGES by SHA-256.
"""

from __future__ import annotations

import copy
import ctypes
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from string import ascii_lowercase, ascii_uppercase
from typing import Self

from tests.reference.binaries import build_processor, image

BUDGET_SPENT, TRAPPED, HALTED = range(3)
CYCLES_A_SECOND = 1_022_727
QUOTED = re.compile(r'("[^"\n]*"?)')


class Cpu(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_uint8 * 65536) for name in ("memory", "rom", "traps")),
        ("io", ctypes.c_uint8 * 4096),
        *(
            (name, ctypes.c_uint8)
            for name in "a x y sp negative overflow decimal masked zero carry model key".split()
        ),
        ("pc", ctypes.c_uint16),
        *((name, ctypes.c_int64) for name in ("cycles", "tick", "next_tick")),
    ]


@cache
def emulator() -> ctypes.CDLL:
    return build_processor("m6502", Cpu)


def numbered_lines(listing: str) -> list[str]:
    with suppress(UnicodeError):
        listing = listing.encode("latin-1").decode("utf-8-sig")
    return [
        line.strip(" \t\x1a").expandtabs(1)
        for line in re.split("[\r\n]", listing)
        if re.match(r"\s*\d", line)
    ]


class Home:
    """One computer, switched on. `state` says why `run`, `type` or `press` last returned:

    "ready" at BASIC's prompt, "asking" for a line, waiting or polling for a "key", "endless" or "halted".
    """

    ready: str
    clear_and_run: str
    first_lines: tuple[int, ...]  # where each row of the screen starts
    line_cell: int  # the number of the line being run
    address_cell: int  # the address given to PEEK, POKE, WAIT, SYS or CALL
    random_cell: int  # RND's five bytes
    keyword_table: int
    enter_line: int  # where BASIC takes a typed line from $0200
    relink: int  # where it chains the program's lines, and goes to its prompt
    budget = 400_000_000  # cycles for one typed line or key: 6.5 minutes of the real machine
    patience = 100  # this many looks at an empty keyboard count as waiting for a key
    hold = 1  # how many times the Commodore's PEEK(197) or PEEK(203) sees a key that was pressed
    text_only = False  # halt as soon as `uses` has anything in it

    def __init__(self, model: int, roms: dict[int, bytes], basic_in_ram: set[int]) -> None:
        self.cpu = cpu = Cpu(model=model, masked=1, tick=17045)
        self.state = "ready"
        self.uses: set[str] = set()  # "graphics", "sprites", "machine code", "disk" (any device), "joystick"
        self.addresses: set[tuple[str, int]] = set()  # such as ("POKE", 53280)
        self.last_screen: list[str] = []  # as the program left it, before any message or prompt
        self.ending = ""  # once it has stopped: "end", or the message, such as "BREAK IN 40"
        self.stopped_at: int | None = None  # where in `printed` that message starts
        self.keys, self.printed, self.polls, self.prompting = b"", "", 0, False
        cpu.traps[:] = b"\1" * 65536
        for start, data in roms.items():
            cpu.rom[start : start + len(data)] = data
            cpu.traps[start : start + len(data)] = bytes(len(data))
        for address in basic_in_ram:
            cpu.traps[address] = 0
        for address in self.hooks():
            cpu.traps[address] = 1
        cpu.memory[1], cpu.pc = 0x37, cpu.rom[0xFFFC] | cpu.rom[0xFFFD] << 8

    def load(self, listing: str) -> None:
        """Load text or a tokenised file. BASIC tokenises the text itself; lines may have 250 characters."""
        if "\0" in listing.rstrip("\0\x1a") or "\0" in listing[:6]:
            self.load_tokens(listing.encode("latin-1"))
        else:
            page = bytes(self.cpu.memory[0x200:0x300])
            for line in self.encode_lines(numbered_lines(listing)):
                if len(line) > 250:
                    raise ValueError(f"line too long: {line[:20]!r}")
                self.poke(0x200, line + b"\0\0\0")
                self.cpu.x, self.cpu.y = 0xFF, 0x01
                if "ERROR" in (message := self.jump(self.enter_line)):
                    raise ValueError(f"{message.strip()}: {line[:20]!r}")
            self.poke(0x200, page)
        self.jump(self.relink)

    def seed(self, n: int) -> None:
        if n:
            raise SystemExit("this interpreter is recorded with seed 0 only")

    def run(self) -> str:
        """Clear the screen and RUN."""
        return self.type(self.clear_and_run).partition("\n")[2]

    def type(self, line: str | None) -> str:
        """Type a line and Return; give back the text printed until the next wait, less control codes."""
        return self.press("" if line is None else line + "\r")

    def press(self, keys: str) -> str:
        """Press each key when the machine next waits or polls for one."""
        self.keys = self.encode_keys(keys)
        return self.resume(waiting=self.state in ("ready", "asking", "key"))

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin.cpu, twin.uses, twin.addresses = (
            Cpu.from_buffer_copy(self.cpu),
            set(self.uses),
            set(self.addresses),
        )
        return twin

    def screen(self) -> list[str]:
        """Every row, 40 characters each. Reversed characters are given as plain ones."""
        glyphs = self.glyphs()
        return ["".join(glyphs[code] for code in self.cpu.memory[at : at + 40]) for at in self.first_lines]

    def reverse(self) -> list[list[bool]]:
        """Which characters of `screen` are reversed or flashing."""
        return [[self.is_reversed(code) for code in self.cpu.memory[at : at + 40]] for at in self.first_lines]

    def lines(self) -> dict[int, str]:
        """The program in memory, with keywords spelled out and other bytes as Latin-1."""
        table = bytes(self.cpu.rom[self.keyword_table : self.keyword_table + 400]).split(b"\0")[0]
        words = [
            bytes(b & 127 for b in word).decode() for word in re.findall(b"[^\x80-\xff]*[\x80-\xff]", table)
        ]
        spelled, memory, at, lines = dict(enumerate(words, 128)), bytes(self.cpu.memory), 0x801, {}
        while memory[at + 1] and self.word(at) > at:
            parts = QUOTED.split(memory[at + 4 : memory.index(0, at + 4)].decode("latin-1"))
            lines[self.word(at + 2)] = "".join(p if p[:1] == '"' else p.translate(spelled) for p in parts)
            at = self.word(at)
        return lines

    def poke(self, address: int, data: bytes) -> None:
        self.cpu.memory[address : address + len(data)] = data

    def word(self, address: int) -> int:
        return int.from_bytes(self.cpu.memory[address : address + 2], "little")

    def jump(self, address: int) -> str:
        self.cpu.pc, self.cpu.masked = address, 1
        return self.resume(waiting=False)

    def resume(self, *, waiting: bool) -> str:
        cpu, hooks, run = self.cpu, self.hooks(), emulator().run
        until, self.printed, self.state = cpu.cycles + self.budget, "", "running"
        why = TRAPPED if waiting else run(cpu, until)
        while why == TRAPPED:
            hooks.get(cpu.pc, self.on_own_code)()
            if self.uses and self.text_only:
                self.state = "halted"
            if self.state != "running":
                break
            why = run(cpu, until) if cpu.cycles < until else BUDGET_SPENT
        else:
            self.state = "halted" if why == HALTED else "endless"
        if self.state == "ready" and self.printed.upper().endswith(self.ready):
            return self.printed[: -len(self.ready)]
        return self.printed

    def wait(self, state: str) -> None:
        """Hand the machine the next key; if there is none, stop in this state."""
        if self.keys:
            self.deliver(self.keys[0])
            self.keys, self.polls = self.keys[1:], 0
        else:
            self.state = "ready" if self.prompting else state

    def poll(self) -> None:
        self.polls += 1
        if self.polls >= self.patience:
            self.wait("key")

    def note(self, statement: str) -> int:
        self.addresses.add((statement, address := self.word(self.address_cell)))
        return address

    def on_stop(self) -> None:
        if not self.ending:
            self.ending, self.last_screen, self.stopped_at = "end", self.screen(), len(self.printed)

    def on_prompt(self) -> None:
        self.on_stop()
        if self.stopped_at is not None:
            self.ending = self.printed[self.stopped_at :].upper().removesuffix(self.ready).strip() or "end"
        self.prompting, self.stopped_at = True, None

    def on_line(self) -> None:
        self.prompting = False
        if self.cpu.memory[0x200]:
            self.ending = ""

    def on_own_code(self) -> None:
        self.uses.add("machine code")
        self.cpu.traps[self.cpu.pc] = 0

    def on_device(self) -> None:
        self.uses.add("disk")

    def hooks(self) -> dict[int, Callable[[], object]]:
        """What to do before the instruction at each of these ROM addresses."""
        raise NotImplementedError

    def idle(self, seconds: float) -> None:
        """Let time pass at a wait."""
        raise NotImplementedError

    def deliver(self, key: int) -> None:
        raise NotImplementedError

    def encode_keys(self, keys: str) -> bytes:
        raise NotImplementedError

    def encode_lines(self, lines: list[str]) -> list[bytes]:
        raise NotImplementedError

    def load_tokens(self, data: bytes) -> None:
        raise NotImplementedError

    def glyphs(self) -> str:
        """The character for each of the 256 screen codes."""
        raise NotImplementedError

    def is_reversed(self, code: int) -> bool:
        raise NotImplementedError


PUNCTUATION = "".join(map(chr, range(32, 64)))
UPPER_SET = (
    f"@{ascii_uppercase}[£]↑←{PUNCTUATION}─♠🭲🭸🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥ ▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚"
)
LOWER_SET = f"@{ascii_lowercase}{UPPER_SET[27:65]}{ascii_uppercase}{UPPER_SET[91:]}".translate(
    str.maketrans("π◥◤🭿", "🮖🮘🮙✓")
)
PETSCII_ROWS = {1: 32, 2: 0, 3: 64, 5: 96, 6: 64, 7: 96}  # the first screen code for each 32 printing codes
PETSCII = {UPPER_SET[PETSCII_ROWS[n >> 5] + n % 32]: n for n in (*range(161, 224), *range(32, 96))}
PETSCII |= {"\\": 92, "^": 94, "_": 95, "~": 255, "π": 255, "|": 221, "`": 192, "\xa0": 160, "\r": 13}
KEY_NAMES = {
    name: code
    for code, names in {
        3: "stop",
        5: "wht white",
        8: "dish",
        9: "ensh",
        13: "return",
        14: "swlc lowercase",
        17: "down",
        18: "rvon rvs rvson reverseon reverse",
        19: "home",
        20: "del delete",
        28: "red",
        29: "rght right",
        30: "grn green",
        31: "blu blue",
        32: "space spaces",
        42: "asterisk",
        92: "pound #",
        94: "uparrow",
        95: "leftarrow arrowleft <-",
        129: "orng orange",
        133: "f1",
        134: "f3",
        135: "f5",
        136: "f7",
        137: "f2",
        138: "f4",
        139: "f6",
        140: "f8",
        141: "sret",
        142: "swuc uppercase",
        144: "blk black",
        145: "up",
        146: "rvof off rvsoff reverseoff",
        147: "clr clear clr/home",
        148: "inst ins insert",
        149: "brn brown",
        150: "lred pink lightred",
        151: "gry1 darkgray",
        152: "gry2 gray",
        153: "lgrn lightgreen",
        154: "lblu lightblue",
        155: "gry3 lightgray",
        156: "pur purple",
        157: "left",
        158: "yel yellow",
        159: "cyn cyan",
        255: "pi",
    }.items()
    for name in names.split()
}
PLAIN_KEYS = 0xEB81  # the KERNAL's keyboard tables
SHIFTED_KEYS = {"shift|sh|s": 0xEBC2, "cbm|cm|c": 0xEC03, "control|ctrl|ct": 0xEC78}


class Commodore(Home):
    ready = "READY.\n"
    clear_and_run = "PRINT CHR$(147);:RUN"
    first_lines = tuple(range(1024, 2024, 40))
    line_cell, address_cell, random_cell = 0x39, 0x14, 0x8B
    keyword_table, enter_line, relink = 0xA09E, 0xA486, 0xA52A

    def __init__(self) -> None:
        roms = {
            0xA000: image("Commodore 64 BASIC 901226-01", 8192, "89878cea0a268734"),
            0xD000: image("Commodore 64 characters 901225-01", 4096, "fd0d53b8480e8616"),
            0xE000: image("Commodore 64 KERNAL 901227-03", 8192, "83c60d47047d7bea"),
        }
        super().__init__(1, roms, {0x54, 0x310, *range(0x73, 0x8B)})
        self.held: list[int] = []  # what the next looks at the keyboard's matrix will find
        self.resume(waiting=False)
        assert self.state == "ready"

    def hooks(self) -> dict[int, Callable[[], object]]:
        return {
            0xE716: self.on_print,
            0xE5CD: self.on_editor,
            0xF142: self.on_get,
            0xA480: self.on_prompt,
            0xB818: self.on_peek,
            0xB840: self.on_peek,
            0xB82C: self.on_poke,
            0xE130: lambda: self.note("SYS"),
            0xA43A: self.on_stop,
            0xA469: self.on_stop,
            0xA474: self.on_stop,
            self.enter_line: self.on_line,
            0xF34A: self.on_open,
            0xF49E: self.on_device,
            0xF5DD: self.on_device,
        }

    def on_print(self) -> None:
        code = 222 if self.cpu.a == 255 else self.cpu.a
        if code >> 5 in PETSCII_ROWS:
            self.printed += self.glyphs()[PETSCII_ROWS[code >> 5] + code % 32]
        else:
            self.printed += {13: "\n", 141: "\n", 29: " "}.get(code, "")

    def on_editor(self) -> None:
        self.cpu.masked = 0
        if not self.cpu.memory[198]:
            self.wait("asking")
        self.held = []

    def on_get(self) -> None:
        if not self.cpu.memory[198]:
            self.poll()

    def on_peek(self) -> None:
        address = self.note("PEEK" if self.cpu.pc == 0xB818 else "WAIT")
        if address == 198:
            self.on_get()
        elif address in (197, 203):
            if not self.held:
                self.poll()
            self.cpu.memory[address], self.held = (*self.held, 64)[0], self.held[1:]
        elif address == 653:  # Shift, which is never down
            self.poll()
        elif address in (0xDC00, 0xDC01, 0xD419, 0xD41A, 145):
            self.uses.add("joystick")

    def on_poke(self) -> None:
        address, io = self.note("POKE"), self.cpu.io
        if address == 0xD015 and io[0x15]:
            self.uses.add("sprites")
        elif address >> 12 == 0xD and (
            io[0x11] & 0x60 or io[0x16] & 0x10 or io[0x18] >> 2 != 5 or ~io[0xD00] & 3
        ):
            self.uses.add("graphics")  # a bitmap, other colour modes, redefined characters or a moved screen
        elif address == 1 and ~self.cpu.memory[1] & 3:
            self.uses.add("machine code")

    def on_open(self) -> None:
        if self.cpu.memory[0xBA] not in (0, 3):
            self.on_device()

    def idle(self, seconds: float) -> None:
        jiffies = int.from_bytes(self.cpu.memory[160:163], "big") + round(seconds * 60)
        self.poke(160, (jiffies % 5_184_000).to_bytes(3, "big"))

    def deliver(self, key: int) -> None:
        memory = self.cpu.memory
        if memory[198] < 10:
            memory[631 + memory[198]] = key
            memory[198] += 1
        self.held = [
            bytes(self.cpu.rom[PLAIN_KEYS : PLAIN_KEYS + 130]).find(key) % 65
        ] * self.hold  # plain or shifted

    def encode_keys(self, keys: str) -> bytes:
        """Letters of either case are the unshifted keys; others are written {f1}, {shift-a} and so on."""
        return self.petscii(keys, "")

    def encode_lines(self, lines: list[str]) -> list[bytes]:
        """In quotes the rarer letter case is the shifted one. Outside, it abbreviates, as in pO."""
        bare = QUOTED.split(re.sub(r"\{.*?\}", "", "\n".join(lines)))
        code, quoted = (sum(c.islower() - c.isupper() for c in "".join(bare[n::2])) > 0 for n in (0, 1))
        shifted = ("(?<=[a-z])[A-Z]" if code else "", "[A-Z]" if quoted else "[a-z]")
        return [
            b"".join(self.petscii(p, shifted[n % 2]) for n, p in enumerate(QUOTED.split(line)))
            for line in lines
        ]

    def petscii(self, text: str, shifted: str) -> bytes:
        codes = bytearray()
        for braces, shift, plain in re.findall(rf"\{{(.*?)\}}|({shifted or '(?!)'})|(.)", text, re.S):
            if braces:
                codes += self.named(braces.lower().replace("grey", "gray").replace("cursor", ""))
            elif (character := plain.upper() if plain.isascii() else plain) in PETSCII or shift:
                codes.append(ord(shift.upper()) + 128 if shift else PETSCII[character])
            else:
                raise ValueError(f"no PETSCII for {plain!r}")
        return bytes(codes)

    def named(self, name: str) -> bytes:
        """The codes for what is between braces: down, 3 down, down*3, cbm-a, sh a, 147, $93."""
        if found := re.fullmatch(r"(?P<n>\d+)[ *]*(?P<key>[^\d *].*)", name) or re.fullmatch(
            r"(?P<key>.+)\*(?P<n>\d+)", name
        ):
            return self.named(found["key"]) * int(found["n"])
        name = name.replace(" ", "")
        if re.fullmatch(r"\$[\da-f]{2}|\d+", name):
            return bytes([int(name[1:], 16) if name[0] == "$" else int(name)])
        if name in KEY_NAMES or name.upper() in PETSCII:
            return bytes([KEY_NAMES.get(name) or PETSCII[name.upper()]])
        plain = bytes(self.cpu.rom[PLAIN_KEYS : PLAIN_KEYS + 64])
        for prefixes, table in SHIFTED_KEYS.items():
            found = re.fullmatch(f"(?:{prefixes})[-+]?(.+)", name)
            key = (KEY_NAMES.get(found[1]) or PETSCII.get(found[1].upper())) if found else None
            if key and key in plain:
                return bytes([self.cpu.rom[table + plain.index(key)]])
        raise ValueError(f"unknown key {{{name}}}")

    def load_tokens(self, data: bytes) -> None:
        """Like LOAD, this ignores the file's own address, so that a PET's programs load too."""
        if len(data) > 0xA000 - 0x7FF:
            raise ValueError("too big for BASIC's memory")
        self.poke(0x801, data[2:])
        self.poke(0x2D, (0x7FF + len(data)).to_bytes(2, "little"))

    def glyphs(self) -> str:
        return (LOWER_SET if self.cpu.io[0x18] & 2 else UPPER_SET) * 2

    def is_reversed(self, code: int) -> bool:
        return code >= 128


class Applesoft(Home):
    """A 48K machine with no disk. Lower case is shown as such, as it is with the usual add-on."""

    ready = "\n]"
    clear_and_run = "HOME:RUN"
    first_lines = tuple(1024 + row % 8 * 128 + row // 8 * 40 for row in range(24))
    line_cell, address_cell, random_cell = 0x75, 0x50, 0xC9
    keyword_table, enter_line, relink = 0xD0D0, 0xD444, 0xD4F2

    def __init__(self) -> None:
        rom = image("Apple II Plus ROM", 12288, "fc3e9d41e9428534")
        super().__init__(2, {0xD000: rom}, {0, 3, 0x0A, 0x90, 0x3F5, *range(0xB1, 0xC9)})
        self.poke(
            0xCD, b"\xff"
        )  # the ROM leaves RND's fifth byte unset; this gives the familiar .973136996 first
        self.resume(waiting=False)
        assert self.state == "ready"

    def hooks(self) -> dict[int, Callable[[], object]]:
        return {
            0xFDF0: self.on_print,
            0xFD0C: self.on_read_key,
            0xFF69: self.on_monitor,
            0xFA4C: self.on_monitor,
            0xE76F: self.on_peek,
            0xE797: self.on_peek,
            0xE783: self.on_poke,
            0xFB46: self.on_graphics,
            0xF3F2: self.on_graphics,
            self.enter_line: self.on_line,
            0xF1DB: lambda: self.note("CALL"),
            0xD419: self.on_stop,
            0xD431: self.on_stop,
            0xD43C: self.on_prompt,
            0xFECD: self.on_device,
            0xFEFD: self.on_device,
            0xFB1E: lambda: self.uses.add("joystick"),
        }

    def on_graphics(self) -> None:
        self.uses.add("graphics")

    def on_poke(self) -> None:
        if self.note("POKE") in (0xC050, 0xC055):
            self.on_graphics()

    def on_print(self) -> None:
        code = self.cpu.a - (self.cpu.memory[0xF3] & 64 if self.cpu.a >= 0xE0 else 0)  # FLASH adds 64
        if code == 0x84:  # the way to give DOS a command
            self.on_device()
        self.printed += "\n" if code == 0x8D else "" if code >> 5 == 4 else self.glyphs()[code]

    def on_read_key(self) -> None:
        if self.cpu.key < 128:
            self.wait("asking" if self.word(0x101 + self.cpu.sp) == 0xFD37 else "key")

    def on_monitor(self) -> None:
        self.state = "halted"

    def on_own_code(self) -> None:
        if self.cpu.pc >> 12 == 0xC:  # PR# or IN# to an empty slot
            self.on_device()
            self.state = "halted"
        else:
            super().on_own_code()

    def on_peek(self) -> None:
        address = self.note("PEEK" if self.cpu.pc == 0xE76F else "WAIT")
        if address >> 4 == 0xC00 and self.cpu.key < 128:
            self.poll()
        elif address in (0xC050, 0xC055):
            self.on_graphics()
        elif address >> 4 == 0xC06:
            self.uses.add("joystick")

    def idle(self, seconds: float) -> None:
        self.poke(78, ((self.word(78) + round(seconds * CYCLES_A_SECOND / 15)) % 65536).to_bytes(2, "little"))

    def deliver(self, key: int) -> None:
        self.cpu.key = key | 128

    def encode_keys(self, keys: str) -> bytes:
        return keys.upper().encode("ascii")

    def encode_lines(self, lines: list[str]) -> list[bytes]:
        """Letters become capitals, except within quotes, REM and DATA."""
        kept = re.compile(r'("[^"]*"?)|(REM)(.*)|(DATA)((?:"[^"]*"?|[^:])*)|(.)', re.I)
        folded = (
            [
                "".join((q, r.upper(), remark, d.upper(), data, c.upper()))
                for q, r, remark, d, data, c in found
            ]
            for found in map(kept.findall, lines)
        )
        return ["".join(parts).encode("ascii") for parts in folded]

    def load_tokens(self, data: bytes) -> None:
        """The file may start with its length, as it does under DOS 3.3."""
        first = int.from_bytes(data[:2], "little")
        if first != 0x802 + data.find(0, 4) and len(data) - 258 <= first <= len(data) - 2:
            data = data[2 : first + 2]
        if len(data) > 0xC000 - 0x803:
            raise ValueError("too big for BASIC's memory")
        self.poke(0x801, data)
        self.poke(0x69, (0x801 + len(data)).to_bytes(2, "little"))

    def glyphs(self) -> str:
        capitals = f"@{ascii_uppercase}[\\]^_"
        return (capitals + PUNCTUATION) * 3 + capitals + f"`{ascii_lowercase}{{|}}~▒"

    def is_reversed(self, code: int) -> bool:
        return code < 128


HOME_MACHINES: dict[str, type[Commodore | Applesoft]] = {"commodore": Commodore, "applesoft": Applesoft}
