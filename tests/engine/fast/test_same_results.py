"""No optimisation may change what a program prints, how it ends, or what it leaves in its variables."""

import pytest

from basic.devices.console import ScriptedConsole
from basic.dialects import NAMES, dialect_named
from basic.engine import machine as machine_module
from basic.engine.fast import accelerator
from basic.engine.fast.passes import PASSES
from basic.engine.fast.region import Region
from basic.engine.machine import Machine
from basic.engine.memory import BLANKS
from basic.listing.loader import load_text
from tests.random_programs import random_program

EVERY_PASS = frozenset(PASSES)
CHOICES = [EVERY_PASS, frozenset({"regions"}), *(EVERY_PASS - {name} for name in PASSES if name != "regions")]
MOST_STEPS = 4000


@pytest.fixture(autouse=True)
def entries(monkeypatch):
    """Makes regions at once, and lists the runs of one."""
    monkeypatch.setattr(machine_module, "WARM_UP", 20)
    monkeypatch.setattr(accelerator, "COST_PER_STATEMENT", 4)
    monkeypatch.setattr(accelerator, "RETRY_AFTER", 3)
    departures, run = [], Region.run

    def counted(*arguments):
        departures.append(run(*arguments))
        return departures[-1]

    monkeypatch.setattr(Region, "run", counted)
    return departures


class Breaking(ScriptedConsole):
    """Presses Ctrl-C at the end of every third line."""

    machine, lines = None, 0

    def write(self, text):
        super().write(text)
        self.lines += text == "\n"
        if text == "\n" and self.lines % 3 == 0:
            self.machine.interrupt()


def observe(source, dialect, passes, max_steps=None, console=None):
    console = console or ScriptedConsole()
    machine = Machine(dialect_named(dialect), console, seed=1, max_steps=max_steps, optimisations=passes)
    console.machine = machine
    machine.load(load_text(source, dialect).lines)
    outcome = machine.run()
    while outcome.ending == "interrupted":
        outcome = machine.resume()
    memory = machine.state.memory
    scalars = {key: value for key, value in memory.scalars() if value != BLANKS[key[-1]]}
    arrays = {key: array.cells for key, array in memory.arrays.items()}
    return outcome, console.take_output(), scalars, arrays, machine.state.top


def check(source, dialect, choices=CHOICES, most_steps=MOST_STEPS):
    plain = observe(source, dialect, frozenset(), most_steps)
    for passes in choices:
        if plain[0].ending == "limit":  # a region stops a little later
            assert observe(source, dialect, passes, most_steps)[1].startswith(plain[1]), (source, passes)
        else:
            assert observe(source, dialect, passes) == plain, (source, passes)
    if plain[0].ending != "limit":
        assert observe(source, dialect, EVERY_PASS, console=Breaking()) == plain, source
    return plain


@pytest.mark.parametrize("dialect", NAMES)
@pytest.mark.parametrize("batch", range(6))
def test_random_programs(dialect, batch, entries):
    for seed in range(batch * 10, batch * 10 + 10):
        check(random_program(seed, dialect), dialect)
    assert any(entries)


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
        [f"FOR A{chr(65 + n)}=1 TO {1 + (n % 5 == 0)}" for n in range(25)] + ["S=S+1"] + ["NEXT"] * 25
    ),
    "a ladder of IFs deeper than Python's": "FOR I=1 TO 130\n"
    + "".join(f"{100 + n} IF I={n} THEN 300\n" for n in range(120))
    + "300 S=S+I:NEXT:PRINT S",
}


@pytest.mark.parametrize("dialect", NAMES)
@pytest.mark.parametrize("trap", TRAPS)
def test_traps(trap, dialect, entries):
    assert check(f"10 {TRAPS[trap]}", dialect, most_steps=20_000)[0].ending != "limit"
    assert any(entries)


def test_a_variable_changed_during_a_break_is_seen():
    console = Breaking()
    machine = console.machine = Machine(dialect_named("altair"), console)
    machine.load({10: "FOR I=1 TO 900:S=S+K:IF I>500 AND I<504 THEN PRINT I", 20: "NEXT:PRINT S"})
    assert machine.run().ending == "interrupted"
    machine.execute("K=.25")
    assert machine.resume().ending == "end"
    assert console.take_output().split() == ["501", "502", "503", "99.25"]
