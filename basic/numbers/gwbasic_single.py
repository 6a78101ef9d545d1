"""GW-BASIC's single-precision + - * /: 24 bits, with ties rounded to even.

Rounding looks at only three bits beyond the 24, so a result a little above a tie often counts as one.
Python's floats do the work. x / ulp(x) is a whole number of 53 bits. Adding KEEP_24 to it rounds it to 24,
ties to even, because the sum has no room for the rest. Taking off half a step first makes that cut instead.
"""

from math import frexp, ldexp, ulp

from basic.numbers.single import INLINE as MBASIC_INLINE
from basic.numbers.single import LARGEST, SMALLEST, division_by_zero, overflow
from basic.numbers.system import Arithmetic

KEEP_24, KEEP_26, KEEP_27 = (1.5 * 2.0 ** (105 - bits) for bits in (24, 26, 27))
HALF_26, HALF_27 = 2.0**26 - 1, 2.0**25 - 1
FROM_26, FROM_27 = KEEP_24 - KEEP_26, KEEP_24 - KEEP_27
GUARD_BITS = 8
STICKY = 0x20
"""The bit of the guard byte that is set when a 1 has been shifted past it."""


def nearest(x: float) -> float:
    """x cut to 27 bits and then rounded to 24, for callers that know it is in range."""
    y = x / (unit := ulp(x))
    return ((y - HALF_27 if y > 0.0 else y + HALF_27) + KEEP_27 + FROM_27 - KEEP_24) * unit


def to_even(x: float) -> float:
    """x rounded to 24 bits, with every bit counted."""
    rounder = ulp(x) * KEEP_24
    return x + rounder - rounder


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
    y, product = x / (unit := ulp(x)), a * b
    if 0.0 <= product < 1e60:  # the signs agree, and only a carry loses the sticky bit
        return (y + KEEP_24 - KEEP_24) * unit if unit == ulp(a) or unit == ulp(b) else nearest(x)
    if product < x * x * -2e-7 - 1e-50:  # they differ, and neither is tiny, nor millions of times the other
        if y + KEEP_27 - KEEP_27 == y:
            return (y + KEEP_24 - KEEP_24) * unit
        # After a shift of under two bytes, the sticky bit's borrow leaves two extra bits that count.
        if (unit == ulp(a) or unit == ulp(b)) and product < x * x * -1e-4:
            return ((y - HALF_26 if y > 0.0 else y + HALF_26) + KEEP_26 + FROM_26 - KEEP_24) * unit
        if abs(total := to_even(x)) < abs(x):  # the borrow matters only above a tie
            return total
    return aligned_sum(a, b)


def subtract(a: float, b: float) -> float:
    return add(a, -b)


def multiply(a: float, b: float) -> float:
    x = a * b
    if type(x) is int:
        return x if -16777216 <= x <= 16777216 else int(in_range(nearest(x), x))
    return nearest(x) if 1e-74 < x * x < 1e74 else in_range(nearest(x), x)


def divide(a: float, b: float) -> float:
    if not b:
        raise division_by_zero(a)
    x = to_even(a / b)
    return x if 1e-74 < x * x < 1e74 else in_range(x, x)


SINGLE_ARITHMETIC = Arithmetic(add, subtract, multiply, divide)

# The fast paths above, as expressions for generated code.
_TO_EVEN = f"(x + {KEEP_24} - {KEEP_24}) * t"
_CUT_26 = f"((x - {HALF_26} if x > 0.0 else x + {HALF_26}) + {KEEP_26} + {FROM_26} - {KEEP_24}) * t"
_FROM_27 = f"+ {KEEP_27} + {FROM_27} - {KEEP_24}) * t"
_KEEPS_EXPONENT = "t == {ulp}({a}) or t == {ulp}({b})"
_SUM = (
    f"(x + (t := t * {KEEP_24}) - t if (t := {{ulp}}(x := {{a}} SIGN {{b}})) == {{ulp}}({{a}})"
    f" or t == {{ulp}}({{b}}) else ((x / t - {HALF_27} if x > 0.0 else x / t + {HALF_27}) {_FROM_27})"
    " if (y := PRODUCT) >= 0.0 and y < 1e60"
    f" else ({_TO_EVEN} if (x := x / (t := {{ulp}}(x))) + {KEEP_27} - {KEEP_27} == x"
    f" else {_CUT_26} if ({_KEEPS_EXPONENT}) and y < x * t * x * t * -1e-4 else {{exact}})"
    " if y < (x := {a} SIGN {b}) * x * -2e-7 - 1e-50 else {exact}"
)
INLINE = {
    "+": _SUM.replace("SIGN", "+").replace("PRODUCT", "{a} * {b}"),
    "-": _SUM.replace("SIGN", "-").replace("PRODUCT", "-{a} * {b}"),
    "*": f"(x / (t := {{ulp}}(x)) - {HALF_27} {_FROM_27} if (x := {{a}} * {{b}}) > 1e-37 and x < 1e37"
    f" else (x / (t := {{ulp}}(x)) + {HALF_27} {_FROM_27} if x < -1e-37 and x > -1e37 else x and {{exact}}",
    "/": MBASIC_INLINE["/"],  # a quotient is never a tie
}
