"""GW-BASIC's own syntax, where it needs more than a line in a keyword's record."""

from typing import Any

from lark import Token, v_args

from basic.dialects import mbasic
from basic.errors import Code
from basic.syntax.arguments import fit_command
from basic.syntax.builder import Builder
from basic.syntax.nodes import Command, Expression, Fault, LineNumber, Return, Statement, String, Variable

LOCK = '"#"? expression ("," expression? ("TO" expression)?)?'
OPEN_AS = """expression [file_mode] ("ACCESS" _access)? _lock? "AS" "#"? expression [size] -> open_as
    !file_mode: "FOR" ("INPUT" | "OUTPUT" | "APPEND" | "RANDOM")
    ?size: "LEN" "=" expression
    _lock: "SHARED" | "LOCK" _access
    _access: "READ" WRITE? | WRITE"""
POINTS = """
point: "@"? [step] pair
pair: "(" expression "," expression ")"
step: "STEP" -> present
on_screen: "SCREEN" -> present
!options: ("," [expression])*
"""
"""The rules that the drawing statements share."""


@v_args(inline=True)
class GwBuilder(Builder):
    def open_as(self, word: Token, name: Expression, mode: String | None, *parts: Any) -> Statement:
        """OPEN ... AS is the older OPEN with its arguments reordered. ACCESS and locks are dropped."""
        number, length = parts[-2:]
        return Command(word.value, (mode or String("RANDOM", name.column), number, name, length))

    def file_mode(self, _: Token, mode: Token) -> String:
        return String(str(mode.value), mode.start_pos or 0)

    def pair(self, x: Expression, y: Expression) -> tuple[Expression, Expression]:
        return x, y

    def point(self, step: bool | None, pair: tuple[Expression, Expression]) -> tuple[Any, ...]:
        return step, *pair

    def options(self, *parts: Any) -> list[tuple[Any, int]]:
        """Each argument after a comma, or None, with its column."""
        return [
            (argument, comma.start_pos + 1) for comma, argument in zip(parts[::2], parts[1::2], strict=True)
        ]

    def drawing(self, word: Token, *parts: Any) -> Statement:
        """A statement with points in brackets, and then arguments of which any may be left out."""
        *points, options = parts
        arguments = [each for part in points for each in (part if isinstance(part, tuple) else [part])]
        starts = [word.start_pos or 0] * len(arguments) + [column for _, column in options]
        arguments += [argument for argument, _ in options]
        if len(arguments) > (most := len(word.value.parameters)):
            return Fault(Code.SYNTAX, f"{word.value} takes no more arguments", starts[most] - 1)
        return fit_command(word.value, arguments, starts)

    def line_(self, word: Token, start: Any, end: Any, options: list[tuple[Any, int]]) -> Statement:
        """B and BF are not reserved, so they were read as variables."""
        match options:
            case [_, (Variable("B" | "BF" as box), column), *_]:
                options[1] = box, column
            case [_, (other, column), *rest] if other or not rest:
                return Fault(Code.SYNTAX, "expected B or BF here", column)
        return self.drawing(word, start or (None, None, None), end, options)

    def view(self, word: Token, on_screen: bool | None, first: Any, second: Any, options: Any) -> Statement:
        if not second:
            return Command(word.value, (None,) * len(word.value.parameters))
        return self.drawing(word, on_screen, first or (None, None), second, options)

    def return_to(self, word: Token, line: LineNumber | None) -> Statement:
        return Command(word.value, (line,)) if line else Return()


SPELLING = mbasic.SPELLING.but(grammar=POINTS, builder=GwBuilder)
