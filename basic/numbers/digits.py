"""The steps of writing a number that the dialects share."""

from collections.abc import Callable

from basic.numbers import double as doubles
from basic.numbers.single import nearest
from basic.numbers.system import Double, Number
from basic.records import Record


class Digits(Record):
    """The steps by which a dialect finds the digits of a number that is not negative."""

    precision: Callable[[Number], tuple[int, str]]
    """Gives the number of digits that are printed, and the exponent's letter."""
    scale: Callable[[Number], tuple[Number, int]]
    """Gives x as y * 10^n, where y rounds to as many whole digits as are printed."""
    tenth: Callable[[Number], Number]
    nearest_whole: Callable[[Number], int]
    is_plain: Callable[[int, int, int], bool]
    """Says whether to leave out a number's exponent, given that, its decimal places and its precision."""

    def write(self, x: Number) -> str:
        if not isinstance(x, Double) and -1000000 < x < 1000000 and not x % 1:
            return f"{int(x): }"
        sign, x = split_sign(x)
        if not sign:
            return " 0"
        digit_count, letter = self.precision(x)
        x, steps = self.scale(x)
        digits, exponent = str(self.nearest_whole(x)), steps + digit_count - 1
        is_plain = self.is_plain(exponent, len(digits.rstrip("0")) - exponent - 1, digit_count)
        text = plain(digits, exponent) if is_plain else scientific(digits, exponent, letter)
        return ("-" if sign < 0 else " ") + text


def with_sign(sign: str, x: Number) -> Number:
    if sign != "-":
        return x
    return doubles.negate(x) if isinstance(x, Double) else -x


def split_sign(x: Number) -> tuple[int, Number]:
    """A number's sign and its size, as SGN and ABS give them."""
    return (doubles.sign(x), doubles.absolute(x)) if isinstance(x, Double) else ((x > 0) - (x < 0), abs(x))


def scale_single(x: float) -> tuple[float, int]:
    """A positive x as y * 10^n, where y rounds to six whole digits. Each step rounds, as Microsoft's do."""
    n = 0
    while x >= 999999.5:
        x, n = nearest(x / 10), n + 1
    while x <= 99999.9375:
        x, n = nearest(x * 10), n - 1
    return x, n


def plain(digits: str, exponent: int) -> str:
    """The number d.ddd * 10^exponent, written with no exponent."""
    digits, point = "0" * (-1 - exponent) + digits, max(exponent + 1, 0)
    return f"{digits[:point]}.{digits[point:]}".rstrip("0").rstrip(".")


def scientific(digits: str, exponent: int, letter: str = "E") -> str:
    return f"{plain(digits, 0)}{letter}{exponent:+03}"
