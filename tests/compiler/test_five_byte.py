"""Compiled code keeps and drops the rounding byte just where the interpreter does."""

import pytest

from basic.dialects import altair
from basic.numbers.five_byte import COMMODORE
from tests.compiler import test_same_results as same
from tests.random_programs import random_program

SOURCES = [
    "10 S=1:FOR I=1 TO 300:S=S*3-7*I:S=S-INT(S/4E9)*4E9:T=T+1*S:PRINT S;T:NEXT",
    "10 A=16777216:FOR I=1 TO 300:A=A+1:PRINT 1*A-A:NEXT",
    "10 FOR I=1 TO 300:X=I/7:C=C+(X=I/7)+(I/7=X)+(I*.1<I/10):D=D+(I/7-X):NEXT",
    "10 DEF FNA(X)=X/3\n20 FOR I=.1 TO 30 STEP .1:Y=FNA(I/3):S=S+(Y-FNA(I/3)):NEXT",
    "10 FOR I=1 TO 300:X=I/7:Y=X*X-X/3+.1:Z=2*Y*X-Y:S=S+Z/(X+1)-4*(16777216+I):NEXT",
    "10 FOR I=1 TO 300:X=I/7:Y=1+I*2^-31:A=X-X*Y:B=4*Y:C=(X+I*X)*(1-X*(Y/3)):PRINT A;B-4;C:NEXT",
    "10 X=1.1:FOR I=1 TO 300:X=X*1.3:Y=1E38-X*X:NEXT",
]


@pytest.fixture(autouse=True)
def five_bytes_on_the_altair(monkeypatch):
    monkeypatch.setattr(altair, "DIALECT", altair.DIALECT.extended(numbers=COMMODORE))


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
def test_the_results_are_the_same(source):
    assert same.check(source, "altair")[1]


def test_random_programs():
    sources = enumerate(random_program(seed, "altair") for seed in range(8))
    assert sum(same.check(source, "altair", choices=same.two_choices(seed))[1] for seed, source in sources)
