"""Builds BASIC-PLUS's nodes. Every value's type is known from the text, so it chooses each operator here."""

from itertools import pairwise
from typing import Any

from lark import Token, v_args

from basic.dialects.dec.nodes import Ask, DefLines, ForWhile, Modifier
from basic.dialects.dec.operators import ON_INTEGERS, ON_NUMBERS, ON_STRINGS, assign_all
from basic.errors import Code
from basic.syntax import nodes
from basic.syntax.builder import Builder
from basic.syntax.nodes import Expression, Statement
from basic.syntax.vocabulary import Keyword

SUFFIXES = {"string": "$", "integer": "%"}


def suffix_of(node: Expression) -> str:
    """The type of a value: "$", "%", or anything else for a float."""
    match node:
        case nodes.String():
            return "$"
        case nodes.Number(text) | nodes.Variable(text) | nodes.Element(text) | nodes.FnCall(text):
            return text[-1]
        case nodes.Negation(operand):
            return suffix_of(operand)
        case nodes.Call(keyword) | nodes.Binary(_, Keyword() as keyword):
            return SUFFIXES.get(keyword.gives.kind, "!")
        case nodes.Binary(_, str(sign)) if sign[0] in "<=>":
            return "%"
    return "!"


def opposite(condition: Expression) -> Expression:
    return nodes.Binary(condition, "=", nodes.Number("0", condition.column), condition.column)


def _run_together(parts: tuple[Any, ...]) -> nodes.Fault | None:
    """The fault in a list such as `PRINT SUM`, whose letters would each be a variable."""
    for first, second in pairwise(parts):
        are_names = isinstance(first, nodes.Variable) and isinstance(second, nodes.Variable)
        if are_names and first.name.isalnum() and first.column + len(first.name) == second.column:
            hint = "a name is one letter, and perhaps a digit; is a quote or a ; missing?"
            return nodes.Fault(Code.SYNTAX, hint, first.column)
    return None


@v_args(inline=True)
class DecBuilder(Builder):
    def binary(self, left: Expression, operator: Token, right: Expression) -> Expression:
        types = suffix_of(left), suffix_of(right)
        records = ON_STRINGS if types[0] == "$" else ON_INTEGERS if types == ("%", "%") else ON_NUMBERS
        return nodes.Binary(
            left, records.get(str(operator.value), operator.value), right, operator.start_pos or 0
        )

    def modifier(self, _: Token, statement: Statement) -> Modifier:
        return Modifier(statement)

    def if_modifier(self, _: Token, condition: Expression) -> Modifier:
        return Modifier(nodes.If(condition))

    def opposite(self, _: Token, condition: Expression) -> Expression:
        return opposite(condition)

    def unless(self, _: Token, condition: Expression) -> Statement:
        return nodes.If(opposite(condition))

    def until(self, _: Token, condition: Expression) -> Statement:
        return nodes.While(opposite(condition))

    def for_while(self, variable: nodes.Variable, start: Any, step: Any, condition: Any) -> Statement:
        return ForWhile(variable, start, condition, step)

    def assign_all(self, *parts: Expression) -> Statement:
        return nodes.Command(assign_all, parts[::-1])

    def on_error(self, _: Token, line: nodes.LineNumber) -> Statement:
        return nodes.OnError(line.but(number=line.number or 0))

    def def_lines(self, name: Token, *parameters: nodes.Variable) -> Statement:
        return DefLines(name.value, parameters, nodes.Variable(f"FN {name.value}", name.start_pos or 0))

    def print_list(self, *parts: Any) -> nodes.Print:
        """A TAB at the end does not keep the carriage on its row."""
        if fault := _run_together(parts):
            return nodes.Print((fault,), True)
        return super().print_list(*parts).but(ends_line=not (parts and isinstance(parts[-1], Token)))

    def print_using(self, *parts: Any) -> Statement:
        return nodes.Print((fault,), True) if (fault := _run_together(parts)) else super().print_using(*parts)

    def questions(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    def ask(self, word: Token, channel: Expression | None, parts: tuple[Any, ...]) -> Statement:
        targets: list[nodes.Target] = []
        prompts: list[list[Any]] = [[]]
        for part in parts:
            if not isinstance(part, Token):
                targets.append(part)
                prompts.append([])
            elif part.type == "STRING" or prompts[-1]:
                prompts[-1].append(self.string(part) if part.type == "STRING" else part)
        if not parts:
            return nodes.Fault(Code.SYNTAX, "INPUT needs a variable", word.start_pos or 0)
        printed: Any = tuple(self.print_list(*prompt) if prompt else None for prompt in prompts)
        takes: Any = "line" if word.value.name == "INPUT LINE" else "items"
        return _run_together(parts) or Ask(nodes.Question(None), tuple(targets), printed, channel, takes)

    def formula(self, *parts: Any) -> tuple[Any, ...]:
        """The right side of a MAT: its form, such as `_*_` or `INV(_)`, and then its operands."""
        form = "".join(str(part.value) if isinstance(part, Token) else "_" for part in parts)
        return form.replace("[", "(").replace("]", ")"), *(
            part for part in parts if not isinstance(part, Token)
        )

    def change(self, word: Token, source: Expression, target: nodes.Target) -> Statement:
        """Of the two sides of CHANGE, the one that is no string is a whole array."""
        sides = [
            nodes.Element(side.name, (), side.column)
            if isinstance(side, nodes.Variable) and side.name[-1] != "$"
            else side
            for side in (source, target)
        ]
        if (suffix_of(source) == "$") == (suffix_of(target) == "$") and not isinstance(target, nodes.Fault):
            return nodes.Fault(
                Code.SYNTAX, "CHANGE needs a string on one side and an array on the other", source.column
            )
        return nodes.Command(word.value, tuple(sides))
