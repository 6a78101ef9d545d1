"""--trace: each line as it runs, and what it assigns."""

from collections.abc import Callable

from basic.devices.console import Console
from basic.devices.relay import Relay
from basic.interpreter.variables import Slot, shown
from basic.machine import Machine
from basic.numbers.system import Value
from basic.syntax.program import END, line_of
from basic.tools.wording import literal, on_one_line, with_subscripts

INDENT = " " * 8


class Tracer(Relay):
    """`tell` takes each line of the trace. It follows the output, to avoid an unfinished line."""

    def __init__(self, console: Console, tell: Callable[[str], None], shares_screen: bool) -> None:
        super().__init__(console)
        self._tell, self._shares_screen = tell, shares_screen
        self._is_mid_line = False
        self._previous = END

    def attach(self, machine: Machine) -> None:
        self._basic = machine.basic
        self._program = machine.basic.program
        machine.basic.control.before_statement.append(self._on_statement)
        machine.basic.variables.watchers.append(self._on_assignment)

    def write(self, text: str) -> None:
        super().write(text)
        if text:
            self._is_mid_line = not text.endswith("\n")

    def read_line(self, stays_on_line: bool = False) -> str | None:
        answer = super().read_line(stays_on_line)
        if answer is not None:
            self._is_mid_line = stays_on_line
        return answer

    def _on_statement(self, at: int) -> None:
        line, program = line_of(at), self._basic.program
        if line != line_of(self._previous) or at <= self._previous or program is not self._program:
            self._say(f"[{line}] {on_one_line(program.text(line))}")
        self._previous, self._program = at, program

    def _on_assignment(self, slot: Slot, _old: Value, value: Value) -> None:
        name = with_subscripts(shown(slot.key), slot.subscripts)
        self._say(f"{INDENT}{name} = {literal(value, self._basic.dialect)}")

    def _say(self, message: str) -> None:
        self._tell(f"\n{message}" if self._shares_screen and self._is_mid_line else message)
        self._is_mid_line = False
