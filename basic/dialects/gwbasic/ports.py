"""OUT, INP and WAIT, for the ports of the display, the keyboard and the speaker."""

from math import inf

from basic.devices.devices import Devices
from basic.dialects.gwbasic.adapter import CGA_COLOURS
from basic.dialects.gwbasic.colours import choose_cga_palette
from basic.dialects.gwbasic.display import PcDisplay
from basic.dialects.gwbasic.keyboard import PcKeyboard, scan_code_of
from basic.dialects.gwbasic.memory import PcMemory
from basic.errors import illegal
from basic.interpreter.interpreter import Interpreter
from basic.keywords.define import function, statement
from basic.keywords.hardware import PORTS
from basic.syntax.vocabulary import BYTE, WORD, Trait, optional

DISPLAY_PORTS = range(0x3B0, 0x3E0)
SEQUENCER, CONTROLLER, COLOUR_SELECT, STATUS = 0x3C4, 0x3CE, 0x3D9, 0x3DA
WRITTEN_PLANES, READ_PLANE, RETRACING = 2, 4, 0b1001
PITCH, TIMER_MODE, KEYBOARD, SPEAKER = 0x42, 0x43, 0x60, 0x61
RELEASED = 0x80
TIMER_HERTZ, SOUNDING, FRAME_SECONDS = 1_193_182, 0b11, 1 / 60


class Ports:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._sent = dict.fromkeys((SEQUENCER, CONTROLLER, STATUS, SPEAKER), 0)
        self._divisor, self._last_key = 0, scan_code_of("ENTER")

    def read(self, port: int) -> int:
        if _needs(port):
            self._devices.note_once(f"INP({port}) gives 0: the port's hardware is not there", "port")
        if port == KEYBOARD:
            return self._scan_code()
        if port == STATUS:  # a loop that waits for the beam sees it come and go
            self._sent[STATUS] ^= RETRACING
        return self._sent.get(port, 0)

    def write(self, port: int, byte: int) -> None:
        devices, was_sounding = self._devices, self._sent[SPEAKER] & SOUNDING == SOUNDING
        self._sent[port] = byte
        if port == SEQUENCER + 1 and self._sent[SEQUENCER] == WRITTEN_PLANES:
            devices.part(PcMemory).video.written_planes = byte % 16
        elif port == CONTROLLER + 1 and self._sent[CONTROLLER] == READ_PLANE:
            devices.part(PcMemory).video.read_plane = byte
        elif port == COLOUR_SELECT:
            self._select_colours(byte)
        elif port in (PITCH, SPEAKER):
            if port == PITCH:
                self._divisor = self._divisor >> 8 | byte << 8  # low byte first
            if self._sent[SPEAKER] & SOUNDING == SOUNDING:
                devices.speaker.play(TIMER_HERTZ / (self._divisor or 0x10000), inf)
            elif was_sounding:
                devices.speaker.stop()

    def _scan_code(self) -> int:
        """The code of a key that is down, or else that of the last one with its top bit set."""
        keyboard = self._devices.part(PcKeyboard)
        keyboard.count_look()
        # A key of the answers has no release, so it is down until the program takes it from the buffer.
        keys = (
            sorted(keyboard.keys_down()) if self._devices.console.has_live_keys else [*keyboard.buffer][-1:]
        )
        self._last_key = scan_code_of(keys[0]) if keys else self._last_key | RELEASED
        return self._last_key

    def _select_colours(self, byte: int) -> None:
        screen, colour = self._devices.part(PcDisplay).screen, CGA_COLOURS[byte % 16]
        if screen.number == 0:
            screen.border = byte % 16
        elif screen.number == 1:
            screen.palette = colour, *screen.palette[1:]
            choose_cga_palette(screen, byte >> 5 & 1, is_bright=bool(byte & 16))
        elif screen.number == 2:
            screen.palette = screen.palette[0], colour


def _needs(port: float | None, *_: object) -> str:
    return "" if port in DISPLAY_PORTS or port in (PITCH, TIMER_MODE, KEYBOARD, SPEAKER) else PORTS


def _ports(basic: Interpreter, keyword: str, port: int) -> Ports:
    if _needs(port):
        raise illegal(f"{keyword} {PORTS}")
    return basic.devices.part(Ports)


@statement("OUT", WORD, BYTE, needs=_needs, also=("INP", "WAIT"))
def out(basic: Interpreter, port: int, byte: int) -> None:
    """OUT port, byte
    INP(port)
    WAIT port, mask [, flipped]

    OUT sends a byte to a port, INP reads one, and WAIT waits for some of its bits. The display's ports set
    colours and the EGA's planes, and &H3DA tells of each frame. The speaker's play a tone, and &H60 has the
    scan code of the key that is down. INP of any other port gives 0, and OUT and WAIT are errors.
    > OUT &H3D9,1: PRINT "A BLUE BORDER"
    A BLUE BORDER
    """
    _ports(basic, "OUT", port).write(port, byte)


@function("INP", WORD, needs=_needs, traits=Trait.HAS_EFFECT)
def inp(basic: Interpreter, port: int) -> int:
    return basic.devices.part(Ports).read(port)


@statement("WAIT", WORD, BYTE, optional(BYTE), needs=_needs)
def wait(basic: Interpreter, port: int, mask: int, flipped: int | None) -> None:
    _ports(basic, "WAIT", port)
    if port == STATUS and mask & 8 and not flipped:
        basic.devices.clock.wait(FRAME_SECONDS - basic.devices.clock.elapsed() % FRAME_SECONDS)


PORT_KEYWORDS = (out, inp, wait)
