"""The function library, which takes the ROM's steps in the ROM's order."""

from collections.abc import Sequence
from math import floor, frexp, ldexp

from basic.numbers import series
from basic.numbers.five_byte.arithmetic import add, divide, multiply, pack, stored, unpack
from basic.numbers.single import overflow

ROOT_HALF, ROOT_TWO = 0.7071067811921239, 1.4142135623842478
LN2, LOG2E = 0.6931471806019545, 1.4426950407214463
PI, HALF_PI, TWO_PI = 3.1415926525369287, 1.5707963267341256, 6.2831853069365025
LOGARITHM = (0.43425594188738614, 0.5765845412388444, 0.9618007591925561, 2.8853900730609894)
POWER_OF_TWO = (
    2.149876370083348e-05, 0.0001435231403661419, 0.0013422634824564739, 0.009614017013518605,
    0.05550512686022557, 0.24022638460155576, 0.6931471861898899, 1.0,
)  # fmt: skip
SINE = (
    -14.381390672177076,
    42.00779712200165,
    -76.7041702568531,
    81.605223685503,
    -41.34170210361481,
    TWO_PI,
)
ARCTANGENT = (
    -0.0006847939118870272, 0.004850942155826488, -0.016111701843328774, 0.03420963804819621,
    -0.054279132760711946, 0.07245719654019922, -0.08980239537777379, 0.11093241343041882,
    -0.1428398076677695, 0.19999912049388513, -0.3333333156770095, 1.0,
)  # fmt: skip


def _polynomial(x: float, coefficients: Sequence[float]) -> float:
    x = stored(x)
    total = add(coefficients[1], multiply(coefficients[0], x))
    for coefficient in coefficients[2:]:
        total = add(coefficient, multiply(x, total))
    return total


def _odd_polynomial(x: float, coefficients: Sequence[float]) -> float:
    x = stored(x)
    return multiply(x, _polynomial(multiply(x, x), coefficients))


def log(x: float) -> float:
    if x <= 0:
        raise series.bad_logarithm(x)
    fraction, exponent = frexp(x)
    ratio = add(1.0, -divide(ROOT_TWO, add(ROOT_HALF, fraction)))
    return multiply(LN2, add(stored(add(-0.5, _odd_polynomial(ratio, LOGARITHM))), float(exponent)))


def exp(x: float) -> float:
    y = multiply(LOG2E, x)
    mantissa, exponent = unpack(y)
    mantissa += 0x50 if y else 0  # it rounds up sooner than elsewhere
    if exponent > 7 and y > 0:
        raise overflow(1)
    y, whole = pack(mantissa, exponent, y), floor(pack(mantissa & ~0xFF, exponent, y))
    if whole >= 127:
        raise overflow(1)
    if whole <= -128:
        return 0.0
    return ldexp(_polynomial(-add(float(whole), -y), POWER_OF_TWO), whole)


def power(a: float, b: float) -> float:
    if not b:
        return exp(0.0)
    if not a:
        return 0.0
    b = stored(b)
    if a < 0 and b % 1:
        raise series.bad_power(a, b)
    result = exp(multiply(b, log(abs(a))))
    return -result if a < 0 and b % 2 else result


def sqr(x: float) -> float:
    if x < 0:
        raise series.bad_root(x)
    return power(stored(x), 0.5)


def _fold(x: float) -> tuple[float, bool]:
    """The part of a turn, from -1/4 to 1/4, with the same sine, and whether the cosine is negative."""
    turns = stored(divide(stored(x), TWO_PI))
    quarter = add(0.25, -add(turns, -float(floor(turns))))
    if quarter >= 0:
        return add(0.25, -quarter), False
    half = add(0.5, quarter)
    return -add(0.25, half if half < 0 else -half), half >= 0


def sin(x: float) -> float:
    return _odd_polynomial(_fold(x)[0], SINE)


def cos(x: float) -> float:
    return sin(add(HALF_PI, x))


def tan(x: float) -> float:
    turns, is_cosine_negative = _fold(x)
    cosine_turns = add(0.25, -abs(stored(turns)))
    cosine = _odd_polynomial(-cosine_turns if is_cosine_negative else cosine_turns, SINE)
    return divide(stored(_odd_polynomial(turns, SINE)), cosine)


def atn(x: float) -> float:
    if x < 0:
        return -atn(-x)
    if x < 1:
        return _odd_polynomial(x, ARCTANGENT)
    return add(HALF_PI, -_odd_polynomial(divide(1.0, x), ARCTANGENT))
