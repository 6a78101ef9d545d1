"""Explains an error: the classic first line, then the source line, a caret and the facts."""

from itertools import groupby
from typing import NamedTuple

from basic.errors import BasicError
from basic.interpreter.interpreter import Interpreter
from basic.syntax.program import line_number, line_of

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
            if len(calls) > MOST_GOSUBS:
                calls[MOST_GOSUBS:] = [f"and {len(calls) - MOST_GOSUBS:,} more"]
            lines.append(f"  reached by GOSUB from {', '.join(calls)}")
        return "\n".join(lines)


def _calls(line: int | None, times: int) -> str:
    caller = "the prompt" if line is None else f"line {line}"
    return f"{caller} ({times:,} times)" if times > 1 else caller


def point_at(source: str, index: int, hint: str) -> str:
    """Two lines: the source, or the part of a long one that matters, and a caret under its index."""
    start = max(0, min(index - WIDEST_SOURCE // 2, len(source) - WIDEST_SOURCE))
    end = start + WIDEST_SOURCE
    before, after = "..." if start else "", "..." if end < len(source) else ""
    part = before + source[start:end] + after
    # Control characters would move the caret, or worse.
    part, hint = ("".join(c if c.isprintable() else " " for c in text) for text in (part, hint))
    return f"  {part.rstrip()}\n  {' ' * (index - start + len(before))}^ {hint}".rstrip()


def report(error: BasicError, basic: Interpreter) -> Report:
    at, messages = basic.control.at if error.at is None else error.at, basic.dialect.messages
    column = basic.program.clause(at).start if error.column is None else error.column
    line = line_number(at)
    prefix = "" if line is None else str(line)
    gosubs = (frame for frame in reversed(basic.stack.frames) if frame.kind == "GOSUB")
    return Report(
        name=messages.name(error.code),
        line=line,
        column=len(prefix) + column + 1,
        hint=error.hint,
        headline=messages.headline(error.code, line),
        source=prefix + basic.program.text(line_of(at)),
        gosubs=tuple(line_number(frame.opener) for frame in gosubs),
    )
