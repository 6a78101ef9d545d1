"""The deck routines, called from small programs and from their own menu."""

import re
from collections import Counter
from itertools import permutations, product

import pytest

import basic

FULL_DECK = list(range(52))


@pytest.fixture
def with_routines(listings):
    """Run some lines, with the deck routines copied in after them as the listing advises."""
    routines = listings["deck"][listings["deck"].index("8000 REM") :]

    def run(*lines, seed=0):
        program = ["CLEAR 500", "GOSUB 8100: GOSUB 8200", *lines, "END"]
        source = "".join(f"{number} {line}\n" for number, line in enumerate(program, 1))
        result = basic.run(source + routines, seed=seed, max_steps=2_000_000)
        assert result.ending == "end"
        return result

    return run


def deck_of(result):
    """From the bottom to the top."""
    return [int(card) for card in result.variables["D()"][1 : int(result.variables["DN"]) + 1]]


def shuffles(with_routines, cards, seeds, each):
    """Shuffle a new deck every time: reshuffling the last one would hide a bias."""
    orders = []
    for seed in range(seeds):
        result = with_routines(
            f"DIM T({each},{cards}): FOR S=1 TO {each}",
            f"DN={cards}: GOSUB 8220: GOSUB 8300",
            "FOR I=1 TO DN: T(S,I)=D(I): NEXT I,S",
            seed=seed,
        )
        orders += [tuple(int(card) for card in row[1:]) for row in result.variables["T()"][1:]]
    return orders


def chi_square(counts, outcomes):
    expected = counts.total() / len(outcomes)
    return sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)


def test_the_shuffle_is_a_permutation_with_no_bias_by_position(with_routines):
    orders = shuffles(with_routines, cards=52, seeds=40, each=40)
    assert all(sorted(order) == FULL_DECK for order in orders)
    counts = Counter(placing for order in orders for placing in enumerate(order))
    # A fair shuffle scores 52 * 51 = 2652, give or take 74.
    assert chi_square(counts, list(product(FULL_DECK, FULL_DECK))) < 2652 + 4 * 74


def test_every_order_of_a_small_deck_is_as_likely(with_routines):
    counts = Counter(shuffles(with_routines, cards=4, seeds=20, each=240))
    assert chi_square(counts, list(permutations(range(4)))) < 49.7  # 23 degrees of freedom, p = 0.001


@pytest.mark.parametrize("left", [0, 1, 2, 30])
def test_a_shuffle_keeps_to_the_cards_that_are_left(with_routines, left):
    assert sorted(deck_of(with_routines(f"DN={left}: GOSUB 8300"))) == FULL_DECK[:left]


def test_a_random_pick_stays_in_range_when_rnd_gives_1(listings):
    # RND(-16777136) is exactly 1. The routine's first pick is made RND(0), which repeats it.
    routine = listings["deck"][listings["deck"].index("8800 REM") :]
    routine = routine.replace("RND(1)*RM)+1", "RND(T)*RM)+1: T=T+1")
    result = basic.run("1 X=RND(-16777136): RM=52: GOSUB 8800: END\n" + routine, seed=0)
    assert (result.variables["X"], result.variables["T"]) == (1, 2)
    assert 1 <= result.variables["R"] <= 52


def test_cards_come_off_the_top_with_their_names_until_the_deck_is_empty(with_routines, card_names):
    result = with_routines("FOR I=1 TO 52: GOSUB 8400: GOSUB 8700: PRINT C$: NEXT I", "GOSUB 8400")
    assert result.output.splitlines() == [*reversed(card_names), "The deck is empty."]
    assert (result.variables["C"], deck_of(result)) == (-1, [])


@pytest.mark.parametrize("left", [0, 1, 51])
def test_a_card_goes_back_at_the_bottom(with_routines, left):
    result = with_routines(f"DN={left}: C=51: GOSUB 8600: GOSUB 8500")
    assert deck_of(result) == [51, *FULL_DECK[:left]]
    assert result.output == f"Cards in the deck: {left + 1}\n"


@pytest.mark.parametrize("card", [0, 20, 51])
def test_a_card_cannot_be_in_the_deck_twice(with_routines, card):
    result = with_routines(f"C={card}: GOSUB 8600")
    assert deck_of(result) == FULL_DECK
    assert result.output == "That card is already in the deck.\n"


def test_the_menu_deals_every_card_of_a_shuffled_deck_once(listings, card_names):
    result = basic.run(listings["deck"], answers=["2", *["3"] * 53, "0"], seed=9)
    taken = re.findall(r"You take card (\d+), the (.+)", result.output)
    assert sorted((int(card), name) for card, name in taken) == list(enumerate(card_names))
    assert result.output.count("The deck is empty.") == 1
    assert result.ending == "end"
