"""The five-byte numbers of Microsoft's 6502 BASIC, as the Commodore 64 and the Apple II have them."""

from functools import lru_cache
from math import floor

from basic.errors import BasicError, Code
from basic.numbers.five_byte import inline
from basic.numbers.five_byte.arithmetic import add, compared, divide, multiply, stored, subtract
from basic.numbers.five_byte.functions import atn, cos, exp, log, power, sin, sqr, tan
from basic.numbers.five_byte.rnd import AppleGenerator, Generator
from basic.numbers.five_byte.text import read, write
from basic.numbers.system import REMEMBERED, Accumulator, Arithmetic, NumberSystem, by_keyword


def to_integer(x: float) -> int:
    if -32768 < x < 32768 or compared(x) == -32768:
        return floor(x)
    raise BasicError(Code.ILLEGAL_FUNCTION_CALL, f"{write(x).strip()} is outside -32768 to 32767")


def apple_to_integer(x: float) -> int:
    """The ROM's constant for -32768 lacks its last byte, so that number is refused."""
    if -32768 < x < 32768:
        return floor(x)
    raise BasicError(Code.ILLEGAL_FUNCTION_CALL, f"{write(x).strip()} is outside -32767 to 32767")


COMMODORE = NumberSystem(
    single=Arithmetic(add, subtract, multiply, divide),
    power=lru_cache(REMEMBERED)(power),
    functions=by_keyword(sqr, sin, cos, tan, atn, log, exp),
    read=read,
    write=write,
    to_integer=to_integer,
    random=Generator,
    inline=inline.RESULTS,
    accumulator=Accumulator(
        stored,
        compared,
        inline.STORED,
        inline.RESULTS_OF_STORED,
        inline.ROUGH_PRODUCT,
        inline.RESULTS_WITH_ROUGH,
    ),
)
APPLESOFT = COMMODORE.but(
    write=lambda x: write(x).lstrip(),
    to_integer=apple_to_integer,
    lowest_integer=-32767,
    random=AppleGenerator,
)
