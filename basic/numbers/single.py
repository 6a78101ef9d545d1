"""Single-precision + - * /: 24 bits, with ties rounded away from zero.

Python's floats do the work. With t = x * SPLIT, the value t - (t - x) is x rounded to 24 bits,
because t is so large that it has no room for the rest. Multiplying x by TIE_BREAKER first
makes a tie round away from zero.
"""

from math import copysign, frexp, ldexp, trunc

from basic.errors import Code, Overrun
from basic.numbers.system import Arithmetic, Operation

SPLIT = 2.0**29 + 1
TIE_BREAKER = 1 + 2.0**-50
# Addition truncates its smaller operand, which moves the sum by less than this factor.
# If the sum times this rounds to the same number, the truncation makes no difference.
TRUNCATION_MARGIN = 1 + 2.0**-30
SMALLEST = 2.0**-128
LARGEST = 2.0**127 - 2.0**103
TOO_LARGE = "numbers can only go up to about 1.7E+38"


def overflow(sign: float) -> Overrun:
    return Overrun(Code.OVERFLOW, TOO_LARGE, copysign(LARGEST, sign))


def division_by_zero(dividend: float) -> Overrun:
    value = -LARGEST if dividend < 0 else LARGEST
    return Overrun(Code.DIVISION_BY_ZERO, f"{dividend + 0:.6G} was divided by 0", value)


def nearest(x: float) -> float:
    """x rounded to 24 bits, for callers that know it is in range."""
    t = x * SPLIT
    return t - (t - x * TIE_BREAKER)


def rounded(x: float) -> float:
    """The nearest number in range."""
    x = nearest(x)
    size = abs(x)
    if size > LARGEST:
        raise overflow(x)
    return x if size >= SMALLEST else 0.0


def truncated_sum(a: float, b: float) -> float:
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
        return x if -16777216 <= x <= 16777216 else int(truncated_sum(a, b))
    t = x * SPLIT
    rest = t - x * TIE_BREAKER
    product = a * b
    if 0.0 <= product < 1e60:  # the signs agree, so truncation makes no difference, and nothing overflows
        return t - rest
    # The signs differ. Neither operand may be tiny, nor 10^7 times the other, nor the result near a tie.
    if product < x * x * -1e-7 - 1e-50 and rest == t - x * TRUNCATION_MARGIN:
        return t - rest
    return truncated_sum(a, b)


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
            return t - (t - x * TIE_BREAKER)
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
    exponent_difference = frexp(a)[1] - frexp(b)[1]
    if exponent_difference >= 127:
        raise overflow(a / b if exponent_difference > 128 else 1)
    return rounded(a / b) if exponent_difference > -127 else 0.0


FULL_RANGE = arithmetic(lambda a, b: rounded(a * b), lambda a, b: rounded(a / b))
# MBASIC judges the range by the operands' exponents alone, so it overflows and underflows a little early.
EXPONENT_RANGE = arithmetic(_product_by_exponents, _quotient_by_exponents)

# The fast paths above, as expressions for generated code.
_ROUNDED = f"(t := x * {SPLIT}) - (t - x * {TIE_BREAKER})"
_SUM = (
    f"(t := (x := {{a}} %s {{b}}) * {SPLIT}) - (t - x * {TIE_BREAKER}) if %s else t - y"
    f" if y %s and (y := (t := x * {SPLIT}) - x * {TIE_BREAKER}) == t - x * {TRUNCATION_MARGIN}"
    " else {exact}"
)
INLINE = {
    "+": _SUM % ("+", "(y := {a} * {b}) >= 0.0 and y < 1e60", "< (x := {a} + {b}) * x * -1e-7 - 1e-50"),
    "-": _SUM % ("-", "(y := {a} * {b}) <= 0.0 and y > -1e60", "> (x := {a} - {b}) * x * 1e-7 + 1e-50"),
    "*": _ROUNDED
    + " if (x < 1e37 if (x := {a} * {b}) > 1e-37 else x < -1e-37 and x > -1e37) else x and {exact}",
    "/": f"(t := x * {SPLIT}) - (t - x)"
    " if {b} and (x < 1e37 if (x := {a} / {b}) > 1e-37 else x < -1e-37 and x > -1e37 or not x) else {exact}",
}
