"""What a dialect's numbers can do.

A single-precision number is a Python float or int that fits its format; -0.0 acts as 0.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from basic.records import Record


class Double(NamedTuple):
    """One of MBASIC's 56-bit numbers. `scaled` is its value times 2^184, so doubles compare as tuples."""

    scaled: int


Number = float | Double
Value = Number | str
REMEMBERED = 1024
"""The number of results that are cached, since games take the same few slow powers and roots again and
again.
"""
Function = Callable[[float], float]
Operation = Callable[[float, float], float]


def by_keyword(*functions: Function) -> dict[str, Function]:
    """The functions by their keywords. Each field has its keyword's name, in small letters."""
    table = {function.__name__.upper(): function for function in functions}
    return table | {"SQR": lru_cache(REMEMBERED)(table["SQR"])}


class Random(Protocol):
    def next(self, x: float) -> float:
        """The next number, as RND(x) gives it."""

    def randomize(self, n: int) -> None:
        """Reseeds the generator, as RANDOMIZE n does."""

    def restart(self) -> None:
        """Does to the generator what RUN and CLEAR do."""


class Reader(Protocol):
    def __call__(self, text: str, start: int = 0, double: bool = False) -> tuple[Number, int]:
        """The number at `start` (0 if there is none), and where the text after it and its blanks begins.

        `double` reads as VAL does in every dialect, and as MBASIC's input to a # variable does.
        """


class Arithmetic(NamedTuple):
    add: Operation
    subtract: Operation
    multiply: Operation
    divide: Operation


class DoubleArithmetic(NamedTuple):
    add: Callable[[Double, Double], Double]
    subtract: Callable[[Double, Double], Double]
    multiply: Callable[[Double, Double], Double]
    divide: Callable[[Double, Double], Double]
    to_integer: Callable[[Double], int]
    floor: Callable[[Double], Number] | None = None
    """INT, in a dialect where its result need not be a double."""


class Accumulator(Record):
    """The roundings of a dialect whose results have more bits than a variable."""

    stored: Callable[[float], float]
    """Rounds a result for a variable, or as a left operand."""
    compared: Callable[[float], float]
    """Rounds a result as the right operand of a comparison."""
    inline_stored: str
    """`stored` as an expression for the compiler, written as in NumberSystem.inline."""
    inline_of_stored: Mapping[str, str]
    """Quicker expressions than NumberSystem.inline's, for a right operand that has been stored too."""
    inline_rough_product: str
    """An expression for a product that may have bits beyond the accumulator's."""
    inline_with_rough: Mapping[str, str]
    """The expressions for + and -, whose right operand is such a product."""


class NumberSystem(Record):
    single: Arithmetic
    power: Operation
    functions: Mapping[str, Function]
    """The dialect's SQR, SIN, COS, TAN, ATN, LOG and EXP."""
    read: Reader
    write: Callable[[Number], str]
    """The text of STR$, with its leading blank or minus sign."""
    to_integer: Callable[[float], int]
    """The 16-bit whole number that a subscript, AND or CHR$ uses."""
    random: Callable[[int], Random]
    """A new generator, from a seed."""
    inline: Mapping[str, str]
    """For each of + - * /, a Python expression with the same value as the function in `single`.

    `{a}` and `{b}` stand for names or literals, and `{exact}` for a call of that function on them.
    `{ulp}` stands for math.ulp. The expression assigns to `x`, `y`, `s` and `t`, and needs brackets round it.
    Where there is an accumulator, the expression and `{exact}` give the result as it is stored.
    """
    accumulator: Accumulator | None = None
    double: DoubleArithmetic | None = None
    """The dialect's arithmetic for doubles, if it is not MBASIC's."""
    lowest_integer: int = -32768
    """The lowest whole number that `to_integer` takes."""
