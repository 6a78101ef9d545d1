"""A direct line never changes how the stored program runs."""

import pytest

PROGRAM = '10 PRINT TAB(3);"X":FOR I=1 TO 0:PRINT "LOOP RAN":NEXT'


@pytest.mark.parametrize("start", ["RUN", "GOTO 10", "TROFF:RUN", "IF 1 THEN 10"])
@pytest.mark.parametrize("direct", [("TRON", "TROFF"), ("SCORE=1",), ("NUM1=1", "NUM2=2")])
def test_the_program_keeps_its_dialect(prompt, direct, start):
    assert prompt(PROGRAM, "RUN", *direct, start) == "   X\nLOOP RAN\n"
    assert prompt(*direct, PROGRAM, start) == "   X\nLOOP RAN\n"


def test_direct_lines_still_have_their_own_names(prompt):
    assert prompt(PROGRAM, "NUM1=1", "NUM2=2", "PRINT NUM1;NUM2") == " 1  2 \n"


def test_tron_traces_a_program_whose_dialect_lacks_it(prompt):
    assert prompt(PROGRAM, "TRON", "RUN").startswith("[10]")
    assert prompt("10 STOP", '20 PRINT "A"', "RUN", "TRON", "CONT") == "[20]A\n"
