"""mbasic.jsonl holds results recorded from the real MBASIC 5.21, as [operation, operands, result].

A double is written as its eight bytes in hexadecimal, exponent first.
"""

import json
from pathlib import Path

import pytest

from basic.errors import BasicError, Code, Overrun
from basic.numbers import binary, double
from basic.numbers.mbasic import NUMBERS
from basic.numbers.system import Double
from basic.numbers.using import Template

ROWS = [json.loads(line) for line in Path(__file__).with_name("mbasic.jsonl").read_text().splitlines()]


def printed_using(text, *values):
    pieces = []
    try:
        template = Template(text)
        for value in values:
            pieces.extend(template.format(value))
        pieces.extend(template.finish())
    except BasicError as error:
        pieces.append(f"<{error.code.name}>")
    return "".join(pieces)


def read_widened(text, as_val):
    x = NUMBERS.read(text, 0, as_val)[0]
    return [encoded(x if isinstance(x, Double) else double.widen(x)), NUMBERS.write(x)]


OPERATIONS = {
    **dict(zip(("A+B", "A-B", "A*B", "A/B"), NUMBERS.single, strict=True)),
    **dict(zip(("A#+B#", "A#-B#", "A#*B#", "A#/B#"), double.DOUBLE_ARITHMETIC[:4], strict=True)),
    **{f"{name}(A)": function for name, function in NUMBERS.functions.items()},
    "A^B": NUMBERS.power,
    "CINT(A)": NUMBERS.to_integer,
    "CINT(A#)": double.to_integer,
    "CSNG(A#)": double.narrow,
    "INT(A#)": double.floor,
    "FIX(A#)": double.truncate,
    "STR$(A)": NUMBERS.write,
    "STR$(A#)": NUMBERS.write,
    "VAL": lambda text: read_widened(text, True),
    "literal": lambda text: read_widened(text, False),
    "USING": printed_using,
}


def encoded(x):
    return {"#": binary.pack_double(x).encode("latin-1")[::-1].hex()} if isinstance(x, Double) else x


def decoded(x):
    return binary.unpack_double(bytes.fromhex(x["#"])[::-1].decode("latin-1")) if isinstance(x, dict) else x


def result(operation, operands):
    try:
        return encoded(OPERATIONS[operation](*map(decoded, operands)))
    except Overrun as overrun:
        return [overrun.code.name, encoded(overrun.value)]
    except BasicError as error:
        return [error.code.name]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_results_recorded_from_the_real_machine(operation):
    rows = [row for row in ROWS if row[0] == operation]
    assert rows
    assert [[*row[:2], result(*row[:2])] for row in rows] == rows


@pytest.mark.parametrize(
    ("text", "value", "rest"),
    [
        ("1 2 ,3", 12, ",3"),
        ("1ELSE", 1, "ELSE"),
        ("1 eqv 2", 1, "eqv 2"),
        ("1.5.2", 1.5, ".2"),
        ("2.5% X", 3, "X"),
        ("&HFFFF 1", -1, " 1"),
        ("X", 0, "X"),
    ],
)
def test_reading_stops_at_the_first_character_that_does_not_belong(text, value, rest):
    x, end = NUMBERS.read("A=" + text, 2)
    assert (x, ("A=" + text)[end:]) == (value, rest)


def test_reading_goes_on_after_an_overflow():
    with pytest.raises(Overrun) as caught:
        NUMBERS.read("-1E39,2")
    x, end = caught.value.value
    assert (NUMBERS.write(x), end) == ("-1.70141E+38", 5)


def test_using_prints_the_text_before_a_field_before_it_needs_the_value():
    template = Template("a#b")
    assert [*template.lead(), *template.lead(), "|", *template.format(1)] == ["a", "|", "1"]
    assert "".join(template.lead()) == "ba"


def test_an_empty_format_is_illegal():
    assert printed_using("", 1) == "<ILLEGAL_FUNCTION_CALL>"


@pytest.mark.parametrize(
    ("pack", "unpack", "value", "text"),
    [
        (binary.pack_integer, binary.unpack_integer, -2, "\xfe\xff"),
        (binary.pack_single, binary.unpack_single, -1.5, "\0\0\xc0\x81"),
        (binary.pack_single, binary.unpack_single, 0, "\0\0\0\0"),
        (binary.pack_double, binary.unpack_double, double.widen(10), "\0\0\0\0\0\0\x20\x84"),
    ],
)
def test_binary_format(pack, unpack, value, text):
    assert pack(value) == text
    assert unpack(text + "more") == value
    with pytest.raises(BasicError) as caught:
        unpack(text[1:])
    assert caught.value.code == Code.ILLEGAL_FUNCTION_CALL


def draws(generator, count=3):
    return [generator.next(1) for _ in range(count)]


def test_rnd_and_randomize_as_recorded():
    (steps,) = [row[1] for row in ROWS if row[0] == "RND"]
    generator = NUMBERS.random(0)
    for statement, operand, skipped, expected in steps:
        {"RND": generator.next, "RANDOMIZE": generator.randomize}[statement](operand)
        draws(generator, skipped)
        assert generator.next(1) == expected


def test_each_seed_has_its_own_start_and_run_returns_to_it():
    seeds = [*range(200), 2**23, 2**23 + 1, 2**32, 2**64, 8388593, 10**30]
    assert len({tuple(draws(NUMBERS.random(seed))) for seed in seeds}) == len(seeds)
    generator = NUMBERS.random(7)
    first = draws(generator)
    generator.randomize(1)
    generator.restart()
    assert draws(generator) == first


@pytest.mark.parametrize("first", ["randomize", "next"])
def test_a_program_that_seeds_itself_gets_the_real_sequence_whatever_our_seed(first):
    def game(generator):
        getattr(generator, first)(-3)
        before = draws(generator)
        generator.randomize(42)
        return before + draws(generator)

    used = NUMBERS.random(99)
    draws(used, 5)
    assert game(used) == game(NUMBERS.random(5)) == game(NUMBERS.random(0))
