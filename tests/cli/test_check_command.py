import json
import re
from pathlib import Path

import pytest

from basic.cli.check import main

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def listings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("error.bas").write_text("\n20 GOTO 99\n10 PRINT\n")
    Path("warning.bas").write_text("10 N=1\n")


def test_an_error_has_the_files_own_line_and_column(capsys):
    assert main(["error.bas"]) == 1
    assert capsys.readouterr().out == "error.bas:2:9: error: line 20: there is no line 99\n"


def test_a_warning_leaves_the_status_alone(capsys):
    assert main(["warning.bas"]) == 0
    assert capsys.readouterr().out == "warning.bas:1:4: warning: line 10: N is set but never read\n"


def test_names_that_collide_are_reported_though_they_make_the_listing_mbasic(capsys):
    Path("names.bas").write_text("10 SPEED=1\n20 SPIN=2\n30 PRINT SPEED;SPIN\n")
    assert main(["names.bas"]) == 0
    start = "names.bas:2:4: warning: line 20: in Altair 8K BASIC 4.0, SPIN is the same as SPEED"
    assert capsys.readouterr().out.startswith(start)
    assert main(["names.bas", "--dialect", "mbasic"]) == 0
    assert capsys.readouterr().out == ""


def test_goes_on_after_an_unreadable_file(capsys):
    assert main(["absent.bas", "warning.bas"]) == 2
    out, err = capsys.readouterr()
    assert "N is set" in out and "absent.bas" in err


def test_json(capsys):
    assert main(["error.bas", "--json", "--xref", "absent.bas"]) == 2
    report = json.loads(capsys.readouterr().out)
    place = {"file": "error.bas", "line": 2, "column": 9, "basic_line": 20}
    assert report["findings"] == [
        {**place, "severity": "error", "kind": "missing-line", "message": "there is no line 99"}
    ]
    assert report["xref"] == [{"file": "error.bas", "names": {}, "lines": {"99": {"GOTO": [20]}}}]
    assert [entry["file"] for entry in report["unreadable"]] == ["absent.bas"]


def test_the_shipped_programs_are_clean(capsys):
    assert main([str(path) for path in ROOT.glob("programs/*.bas")]) == 0
    assert capsys.readouterr().out == ""


def test_the_example_in_the_docs(capsys):
    _, _, section = (ROOT / "docs/repairing.md").read_text("utf-8").partition("## Checking without running")
    listing, findings, xref, *_ = re.findall(r"```\w*\n(.*?)```", section, re.S)
    Path("dice.bas").write_text(listing)
    assert main(["--xref", "dice.bas"]) == 1
    out, err = capsys.readouterr()
    before, _, after = out.partition("\n\n")
    assert findings == f"$ pybasic check dice.bas\n{before}\n{err}"
    assert xref == after
