import csv
from pathlib import Path

import pytest

from basic.errors import BasicError, Code
from basic.numbers.altair import NUMBERS

with Path(__file__).with_name("altair.tsv").open() as table:
    ROWS = list(csv.reader(table, delimiter="\t"))[1:]
ERRORS = {Code.OVERFLOW: "OV", Code.ILLEGAL_FUNCTION_CALL: "FC", Code.DIVISION_BY_ZERO: "/0"}
OPERATIONS = {
    **dict(zip(("A+B", "A-B", "A*B", "A/B"), NUMBERS.single, strict=True)),
    **{f"{name}(A)": function for name, function in NUMBERS.functions.items()},
    "A^B": NUMBERS.power,
}


def result(operation, a, b):
    try:
        if operation == "literal":
            return repr(NUMBERS.read(a)[0] + 0.0)
        if operation == "STR$(A)":
            return f"|{NUMBERS.write(float(a))}|"
        return repr(OPERATIONS[operation](*(float(x) for x in (a, b) if x)) + 0.0)
    except BasicError as error:
        return ERRORS[error.code]


@pytest.mark.parametrize("operation", [*OPERATIONS, "literal", "STR$(A)"])
def test_results_recorded_from_the_real_machine(operation):
    rows = [row for row in ROWS if row[0] == operation]
    assert rows
    assert [[*row[:3], result(*row[:3])] for row in rows] == rows


@pytest.mark.parametrize(
    ("seed", "expected"),
    [(0, " .245121 .305003 .311866"), (1, " .396045 .598611 .669059"), (42, " .0703748 .860196 .734057")],
)
def test_rnd_starts_from_its_seed(seed, expected):
    generator = NUMBERS.random(seed)
    assert "".join(NUMBERS.write(generator.next(1)) for _ in range(3)) == expected


@pytest.mark.parametrize(("text", "value"), [(" -5", 0), ("1e2", 1), ("- 1 2E 1", -120)])
def test_reading_wants_the_sign_first_and_a_capital_e(text, value):
    assert NUMBERS.read(text)[0] == value


def test_whole_numbers_are_floors_of_16_bits():
    assert [NUMBERS.to_integer(x) for x in (32767.5, -32768, -0.5)] == [32767, -32768, -1]
    for x in (32768, -32768.5):
        with pytest.raises(BasicError) as caught:
            NUMBERS.to_integer(x)
        assert caught.value.code == Code.ILLEGAL_FUNCTION_CALL
