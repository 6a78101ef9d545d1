"""The suites whose listings are not ours to ship, and so are gathered from public archives.

A suite's cases.jsonl has each game's answers and ending, and the length and SHA-256 of what the real
interpreter printed. Its sources.tsv says where each listing comes from; the book's is part of pybasic.
"""

import csv
import json
import os
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import pytest

from basic.listing.book import COMMIT, REPOSITORY, book_catalogue
from basic.listing.loader import load_file
from basic.listing.shipped import book_folder
from basic.tools.download import listing_digest
from basic.tools.transcripts.case import Case
from basic.tools.transcripts.difference import tidy
from basic.tools.transcripts.replay import replay
from tests.transcripts import ROOT, SHARED

HERE = Path(__file__).parent
GATHERED = ROOT / ".listings"
ARCHIVED = sorted(path.parent.name for path in HERE.glob("*/cases.jsonl"))
PASSING = [row for row in (HERE / "suites.txt").read_text("utf-8").splitlines() if row.isalpha()]
EXCEPTIONS = dict(
    row.split(maxsplit=1) for row in (HERE / "exceptions.txt").read_text("utf-8").splitlines() if row.strip()
)
"""The reason for each SUITE/CASE that is known to differ."""


class Source(NamedTuple):
    listing: str
    sha256: str
    repository: str
    commit: str
    path: str
    licence: str


def sources(suite):
    if suite == "book":
        games = book_catalogue().values()
        return [
            Source(f"{game.name}.bas", game.sha256, REPOSITORY, COMMIT, game.path, "Unlicense")
            for game in games
        ]
    with (HERE / suite / "sources.tsv").open(encoding="utf-8") as table:
        return [Source(**row) for row in csv.DictReader(table, delimiter="\t")]


@cache
def games(suite):
    return [json.loads(row) for row in (HERE / suite / "cases.jsonl").read_text("utf-8").splitlines()]


def listings(suite):
    """The path of each listing, by its file name. Skips the calling test if they are not on this machine."""
    if suite not in ARCHIVED:  # it is our own
        return {path.name: path for path in (HERE / suite).glob("*.bas")}
    if suite == "book" and (chosen := os.environ.get("BASIC_BOOK")):
        found = _all_in(Path(chosen), suite)
        assert found, f"BASIC_BOOK is {chosen}, which lacks some of the listings of {REPOSITORY} at {COMMIT}"
        return found
    for folder in [GATHERED / suite, SHARED / suite, *([Path(book_folder())] if suite == "book" else [])]:
        if found := _all_in(folder, suite):
            return found
    pytest.skip(f"needs the conformance suites: docs/fidelity.md says how to gather {suite}")


@cache
def _all_in(folder, suite):
    wanted = {source.listing: source.sha256 for source in sources(suite)}
    paths = (path for path in folder.absolute().rglob("*") if path.name in wanted and path.is_file())
    found = {path.name: path for path in paths if listing_digest(path.read_bytes()) == wanted[path.name]}
    return found if len(found) == len(wanted) else None


def parameters(suite):
    """For pytest. A case that is excused must fail, so that the excuse is removed once it passes."""
    for game in games(suite) if suite in PASSING else ():
        name = f"{suite}/{game['case']}"
        marks = [pytest.mark.xfail(reason=EXCEPTIONS[name], strict=True)] if name in EXCEPTIONS else []
        yield pytest.param(suite, game, id=name, marks=marks)


def play(path, game, **limits):
    """Gives the ending, and fails unless the output is what the real interpreter printed."""
    case = Case(
        tuple(game["answers"]),
        game["seed"],
        None if game["dialect"] == "auto" else game["dialect"],
        keep_case=game["screens"],
        screens=game["screens"],
    )
    lines = load_file(str(path), case.dialect).lines
    played = replay(lines, case, max_output=2 * game["length"] + 4096, **limits)
    is_endless = game["ending"] == "endless"
    output = tidy(played.output)[: game["length"] if is_endless else None]
    assert sha256(output.encode()).hexdigest() == game["sha256"], (
        f"{game['case']} printed {len(output)} characters that differ from the real {game['length']}, "
        f"ending:\n{output[-500:]}\n{played.explanation}"
    )
    return "endless" if is_endless else played.ending
