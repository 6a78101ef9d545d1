"""Patterns that show which later machine a listing is for. Each machine has a module with its `SIGNS`.

A dialect with signs is never scored. It takes a listing only from a dialect in which that could not run to
its end, or one that plainly needs its machine. It is not imported until one of its signs is seen.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from basic.dialects import WITH_SIGNS
from basic.syntax.features import LineFeatures

LINE_REFERENCES = re.compile(r"(?:GO *TO|GO *SUB|THEN|ELSE|RUN|RESUME|RETURN)([\d, ]+)")
LEAVES = re.compile(r"(?:^|:)\s*(?:(?:END|STOP|RETURN|SYSTEM)\s*(?::|$)|GOTO\s*\d)")
CONDITIONAL = re.compile(r"(?:^|:)\s*IF\b.*", re.DOTALL)


class Signs(NamedTuple):
    """The patterns read a line's code, and the text that they match names the sign."""

    statements: str
    """A match counts only in a line that this dialect can parse, and the other cannot."""
    functions: str = "(?!)"
    """Another dialect takes it for a variable. It counts if the listing never sets that, and waits on it."""
    marks: str = "(?!)"
    """It plainly needs this machine, as POKE 53280 does, so it counts even where another dialect would run.
    A name that the listing sets is only a variable."""
    spellings: str = "(?!)"
    """The same, but this reads a line's whole text, with its strings."""
    spellings_for: Callable[[str], str] | None = None
    """In place of that, this makes the pattern from the whole listing's code."""
    text: bytes = b"(?!)"
    """In a file that is not Unicode, this shows that it is in the dialect's code page."""


def all_signs() -> dict[str, Signs]:
    return {name: import_module(f"{__name__}.{name}").SIGNS for name in WITH_SIGNS}


def marks_in(lines: list[LineFeatures], signs: Signs, code: str) -> Iterator[str]:
    """The first of each line. `code` is the whole listing's."""
    is_variable = cache(lambda mark: mark.rstrip("$").isalpha() and is_set(mark, code))
    spellings = re.compile(signs.spellings_for(code) if signs.spellings_for else signs.spellings)
    for line in lines:
        marks = [mark for mark in re.findall(signs.marks, line.code) if not is_variable(mark)]
        yield from (marks or spellings.findall(line.text))[:1]


def without_conditions(code: str) -> str:
    """What runs whenever the line does."""
    return CONDITIONAL.sub("", code)


def live_lines(lines: Mapping[int, LineFeatures]) -> Iterator[LineFeatures]:
    """Leaves out those that follow an END or a GOTO, and to which nothing jumps."""
    lists = (numbers for line in lines.values() for numbers in LINE_REFERENCES.findall(line.code))
    targets = {number.lstrip("0") for numbers in lists for number in re.findall(r"\d+", numbers)}
    is_live = True
    for number, line in lines.items():
        if is_live or number < 0 or str(number).lstrip("0") in targets:
            yield line
            is_live = not LEAVES.search(without_conditions(line.code))


def is_set(name: str, code: str) -> bool:
    name = rf"(?:(?<![\w.])|(?<=FOR|LET)|(?<=THEN|READ)|(?<=INPUT)){re.escape(name)}(?![\w.$%!#])"
    start = r"(?:^|:|THEN|ELSE|LET|FOR)\s*"
    return bool(re.search(rf"{start}{name}\s*[=(]|(?:INPUT|READ|DIM|SWAP|COMMON| AS)[^:]*{name}", code))


def waits_on(name: str, code: str) -> bool:
    """Whether it is in the condition of a WHILE, or of an IF that jumps."""
    if name not in code:
        return False
    name = re.escape(name)
    jump = r"(?:GOTO|(?:THEN|ELSE)\s*(?:\d|RETURN))"
    return bool(re.search(rf"\bWHILE\b[^:]*{name}|\bIF\b(?:(?!THEN).)*{name}.*{jump}", code))
