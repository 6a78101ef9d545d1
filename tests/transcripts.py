"""Recorded runs: a folder with cases.tsv, and runs/CASE.in and runs/CASE.out for each of its rows."""

import csv
import re
from pathlib import Path

import basic
from basic.dialects import dialect_named

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared/conformance"
ENDLESS_STEPS = 200_000


def cases(suite):
    with (suite / "cases.tsv").open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def answers(suite, case):
    path = suite / "runs" / f"{case['case']}.in"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def paper(suite, case):
    return tidy((suite / "runs" / f"{case['case']}.out").read_bytes().decode())


def tidy(output):
    """What a teletype would not show: NULs, a CR before a newline, and blank lines at the very end."""
    return re.sub("\r+\n", "\n", output.replace("\0", "")).rstrip("\n")


def replay(listing, typed, case, files=None):
    """The output of a case, which must end as it did on the real machine."""
    dialect, ending = case.get("dialect", "auto"), case["ending"]
    result = basic.run(
        listing,
        typed,
        seed=int(case["seed"]),
        dialect=None if dialect == "auto" else dialect,
        max_steps=ENDLESS_STEPS if ending == "endless" else None,
        files=files,
    )
    if ending == "endless":  # only the start of it was recorded
        pass
    elif result.error:
        assert result.error.headline == ending
    elif result.ending == "stop":
        assert ending.startswith(dialect_named(result.dialect).messages.break_word)
    else:
        assert result.ending == ending
    return tidy(result.output)
