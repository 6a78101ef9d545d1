"""A dialect's numbers as a running program meets them: converted, range-checked and warned about."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from basic.dialects.record import Dialect
from basic.errors import BasicError, Code, Overrun
from basic.numbers import double
from basic.numbers.system import Double, Number

Routine = TypeVar("Routine", bound=Callable[..., Any])
# Most of DATA and of answers. Every dialect reads these exactly, and Python reads them far sooner.
PLAIN_NUMBER = re.compile(r"[0-9]{1,6}(?=,|\Z)")


class Numeric:
    """`warn` reports an overflow or a division by zero that the run survives, or else raises it."""

    def __init__(self, dialect: Dialect, warn: Callable[[Overrun], None]) -> None:
        self.dialect, self._warn = dialect, warn
        self.warnings = 0
        self.add = self.surviving(dialect.numbers.single.add)
        self.narrow = self.surviving(double.narrow)
        self.to_integer = dialect.numbers.to_integer
        self._read = self.surviving(dialect.numbers.read)

    def surviving(self, routine: Routine) -> Routine:
        def survive(*operands: Any) -> Any:
            try:
                return routine(*operands)
            except Overrun as overrun:
                self._warn(overrun)
                self.warnings += 1
                return overrun.value

        return cast(Routine, survive) if self.dialect.survives_overrun else routine

    def read(self, text: str, start: int, suffix: str) -> tuple[Number, int]:
        """The number at `start`, for a variable of this type, and where it ends."""
        if suffix == "!" and (plain := PLAIN_NUMBER.match(text, start)):
            return int(plain[0]), plain.end()
        number, end = self._read(text, start, suffix == "#")
        if suffix == "#":
            return number if isinstance(number, Double) else double.widen(number), end
        if suffix == "%":
            return double.to_integer(number) if isinstance(number, Double) else self.to_integer(number), end
        return self.narrow(number) if isinstance(number, Double) else number, end

    def within(self, x: float, lowest: int, highest: int, what: str) -> int:
        """The whole number that x stands for, which must be in this range."""
        whole = x if type(x) is int and lowest <= x <= highest else self.to_integer(x)
        if not lowest <= whole <= highest:
            hint = f"{what} must be from {lowest} to {highest}, and it is {whole}"
            raise BasicError(Code.ILLEGAL_FUNCTION_CALL, hint)
        return whole

    def word(self, x: float) -> int:
        """An address, or the argument of HEX$, as 0 to 65535."""
        if self.dialect.addresses_wrap and 32768 <= x < 65536:
            x -= 65536
        return self.to_integer(x) & 0xFFFF
