"""An error shows its line, a caret and the facts."""

import pytest

import basic
from basic.report import fit_report


def test_the_whole_report():
    assert str(basic.run("40 I=10\n50 PRINT A(I+1)").error) == (
        "?BAD SUBSCRIPT ERROR IN 50\n"
        "  50 PRINT A(I+1)\n"
        "           ^ A goes from 0 to 10 (it has no DIM), and the subscript is 11"
    )


@pytest.mark.parametrize(
    ("source", "name", "at", "hint"),
    [
        ("10 GOTO 25\n20 END\n30 END", "UNDEFINED LINE", "25", "no line 25; the nearest are 20 and 30"),
        ("10 GOTO 5\n20 END", "UNDEFINED LINE", "5", "the nearest is 10"),
        ("10 ON 2 GOSUB 10,99", "UNDEFINED LINE", "99", "the nearest is 10"),
        ('10 READ A,B$,C\n20 DATA 1,"X,Y"', "OUT OF DATA", "C", "the DATA has 2 items"),
        ("10 READ A", "OUT OF DATA", "A", "the program has no DATA"),
        ("10 READ A,B\n20 DATA 1, TWO", "SYNTAX", "TWO", "READ wants a number, not TWO"),
        ("10 DIM B(2,3):B(1,4)=0", "BAD SUBSCRIPT", "B(1,4)=0", "from 0 to 2 and from 0 to 3"),
        ("10 A(1)=1:DIM A(5)", "REDIMENSIONED ARRAY", "A(5)", "was used before this DIM"),
        ("10 PRINT 1+6/X", "DIVISION BY ZERO", "/X", "6 was divided by 0"),
        ("10 PRINT CHR$(300)", "ILLEGAL FUNCTION CALL", "CHR$(300)", "from 0 to 255, and it is 300"),
        ('10 A="X"', "TYPE MISMATCH", '"X"', "must be a number, and this is a string"),
        ("10 DEF FNA(X)=1/X\n20 PRINT 2+FNA(0)", "DIVISION BY ZERO", "FNA(0)", "divided by 0"),
        ("10 FOR I=1 TO 2:GOSUB 20\n20 NEXT I", "NEXT WITHOUT FOR", "I", "outside this subroutine"),
        (
            '10 PRINT "A"+1',
            "TYPE MISMATCH",
            "+1",
            "+ has a string on its left, so its right must be a string",
        ),
        ("10 PRINT LEFT(A$,1)", "TYPE MISMATCH", "LEFT(A$,1)", "no function LEFT (did you mean LEFT$?)"),
        ("10 FOR A$=1 TO 2", "TYPE MISMATCH", "A$=1 TO 2", "a loop's variable must be a number"),
        ("10 GOTO START", "UNDEFINED LINE", "START", "a line number is missing"),
        ("10 PRINT USR(0)", "ILLEGAL FUNCTION CALL", "USR(0)", "needs the real machine's hardware"),
        ("10 OUT 1,2", "ILLEGAL FUNCTION CALL", "OUT 1,2", "needs the real machine's hardware"),
        ('10 CLOAD "A"', "ILLEGAL FUNCTION CALL", 'CLOAD "A"', "needs the real machine's hardware"),
    ],
)
def test_the_caret_and_the_facts(source, name, at, hint):
    error = basic.run(source, dialect="altair").error
    assert (error.name, error.source[error.column - 1 :]) == (name, at)
    assert hint in error.hint


def test_the_gosubs_that_led_to_an_error():
    error = basic.run("10 GOSUB 20\n20 N=N+1:IF N<4 THEN GOSUB 20\n30 PRINT 1/0").error
    assert str(error).endswith("reached by GOSUB from line 20 (3 times), line 10")


def test_a_long_line_is_shown_round_the_caret():
    _, source, caret = str(basic.run("10 " + "A=1:" * 500 + "B=1/0" + ":A=1" * 500).error).split("\n")
    assert len(source) < 120
    assert source[caret.index("^") - 3 :].startswith("B=1/0")


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("indent", [0, 5, 15, 40])
def test_on_a_terminal_a_hint_wraps_between_words(width, indent):
    error = basic.run("10 " + "A=1:" * indent + "PRINT A(11)").error
    _, source, *rest = fit_report(error, width).split("\n")
    assert max(map(len, [source, *rest])) < width
    assert source[rest[0].index("^") :].startswith("A(11)")
    assert " ".join(rest).split() == ["^", *error.hint.split()]
