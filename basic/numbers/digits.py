"""The steps of writing a number that the dialects share."""

from collections.abc import Callable
from typing import NamedTuple

from basic.numbers.single import nearest
from basic.numbers.system import Number


class Digits(NamedTuple):
    """The steps by which a dialect finds the digits of a number that is not negative, for PRINT USING."""

    precision: Callable[[Number], tuple[int, str]]
    """How many digits are printed, and the exponent's letter."""
    scale: Callable[[Number], tuple[Number, int]]
    """x as y * 10^n, where y rounds to as many whole digits as are printed."""
    tenth: Callable[[Number], Number]
    nearest_whole: Callable[[Number], int]
    write: Callable[[Number], str]


def scale_single(x: float) -> tuple[float, int]:
    """A positive x as y * 10^n, where y rounds to six whole digits. Each step rounds, as Microsoft's do."""
    n = 0
    while x >= 999999.5:
        x, n = nearest(x / 10), n + 1
    while x <= 99999.9375:
        x, n = nearest(x * 10), n - 1
    return x, n


def plain(digits: str, exponent: int) -> str:
    """d.ddd * 10^exponent, written out."""
    digits, point = "0" * (-1 - exponent) + digits, max(exponent + 1, 0)
    return f"{digits[:point]}.{digits[point:]}".rstrip("0").rstrip(".")


def scientific(digits: str, exponent: int, letter: str = "E") -> str:
    return f"{plain(digits, 0)}{letter}{exponent:+03}"
