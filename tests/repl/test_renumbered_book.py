"""The book's listings give their recorded games after RENUM."""

import csv
from pathlib import Path

import pytest

import basic

BOOK = Path(__file__).parents[3] / "shared" / "conformance" / "book"
if not BOOK.is_dir():
    pytest.skip("the book is not here", allow_module_level=True)

CASES = list(csv.DictReader((BOOK / "cases.tsv").read_text().splitlines(), delimiter="\t"))
ENDLESS_STEPS = 200_000


def paper(text):
    return text.replace("\0", "").replace("\r\n", "\n").rstrip("\n")


@pytest.mark.parametrize("name", sorted({case["listing"] for case in CASES}))
def test_games_after_renum(prompt, tmp_path, name):
    prompt(f'LOAD "{BOOK / name}"', "RENUM 30001,,3", "SAVE new")
    source = (tmp_path / "new.bas").read_text(encoding="utf-8")
    assert "\n30001" in f"\n{source}"
    for case in (case for case in CASES if case["listing"] == name):
        answers, is_endless = BOOK / "runs" / f"{case['case']}.in", case["ending"] == "endless"
        result = basic.run(
            source,
            answers.read_text().splitlines() if answers.exists() else [],
            seed=int(case["seed"]),
            max_steps=ENDLESS_STEPS if is_endless else None,
        )
        recorded = paper(answers.with_suffix(".out").read_bytes().decode())
        assert paper(result.output)[: len(recorded) if is_endless else None] == recorded
