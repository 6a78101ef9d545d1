"""Past each limit comes a clear error. Below it everything works, whatever Python's own limits."""

import pytest

import basic
from basic.dialects import NAMES


@pytest.mark.parametrize("dialect", NAMES)
@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("10 GOSUB 10", "100,000"),
        ("10 FOR I=1 TO 2:GOSUB 10:NEXT", "100,000"),
        ("10 PRINT " + "(" * 101 + "1" + ")" * 101, "100 deep"),
        ("10 DEF FNA(X)=FNB(X):DEF FNB(X)=FNA(X):PRINT FNA(1)", "calls itself"),
        ("10 DIM A(5000,5000)", "10,000,000"),
        ("10 DIM A(2999,2999),B(1000,1000)", "10,000,000"),
        ("10 PRINT A(1,1,1,1,1,1,1,1)", "10,000,000"),
    ],
    ids=lambda text: text[:30],
)
def test_past_a_limit(source, hint, dialect):
    error = basic.run(source, dialect=dialect).error
    assert error.name.upper() == "OUT OF MEMORY"
    assert hint in error.hint


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(" * 100 + "A" + ")" * 100, 1),
        ("A+" * 2000 + "1", 2001),
        ("-" * 4000 + "A", 1),
        ("NOT" * 1300 + " A", 1),
        ("A<" * 2000 + "A", -1),
        ("B(" * 100 + "0" + ")" * 100, 0),
        ("LEN(MID$(STR$(" * 33 + "A" + "),1,2))" * 33, 2),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_largest_expressions_work_in_a_busy_loop(expression, value):
    source = f"10 A=1:FOR I=1 TO 3000\n20 X={expression}\n30 NEXT"
    assert basic.run(source, dialect="altair").variables["X"] == value


def test_the_deepest_recursion():
    result = basic.run("10 GOSUB 20:END\n20 N=N+1:IF N<100000 THEN GOSUB 20\n30 R=R+1:RETURN")
    assert (result.ending, result.variables) == ("end", {"N": 100_000, "R": 100_000})


def test_the_longest_answer():
    assert basic.run("10 INPUT A$:N=LEN(A$)", ["x" * 4096]).variables["N"] == 4096
    assert "4,096" in basic.run("10 INPUT A$", ["x" * 4097]).error.hint


@pytest.mark.parametrize("steps", [0, 7, 1000, 300_000])
def test_max_steps_is_about_right(steps):
    result = basic.run("10 N=N+1:GOTO 10", max_steps=steps)
    assert result.ending == "limit"
    assert abs(result.variables.get("N", 0) * 2 - steps) <= 4


def test_on_error_cannot_escape_max_steps():
    assert basic.run("10 ON ERROR GOTO 30\n20 ERROR 5\n30 RESUME", max_steps=999).ending == "limit"


@pytest.mark.parametrize(
    "expression", ["1^-" * 1300 + "1", "1 OR 1 AND NOT 1=1+1*1^-(" * 100 + "1" + ")" * 100]
)
def test_the_deepest_expressions_work(expression):
    assert basic.run(f"10 PRINT {expression}", dialect="mbasic").output == " 1 \n"


def test_functions_nested_too_deeply_are_out_of_memory():
    lines = [f"{n} DEF FNA{n}(X)=1+FNA{n + 1}(X)" for n in range(1, 4000)]
    error = basic.run("\n".join([*lines, "5000 PRINT FNA1(0)"]), dialect="mbasic").error
    assert (error.name, error.hint) == ("Out of memory", "the expression is nested too deeply")


def test_a_hash_needs_its_file_number():
    assert basic.run("10 CLOSE #", dialect="mbasic").error.name == "Missing operand"
