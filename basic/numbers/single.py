"""Single-precision + - * /: 24 bits, with ties rounded away from zero.

Python's floats do the work. With t = x * SPLIT, the value t - (t - x) is x rounded to 24 bits,
because t is so large that it has no room for the rest. Stretching x by NUDGE first breaks a tie.
"""

from math import copysign, frexp, ldexp, trunc

from basic.errors import Code, Overrun
from basic.numbers.system import Arithmetic, Operation

SPLIT = 2.0**29 + 1
NUDGE = 1 + 2.0**-50
# Stretches x by more than an addition's cut can move it. If x then rounds the same, the cut is harmless.
SHOVE = 1 + 2.0**-30
SMALLEST = 2.0**-128
LARGEST = 2.0**127 - 2.0**103
TOO_LARGE = "numbers can only go up to about 1.7E+38"


def overflow(sign: float) -> Overrun:
    return Overrun(Code.OVERFLOW, TOO_LARGE, copysign(LARGEST, sign))


def division_by_zero(dividend: float) -> Overrun:
    value = -LARGEST if dividend < 0 else LARGEST
    return Overrun(Code.DIVISION_BY_ZERO, f"{dividend + 0:.6G} was divided by 0", value)


def rounded(x: float) -> float:
    """The nearest number in range."""
    t = x * SPLIT
    x = t - (t - x * NUDGE)
    size = abs(x)
    if size > LARGEST:
        raise overflow(x)
    return x if size >= SMALLEST else 0.0


def cut_sum(a: float, b: float) -> float:
    """The rule for addition: the smaller operand keeps only 8 bits below the larger one's last."""
    if abs(a) < abs(b):
        a, b = b, a
    exponent = frexp(a)[1]
    if exponent - frexp(b)[1] > 24:
        return a
    return rounded(a + ldexp(trunc(ldexp(b, 32 - exponent)), exponent - 32))


def add(a: float, b: float) -> float:
    x = a + b
    if type(x) is int:
        return x if -16777216 <= x <= 16777216 else int(cut_sum(a, b))
    # The cut cannot matter when the signs agree, or when the operands are within a factor of 256.
    product = a * b
    if 0.0 <= product < 1e60 or product < x * x * -0.004 - 1e-50:
        t = x * SPLIT
        return t - (t - x * NUDGE)
    return cut_sum(a, b)


def subtract(a: float, b: float) -> float:
    return add(a, -b)


def arithmetic(extreme_product: Operation, extreme_quotient: Operation) -> Arithmetic:
    """The four operations, given how to multiply and divide near the range's ends."""

    def multiply(a: float, b: float) -> float:
        x = a * b
        if type(x) is int:
            return x if -16777216 <= x <= 16777216 else int(multiply(float(a), b))
        if 1e-74 < x * x < 1e74:
            t = x * SPLIT
            return t - (t - x * NUDGE)
        return extreme_product(a, b) if x else 0.0

    def divide(a: float, b: float) -> float:
        if not b:
            raise division_by_zero(a)
        x = a / b
        if 1e-74 < x * x < 1e74:
            t = x * SPLIT
            return t - (t - x)  # a quotient is never a tie
        return extreme_quotient(a, b) if x else 0.0

    return Arithmetic(add, subtract, multiply, divide)


def _product_by_exponents(a: float, b: float) -> float:
    if frexp(a)[1] + frexp(b)[1] > 127:
        raise overflow(a * b)
    return rounded(a * b) if abs(a * b) >= SMALLEST else 0.0


def _quotient_by_exponents(a: float, b: float) -> float:
    gap = frexp(a)[1] - frexp(b)[1]
    if gap >= 127:
        raise overflow(a / b if gap > 128 else 1)
    return rounded(a / b) if gap > -127 else 0.0


FULL_RANGE = arithmetic(lambda a, b: rounded(a * b), lambda a, b: rounded(a / b))
# MBASIC judges the range by the operands' exponents alone, so it gives up a little early.
EARLY_LIMITS = arithmetic(_product_by_exponents, _quotient_by_exponents)

_ROUNDED = f"(t := x * {SPLIT}) - (t - x * {NUDGE})"


def _inline_sum(operator: str) -> str:
    agree, oppose = ("0.0 <= {} < 1e60", "y < x * x * -{} - 1e-50")
    if operator == "-":
        agree, oppose = ("0.0 >= {} > -1e60", "y > x * x * {} + 1e-50")
    total = f"(x := {{a}} {operator} {{b}})"
    return (
        f"(t := {total} * {SPLIT}) - (t - x * {NUDGE}) if {agree.format('(y := {a} * {b})')}"
        f" else {_ROUNDED} if {oppose.format(0.004).replace('x *', total + ' *', 1)} else {{exact}}"
    )


INLINE = {
    "+": _inline_sum("+"),
    "-": _inline_sum("-"),
    "*": _ROUNDED + " if 1e-74 < (x := {a} * {b}) * x < 1e74 else x and {exact}",
    "/": f"(t := x * {SPLIT}) - (t - x)"
    " if {b} and (1e-74 < (x := {a} / {b}) * x < 1e74 or not x) else {exact}",
}
