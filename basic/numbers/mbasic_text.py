"""MBASIC's numbers to and from text. Both ways go by steps of ten, and every step rounds."""

import re
from typing import cast

from basic.errors import BasicError, Code, Overrun
from basic.numbers import double as doubles
from basic.numbers import single
from basic.numbers.digits import Digits, scale_single, with_sign
from basic.numbers.double import HALF, POINT, widen
from basic.numbers.system import Double, Number
from basic.patterns import lazy_pattern

TEN_BILLION = widen(1e10)
TENTH = doubles.divide(widen(1), widen(10))
# The doubles that round to 16 whole digits start at the first of these, and stop short of the second.
SIXTEEN_DIGITS = Double((10**15 << POINT) - widen(31 / 64).scaled)
SEVENTEEN_DIGITS = Double((10**16 << POINT) - HALF.scaled)

_BLANKS, _DIGITS = "[ \t\n]*", "([0-9 \t\n]*)"
_EXPONENT = f"([Dd]|[Ee](?!{_BLANKS}[LlQq])){_BLANKS}([-+]?){_DIGITS}"  # but not the E of ELSE or EQV
_DECIMAL = lazy_pattern(rf"{_BLANKS}([-+]?){_DIGITS}(?:\.{_DIGITS})?(?:([%!#]){_BLANKS}|{_EXPONENT})?")
RADIX = lazy_pattern(f"{_BLANKS}&{_BLANKS}(?:[Hh]([0-9A-Fa-f]*)|[Oo]?{_DIGITS})")


def times_ten(x: Number) -> Number:
    return doubles.rounded(x.scaled * 10) if isinstance(x, Double) else single.rounded(x * 10.0)


def tenth(x: Number) -> Number:
    if not isinstance(x, Double):
        return single.EXPONENT_RANGE.divide(x, 10)
    if doubles.exponent(x) < -63:
        return doubles.multiply(x, TENTH)
    # A tenth is 3/32 * (1 + 1/16 + 1/256 + ...), and MBASIC sums that series.
    total = doubles.rounded(x.scaled * 3 >> 2)
    term = total.scaled
    for shift in range(4, 64, 4):
        total = doubles.rounded(total.scaled + (term >> shift))
    return Double(total.scaled >> 3)


def read(text: str, start: int = 0, double: bool = False) -> tuple[Number, int]:
    """Reads a number, and gives it and its end.

    After an overflow, the `value` of the Overrun is that pair.
    """
    if radix := RADIX.match(text, start):
        return read_radix(radix), radix.end()
    (sign, whole, fraction, suffix, letter, exponent_sign, exponent), end = decimal_parts(text, start)
    accumulator = _Accumulator(doubles.ZERO if double else 0)
    for digit in whole + fraction:
        accumulator.append(int(digit))
    if suffix == "!":
        accumulator.narrow()
    elif suffix == "#" or letter in ("D", "d"):
        accumulator.widen()
    exponent = exponent.lstrip("0") or "0"
    steps = int(exponent_sign + (exponent if len(exponent) < 3 else "127")) - len(fraction)
    accumulator.scale((steps + 128) % 256 - 128)  # counted in one byte

    x = with_sign(sign, accumulator.value)
    if suffix == "%":
        x = doubles.to_integer(x) if isinstance(x, Double) else doubles.round_single(x)
    if accumulator.overflowed:
        raise Overrun(Code.OVERFLOW, single.TOO_LARGE, (x, end))
    return x, end


def decimal_parts(text: str, start: int) -> tuple[list[str], int]:
    """The parts of the number at `start`, without their blanks, and where it ends."""
    match = _DECIMAL.match(text, start)
    assert match  # every part is optional
    return ["".join(part.split()) for part in match.groups("")], match.end()


class _Accumulator:
    """The magnitude of a number being read. After an overflow it goes on from the largest number."""

    def __init__(self, value: Number) -> None:
        self.value, self.overflowed = value, False

    def append(self, digit: int) -> None:
        if not isinstance(self.value, Double) and self.value < 1000000:
            self.value = self.value * 10 + digit
            return
        self.widen()
        self.scale(1)
        self.value = doubles.add(cast(Double, self.value), widen(digit))

    def widen(self) -> None:
        if not isinstance(self.value, Double):
            self.value = widen(self.value)

    def narrow(self) -> None:
        if isinstance(self.value, Double):
            try:
                self.value = doubles.narrow(self.value)
            except Overrun as overrun:
                self._note_overflow(overrun)

    def scale(self, steps: int) -> None:
        try:
            for _ in range(abs(steps)):
                self.value = times_ten(self.value) if steps > 0 else tenth(self.value)
        except Overrun as overrun:
            self._note_overflow(overrun)

    def _note_overflow(self, overrun: Overrun) -> None:
        self.value, self.overflowed = cast(Number, overrun.value), True


def read_radix(match: re.Match[str]) -> int:
    hexadecimal, octal = match.groups()
    if hexadecimal is not None:
        n = int(hexadecimal or "0", 16) if len(hexadecimal) < 5 else 0x10000
    else:
        n = 0
        for digit in "".join(octal.split()):
            if digit > "7":
                raise BasicError(Code.SYNTAX, f"{digit} is not an octal digit")
            if (n := n * 8 + int(digit)) > 0xFFFF:
                break
    if n > 0xFFFF:
        raise BasicError(Code.OVERFLOW, "&H and &O numbers only go up to &HFFFF, which is &O177777")
    return n - 0x10000 if n & 0x8000 else n


def precision(x: Number) -> tuple[int, str]:
    return (16, "D") if isinstance(x, Double) else (6, "E")


def scale(x: Number) -> tuple[Number, int]:
    if not isinstance(x, Double):
        return scale_single(x)
    n = 0
    while doubles.exponent(x) <= 16:
        x, n = doubles.multiply(x, TEN_BILLION), n - 10
    while x >= SEVENTEEN_DIGITS:
        x, n = cast(Double, tenth(x)), n + 1
    while x < SIXTEEN_DIGITS:
        x, n = cast(Double, times_ten(x)), n - 1
    return x, n


def nearest_whole(x: Number) -> int:
    return doubles.add(x, HALF).scaled >> POINT if isinstance(x, Double) else int(single.add(x, 0.5))


def _is_plain(exponent: int, places: int, digit_count: int) -> bool:
    return -2 <= exponent < digit_count or (-16 < exponent < 0 and places <= max(digit_count, 7))


DIGITS = Digits(precision, scale, tenth, nearest_whole, _is_plain)
write = DIGITS.write
