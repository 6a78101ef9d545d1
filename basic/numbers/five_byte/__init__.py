"""The five-byte numbers of Microsoft's 6502 BASIC, as the Commodore 64 and the Apple II have them."""

from functools import lru_cache
from math import floor

from basic.errors import BasicError, Code
from basic.numbers.five_byte import arithmetic, functions, rnd, text
from basic.numbers.system import REMEMBERED, Accumulator, Arithmetic, NumberSystem


def to_integer(x: float) -> int:
    if -32768 < x < 32768 or arithmetic.compared(x) == -32768:
        return floor(x)
    raise BasicError(Code.ILLEGAL_FUNCTION_CALL, f"{text.write(x).strip()} is outside -32768 to 32767")


COMMODORE = NumberSystem(
    single=Arithmetic(arithmetic.add, arithmetic.subtract, arithmetic.multiply, arithmetic.divide),
    power=lru_cache(REMEMBERED)(functions.power),
    functions={
        "SQR": lru_cache(REMEMBERED)(functions.sqr),
        "SIN": functions.sin,
        "COS": functions.cos,
        "TAN": functions.tan,
        "ATN": functions.atn,
        "LOG": functions.log,
        "EXP": functions.exp,
    },
    read=text.read,
    write=text.write,
    to_integer=to_integer,
    random=rnd.Generator,
    inline={},
    accumulator=Accumulator(arithmetic.stored, arithmetic.compared, arithmetic.INLINE_STORED),
)
APPLESOFT = COMMODORE._replace(write=lambda x: text.write(x).lstrip(), random=rnd.AppleGenerator)
