from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parents[2] / "programs"


@pytest.fixture(scope="session")
def listings():
    """The text of each shipped program, by name."""
    return {path.stem: path.read_text(encoding="ascii") for path in PROGRAMS.glob("*.bas")}


@pytest.fixture(scope="session")
def card_names():
    """The names of the cards 0 to 51."""
    ranks = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
    ranks += ["Jack", "Queen", "King"]
    return [f"{rank} of {suit}" for suit in ("Diamonds", "Spades", "Hearts", "Clubs") for rank in ranks]
