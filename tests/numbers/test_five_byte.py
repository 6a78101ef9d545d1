"""The tables hold what the real Commodore 64 and Apple II Plus gave."""

import csv
from pathlib import Path

import pytest

from basic.errors import BasicError, Code
from basic.numbers.five_byte import APPLESOFT, COMMODORE
from basic.numbers.five_byte.arithmetic import stored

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
