"""Numbers to and from text. Both ways go by steps of ten."""

from math import floor

from basic.numbers.digits import plain, scientific
from basic.numbers.five_byte.arithmetic import add, compared, divide, multiply, stored
from basic.numbers.single import overflow
from basic.numbers.system import Double, Number
from basic.patterns import lazy_pattern

NUMBER = lazy_pattern(r" *([-+]?)([0-9 ]*)(?:\.([0-9 ]*))?(?:E *([-+]?)([0-9 ]*))?")
LARGEST_PLAIN, SMALLEST_NINE_DIGITS = 999999999.25, 99999999.90625


def _times_ten(x: float) -> float:
    x = stored(x)
    if x >= 2.0**124:
        raise overflow(x)
    return 2 * add(x, 4 * x)


def _tenth(x: float) -> float:
    return divide(stored(x), 10.0)


def read(text: str, start: int = 0, double: bool = False) -> tuple[Number, int]:
    found = NUMBER.match(text, start)
    assert found  # every part is optional
    sign, whole, fraction, exponent_sign, exponent = (part.replace(" ", "") for part in found.groups(""))
    x: float = 0
    for digit in whole + fraction:
        x = add(stored(_times_ten(x)), int(digit))
    exponent = exponent.lstrip("0") or "0"
    if len(exponent) > 2 and exponent_sign != "-":
        raise overflow(1)
    steps = int(exponent_sign + (exponent if len(exponent) < 3 else "100")) - len(fraction)
    for _ in range(abs(steps)):
        x = _times_ten(x) if steps > 0 else _tenth(x)
    return -x if sign == "-" else x, found.end()


def write(x: Number) -> str:
    """A number's text, with a blank or a minus in front."""
    assert not isinstance(x, Double)
    sign, x, steps = "-" if x < 0 else " ", abs(x), 0
    if x < 1e7 and not x % 1:
        return f"{sign}{int(x)}"
    if x < 1:
        x, steps = multiply(1e9, x), -9
    while compared(x) > LARGEST_PLAIN:
        x, steps = _tenth(x), steps + 1
    if compared(x) != LARGEST_PLAIN:
        while compared(x) <= SMALLEST_NINE_DIGITS:
            x, steps = _times_ten(x), steps - 1
        x = add(0.5, x)
    exponent = steps + 8
    return sign + (plain if -2 <= exponent <= 8 else scientific)(f"{floor(x):09}", exponent)
