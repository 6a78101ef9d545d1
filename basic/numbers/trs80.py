"""The numbers of the TRS-80's Level II BASIC: the Altair's singles, doubles of its own, and its RND."""

from math import floor

from basic.errors import BasicError, Code
from basic.numbers import altair, double, single
from basic.numbers.digits import Digits, scale_single
from basic.numbers.double import BITS, HALF, POINT, ZERO, multiply, widen
from basic.numbers.mbasic_text import RADIX, SEVENTEEN_DIGITS, TEN_BILLION, precision, read_radix
from basic.numbers.system import Double, DoubleArithmetic, Number
from basic.patterns import lazy_pattern

GUARD_BITS = 8
TEN = widen(10)
HALF_THE_LEAST = Double(1 << POINT - 129)
SIXTEEN_DIGITS = Double((10**15 << POINT) - widen(3 / 64).scaled)
"""The least double that is printed without being multiplied by ten again."""
MULTIPLIER, INCREMENT, STATES = 0x40E64D, 0x05B065, 1 << 24

_DIGITS = "([0-9 \t\n]*)"
_NUMBER = lazy_pattern(
    rf"([-+]?){_DIGITS}(?:(\.){_DIGITS})?(?:([%!#])[ \t\n]*|([DE])[ \t\n]*([-+]?){_DIGITS})?"
)


def add(a: Double, b: Double) -> Double:
    """A sum. The smaller operand keeps 8 more bits, which are added even when the rest is subtracted."""
    large, small = (a, b) if abs(a.scaled) >= abs(b.scaled) else (b, a)
    if not small.scaled or double.exponent(large) - double.exponent(small) > BITS:
        return large
    unit = 1 << large.scaled.bit_length() - BITS
    guard = abs(small.scaled) % unit
    whole, guard = abs(small.scaled) - guard, guard - guard % max(unit >> GUARD_BITS, 1)
    size = abs(large.scaled) + guard + (whole if double.sign(large) == double.sign(small) else -whole)
    return double.rounded(size * double.sign(large))


def subtract(a: Double, b: Double) -> Double:
    return add(a, double.negate(b))


def divide(a: Double, b: Double) -> Double:
    """A quotient. The ROM takes a dividend of 0 for half the least number, which a small divisor shows."""
    return double.divide(a if a.scaled or not b.scaled else HALF_THE_LEAST, b)


def to_integer(x: float) -> int:
    if -32768 <= x < 32768:
        return floor(x)
    raise BasicError(Code.OVERFLOW, f"{altair.write(x).strip()} is outside -32768 to 32767")


def floor_double(x: Double) -> Number:
    """INT of a double. One that fits an integer is rounded to a single first, and becomes an integer."""
    return floor(double.narrow(x)) if double.exponent(x) < 16 else double.floor(x)


def times_ten(x: Number) -> Number:
    return multiply(x, TEN) if isinstance(x, Double) else single.FULL_RANGE.multiply(x, 10)


def tenth(x: Number) -> Number:
    return divide(x, TEN) if isinstance(x, Double) else single.FULL_RANGE.divide(x, 10)


def _with_digit(x: Number, digit: int) -> Number:
    if not isinstance(x, Double) and x < 1000000:
        return x * 10 + digit
    return add(multiply(x if isinstance(x, Double) else widen(x), TEN), widen(digit))


def read(text: str, start: int = 0, double: bool = False) -> tuple[Number, int]:
    if not double and (radix := RADIX.match(text, start)):
        return read_radix(radix), radix.end()
    match = _NUMBER.match(text, start)
    assert match  # every part is optional
    sign, whole, point, fraction, suffix, letter, exponent_sign, exponent = (
        "".join(part.split()) for part in match.groups("")
    )
    x: Number = ZERO if double else 0
    for digit in whole + fraction:
        x = _with_digit(x, int(digit))
    if suffix == "%" and (point or isinstance(x, Double) or x > 32767):
        raise BasicError(Code.SYNTAX, "only a whole number up to 32767 may have a % after it")
    x = _as_marked(x, suffix or letter)
    size = int(exponent.lstrip("0")[:3] or 0)
    steps = (size if size < 100 else 50) * (-1 if exponent_sign == "-" else 1) - len(fraction)
    for _ in range(abs(steps)):
        x = times_ten(x) if steps > 0 else tenth(x)
    return _negative(x) if sign == "-" else x, match.end()


def _as_marked(x: Number, mark: str) -> Number:
    if isinstance(x, Double):
        return double.narrow(x) if mark in ("!", "E") else x
    return widen(x) if mark in ("#", "D") else x


def _negative(x: Number) -> Number:
    return double.negate(x) if isinstance(x, Double) else -x


def scale(x: Number) -> tuple[Number, int]:
    if not isinstance(x, Double):
        return scale_single(x)
    n = 0
    while double.exponent(x) <= 16:
        x, n = multiply(x, TEN_BILLION), n - 10
    while x >= SEVENTEEN_DIGITS:
        x, n = divide(x, TEN), n + 1
    while x < SIXTEEN_DIGITS:
        x, n = multiply(x, TEN), n - 1
    return x, n


def nearest_whole(x: Number) -> int:
    return add(x, HALF).scaled >> POINT if isinstance(x, Double) else int(single.add(x, 0.5))


DIGITS = Digits(precision, scale, tenth, nearest_whole, lambda exponent, _, count: -2 <= exponent < count)


class Generator:
    """RND's 24 bits. Seed 0 starts them at 0, and lets RANDOM read 0 from the processor's counter."""

    def __init__(self, seed: int) -> None:
        self.state = seed * 2654435761 % STATES

    def next(self, x: float) -> float:
        self.state = (self.state * MULTIPLIER + INCREMENT) % STATES
        fraction = self.state / STATES
        return floor(single.add(single.nearest(fraction * x), 1)) if x else fraction

    def randomize(self, n: int) -> None:
        self.state = self.state & 0xFF00FF | n % 128 << 8

    def restart(self) -> None:
        """Does nothing, since RUN and CLEAR leave the generator alone."""


NUMBERS = altair.NUMBERS.but(
    single=single.EXPONENT_RANGE,
    read=read,
    write=DIGITS.write,
    to_integer=to_integer,
    random=Generator,
    double=DoubleArithmetic(
        add, subtract, multiply, divide, lambda x: to_integer(double.narrow(x)), floor_double
    ),
)
