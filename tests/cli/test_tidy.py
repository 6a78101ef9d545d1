import pytest

from basic.cli.tidy import main


@pytest.fixture
def pasted(tmp_path):
    (tmp_path / "pasted.txt").write_bytes("My game\r\n5 PRINT “É” 7 GOTO 5 8 GOTO 99".encode("cp1252"))
    return str(tmp_path / "pasted.txt")


def test_it_prints_the_clean_listing_and_one_note(pasted, capsys):
    assert main([pasted]) == 0
    output, errors = capsys.readouterr()
    assert output == '5 PRINT "É"\n7 GOTO 5\n8 GOTO 99\n'
    assert errors.count("\n") == 1


def test_renumbering_reports_missing_lines(pasted, capsys):
    assert main([pasted, "--renumber"]) == 0
    output, errors = capsys.readouterr()
    assert output == '10 PRINT "É"\n20 GOTO 10\n30 GOTO 99\n'
    assert "line 30 refers to line 99" in errors
