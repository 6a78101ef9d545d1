"""The tables hold what the real Commodore 64 and Apple II Plus gave."""

import csv
from math import frexp, ldexp
from pathlib import Path
from random import Random

import pytest

from basic.errors import BasicError, Code
from basic.numbers.five_byte import APPLESOFT, COMMODORE, functions
from basic.numbers.five_byte.arithmetic import multiply, stored

ERRORS = {Code.OVERFLOW: "OV", Code.ILLEGAL_FUNCTION_CALL: "FC"}
OPERATIONS = {"A+B": "add", "A-B": "subtract", "A*B": "multiply", "A/B": "divide"}


def work_out(numbers, random, operation, a, b):
    if operation == "literal":
        return numbers.read(a)[0]
    if operation in OPERATIONS:
        return getattr(numbers.single, OPERATIONS[operation])(float(a), float(b))
    if operation == "A^B":
        return numbers.power(float(a), float(b))
    others = {"RND": random.next, "INT": lambda x: x // 1, "STR$": lambda x: f"|{numbers.write(x)}|"}
    return (numbers.functions | others)[operation.removesuffix("(A)")](float(a))


@pytest.mark.parametrize(("name", "numbers"), [("commodore", COMMODORE), ("applesoft", APPLESOFT)])
def test_every_recorded_result(name, numbers):
    random, wrong = numbers.random(0), []
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8") as table:
        for operation, a, b, expected in list(csv.reader(table, delimiter="\t"))[1:]:
            try:
                result = work_out(numbers, random, operation, a, b)
                result = result if isinstance(result, str) else repr(float(stored(result)) + 0.0)
            except BasicError as error:
                result = ERRORS[error.code]
            if result != expected:
                wrong.append((operation, a, b, expected, result))
    assert not wrong, f"{len(wrong)} differ, such as {wrong[:: len(wrong) // 20 + 1]}"


def hard_number(dice, bits, exponent):
    """Runs of zeros and of ones bring ties, carries and the fault of multiplication."""
    edges = [0, 0, 0, 0xFF, 0xFF, 0x80, 0x7F, 1]
    mantissa = int.from_bytes(bytes(dice.choice([*edges, *dice.randbytes(4)]) for _ in range(5)), "big")
    top_bits = (mantissa | 1 << 39) >> 40 - bits
    return dice.choice([1, -1]) * ldexp(top_bits, max(-127, min(127, exponent)) - bits)


def hard_pairs(count):
    dice = Random(1)
    for _ in range(count):
        exponent = dice.choice([dice.randint(-9, 9), dice.randint(-127, 127)])
        gap = dice.choice([0, 1, dice.randint(-9, 9), dice.randint(-45, 45), dice.randint(-250, 250)])
        yield hard_number(dice, 32, exponent), hard_number(dice, dice.choice([32, 40]), exponent + gap)
    yield from [(0.0, 2.5), (2.5, 0.0), (0, 0), (2.5, -2.5), (1, 16777217), (3, 7)]


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except BasicError as error:
        return error.code


@pytest.mark.parametrize("operator", "+-*/")
def test_inline_expressions_give_the_stored_result(operator):
    def exact(a, b):
        return stored(COMMODORE.single["+-*/".index(operator)](a, b))

    source = COMMODORE.inline[operator].format(a="a", b="b", exact="exact(a, b)")
    inline = eval(f"lambda a, b, exact=None: ({source})")
    for a, b in hard_pairs(20000):
        assert outcome(inline, a, b, exact) == outcome(exact, a, b), (a, b)
    assert inline(stored(0.3), stored(2.9)) == exact(stored(0.3), stored(2.9))  # with nothing to fall back on


@pytest.mark.parametrize("operator", "+-")
def test_inline_sums_of_stored_numbers(operator):
    def exact(a, b):
        return stored(COMMODORE.single["+-".index(operator)](a, b))

    source = COMMODORE.accumulator.inline_of_stored[operator].format(a="a", b="b", exact="exact(a, b)")
    inline = eval(f"lambda a, b, exact: ({source})")
    nearly_equal = [(one, other * (1 - 2.0**-32)) for one in (1.0, -1.0) for other in (1.0, -1.0)]
    for a, b in [*hard_pairs(10000), *nearly_equal]:
        if abs(b) < 1e38:
            assert outcome(inline, a, stored(b), exact) == outcome(exact, a, stored(b)), (a, b)


def hard_sums_of_products(count):
    """Gives c, a and b for c + a * b. Half of the sums nearly cancel, or are near to a power of two."""
    dice = Random(3)
    for a, b in hard_pairs(count):
        exponent = frexp(a * b)[1]
        power = ldexp(dice.choice([0, 1, -1]), exponent - dice.randint(-2, 12))
        near = (power + dice.choice([1, -1]) * a * b) * (1 + dice.randint(-2, 2) * 2.0**-32)
        is_near = 1e-37 < abs(near) < 1e37 and dice.random() < 0.5
        yield stored(near) if is_near else hard_number(dice, 32, exponent + dice.randint(-12, 12)), a, b


@pytest.mark.parametrize("operator", "+-")
def test_inline_sums_with_a_rough_product(operator):
    def exact(c, a, b):
        return stored(COMMODORE.single["+-".index(operator)](c, multiply(a, b)))

    product = COMMODORE.accumulator.inline_rough_product.format(a="a", b="b", exact="multiply(a, b)")
    total = COMMODORE.accumulator.inline_with_rough[operator].format(a="c", b="p", exact="exact(c, a, b)")
    inline = eval(f"lambda c, a, b, exact=None: [p := ({product}), ({total})][1]")
    for c, a, b in hard_sums_of_products(30000):
        assert outcome(inline, c, a, b, exact) == outcome(exact, c, a, b), (c, a, b)
    plain = stored(0.3), stored(2.9), stored(1.7)
    assert inline(*plain) == exact(*plain)  # with nothing to fall back on


@pytest.mark.parametrize("name", ["LOGARITHM", "POWER_OF_TWO", "SINE", "ARCTANGENT"])
def test_a_polynomial_by_whole_numbers_is_the_one_by_steps(name):
    polynomial, dice = getattr(functions, name), Random(2)
    for x in (abs(hard_number(dice, 32, dice.choice([0, -1, dice.randint(-45, 1)]))) for _ in range(3000)):
        assert polynomial.at(x) == polynomial.step_by_step(x), x
