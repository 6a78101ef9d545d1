import pytest

from basic.dialects import dialect_named
from basic.errors import ListingError
from basic.listing.renumber import renumber

ALTAIR, MBASIC = (dialect_named(name).lexicon for name in ("altair", "mbasic"))


@pytest.mark.parametrize(
    ("lexicon", "before", "after"),
    [
        (ALTAIR, "IFA=1THEN2:gosub 1:GO TO 2:RUN 2", "IFA=1THEN20:gosub 10:GO TO 20:RUN 20"),
        (ALTAIR, "ON X GOTO 1, 2,,1", "ON X GOTO 10, 20,,10"),
        (ALTAIR, 'PRINT "GOTO 1";2:DATA GOTO 1:GOTO:REM GOTO 2', None),
        (MBASIC, "IF ERL=1 THEN RESUME 2 ELSE RESTORE 1", "IF ERL=10 THEN RESUME 20 ELSE RESTORE 10"),
        (MBASIC, "ON ERROR GOTO 0:IF ERL=0 OR ERL=65535 THEN RESUME 0 ' GOTO 1", None),
        (MBASIC, 'CHAIN MERGE "X",2,DELETE 1-2', 'CHAIN MERGE "X",2,DELETE 10-20'),  # as the real one does
    ],
)
def test_only_references_change(lexicon, before, after):
    assert renumber({1: before, 2: "END"}, lexicon) == ({10: after or before, 20: "END"}, [])


def test_part_of_a_program():
    lines = {0: "GOTO 7", 5: "GOTO 0", 7: "GOTO 5"}
    assert renumber(lines, ALTAIR, 100, 3, 1)[0] == {0: "GOTO 101", 100: "GOTO 0", 101: "GOTO 100"}


def test_missing_lines_are_reported():
    assert renumber({1: "GOTO 99", 2: "GOTO 10"}, ALTAIR) == (
        {10: "GOTO 99", 20: "GOTO 10"},
        [
            "line 10 refers to line 99, which was missing",
            "line 20 refers to line 10, which was missing, and now means another line numbered 10",
        ],
    )


@pytest.mark.parametrize(
    ("numbering", "message"),
    [
        ((1, 2, 1), "reorder"),
        ((65529, 0, 1), "past 65529"),
        ((10, 0, 0), "step"),
        ((0, 0, 1), "cannot become 0"),
    ],
)
def test_refusals(numbering, message):
    with pytest.raises(ListingError, match=message):
        renumber({1: " END", 2: " ON ERROR GOTO 1"}, MBASIC, *numbering)


def test_a_line_may_not_outgrow_the_limit():
    with pytest.raises(ListingError, match="4,096"):
        renumber({1: "ON X GOTO 1" + ",1" * 2000}, ALTAIR)
