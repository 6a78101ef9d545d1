"""The 102 listings of *BASIC Computer Games*, against what the real Altair printed for them.

games.jsonl has each game's seed, answers and ending, and the length and SHA-256 of its output. The
listings are not ours to ship, so each is known by the SHA-256 of its lines.
"""

import json
import os
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest

from basic.listing.loader import load_bytes
from basic.tools.transcripts.case import Case
from basic.tools.transcripts.difference import tidy
from basic.tools.transcripts.replay import replay
from tests.transcripts import SHARED

FOLDER = Path(os.environ.get("BASIC_BOOK") or SHARED / "book")
GAMES = [json.loads(row) for row in Path(__file__).with_name("games.jsonl").read_text("utf-8").splitlines()]
HOW_TO_GET_THEM = (
    "the book's listings are not here: clone https://github.com/coding-horror/basic-computer-games,"
    " check out 53011551, and set BASIC_BOOK to that folder"
)


@cache
def listings():
    files = (path.read_bytes() for path in FOLDER.rglob("*.bas"))
    return {sha256(b"\n".join(data.splitlines())).hexdigest(): data for data in files}


@pytest.mark.skipif(not FOLDER.is_dir() and not os.environ.get("BASIC_BOOK"), reason=HOW_TO_GET_THEM)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["case"])
def test_game(game):
    assert game["listing_sha256"] in listings(), HOW_TO_GET_THEM
    lines = load_bytes(listings()[game["listing_sha256"]]).lines
    played = replay(
        lines, Case(tuple(game["answers"]), int(game["seed"])), max_output=2 * game["length"] + 100
    )
    assert game["ending"] in (played.ending, "endless")
    output = tidy(played.output)
    compared = output[: game["length"]] if game["ending"] == "endless" else output
    assert sha256(compared.encode()).hexdigest() == game["output_sha256"]


def test_the_whole_book_is_covered():
    assert len({game["listing_sha256"] for game in GAMES}) == 102
