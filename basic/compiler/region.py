"""One Python function for the statements that have been run and can be reached from a busy place."""

from collections.abc import Callable
from math import inf
from traceback import walk_tb
from typing import Any

from basic.compiler.analysis import Analysis
from basic.compiler.assumptions import Assumptions, Guesser
from basic.compiler.layout import Layout
from basic.compiler.passes import Pass
from basic.compiler.statements import Translator
from basic.compiler.storage import LastingSpans
from basic.compiler.writer import Facts, Line
from basic.errors import BasicError
from basic.limits import OPEN_FRAMES

LONGEST_SOURCE = 80_000
"""The most characters of a region with inline rounding, since Python's compiler cannot be interrupted."""
LINES_BETWEEN_CHECKS = 8000
"""The lines run between checks for a break: under a tenth of a second, even if each takes a logarithm."""
QUICK_LINES_BETWEEN_CHECKS = 80_000
# Python 3.11 specialises a function's bytecode only after 8 plain backward jumps, which a region may lack.
SOURCE = """def region(block, fuel, refuel, stack, frames, head, scalars, arrays, {names}):
 for _ in range(8): pass
 try:
{body}
 finally:
  refuel(fuel)
{saving}
"""
FIRST_LINE = 4


class Region:
    """A part of the program, compiled to one Python function.

    Making one raises Abandoned or Unsuitable, if none can start at the present statement.
    """

    def __init__(
        self, translator: Translator, is_wanted: Callable[[int], bool], guesser: Guesser, allowance: float
    ) -> None:
        writer, storage = translator.writer, translator.storage
        self._basic, start = writer.basic, writer.basic.control.at
        analysis, guesses = Analysis(translator, allowance), Pass.WHOLE_NUMBERS in writer.passes
        analysis.survey(start, is_wanted)
        storage.lasting = LastingSpans(guesser.lasting(storage) if guesses else {})
        analysis.settle(start, Facts(guesser.spans(storage) if guesses else {}, guesser.frames(start)))
        if sum(len(line.text) for lines in analysis.statements.values() for line in lines) > LONGEST_SOURCE:
            writer.passes &= ~Pass.INLINE_ROUNDING
            analysis.translate_again()
        layout = Layout(analysis.statements, start, translator.resumptions)
        self.entries = {
            at: (block, layout.owing[at], analysis.facts[at]) for at, block in layout.numbers.items()
        }
        self.assumptions = Assumptions(self._basic, translator)
        self._expiry = self._basic.control.steps * 3 if analysis.was_hurried else inf
        """The count of steps at which a better region can be afforded."""
        self._lines, self._function = layout.lines, self._define(translator, layout.lines)
        # Fuel is checked only at a backward jump, and some steps are owing even then.
        self._margin = 2 * len(analysis.statements)
        most_lines = LINES_BETWEEN_CHECKS if writer.has_slow_lines else QUICK_LINES_BETWEEN_CHECKS
        self._most_fuel = most_lines // max(map(len, analysis.statements.values())) + 1
        self._fuel = 0

    def _define(self, translator: Translator, lines: list[Line]) -> Any:
        writer, storage = translator.writer, translator.storage
        source = SOURCE.format(
            names=", ".join(self.assumptions.names),
            body="\n".join(" " * (line.indent + 2) + line.text for line in lines),
            saving="\n".join(
                f"  scalars[{writer.constant(key)}] = {storage.scalars[key]}" for key in storage.assigned
            ),
        )
        writer.work += len(source) // 6
        exec(compile(source, "<region>", "exec"), writer.globals)
        return writer.globals["region"]

    def is_expiring(self) -> bool:
        return self._basic.control.steps + self._margin >= self._expiry

    def run(self) -> bool:
        """Runs on from the present statement, unless the run is not in the state that the region assumes."""
        basic, control = self._basic, self._basic.control
        block, owing, facts = self.entries[control.at]
        if (arguments := self.assumptions.arguments(facts)) is None:
            return False
        self._fuel = 0
        if not (fuel := self._refuel(0)):
            return True
        control.steps -= owing
        state = basic.stack, basic.stack.frames, basic.devices.head, basic.variables.scalars
        try:
            control.at, owing = self._function(
                block, fuel, self._refuel, *state, basic.variables.arrays, *arguments
            )
        except BaseException as error:
            self._locate(error)
            raise
        control.steps += owing
        return True

    def _refuel(self, left: float) -> float:
        """Counts the steps that have been taken, and gives the number that may follow."""
        basic, control = self._basic, self._basic.control
        control.steps += self._fuel - int(left)
        basic.journal.begin_statement()  # or it would keep every warning of an overflow
        room = min(
            min(control.step_limit, self._expiry) - control.steps, OPEN_FRAMES - len(basic.stack.frames)
        )
        must_stop = control.is_interrupted or control.is_slice_over()
        self._fuel = 0 if must_stop else int(max(min(room - self._margin, self._most_fuel), 0))
        return float(self._fuel)

    def _locate(self, error: BaseException) -> None:
        """Leaves the run at the statement that failed, as the interpreter would."""
        for frame, number in walk_tb(error.__traceback__):
            if frame.f_code is self._function.__code__ and 0 <= number - FIRST_LINE < len(self._lines):
                line, control = self._lines[number - FIRST_LINE], self._basic.control
                control.at, control.steps = line.at, control.steps + line.steps
                if isinstance(error, BasicError) and line.column is not None:
                    error.point_at(line.column)
