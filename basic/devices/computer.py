"""What a dialect supplies if its machine has a screen."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from basic.devices.clock import Clock
from basic.devices.display import Display
from basic.devices.screen_keyboard import ScreenKeyboard


class Memory:
    """What PEEK and POKE reach. A machine's subclass deals with the addresses that mean something.

    A PEEK that looks at the keyboard or the clock must not be SELF_CONTAINED.
    """

    at_power_on: ClassVar[Mapping[int, int]] = {}
    """What `check` takes a PEEK to give, as in POKE 53265,PEEK(53265) OR 32."""

    def __init__(self, display: Display, keyboard: ScreenKeyboard, clock: Clock) -> None:
        self.display, self.keyboard, self.clock = display, keyboard, clock
        self.stored: dict[int, int] = {}

    def __getitem__(self, address: int) -> int:
        return self.stored.get(address, 0)

    def __setitem__(self, address: int, byte: int) -> None:
        self.stored[address] = byte


class Computer(NamedTuple):
    display: type[Display]
    keyboard: type[ScreenKeyboard] = ScreenKeyboard
    memory: type[Memory] = Memory
