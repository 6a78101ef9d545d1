"""Altair 8K BASIC's numbers.

The functions are short polynomials that round at every step, and a power or a root is EXP(b*LOG(a)).
Text is converted by repeated multiplying or dividing by ten, so a literal is not always the nearest number.
"""

from functools import lru_cache
from math import floor, frexp, ldexp

from basic.errors import illegal
from basic.numbers import series
from basic.numbers.digits import plain, scale_single, scientific
from basic.numbers.rnd import Generator
from basic.numbers.series import HALF_PI, LN2, LOG2E, odd_polynomial, polynomial
from basic.numbers.single import (
    FULL_RANGE,
    INLINE,
    LARGEST,
    SMALLEST,
    add,
    division_by_zero,
    nearest,
    overflow,
    rounded,
)
from basic.numbers.system import REMEMBERED, Double, Number, NumberSystem, by_keyword
from basic.patterns import lazy_pattern

TWO_PI = 6.2831854820251465
SINE = (39.710670471191406, -76.57498168945312, 81.60223388671875, -41.3416748046875, 6.283185005187988)
ROOT_HALF = 0.7071067690849304
LOGARITHM = (0.5989786386489868, 0.9614706635475159, 2.885392427444458)
EXPONENTIAL = (
    -0.00014131609350442886,
    0.0013298820704221725,
    -0.00830136053264141,
    0.041657350957393646,
    -0.16666531562805176,
    0.4999999701976776,
    -1.0,
    1.0,
)


def log(x: float) -> float:
    if x <= 0:
        raise series.bad_logarithm(x)
    fraction, exponent = frexp(x)
    t = 1.0 - nearest(2.0 * ROOT_HALF / nearest(fraction + ROOT_HALF))
    return nearest(LN2 * add(exponent, add(odd_polynomial(t, LOGARITHM), -0.5)))


def exp(x: float) -> float:
    y = nearest(x * LOG2E)
    if y >= 126.0 or y < -LARGEST:
        raise overflow(1)
    if y <= -128.0:
        return 0.0
    n = floor(y) + 1
    x = ldexp(polynomial(add(nearest(LN2 * n), -x), EXPONENTIAL), n)
    return x if x >= SMALLEST else 0.0


def power(a: float, b: float) -> float:
    if not b:
        return exp(0)
    if a > 0:
        return exp(nearest(b * log(a)))
    if not a:
        if b < 0:
            raise division_by_zero(1)
        return 0.0
    if b % 1:
        raise series.bad_power(a, b)
    return -power(-a, b) if b % 2 else power(-a, b)


def sqr(x: float) -> float:
    if x < 0:
        raise series.bad_root(x)
    return exp(0.5 * log(x)) if x else 0.0


def sin(x: float) -> float:
    turns = rounded(x / TWO_PI)
    u = add(0.25, -(turns % 1.0 if turns >= 0.0 else add(turns, -floor(turns))))
    v = add(0.25, -u) if u >= 0.0 else abs(0.5 + u) - 0.25  # these last two sums are exact
    return odd_polynomial(v, SINE)


def cos(x: float) -> float:
    return sin(add(x, HALF_PI))


def tan(x: float) -> float:
    return FULL_RANGE.divide(sin(x), cos(x))


def to_integer(x: float) -> int:
    if -32768 <= x < 32768:
        return floor(x)
    raise illegal(f"{write(x).strip()} is outside -32768 to 32767")


# VAL(" -5") is 0, and VAL("1e2") is 1.
_NUMBER = lazy_pattern(r"([-+]?)([0-9 ]*)(?:\.([0-9 ]*))?(?:E *([-+]?)([0-9 ]*))?")


def read(text: str, start: int = 0, double: bool = False) -> tuple[Number, int]:
    match = _NUMBER.match(text, start)
    assert match  # every part is optional
    sign, whole, fraction, exponent_sign, exponent = (part.replace(" ", "") for part in match.groups(""))
    x: float = 0
    for digit in whole + fraction:
        x = add(FULL_RANGE.multiply(x, 10), int(digit))
    steps = int(exponent_sign + (exponent.lstrip("0")[:9] or "0")) - len(fraction)
    while x and steps:
        x, steps = (
            (FULL_RANGE.multiply(x, 10), steps - 1) if steps > 0 else (FULL_RANGE.divide(x, 10), steps + 1)
        )
    return -x if sign == "-" else x, match.end()


def write(x: Number) -> str:
    assert not isinstance(x, Double)
    sign, x = "-" if x < 0 else " ", abs(x)
    if x < 1000000 and not x % 1:
        return f"{sign}{int(x)}"
    x, steps = scale_single(x)
    exponent = steps + 5
    return sign + (plain if -2 <= exponent <= 5 else scientific)(str(int(x + 0.5)), exponent)


NUMBERS = NumberSystem(
    single=FULL_RANGE,
    power=lru_cache(REMEMBERED)(power),
    functions=by_keyword(sqr, sin, cos, tan, series.atn, log, exp),
    read=read,
    write=write,
    to_integer=to_integer,
    random=Generator,
    inline=INLINE,
)
