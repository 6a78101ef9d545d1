"""GW-BASIC's single-precision + - * /: 24 bits, with ties rounded to even.

Rounding looks at only three bits beyond the 24, so a result a little above a tie often counts as one.
Python's floats do the work. Adding and then subtracting ulp(x) * ROUNDER rounds x to 24 bits, ties to even,
because the sum has no room for the rest.
"""

from math import fmod, frexp, ldexp, ulp

from basic.numbers.single import INLINE as MBASIC_INLINE
from basic.numbers.single import LARGEST, SMALLEST, division_by_zero, overflow
from basic.numbers.system import Arithmetic

ROUNDER = 1.5 * 2.0**81
THIRD_EXTRA_BIT = 2.0**26
"""Its value is ulp(x) times this."""
GUARD_BITS = 8
STICKY = 0x20
"""The bit of the guard byte that is set when a 1 has been shifted past it."""


def nearest(x: float) -> float:
    """x cut to 27 bits and then rounded to 24, for callers that know it is in range."""
    unit = ulp(x)
    rounder = unit * ROUNDER
    return x - fmod(x, unit * THIRD_EXTRA_BIT) + rounder - rounder


def in_range(x: float, overflow_sign: float) -> float:
    if (size := abs(x)) > LARGEST:
        raise overflow(overflow_sign)
    return x if size >= SMALLEST else 0.0


def aligned_sum(a: float, b: float) -> float:
    """The rule for addition: the smaller operand is shifted into a guard byte, by bytes and then bits."""
    if abs(a) < abs(b):
        a, b = b, a
    (large, exponent), (small, small_exponent) = frexp(a), frexp(b)
    distance = exponent - small_exponent
    if distance > 24 or not b:
        return a
    mantissa, by_bits = int(ldexp(abs(small), 24 + GUARD_BITS)), distance % 8
    shifted = mantissa >> distance - by_bits
    if mantissa % (STICKY << distance - by_bits):
        shifted |= STICKY
    for _ in range(by_bits):
        shifted = shifted >> 1 | shifted & STICKY
    total = ldexp(large, 24 + GUARD_BITS) + (shifted if b > 0 else -shifted)
    return in_range(nearest(ldexp(total, exponent - 24 - GUARD_BITS)), 1)


def add(a: float, b: float) -> float:
    x = a + b
    if type(x) is int:
        return x if -16777216 <= x <= 16777216 else int(aligned_sum(a, b))
    unit, product = ulp(x), a * b
    rounder = unit * ROUNDER
    if 0.0 <= product < 1e60:  # the signs agree, and only a carry loses the sticky bit
        return x + rounder - rounder if unit == ulp(a) or unit == ulp(b) else nearest(x)
    # The signs differ. The guard byte changes nothing if the operands are close, or the sum rounds down.
    y, square = x + rounder - rounder, x * x
    if product < square * -0.17 - 1e-50 or (y * y <= square and product < square * -1e-6 - 1e-50):
        return y
    return aligned_sum(a, b)


def subtract(a: float, b: float) -> float:
    return add(a, -b)


def multiply(a: float, b: float) -> float:
    x = a * b
    if type(x) is int:
        return x if -16777216 <= x <= 16777216 else int(nearest(x))
    return nearest(x) if 1e-74 < x * x < 1e74 else in_range(nearest(x), x)


def divide(a: float, b: float) -> float:
    if not b:
        raise division_by_zero(a)
    x = a / b
    rounder = ulp(x) * ROUNDER
    x = x + rounder - rounder
    return x if 1e-74 < x * x < 1e74 else in_range(x, x)


SINGLE = Arithmetic(add, subtract, multiply, divide)

# The fast paths above, as expressions for generated code.
_TO_EVEN = f" + (t := t * {ROUNDER}) - t"
_SUM = (
    f"(x if (t := {{ulp}}(x := {{a}} %s {{b}})) == {{ulp}}({{a}}) or t == {{ulp}}({{b}})"
    f" else x - x %% (t * ({THIRD_EXTRA_BIT} if x > 0.0 else -{THIRD_EXTRA_BIT}))){_TO_EVEN}"
    " if (y := %s{a} * {b}) >= 0.0 and y < 1e60"
    f" else x + (t := {{ulp}}(x) * {ROUNDER}) - t if y < (x := {{a}} %s {{b}}) * x * -0.17 - 1e-50"
    f" else t if y < x * x * -1e-6 - 1e-50 and (t := x + (t := {{ulp}}(x) * {ROUNDER}) - t) * t <= x * x"
    " else {exact}"
)
INLINE = {
    "+": _SUM % ("+", "", "+"),
    "-": _SUM % ("-", "-", "-"),
    "*": f"x - x % ((t := {{ulp}}(x)) * {THIRD_EXTRA_BIT}){_TO_EVEN} if 1e-37 < (x := {{a}} * {{b}}) < 1e37"
    f" else x - x % ((t := {{ulp}}(x)) * -{THIRD_EXTRA_BIT}){_TO_EVEN} if -1e37 < x < -1e-37"
    " else x and {exact}",
    "/": MBASIC_INLINE["/"],  # a quotient is never a tie
}
