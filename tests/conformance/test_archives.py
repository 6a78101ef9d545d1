"""Other people's listings, against what the real interpreters printed for them."""

import pytest

from basic.tools import download
from tests.conformance import archives, gather
from tests.conformance.archives import (
    ARCHIVED,
    EXCEPTIONS,
    HERE,
    PASSING,
    games,
    listings,
    parameters,
    play,
    sources,
)

GAMES = [game for suite in ARCHIVED if suite != "book" for game in parameters(suite)]  # it has tests/book


@pytest.mark.parametrize(("suite", "game"), GAMES)
def test_game(suite, game):
    limits = {"max_steps": 200_000} if f"{suite}/{game['case']}" in EXCEPTIONS else {}  # it may never end
    assert play(listings(suite)[game["listing"]], game, **limits) == game["ending"]


@pytest.mark.parametrize("suite", ARCHIVED)
def test_each_listing_has_a_source(suite):
    assert {game["listing"] for game in games(suite)} == {source.listing for source in sources(suite)}


def test_the_suites_and_exceptions_exist():
    assert all((HERE / suite).is_dir() for suite in PASSING)
    assert EXCEPTIONS.keys() <= {f"{suite}/{game['case']}" for suite in ARCHIVED for game in games(suite)}


def test_gathering(tmp_path, monkeypatch):
    data = b"\xff\x00tokens"
    source = archives.Source("a.bas", download.listing_digest(data), "some/one", "1234", "disk/A.BAS", "")
    (tmp_path / "some/one/1234/disk").mkdir(parents=True)
    (tmp_path / "some/one/1234/disk/A.BAS").write_bytes(data)
    monkeypatch.setattr(download, "GITHUB", str(tmp_path))
    monkeypatch.setattr(gather, "sources", lambda suite: [source])
    monkeypatch.setattr(gather, "GATHERED", tmp_path / "first")
    gather.main(["cpm"])
    monkeypatch.setattr(gather, "GATHERED", tmp_path / "second")
    gather.main(["cpm", "--from", str(tmp_path / "first")])
    assert (tmp_path / "second/cpm/a.bas").read_bytes() == data
    with pytest.raises(SystemExit, match="nbs is not a folder"):
        gather.main(["nbs", "--from", str(tmp_path / "first")])
