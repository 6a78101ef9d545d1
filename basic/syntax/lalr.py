"""Follows the tables: shifts tokens onto a stack, and builds a node whenever a rule is whole."""

from typing import Any, cast

from basic.syntax.builder import Builder
from basic.syntax.lexer import Token
from basic.syntax.nodes import Statement
from basic.syntax.tables import load_tables

BUILDER = Builder()
END = Token("$END", "", 0, 0)


class Stuck(Exception):
    """The first `good` tokens make sense, and only one of the `expected` symbols could come next."""

    def __init__(self, good: int, expected: set[str]) -> None:
        self.good, self.expected = good, expected


def parse_statement(tokens: list[Token]) -> Statement:
    table, rules, start, end = load_tables()
    states, values = [start], list[Any]()
    for index, token in enumerate([*tokens, END]):
        while (action := table[states[-1]].get(token.type)) is not None and action < 0:
            name, length, kept, lists, method, lone_part_stands = rules[~action]
            if not (lone_part_stands and length == len(kept) == 1 and not lists):
                parts, children = values[len(values) - length :], list[Any]()
                for part in kept:
                    children += [None] if part is None else parts[part] if part in lists else [parts[part]]
                is_lone = lone_part_stands and len(children) == 1
                node = children[0] if is_lone else getattr(BUILDER, method)(*children) if method else children
                values[len(values) - length :] = [node]
            del states[len(states) - length :]
            states.append(table[states[-1]][name])
            if token is END and states[-1] == end:
                return cast(Statement, values[0])
        if action is None:
            raise Stuck(index, set(table[states[-1]]))
        states.append(action)
        values.append(token)
    raise AssertionError("the end of a statement is never shifted")
