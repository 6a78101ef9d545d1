"""`pybasic test`, through the real command."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from tests.terminal import CTRL_C, Terminal, environment
from tests.transcripts import ROOT

SAMPLE = ROOT / "tests/tools/transcripts/samples/dec3f38"


@pytest.fixture
def games(tmp_path):
    (tmp_path / "scratch").mkdir()
    return shutil.copytree(SAMPLE, tmp_path / "games")


@pytest.fixture
def command(tmp_path, games):
    def run(*arguments, module="basic", subcommand=("test",)):
        return subprocess.run(
            [sys.executable, "-m", module, *subcommand, *arguments],
            cwd=tmp_path,
            env=environment(tmp_path, TMPDIR=str(tmp_path / "scratch")),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_what_the_release_recorded_passes_and_no_file_changes(command, tmp_path):
    before = contents(tmp_path)
    done = command(".", "games/cases.tsv")
    assert (done.returncode, done.stdout, done.stderr) == (0, "6 passed\n", "")
    assert contents(tmp_path) == before


def test_a_failure_shows_the_difference_the_answer_and_the_line(command, games):
    edit(games / "quiz.bas", "12/D", '" ";12/D')
    done = command("games", "--only", "en?")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        'FAIL games/end: output line 4: expected " 3 ", got "  3 "',
        "            NAME? ada",
        "            HELLO ADA, YOUR LUCKY NUMBER IS 88",
        "            DIVISOR? 4",
        "  expected: ·3·",
        "       got: ··3·",
        "             ^",
        '  after answer 2: "4"',
        '  printed by line 60: PRINT " ";12/D',
        "",
        "0 passed, 1 failed",
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "give the PATH"),
        (["--listing", "x", "games"], "before --listing"),
        (["nowhere"], "nowhere: cannot read it"),
        (["scratch"], "there is no cases.tsv"),
        (["games/quiz.bas"], "not a table of games"),
        (["games", "--only", "zebra"], "no case matches 'zebra'"),
        (["games", "--update", "--listing", "x"], "not allowed with"),
        (["games", "--command", "./nothing"], "there is no such program"),
        (["games", "--command", ""], "needs a program"),
        (["games", "--timeout", "nan"], "above 0"),
        (["games", "--junit", "games/cases.tsv"], "would overwrite"),
    ],
)
def test_nothing_to_test(command, arguments, complaint):
    done = command(*arguments)
    assert done.returncode == 2
    assert complaint in done.stderr


@pytest.mark.parametrize("name", ["files.out", "diary.bas"])
def test_a_missing_file_does_not_stop_the_other_cases(command, games, name):
    (games / name).unlink()
    done = command("games")
    assert done.returncode == 2
    assert f"{name}: there is no such file" in done.stdout
    assert done.stdout.endswith("5 passed, 1 unreadable\n")


def test_update_changes_only_what_differs_and_can_be_undone(command, games):
    before = contents(games)
    edit(games / "quiz.bas", "THEN STOP", 'THEN PRINT "BYE": END')
    done = command("games", "--update")
    assert (done.returncode, done.stdout.splitlines()) == (
        0,
        [
            'UPDATED games/stop: the output changed from line 4, and the ending changed from "BREAK IN 40"'
            ' to "end"',
            "5 passed, 1 updated",
        ],
    )
    assert command("games").returncode == 0
    edit(games / "quiz.bas", 'THEN PRINT "BYE": END', "THEN STOP")
    (games / "end.out").unlink()
    assert "games/end: the output is new" in command("games", "--update").stdout
    assert contents(games) == before


def test_update_keeps_the_transcript_of_a_run_that_is_cut_off(command, games):
    (games / "quiz.bas").write_text("10 GOTO 10\n")
    before = contents(games)
    done = command("games", "--update", "--max-steps", "1000")
    assert (done.returncode, done.stdout.count("not updated")) == (1, 5)
    assert contents(games) == before


def test_coverage(command):
    assert (
        "games/quiz.bas: Never run, 3 of 6 lines: 40-60"
        in command("games", "--coverage", "--only=wait").stdout
    )
    report = json.loads(command("games", "--coverage", "--only=stop", "--json").stdout)
    assert report["coverage"] == [{"listing": "games/quiz.bas", "lines": 6, "never_run": [50, 60]}]


def test_json_and_junit_hold_any_character(command, games, tmp_path):
    edit(games / "quiz.bas", "12/D", 'CHR$(7);CHR$(27);"<&]]>\uffff"')
    (games / "files.out").unlink()
    done = command("games", "--json", "--junit", "reports/junit.xml")
    report = json.loads(done.stdout)
    assert report["totals"] == {"passed": 3, "failed": 2, "updated": 0, "unreadable": 1}
    assert report["cases"][0]["difference"]["got"].startswith("\a\x1b<&]]>")
    assert report["cases"][0]["difference"]["basic_line"] == 60
    root = ElementTree.parse(tmp_path / "reports/junit.xml").getroot()
    assert root.attrib == {"tests": "6", "failures": "2", "errors": "1"}
    assert r"\x07\x1b<&]]>" in root.find(".//failure").text


def test_grading(command, games, tmp_path):
    quiz = (games / "quiz.bas").read_text()
    (tmp_path / "ada.bas").write_text(quiz.replace("40 IF", "45 IF"))
    (tmp_path / "bo.bas").write_text(quiz.replace('"AGAIN"', '"A GAIN"'))
    (tmp_path / "cy.bas").write_text("")
    edit(
        games / "cases.tsv",
        "files\tdiary.bas\tmbasic\t1817834\tend\t--files data --printer 'my paper.txt'",
        "",
    )
    done = command("games", "--listing", "ada.bas", "cy.bas", "bo.bas")
    assert done.returncode == 1
    assert [line[:80] for line in done.stdout.splitlines()] == [
        "listing  passed  first difference",
        "ada.bas  5 of 5",
        "cy.bas   0 of 5  end: does not load: the file is empty; a program is numbered li",
        'bo.bas   4 of 5  endless: output line 4: expected "AGAIN", got "A GAIN"',
        "9 passed, 6 failed",
    ]
    assert command("games", "--listing", "bo.bas", "--ignore-case", "--ignore-blanks").returncode == 0


def test_grading_takes_a_folder(command, games, tmp_path):
    for pupil in ("ada", "bo"):
        (tmp_path / "class" / pupil).mkdir(parents=True)
        (tmp_path / "class" / pupil / "quiz.bas").write_bytes((games / "quiz.bas").read_bytes())
    report = json.loads(command("games", "--only=stop", "--json", "--listing", "class").stdout)
    grades = [(grade["listing"].replace("\\", "/"), grade["passed"]) for grade in report["grades"]]
    assert grades == [("class/ada/quiz.bas", 1), ("class/bo/quiz.bas", 1)]


def test_a_listing_called_test_still_runs(command, tmp_path):
    (tmp_path / "test.bas").write_text("10 PRINT INT(RND(1)*1000)\n")
    assert (
        command("--seed", "0", "--max-steps", "9").stdout
        == command(subcommand=["test.bas", "--seed=0"]).stdout
    )
    assert command().stdout.strip().isdigit()
    assert command("--version").stdout.startswith("pybasic ")
    assert command("--max-steps", "999", "games").stdout == "6 passed\n"


def test_the_pytest_plugin_is_opt_in(command, games):
    edit(games / "quiz.bas", "12/D", "13/D")
    assert "no tests ran" in command("games", module="pytest", subcommand=()).stdout
    done = command("-p", "basic.pytest_plugin", "games", module="pytest", subcommand=())
    assert "1 failed, 5 passed" in done.stdout
    assert "games/cases.tsv::end" in done.stdout
    assert "printed by line 60: PRINT 13/D" in done.stdout


def test_ctrl_c_leaves_no_scratch_folder_and_updates_nothing(games, tmp_path):
    edit(games / "quiz.bas", "40 IF D<0 THEN STOP", '40 PRINT "NEW"\n45 IF D<>4 THEN 45')
    before = contents(games)
    limits = "--max-steps", 10**12, "--timeout", 1000
    with Terminal(
        tmp_path, "test", "games", "--update", *limits, TMPDIR=str(tmp_path / "scratch")
    ) as terminal:
        terminal.wait_for("] 1/6")
        terminal.child.send(CTRL_C)
        terminal.wait_for("interrupted after 1 of 6 cases")
        assert terminal.child.wait() == 130
        assert "Traceback" not in terminal.raw
    assert contents(games) == before
    assert not os.listdir(tmp_path / "scratch")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_port_too(games, tmp_path, number):
    note = tmp_path / "pid"
    port = shlex.join(["sh", "-c", f"echo $$ > {note}.new; mv {note}.new {note}; exec sleep 100"])
    arguments = [
        sys.executable,
        "-m",
        "basic",
        "test",
        games,
        "--only=stop",
        "--timeout=100",
        "--command",
        port,
    ]
    with subprocess.Popen(arguments, env=environment(tmp_path), stderr=subprocess.PIPE) as process:
        while not note.exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(number)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


@pytest.mark.skipif(os.name != "posix", reason="it needs SIGKILL")
def test_a_worker_that_is_killed_leaves_no_scratch_folder(command, tmp_path):
    port = shlex.join([sys.executable, "-c", "import os; os.kill(os.getppid(), 9)"])
    assert "not tested: a process was killed" in command("games", "--command", port).stdout
    assert not os.listdir(tmp_path / "scratch")
