"""The book's listings give their recorded games after RENUM."""

import re

import pytest

from basic.listing.loader import load_file
from tests.conformance.archives import games, listings, play


@pytest.mark.parametrize("name", sorted({game["listing"] for game in games("book")}))
def test_games_after_renum(prompt, name):
    prompt(f'LOAD "{listings("book")[name]}"', "RENUM 30001,,3", "SAVE new")
    assert min(load_file("new.bas").lines) == 30001
    for game in (game for game in games("book") if game["listing"] == name):
        assert re.sub(r"\d+$", "", play("new.bas", game)) == re.sub(r"\d+$", "", game["ending"])
