"""A new built-in is one record and a place in a dialect's list. Everything else learns of it from there."""

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from basic.cli.main import main
from basic.dialects import altair, mbasic
from basic.keywords import console as printing
from basic.keywords import control
from basic.keywords.define import function, statement
from basic.repl.choice import Choice
from basic.repl.completion import BasicCompleter
from basic.repl.help import help_text, reference_page
from basic.repl.recovery import Recovery
from basic.repl.workspace import Workspace
from basic.syntax.vocabulary import BYTE, INTEGER, STRING, Trait, optional, unevaluated
from tests.machines import Machine, ScriptedHost


@statement("BANNER", STRING, optional(BYTE), optional(STRING), traits=Trait.INPUT_OUTPUT)
def banner(basic, text, width, filler):
    """BANNER text$ [, [width] [, filler$]]

    Prints a heading.
    > BANNER "HI",6
    **HI**
    """
    basic.devices.head.line(text.center(width or 8, filler or "*"))


@function("TWICE$", STRING, gives=STRING)
def twice(_, text):
    """Repeats a string."""
    return text * 2


@pytest.fixture(params=[altair, mbasic], ids=["altair", "mbasic"])
def dialect(request, monkeypatch):
    """A copy with the new keywords, in the place of the dialect."""
    copy = request.param.DIALECT.extended(keywords=[banner, twice])
    monkeypatch.setattr(request.param, "DIALECT", copy)
    return copy


@pytest.fixture
def command(dialect, tmp_path, capfd):
    def run(name, source):
        (tmp_path / "new.bas").write_text(source)
        main([name, str(tmp_path / "new.bas"), "--dialect", dialect.name])
        return capfd.readouterr().out

    return run


def run(dialect, text):
    machine = Machine(dialect, console := ScriptedHost())
    machine.load({10: text})
    return machine.run().error, console.take_output()


def test_it_runs_and_keeps_omitted_arguments(dialect):
    assert run(dialect, 'BANNER "HI":BANNER "HI",4:BANNER TWICE$("A"),,"-"') == (
        None,
        "***HI***\n*HI*\n---AA---\n",
    )


def test_it_runs_in_a_busy_loop(dialect):
    error, output = run(dialect, 'FOR I=1 TO 9000:A=A+I:BANNER TWICE$("A"),2:NEXT')
    assert (error, output) == (None, "AA\n" * 9000)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("BANNER 1", "must be a string"),
        ('BANNER "A",300', "from 0 to 255"),
        ("BANNER", "a value is missing"),
        ('BANNER "A",1,"B",2', "does not belong here"),
        ('BANER "A"', "did you mean BANNER?"),
        ('PRINT TWICE$("A","B")', "TWICE$ takes 1 argument"),
    ],
)
def test_its_faults_are_explained(dialect, text, hint):
    assert hint in run(dialect, text)[0].hint


def test_it_is_checked(command):
    assert command("check", '10 BANNER "A",,TWICE$("-")') == ""
    assert "BANNER needs a number, not a string" in command("check", '10 BANNER "A",TWICE$("-")')


def test_it_is_charted_as_output(command):
    def box(source):
        return next(row for row in command("flow", source).splitlines() if row.lstrip().startswith("L10"))

    assert box("10 BANNER A$") == box("10 PRINT A$").replace("PRINT", "BANNER")


def test_it_is_completed_and_explained(dialect):
    workspace = Workspace(Recovery(None), dialect.name)
    completions = BasicCompleter(workspace, Choice(workspace)).get_completions(
        Document("10 BAN"), CompleteEvent()
    )
    assert [completion.text for completion in completions] == ["BANNER"]
    assert help_text("banner", dialect).endswith(
        'Prints a heading.\n\nExample:\n  BANNER "HI",6\nIt prints:\n  **HI**'
    )
    assert help_text("twice", dialect) == "TWICE$\nRepeats a string."
    assert "### `BANNER`" in reference_page()


POINT = '[step] "(" expression "," expression ")"'
BOX = f"""[{POINT}] "-" {POINT} ["," [expression] ["," fill]]
    step: "STEP" -> present
    !fill: ("B" | "BF" | "END" | "@") -> word"""
CORNER = (unevaluated(), INTEGER, INTEGER)


@statement("BOX", *CORNER, *CORNER, BYTE, unevaluated(), syntax=BOX)
def box(basic, *arguments):
    basic.devices.head.line(" ".join("_" if each is None else str(each) for each in arguments))


@function("HALF", INTEGER, syntax='"(" "TO" expression ")"')
def half(_, number):
    return number // 2


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("BOX (1,2)-STEP(3,4),5,BF", "_ 1 2 True 3 4 5 BF"),
        ("B=7:BOX -(3,HALF(TO 8)),B", "_ _ _ _ 3 4 7 _"),
        ("BOX -(3,4),,END", "_ _ _ _ 3 4 _ END"),
        ("BOX -(3,4),,@", "_ _ _ _ 3 4 _ @"),
    ],
)
def test_a_record_may_have_its_own_syntax(text, printed):
    assert run(mbasic.DIALECT.extended([box, half]), text) == (None, printed + "\n")


def test_a_fault_in_its_own_syntax_is_explained():
    assert run(mbasic.DIALECT.extended([box, half]), "BOX (1)")[0].hint == "expected , here, not )"


def test_a_construct_takes_a_function_along_with_a_syntax():
    twice = printing.print_.but(
        syntax="print_list",
        parameters=(unevaluated(),),
        run=lambda basic, items: basic.execute(items) or basic.execute(items),
    )
    assert run(altair.DIALECT.extended([twice]), 'PRINT "A"') == (None, "A\nA\n")


def jump(basic) -> int:
    return basic.program.start


def text(basic) -> str:
    return ""


def ask(basic) -> None:
    basic.devices.head.text("READY? ")
    basic.devices.keyboard.line()


def ask_through_helper(basic) -> None:
    ask(basic)


@pytest.mark.parametrize(
    ("define", "message"),
    [
        (lambda: printing.print_.but(run=jump), "PRINT has a function that would never be called"),
        (lambda: control.goto.but(run=jump), "GOTO has a function that would never be called"),
        (lambda: statement("AGAIN", traits=Trait.SELF_CONTAINED)(jump), "must not jump"),
        (lambda: statement("AGAIN", traits=Trait.SELF_CONTAINED)(lambda _: 0), "must not jump"),
        (lambda: function("NAME$")(lambda _: ""), "needs gives=STRING"),
        (lambda: function("LEFT")(text), "needs gives=STRING"),
        (lambda: statement("ASK")(ask), "would print twice"),
        (lambda: statement("ASK")(ask_through_helper), "would print twice"),
        (lambda: statement("SET", terminal="SET")(jump), "which the grammar lacks"),
    ],
)
def test_a_mistaken_record_is_refused(define, message):
    with pytest.raises(ValueError, match=message):
        define()


def test_a_statement_may_print_once_before_it_waits_and_freely_after():
    @statement("ASK")
    def careful(basic):
        basic.journal.once(basic.devices.head.text, "READY? ")
        answer = basic.devices.keyboard.line()
        basic.devices.head.line(answer)

    assert run(altair.DIALECT.extended([careful]), "ASK") == (None, "READY? ")
