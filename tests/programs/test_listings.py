"""The shipped programs, as text."""

import re

import pytest

each_program = pytest.mark.parametrize("name", ["aceyducy", "deck", "oldmaid"])


def line_number(line):
    return int(line.split()[0])


def lines_between(listing, first, last):
    return [line for line in listing.splitlines() if first <= line_number(line) <= last]


@each_program
def test_it_can_be_typed_into_an_altair(listings, name):
    for line in listings[name].splitlines():
        assert len(line) <= 71, line
        assert line.isprintable(), line
        assert not {"@", "_"} & set(line), f"the Altair's editing keys are in {line}"


@each_program
def test_its_line_numbers_rise(listings, name):
    numbers = [line_number(line) for line in listings[name].splitlines()]
    assert numbers == sorted(set(numbers))


@each_program
def test_it_starts_by_reserving_string_space(listings, name):
    code = [line for line in listings[name].splitlines() if line.split()[1] != "REM"]
    assert re.fullmatch(r"\d+ CLEAR \d+", code[0])


@each_program
def test_its_first_line_describes_it(listings, name):
    assert re.match(r"10 REM [A-Z ]+: \w", listings[name])


@pytest.mark.parametrize(("first", "last"), [(8000, 8999), (7000, 7299)], ids=["deck", "questions"])
def test_old_maid_and_the_deck_have_the_same_routines(listings, first, last):
    routines = lines_between(listings["deck"], first, last)
    assert routines
    assert lines_between(listings["oldmaid"], first, last) == routines
