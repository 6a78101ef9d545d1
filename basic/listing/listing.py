"""A program as text, and where in its file each part stood."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

Origin = tuple[int, int, int]
"""From this index on, a line's text stands at this line and column of the file."""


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
        index, row, start = max((origin for origin in origins if origin[0] <= column), default=origins[0])
        return row, max(1, start + column - index)


def to_text(lines: Mapping[int, str]) -> str:
    """The program as a file that loads again unchanged."""
    return "".join(f"{number}{text}\n" for number, text in lines.items())
