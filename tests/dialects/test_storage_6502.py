"""When the Commodore and the Apple run out of memory. The numbers are the real machines'."""

import subprocess
import sys

import pytest

import basic
from tests.compiler import test_same_results as same


@pytest.mark.parametrize(("dialect", "most"), [("applesoft", 27), ("commodore", 26)])
def test_how_deep_gosubs_go(dialect, most):
    listing = "".join(f"{line} GOSUB {line + 1}\n" for line in range(1, 40))
    error = basic.run(listing, dialect=dialect).error
    assert (error.name, error.line) == ("OUT OF MEMORY", most + 1)


@pytest.mark.parametrize(("dialect", "most"), [("applesoft", 9415), ("commodore", 7776)])
def test_the_largest_array(dialect, most):
    assert basic.run(f"10 DIMA({most})", dialect=dialect).ending == "end"
    error = basic.run(f"10 DIMA({most + 1})", dialect=dialect).error
    assert error.name == "OUT OF MEMORY"
    assert f"the array A needs {5 * (most + 2) + 7:,} bytes" in error.hint


@pytest.mark.parametrize("dialect", ["applesoft", "commodore"])
@pytest.mark.parametrize(
    "listing",
    [
        "10 N=N+1:IF N<9 THEN 10\n20 N=0:D=D+1:GOSUB 10",
        "10 N=N+1:IF N<40 THEN 10\n20 N=0:FOR I=1 TO 2:GOSUB 10",
        "10 A%=0:FOR I=32600 TO 32800:A%=-I:NEXT",
    ],
)
def test_compiled_code_meets_the_same_limits(dialect, listing):
    ending, compiled_steps = same.check(listing, dialect)
    assert ending == "error"
    assert compiled_steps


def test_a_loop_works_at_the_prompt_after_the_stack_has_filled():
    typed = "10 N=N+1:GOSUB 10\nRUN\nFOR I=1 TO 2:PRINT N;:NEXT\n"
    command = [sys.executable, "-m", "basic", "--dialect", "commodore"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=False)
    assert done.stderr.count("OUT OF MEMORY") == 1
    assert " 27  27" in done.stdout
