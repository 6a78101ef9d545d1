"""The slips of typing and scanning, and statements for other machines."""

import json

import pytest

from basic.cli.check import main
from basic.tools.analysis.names import Names
from basic.tools.check.checker import check


def found(graph):
    return [f"{finding.kind}: {finding.message}" for finding in check(graph, Names(graph))]


@pytest.mark.parametrize("dialect", ["altair", "mbasic"])
@pytest.mark.parametrize(
    ("listing", "words"),
    [
        (
            '10 PRINT "TOO HIGH : GOTO 10',
            "unclosed-string: this string has no closing quote, so it takes in GOTO",
        ),
        ('10 PRINT "YOU HAVE;N', "unclosed-string"),
        ('10 PRINT HI"', "unclosed-string"),
        ('10 PRINT "A;X;"B"', "unclosed-string"),
        ("10 FOR I=1 TO 3 / 20 PRINT I", "unclosed-loop: FOR has no NEXT"),
        ("10 PRINT 1O", "look-alike: 1O has a letter in it; should it be 10?"),
        ("10 GOTO 1O0", "look-alike: 1O0 has a letter in it; should it be 100?"),
        ("10 DATA 5,l2,7", "look-alike: l2 has a letter in it; should it be 12?"),
        ("10 FOR I=l TO 5:NEXT", "L is read but never set; should it be the number 1?"),
        ("10 L=2:PRINT L-l", "look-alike: should l be the number 1?"),
        ("10 IF 1 THEN l0", "should it be 10?"),
        ("10 INPUT AS:PRINT A$", "AS is set but never read; should it be A$?"),
        ("10 PRINT PI", "PI belongs to"),
        ("10 PRINT CHRS(7)", "did you mean CHR$?"),
        ("10 PRINT SQRT(4)", "did you mean SQR?"),
        ("10 PRINT 7 DIV 2", "DIV is BBC"),
        ("10 UNTIL A=3", "UNTIL belongs to BBC"),
        ("10 PRINT RND(0)", "other-basic: RND(0) repeats"),
        ("10 PRINT RND(6)", "other-basic: RND(6) is a fraction"),
        ("10 B=1:A=6\\B=3", "DEC's BASIC; write :"),
        ('10 PRINT AT 5,3;"X"', "other-basic: PRINT AT is Sinclair"),
        ("10 GET A$", "Commodore"),
    ],
)
def test_slips(graph_of, dialect, listing, words):
    assert words in "\n".join(found(graph_of(listing, dialect)))


@pytest.mark.parametrize(
    "listing",
    [
        '10 PRINT "NOTE: READ THE RULES, PLEASE',
        '10 PRINT "1O":REM 1O "',
        "10 DATA 1O,RED,BLUE,SO",
        "10 FORI=1TO2STEP1:IFI=1ORI=2THENPRINT1E5 / 20 NEXT",
        "10 O=1:PRINT O",
        "10 l=1:o=l:print o",
    ],
)
def test_no_false_alarm(graph_of, listing):
    assert found(graph_of(listing)) == []


def test_a_scanned_listing_in_one_run(tmp_path, capsys):
    path = tmp_path / "well.bas"
    path.write_text('10 PRINT "WELL"\n\n2O LET D=7\n30 LET W=INT<D/2)\n4O PRINT W\n')
    assert main([str(path)]) == 2
    out, err = capsys.readouterr()
    assert "should 2O be 20" in err and "should 4O be 40" in err
    assert out == f"{path}:4:13: error: line 30: syntax error: should this < be a ( ?\n"


def test_a_folder(tmp_path, capsys):
    (tmp_path / "more/empty").mkdir(parents=True)
    for name in ("a.bas", "more/B.BAS", "notes.txt", "._a.bas"):
        (tmp_path / name).write_text("10 GOTO 5\n")
    assert main([str(tmp_path), "--json"]) == 1
    files = [finding["file"] for finding in json.loads(capsys.readouterr().out)["findings"]]
    assert files == [str(tmp_path / "a.bas"), str(tmp_path / "more/B.BAS")]
    assert main([str(tmp_path / "more/empty")]) == 2
