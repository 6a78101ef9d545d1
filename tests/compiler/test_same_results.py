"""The compiler changes nothing: not the output, the variables, the stack, an error or the count of steps."""

import subprocess
import sys

import pytest

from basic.compiler.compiler import Compiler
from basic.compiler.passes import ALL_PASSES, Pass
from basic.dialects import NAMES, dialect_named
from basic.keywords.maths import abs_
from basic.listing.loader import load_text
from tests.machines import Machine, ScriptedHost
from tests.random_programs import random_program

CHOICES = [ALL_PASSES, Pass.REGIONS, *(ALL_PASSES & ~one for one in ALL_PASSES)]
MOST_STEPS = 3000


class Breaking(ScriptedHost):
    """Presses Ctrl-C at the end of every third line."""

    machine, lines = None, 0

    def write(self, text):
        super().write(text)
        self.lines += text == "\n"
        if text == "\n" and self.lines % 3 == 0:
            self.machine.interrupt()


def prepare(source, dialect, passes=ALL_PASSES, max_steps=None, console=None):
    """A machine whose compiler makes regions almost at once. With no passes, it is not attached."""
    console = console or ScriptedHost()
    machine = console.machine = Machine(dialect, console, seed=1, max_steps=max_steps, compile=False)
    machine.load(load_text(source, dialect.name).lines)
    compiler = Compiler(machine.basic, passes or Pass.REGIONS, price=0.02)
    if passes is not None:
        compiler.attach()
    return machine, compiler


def observe(source, dialect, passes, max_steps, console=None):
    machine, compiler = prepare(source, dialect_named(dialect), passes, max_steps, console)
    outcome = machine.run()
    while outcome.ending == "interrupted":
        outcome = machine.resume()
    basic = machine.basic
    results = {
        "outcome": outcome,
        "output": machine.devices.console.take_output(),
        "scalars": basic.variables.scalars,
        "arrays": {key: array.cells for key, array in basic.variables.arrays.items()},
        "stack": basic.stack.frames,
        "steps": basic.control.steps,
    }
    return results, compiler.compiled_steps


def check(source, dialect, most_steps=MOST_STEPS, choices=CHOICES):
    """Gives how the run ended, and the fewest steps that any choice of passes ran in regions."""
    expected, counts = observe(source, dialect, None, most_steps)[0], []
    for passes in choices:
        results, count = observe(source, dialect, passes, most_steps)
        assert results == expected, (source, passes)
        counts.append(count)
    if expected["outcome"].ending != "limit":
        assert observe(source, dialect, ALL_PASSES, None, Breaking())[0] == expected, source
    return expected["outcome"].ending, min(counts)


def two_choices(seed):
    """All the passes, and one of the other choices in its turn."""
    return [ALL_PASSES, CHOICES[1 + seed % (len(CHOICES) - 1)]]


@pytest.mark.parametrize("dialect", NAMES)
def test_random_programs(dialect):
    """Each dialect has programs of its own. Each is run with all the passes, and with one other choice."""
    compiled_steps = 0
    for seed in range(first := NAMES.index(dialect) * 7, first + 7):
        compiled_steps += check(random_program(seed, dialect), dialect, choices=two_choices(seed))[1]
    assert compiled_steps > 700


TRAPS = {
    "a jump out of a loop": "FOR R=1 TO 60:FOR I=1 TO 9:IF I>R/9 THEN 20\n15 NEXT I\n20 S=S+I:NEXT R:PRINT S",
    "a jump into a loop": "FOR I=1 TO 90:IF I=70 THEN 40\n20 S=S+I\n30 NEXT I:PRINT S:END\n40 S=S/3:GOTO 20",
    "a changed loop variable": "FOR I=1 TO 200:I=I-(I=90)*.5:PRINT I:NEXT",
    "a sum that crosses 2^24": "S=16777000:FOR I=1 TO 200:S=S+3:PRINT S-16777000:NEXT",
    "a product that crosses it": "S=1:FOR I=1 TO 200:S=S*3-7*I:PRINT S:NEXT",
    "a subscript that runs out": "DIM A(99):FOR I=1 TO 200:A(I)=I:NEXT",
    "a subscript that goes negative": "DIM A(99):FOR I=99 TO -5 STEP -1:S=S+A(I):NEXT",
    "a fraction that gets into an array": "DIM A(9):FOR I=1 TO 200:A(3)=A(3)+1-(I=150)/2:S=S+A(A(3)/40):NEXT",
    "a division by zero in mid-loop": "FOR I=-99 TO 5:PRINT INT(500/I):NEXT",
    "a string that grows too long": 'FOR I=1 TO 300:A$=A$+"X":NEXT',
    "a function that changes": "DEF FNA(X)=X\n20 FOR I=1 TO 99:S=S+FNA(I):NEXT\n"
    "30 IF T=0 THEN T=1:DEF FNA(X)=.5:GOTO 20",
    "an array made again": "DIM A(9+T)\n20 FOR I=1 TO 99:A(9)=I:NEXT:CLEAR:DIM A(5):GOTO 20",
    "recursion": "FOR R=1 TO 9:GOSUB 20:NEXT:PRINT S:END\n"
    "20 D=D+1:FOR I=1 TO 2:S=S+D:IF D<5 THEN GOSUB 20\n30 NEXT:D=D-1:RETURN",
    "loops nested deeper than Python's": ":".join(
        [f"FOR Q{chr(65 + n)}=1 TO {1 + (n % 5 == 0)}" for n in range(25)] + ["S=S+1"] + ["NEXT"] * 25
    ),
    "a ladder of IFs deeper than Python's": "FOR I=1 TO 130\n"
    + "".join(f"{100 + n} IF I={n} THEN 300\n" for n in range(120))
    + "300 S=S+I:NEXT:PRINT S",
    "a limit that recursion changes": "FOR R=1 TO 30:GOSUB 20:NEXT:END\n"
    "20 D=D+1:FOR I=1 TO 5-D:S=S+1:IF D<3 THEN GOSUB 20\n30 NEXT:D=D-1:RETURN",
    "a variable that is set late": "FOR I=1 TO 200:IF I=150 THEN Z=0\n20 IF I>300 THEN Y=1\n30 S=S+Q:NEXT",
    "the longest ON": "FOR I=0 TO 256:ON I GOSUB " + ",".join(["20"] * 260) + ":NEXT\n20 S=S+1:RETURN",
    "a sum too long to compile": "FOR I=1 TO 50:T=T+1:S=" + "+".join("I" * 400) + ":NEXT",
    "a function that comes to call itself": "DEF FNA(X)=X\n"
    "20 FOR I=1 TO 99:S=S+FNA(I):NEXT:DEF FNA(X)=FNA(X):GOTO 20",
    "DATA that runs out": "FOR I=1 TO 200:READ A,B:IF I<150 THEN RESTORE\n20 NEXT:DATA 1,2,3",
    "a bad item of DATA": "FOR I=1 TO 200:READ A:IF I<150 THEN RESTORE\n20 NEXT:DATA 1,X",
    "an error inside a function": "DEF FNA(X)=1+SQR(X):FOR I=150 TO -1 STEP -1:S=2+FNA(I):NEXT",
    "a TAB that goes too far": "FOR I=1 TO 300:PRINT TAB(I*200/(301-I));CHR$(I):NEXT",
    "a RETURN with no GOSUB": "FOR I=1 TO 99:GOSUB 20:NEXT\n20 RETURN",
    "text that looks like Python": 'FOR I=1 TO 99:A$="{0}\'+\\":PRINT A$:NEXT',
}
NOT_DEC = (
    "an array made again",
    "loops nested deeper than Python's",
    "the longest ON",
    "a function that comes to call itself",
)
"""These need CLEAR, long names, ON with 0 or a second DEF, which BASIC-PLUS lacks."""
MBASIC_TRAPS = {
    "an error in every round": "ON ERROR GOTO 40\n20 FOR I=1 TO 30:NEXT\n"
    "30 N=N+1:X=A(11)\n40 IF N<50 THEN RESUME 20\n50 END",
    "types that change": "FOR I=1 TO 99:S=S+I/2:NEXT:IF T=0 THEN T=1:DEFINT S:GOTO 10",
    "an array of another shape": "DIM A(9+T,9)\n20 FOR I=1 TO 99:A(9,T)=I:NEXT:ERASE A:T=T+1:IF T<5 THEN 10",
    "zero divided by zero": "FOR I=1 TO 99:PRINT (I-I)/Z;INT((I-I)/Z):NEXT",
    "an integer that overflows in NEXT": "FOR I%=32600 TO 32767:S=S+1:NEXT I%",
}


@pytest.mark.parametrize(
    ("trap", "dialect"),
    [
        *((trap, name) for trap in TRAPS for name in NAMES if name != "dec" or trap not in NOT_DEC),
        *((trap, "mbasic") for trap in MBASIC_TRAPS),
    ],
)
def test_traps(trap, dialect):
    choices = CHOICES if dialect == "mbasic" else [ALL_PASSES]
    ending, compiled_steps = check(f"10 {(TRAPS | MBASIC_TRAPS)[trap]}", dialect, 20_000, choices)
    assert ending != "limit"
    overflows_stack = trap == "loops nested deeper than Python's" and dialect in ("commodore", "applesoft")
    assert ending == "error" if overflows_stack else compiled_steps


ASKING = """10 DIM A(9):FOR R=1 TO 120:N=R
20 INPUT N,A(2):S=S+N*3+A(2):IF N>9 THEN 40
30 FOR I=1 TO 3:A(I+2)=N+I:NEXT I:GOSUB 50
40 NEXT R:PRINT S:END
50 INPUT A$,B$:T=T+LEN(A$):RETURN"""


@pytest.mark.parametrize("dialect", NAMES)
@pytest.mark.parametrize("odd", ["2.5,1", "1,2.5", "70000,1", "-4E9,3", "X,1", "4", "1,2,3"])
def test_a_region_goes_on_after_input_whatever_the_answer(dialect, odd):
    def play(passes):
        console = ScriptedHost()
        console.supply(odd if number % 37 == 36 else f"{number % 13},{number}" for number in range(400))
        return observe(ASKING, dialect, passes, None, console)

    results, compiled_steps = play(ALL_PASSES)
    assert results == play(None)[0]
    assert compiled_steps > results["steps"] / 4


def test_no_region_is_entered_in_the_middle_of_an_input_that_called_a_function():
    source = (
        '10 DIM A(9)\n20 INPUT "N";N,A(FNI(N))\n30 S=S+A(1)\n40 GOTO 20\n'
        "50 DEF FNI(X)\n60 T=T+1\n70 FNI=1\n80 FNEND"
    )

    def play(passes):
        console = ScriptedHost()
        console.supply(f"{number},{number}" for number in range(200))
        return observe(source, "dec", passes, 5000, console)

    results, compiled_steps = play(ALL_PASSES)
    assert results == play(None)[0]
    assert compiled_steps


def test_a_busy_loop_is_compiled_alone_before_a_large_region_is_due():
    machine = Machine(dialect_named("altair"), ScriptedHost(), compile=False)
    machine.load(dict.fromkeys(range(1, 200), "A=A+1") | {200: "FOR I=1 TO 500:S=S+I:NEXT"})
    compiler = Compiler(machine.basic)
    compiler.attach()
    machine.run()
    assert machine.basic.variables.scalars["S!"] == 125250
    assert compiler.compiled_steps > 500


@pytest.mark.parametrize("limit", range(500, 507))
def test_the_step_limit_is_exact(limit):
    ending, compiled_steps = check("10 FOR I=1 TO 3:GOSUB 20:NEXT:GOTO 10\n20 S=S+1:RETURN", "altair", limit)
    assert ending == "limit"
    assert compiled_steps


def test_the_stack_fills_at_the_same_step():
    ending, compiled_steps = check("10 GOSUB 10", "altair", 200_000, [ALL_PASSES])
    assert ending == "error"
    assert compiled_steps


def test_a_variable_changed_during_a_break_is_seen():
    source = "10 FOR I=1 TO 900:S=S+K:IF I>500 AND I<505 THEN PRINT I\n20 NEXT:PRINT S"
    machine, _ = prepare(source, dialect_named("altair"), console=Breaking())
    assert machine.run().ending == "interrupted"
    rounds_left = 900 - machine.basic.variables.scalars["I!"]
    machine.execute("K=.25")
    assert machine.resume().ending == "end"
    assert machine.basic.variables.scalars["S!"] == rounds_left * 0.25 > 0


def test_a_new_program_does_not_run_the_old_regions():
    machine, _ = prepare("10 FOR I=1 TO 500:S=S+1:NEXT", dialect_named("altair"))
    machine.run()
    machine.load({10: "FOR I=1 TO 500:S=S+2:NEXT"})
    machine.run()
    assert machine.basic.variables.scalars["S!"] == 1000


def test_a_replaced_keyword_is_not_taken_for_the_usual_one():
    dialect = dialect_named("altair").extended([abs_.but(run=lambda _, x: 2)])
    machine, compiler = prepare("10 FOR I=1 TO 500:S=S+ABS(I):NEXT", dialect)
    machine.run()
    assert machine.basic.variables.scalars["S!"] == 1000
    assert compiler.compiled_steps


@pytest.mark.parametrize(
    "hooks", [lambda basic: basic.control.before_statement, lambda basic: basic.variables.watchers]
)
def test_nothing_is_compiled_while_the_run_is_watched(hooks):
    machine, compiler = prepare("10 FOR I=1 TO 500:S=S+1:NEXT", dialect_named("altair"))
    hooks(machine.basic).append(lambda *_: None)
    assert machine.run().ending == "end"
    assert not compiler.compiled_steps


@pytest.mark.parametrize(
    ("rounds", "compile", "is_imported"), [(9, True, False), (9000, False, False), (9000, True, True)]
)
def test_only_a_hot_run_imports_the_compiler(rounds, compile, is_imported):
    run = f"basic.run('10 FOR I=1 TO {rounds}:NEXT', compile={compile})"
    script = f"import basic, sys; {run}; print('basic.compiler' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(is_imported)
