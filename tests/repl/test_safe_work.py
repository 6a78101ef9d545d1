"""No work is lost to keys that were typed early, or to a folder that is missing."""

import pytest

from tests.terminal import CTRL_D, Terminal


def test_keys_typed_ahead_go_to_the_program_and_not_to_our_question(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    (tmp_path / "p.bas").write_text(
        '10 ON ERROR GOTO 30:INPUT A$\n20 KILL "MINE.TXT"\n30 INPUT B$:PRINT "GOT ";B$:END'
    )
    with Terminal(tmp_path, "p.bas") as terminal:
        terminal.wait_for_editor()
        terminal.enter("GO", "Y")
        terminal.wait_for("(y/n)")
        terminal.enter("n")
        terminal.wait_for("GOT Y")
    assert (tmp_path / "mine.txt").exists()


@pytest.mark.parametrize(("answer", "kept"), [("n", "mine"), ("y", "10 END\n")])
def test_keys_typed_ahead_do_not_replace_a_file(tmp_path, answer, kept):
    (tmp_path / "a.bas").write_text("mine")
    with Terminal(tmp_path) as terminal:
        terminal.command("10 END")
        terminal.enter("SAVE a", "y", "PRINT 6*7")
        terminal.wait_for("(y/n)")
        terminal.enter(answer)
        terminal.wait_for(" 42")
    assert (tmp_path / "a.bas").read_text() == kept


def test_the_prompt_outlives_its_working_folder(tmp_path):
    (gone := tmp_path / "gone").mkdir()
    with Terminal(gone, XDG_STATE_HOME=str(tmp_path / "state"), columns=200) as terminal:
        terminal.command("10 END", "SAVE a")
        (gone / "a.bas").unlink()
        gone.rmdir()
        terminal.command("SAVE", "SAVE b", "FILES", "LOAD a", 'OPEN "O",1,"X"', "LOAD deck", "UNDO")
        terminal.command(f'SAVE "{tmp_path}/b.bas"')
        assert "cannot save b.bas: there is no such folder" in terminal.text
    assert (tmp_path / "b.bas").read_text() == "10 END\n"


def test_one_warning_that_there_is_no_recovery_file(tmp_path):
    (tmp_path / "state").write_text("not a folder")
    with Terminal(tmp_path) as terminal:
        terminal.command("10 END")
        assert "no recovery file can be written" in terminal.text
        terminal.command("20 END", "NEW", "30 END")
        assert terminal.text.count("no recovery file") == 1


def test_old_work_is_announced_in_one_line(tmp_path):
    with Terminal(tmp_path) as terminal:
        terminal.command("10 REM " + "LONG " * 12)
        terminal.press(CTRL_D)
        terminal.wait_for_exit()
    with Terminal(tmp_path) as terminal:
        terminal.wait_for("OK")
        _greeting, notice, ok = terminal.lines[:3]
        assert (notice[:21], notice[-23:], ok) == ("There is unsaved work", "RECOVER brings it back.", "OK")
