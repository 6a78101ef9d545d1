"""What a program prints reaches a terminal whole. What pybasic quotes reaches it only as text."""

import pytest

import basic
from tests.terminal import Terminal

CURSOR_MOVES = (
    '10 FOR R=1 TO 14:PRINT CHR$(27);"[";MID$(STR$(R),2);";10H";"*";:NEXT\n20 PRINT:PRINT STRING$(90,45)'
)


@pytest.mark.parametrize("options", [[], ["--width", "40"]])
def test_a_sequence_stays_whole_on_a_terminal(tmp_path, options):
    (tmp_path / "p.bas").write_text(CURSOR_MOVES)
    with Terminal(tmp_path, "p.bas", *options, columns=80) as terminal:
        terminal.wait_for_exit()
        assert terminal.lines[:15] == [" " * 9 + "*"] * 14 + ["-" * (40 if options else 80)]


def test_a_transcript_breaks_a_sequence_as_the_real_machine_did():
    assert "\x1b[\n12;10H*" in basic.run(CURSOR_MOVES).output
