"""Makes a value fit where it is going: checks its type and its range, and changes its precision."""

from collections.abc import Callable
from functools import cache
from typing import Any

from basic.errors import BasicError, Code, Overrun
from basic.numbers import double
from basic.numbers.system import Double, Number, NumberSystem
from basic.patterns import lazy_pattern
from basic.syntax.vocabulary import TYPES, Parameter

# Most constants, DATA and answers. Every dialect reads these exactly, and Python reads them far sooner.
PLAIN_NUMBER = lazy_pattern(r"[0-9]{1,6}(?=,|\Z)")


class Converter:
    """Converts and calculates. With `warn`, a run survives an overflow, unless `warn` raises it again."""

    def __init__(self, numbers: NumberSystem, warn: Callable[[Overrun], None] | None) -> None:
        self._numbers, self._warn = numbers, warn
        self.doubles = numbers.double or double.DOUBLE_ARITHMETIC
        self.warnings = 0
        self.constant = cache(self._constant)
        singles = () if numbers.accumulator else (int, float)
        self._as_they_are = {"string": (str,), "number": singles, "single": singles}
        """For each kind of parameter, the types that need no check and no rounding."""

    def calculate(self, operation: Callable[..., Any], *operands: Any) -> Any:
        try:
            return operation(*operands)
        except Overrun as overrun:
            return self.survive(overrun)

    def survive(self, overrun: Overrun) -> Any:
        """Warns, and gives the value to go on with, or raises the error."""
        if not self._warn:
            raise overrun
        self._warn(overrun)
        self.warnings += 1
        return overrun.value

    def _constant(self, text: str) -> Number:
        """A number in the program's text. A whole one is an int, with which the arithmetic is quickest."""
        if PLAIN_NUMBER.match(text):
            return int(text)
        bits = text.partition("=")[2]  # from a tokenised file, where the digits alone would not be exact
        try:
            number = _unpacked(bits) if bits else self._numbers.read(text)[0]
        except Overrun as overrun:
            if not self._warn:
                raise
            number = overrun.value[0]  # type: ignore[index]  # the real one warned when the line was typed
        return number if isinstance(number, Double) or number % 1 else int(number)

    def convert(self, value: Any, parameter: Parameter, what: str) -> Any:
        """The value as the parameter wants it. `what` names the value in an error's hint."""
        kind, given_type = parameter.kind, type(value)
        if given_type is int and kind == "integer":
            if self._numbers.lowest_integer <= value and parameter.lowest <= value <= parameter.highest:
                return value  # as most subscripts are
        elif given_type in self._as_they_are.get(kind, ()):
            return value
        if (kind == "string") != isinstance(value, str) and kind != "any":
            wanted, given = ("a string", "a number") if kind == "string" else ("a number", "a string")
            raise BasicError(Code.TYPE_MISMATCH, f"{what} must be {wanted}, and this is {given}")
        if parameter.is_stored and self._numbers.accumulator:
            value = self._numbers.accumulator.stored(value)
        is_double = isinstance(value, Double)
        match kind:
            case "single":
                return self.calculate(double.narrow, value) if is_double else value
            case "double":
                return value if is_double else double.widen(value)
            case "word":
                value = self.convert(value, TYPES["!"], what)
                return self._numbers.to_integer(value - 65536 if 32768 <= value < 65536 else value) & 0xFFFF
            case "integer":
                whole = self.doubles.to_integer(value) if is_double else self._numbers.to_integer(value)
                if not parameter.lowest <= whole <= parameter.highest:
                    hint = f"{what} must be from {parameter.lowest} to {parameter.highest}, and it is {whole}"
                    raise BasicError(Code.ILLEGAL_FUNCTION_CALL, hint)
                return whole
        return value

    def read_number(self, text: str, start: int, suffix: str) -> tuple[Number, int]:
        """The number at `start`, for a variable of this type, and where it ends."""
        if suffix == "!" and (plain := PLAIN_NUMBER.match(text, start)):
            return int(plain[0]), plain.end()
        number, end = self.calculate(self._numbers.read, text, start, suffix == "#")
        return self.convert(number, TYPES[suffix], "the number"), end


def _unpacked(bits: str) -> Number:
    from basic.numbers.binary import unpack_float  # a listing in text never needs it

    return unpack_float(bytes.fromhex(bits))
