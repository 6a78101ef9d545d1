"""Explains an error: the classic first line, then the source line, a caret and the facts."""

from itertools import groupby
from typing import NamedTuple

from basic.engine import stack
from basic.engine.program import line_number, line_of
from basic.engine.state import State
from basic.errors import BasicError

WIDEST_SOURCE = 110
MOST_GOSUBS = 8


class Report(NamedTuple):
    """A BASIC error that ended a run. `str()` gives the whole explanation."""

    name: str
    """In the dialect's own words, such as "BAD SUBSCRIPT"."""
    line: int | None
    """The BASIC line number. A command typed at the prompt has none."""
    column: int
    """Where in `source`, counting from 1."""
    hint: str
    headline: str
    source: str
    """The line, with its number."""
    gosubs: tuple[int | None, ...]
    """The lines of the GOSUBs that led there, the newest first."""

    def __str__(self) -> str:
        lines = [self.headline, point_at(self.source, self.column - 1, self.hint)]
        if self.gosubs:
            calls = [_calls(line, len(list(same))) for line, same in groupby(self.gosubs)]
            more = [f"and {len(calls) - MOST_GOSUBS:,} more"] * (len(calls) > MOST_GOSUBS)
            lines.append(f"  reached by GOSUB from {', '.join(calls[:MOST_GOSUBS] + more)}")
        return "\n".join(lines)


def _calls(line: int | None, times: int) -> str:
    return ("the prompt" if line is None else f"line {line}") + f" ({times:,} times)" * (times > 1)


def point_at(source: str, index: int, hint: str) -> str:
    """Two lines: the source, or the part of a long one that matters, and a caret under its index."""
    start = max(0, min(index - WIDEST_SOURCE // 2, len(source) - WIDEST_SOURCE))
    end = start + WIDEST_SOURCE
    part = "..." * (start > 0) + source[start:end] + "..." * (end < len(source))
    # Control characters would move the caret, or worse.
    part, hint = ("".join(c if c.isprintable() else " " for c in text) for text in (part, hint))
    return f"  {part.rstrip()}\n  {' ' * (index - start + 3 * (start > 0))}^ {hint}".rstrip()


def report(error: BasicError, state: State) -> Report:
    assert error.place
    at, column = error.place
    line = line_number(at)
    prefix = "" if line is None else str(line)
    gosubs = (frame for frame in stack.frames(state.top) if frame[stack.KEY] == stack.GOSUB)
    return Report(
        name=state.dialect.error_name(error.code),
        line=line,
        column=len(prefix) + column + 1,
        hint=error.hint,
        headline=state.dialect.headline(error.code, line),
        source=prefix + state.program.text(line_of(at)),
        gosubs=tuple(line_number(frame[stack.OPENER]) for frame in gosubs),
    )
