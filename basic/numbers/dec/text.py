"""Reads and writes numbers, with the machine's own roundings."""

import re
from typing import Any

from basic.errors import Overrun
from basic.numbers.dec.arithmetic import add, multiply, out_of_range, scaled
from basic.patterns import lazy_pattern

NUMBER = lazy_pattern(r"([-+]?)(\d*)(?:\.(\d*))?(?:E([-+]?\d+))?", re.ASCII | re.IGNORECASE)
STEPS = (1, 2, 4, 8, 16, 32)
TENS = {k: scaled(10**k, 0) for k in STEPS} | {-k: scaled((1 << 200) // 10**k, -200) for k in STEPS}
SIGNIFICANT = 16
PRINTED = 6


def read(text: str, start: int = 0, double: bool = False) -> tuple[Any, int]:
    """The number at `start`, which has no blanks in it, and where it ends."""
    found = NUMBER.match(text, start)
    assert found  # every part of it is optional
    sign, whole, fraction, power = found.groups("")
    whole = whole.lstrip("0")
    zeros = 0 if whole else len(fraction) - len(fraction.lstrip("0"))
    fraction = fraction[: max(SIGNIFICANT + zeros - len(whole), 0)]
    x, exponent = 0, int(float(power[:20] or 0)) - len(fraction)
    try:
        for digit in whole + fraction:
            x = add(multiply(x, 10), int(digit))
        if x and abs(exponent) > sum(STEPS):
            raise out_of_range()
        for k in STEPS:
            if abs(exponent) & k:
                x = multiply(x, TENS[k if exponent > 0 else -k])
    except Overrun as overrun:
        overrun.value = 0, found.end()
        raise
    return -x if sign == "-" else x, found.end()


def decimal(x: Any) -> tuple[str, int]:
    """The 15 or 16 digits of a number above 0, and the power of ten that goes with a point before them."""
    is_large, exponent = x >= 1, 0
    for k in reversed(STEPS):
        if is_large and x >= TENS[k]:
            x, exponent = multiply(x, TENS[-k]), exponent + k
        elif not is_large and x <= TENS[-k]:
            x, exponent = multiply(x, TENS[k]), exponent - k
    places = 15 if is_large else 16
    digits = str(int(multiply(x, 10**places)))
    return digits, exponent + len(digits) - places


def rounded(digits: str, exponent: int, count: int) -> tuple[str, int]:
    """The first `count` digits, rounded by the next, and their exponent, which a carry may raise."""
    kept = str((int(digits.ljust(count + 1, "0")[: count + 1]) + 5) // 10)
    return kept[:count], exponent + len(kept) - count


def write(x: Any) -> str:
    """The text of a number, with a blank or a minus sign in front."""
    sign = "-" if x < 0 else " "
    if not x or (type(x) is int and abs(x) < 10**PRINTED):
        return f"{sign}{abs(int(x))}"
    digits, exponent = rounded(*decimal(abs(x)), PRINTED)
    digits = digits.rstrip("0")
    if 0 < exponent <= PRINTED:
        return sign + f"{digits[:exponent]:0<{exponent}}.{digits[exponent:]}".rstrip(".")
    if exponent <= 0 and len(digits) - exponent <= PRINTED:
        return f"{sign}.{'0' * -exponent}{digits}"
    return f"{sign}.{digits}E{exponent: d}"
