"""The fast paths against the rules in exact fractions, on operands chosen to be awkward."""

import random
import subprocess
import sys
from fractions import Fraction
from math import frexp, ldexp, trunc

import pytest

from basic.errors import BasicError, Overrun
from basic.numbers import altair, mbasic, series, single
from basic.numbers.using import Template

both = pytest.mark.parametrize("numbers", [altair.NUMBERS, mbasic.NUMBERS], ids=["altair", "mbasic"])


def awkward(dice, exponent):
    """Powers of two and their neighbours, and short mantissas, which make ties and near ties."""
    few, short = dice.getrandbits(2), dice.getrandbits(12) << 12
    bits = dice.choice([0, few, 2**24 - 1 - few, short, short + few, dice.getrandbits(24)])
    x = dice.choice([1, -1]) * ldexp(bits | 2**23, max(-127, min(exponent, 127)) - 24)
    return dice.choice([x] * 30 + [0, 0.0, -0.0] + [int(x)] * 6)


def pairs(count):
    dice = random.Random(1)
    for _ in range(count):
        e = dice.choice([dice.randint(-9, 30), dice.randint(-127, 127), dice.choice([-127, -120, 120, 127])])
        f = dice.choice([e - dice.randint(0, 27), e - dice.randint(22, 26), dice.choice([-127, 127]) - e, 0])
        yield dice.sample([awkward(dice, e), awkward(dice, f + dice.randint(-1, 1))], 2)


def outcome(function, *operands):
    try:
        return function(*operands)
    except Overrun as overrun:
        return overrun.code


def by_the_rules(operator, a, b):
    if operator == "/" and not b:
        raise single.division_by_zero(a)
    if operator in "*/":
        x = Fraction(a) * Fraction(b) ** (1 if operator == "*" else -1)
    else:
        small, large = sorted([a, b if operator == "+" else -b], key=abs)
        if not small or frexp(large)[1] - frexp(small)[1] > 24:
            return large
        step = Fraction(2) ** (frexp(large)[1] - 32)
        x = Fraction(large) + trunc(Fraction(small) / step) * step
    step = Fraction(2) ** (frexp(x)[1] - 24)
    x = trunc(x / step + Fraction(1 if x > 0 else -1, 2)) * step
    if abs(x) >= 2**127:
        raise single.overflow(1)
    return x if abs(x) >= 2.0**-128 else 0


@pytest.mark.parametrize(("operator", "function"), list(zip("+-*/", altair.NUMBERS.single, strict=True)))
def test_the_operations_follow_the_rules(operator, function):
    for a, b in pairs(5000):
        assert outcome(function, a, b) == outcome(by_the_rules, operator, a, b), (a, b)


@both
@pytest.mark.parametrize("operator", "+-*/")
def test_inline_expressions_equal_the_functions(numbers, operator):
    exact = numbers.single["+-*/".index(operator)]
    source = numbers.inline[operator].format(a="a", b="b", exact="exact(a, b)")
    inline = eval(f"lambda a, b, exact=None: ({source})")
    for a, b in pairs(10000):
        assert outcome(inline, a, b, exact) == outcome(exact, a, b), (a, b)
    for a, b in [(0.0, 2.5), (2.5, 2.5), (2.5, -2.5), (30000.0, 1), (30000.0, -1), (0, 7)]:
        assert inline(a, b) == exact(a, b)  # with no function to fall back on


@both
def test_whole_numbers_stay_ints(numbers):
    add, subtract, multiply, _ = numbers.single
    results = [add(2**24, 1), subtract(3, 5), multiply(4097, 4097), multiply(0, 5), add(2**100, 1)]
    assert results == [2**24 + 2, -2, 4097**2 + 1, 0, 2**100]
    assert {type(x) for x in results} == {int}


@pytest.mark.parametrize("coefficients", [altair.EXPONENTIAL, mbasic.LOG_NUMERATOR, series.ARCTANGENT])
def test_the_polynomial_loop_equals_plain_steps(coefficients):
    add, _, multiply, _ = single.FULL_RANGE
    dice = random.Random(2)
    for _ in range(5000):
        x, total = abs(awkward(dice, dice.randint(-26, 0))), 0.0
        for coefficient in coefficients:
            total = add(multiply(total, x), coefficient)
        assert series.polynomial(x, coefficients) == total, x


@both
def test_functions_give_a_number_in_range_or_a_basic_error(numbers):
    for a, b in pairs(1500):
        for function, *operands in [(numbers.power, a, b), *((f, a) for f in numbers.functions.values())]:
            try:
                x = function(*operands)
            except BasicError as error:
                assert error.hint
            else:
                assert single.rounded(x) == x, (function, operands)


@both
@pytest.mark.parametrize("as_val", [False, True])
@pytest.mark.parametrize("head", ["", ".", "1E", "1E-", "0E", "1D", "&", "&H"])
@pytest.mark.parametrize("filler", ["0", "7", " ", "1 ", "\u0663"])
def test_any_long_text_reads_as_a_number_or_a_basic_error(numbers, as_val, head, filler):
    text = head + filler * 4096
    try:
        x, end = numbers.read(text, 0, as_val)
    except BasicError as error:
        assert error.hint
    else:
        assert end <= len(text)
        assert numbers.write(x)[0] == " " or head == "&"


def test_a_fixed_field_keeps_its_width_or_is_marked():
    for a, _ in pairs(2000):
        text = "".join(Template("**$#,###.##-").format(a))
        assert len(text) == 12 or text.startswith("%")


def test_the_altair_does_not_load_mbasic():
    probe = "import sys, basic.numbers.altair; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout
    assert "basic.numbers.altair" in loaded
    assert not any(f"basic.numbers.{name}" in loaded for name in ("mbasic", "binary", "using"))
