"""A program as text, and where in its file each part stood."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from basic.listing.rows import AS_WRITTEN, is_clean, split_rows
from basic.listing.typography import straighten

Origin = tuple[int, int, int]
"""From this index on, a line's text stands at this line and column of the file."""


class Line(NamedTuple):
    number: int
    text: str
    origins: tuple[Origin, ...]


class Listing(NamedTuple):
    lines: dict[int, str]
    """In ascending order. The text is all that follows the number, its first blank included."""
    notes: tuple[str, ...] = ()
    path: str | None = None
    deleted: frozenset[int] = frozenset()
    """The numbers that stood alone. Merged into a program, they delete its lines."""
    origins: Mapping[int, tuple[Origin, ...]] = MappingProxyType({})

    def position(self, number: int, column: int) -> tuple[int, int]:
        """The file's own line and column, counted from 1, of an index into a line's text."""
        origins = self.origins.get(number) or ((0, list(self.lines).index(number) + 1, len(str(number)) + 1),)
        index, place, start = max((origin for origin in origins if origin[0] <= column), default=origins[0])
        passed = self.lines[number][index : max(index, column)]
        if "\n" in passed:
            return place + passed.count("\n"), len(passed) - passed.rindex("\n")
        return place, max(1, start + column - index)


def to_text(lines: Mapping[int, str]) -> str:
    """The program as a file that loads again unchanged. If it looks damaged, its first row says it is not."""
    text = "".join(f"{number}{text}".replace("\n", "\n\r") + "\n" for number, text in lines.items())
    if is_clean(split_rows(text)) and all(straighten(line) == line for line in lines.values()):
        return text
    return f"{AS_WRITTEN}\n{text}"


def name_lines(numbers: list[int]) -> str:
    """`line 10`, `lines 10 and 20`, or `lines 10, 20, 30 and 5 more`."""
    names = [str(number) for number in dict.fromkeys(numbers)]
    if len(names) > 4:
        names[3:] = [f"{len(names) - 3} more"]
    return f"lines {', '.join(names[:-1])} and {names[-1]}" if names[1:] else f"line {names[0]}"
