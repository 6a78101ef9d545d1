"""The editor, INPUT, GET, the clock, memory, the ROM and the language. The real one gave screens.jsonl."""

import json
from pathlib import Path

import pytest

import basic

CASES = list(map(json.loads, Path(__file__).with_name("screens.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["listing"][3:60])
def test_as_the_real_one(case):
    result = basic.run(case["listing"], case["answers"], dialect="commodore", seed=0, max_steps=100_000)
    assert (result.error.headline if result.error else result.ending) == case["ending"]
    assert {str(number): row for number, row in enumerate(result.screen, 1) if row} == case["rows"]


def test_a_pipe_gets_plain_text_with_long_lines_unbroken(play):
    assert (
        play('PRINT "{clr}{red}{rvon}A{2 right}B";1 | PRINT SPC(39)"CD"').output == f"A  B 1 \n{'CD':>41}\n"
    )


def test_the_transcript_has_characters_that_ordinary_fonts_have(play):
    result = play('PRINT "{shift-b}{shift-l}{shift-s}"')
    assert (result.output, result.screen[0]) == ("│└♥\n", "🭲🭼♥")


def test_keys_that_the_player_typed_ahead_are_not_obeyed_after_the_end(play):
    assert play('GET A$:IF A$="" THEN 10 | END', "A?7{ENTER}").screen[:3] == ("", "", "")
