"""Every transcript in tests/golden and tests/conformance was printed by a real Microsoft interpreter."""

import math

import pytest

from basic.tools.transcripts.judge import Trial, judge
from basic.tools.transcripts.table import find_tables, read_rows
from tests.transcripts import ROOT

TABLES = [table for folder in ("golden", "conformance") for table in find_tables(f"{ROOT}/tests/{folder}")]
ROWS = {"/".join(row.name.split("/")[-2:]): row for table in TABLES for row in read_rows(table)}


@pytest.mark.parametrize("name", ROWS)
def test_transcript(name):
    verdict = judge(Trial(ROWS[name], seconds=math.inf))
    assert verdict.status == "passed", verdict.report()


def test_no_suite_is_missed():
    suites = {name.split("/")[0] for name in ROWS}
    assert suites >= {"aceyducy", "deck", "oldmaid", "altair", "mbasic", "speed"}
