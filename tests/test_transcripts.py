"""Every transcript in tests/golden and tests/conformance was printed by a real Microsoft interpreter."""

import pytest

from tests.transcripts import ROOT, answers, cases, paper, replay

SUITES = sorted(table.parent for table in (ROOT / "tests").glob("*/*/cases.tsv"))
RUNS = [
    pytest.param(suite, case, id=f"{suite.name}/{case['case']}") for suite in SUITES for case in cases(suite)
]


@pytest.mark.parametrize(("suite", "case"), RUNS)
def test_transcript(suite, case, tmp_path):
    listing = (suite / case["listing"]).read_bytes()
    assert replay(listing, answers(suite, case), case, tmp_path) == paper(suite, case)


def test_no_suite_is_missed():
    assert {suite.name for suite in SUITES} >= {"aceyducy", "deck", "oldmaid", "altair", "mbasic", "speed"}
