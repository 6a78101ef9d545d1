"""Spells counts, variables and values for a person."""

from itertools import groupby

from basic.engine.memory import Datum
from basic.engine.state import State


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def on_one_line(source: str) -> str:
    return "".join(character if character.isprintable() else " " for character in source).strip()


def with_subscripts(name: str, subscripts: tuple[int, ...]) -> str:
    return f"{name}({','.join(map(str, subscripts))})" if subscripts else name


def literal(value: Datum, state: State) -> str:
    """As it could be typed, so that no character is hidden or upsets the screen."""
    if not isinstance(value, str):
        return state.dialect.numbers.write(value).strip()
    parts = []
    for is_plain, run in groupby(value, lambda letter: letter.isprintable() and letter != '"'):
        if is_plain:
            parts.append(f'"{"".join(run)}"')
        else:
            parts += [f"CHR$({ord(c)})" for c in "".join(run).translate(state.dialect.printing.codes())]
    return "+".join(parts) or '""'
