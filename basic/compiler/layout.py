"""Arranges a region's statements as Python's loops and ifs, for Python has no GOTO.

A statement that only one jump leads to is written in that jump's place. Each of the others starts a
block, and the blocks are numbered in order. A block runs `if block <= its number`, so setting `block`
jumps forward; the blocks that a backward jump spans sit in a `while True`.

Each statement uses one unit of `fuel`, but the subtraction is put off for as long as it can be: every block
starts with a fixed number of steps owing, and only a jump that would owe some other number subtracts.
"""

from collections import Counter
from collections.abc import Iterable

from basic.compiler.writer import Line

# Python allows 100 levels of indentation, and 20 of loops.
DEEPEST_BLOCK, DEEPEST_LOOPS = 24, 12
GROUP = 6
"""The number of blocks in a group.

A long row of blocks is grouped, so that a jump passes each with one test.
"""


def _target(line: Line) -> int | None:
    return line.jump.target if line.jump and line.jump.facts else None


class Layout:
    """The arrangement of a region's code in blocks and loops. `statements` are in the order to be written.

    `start` and each of `entries` begin a block, so that a run can come in there.
    """

    def __init__(self, statements: dict[int, list[Line]], start: int, entries: Iterable[int]) -> None:
        self._statements, self._start = statements, start
        order = {at: index for index, at in enumerate(statements)}
        jumps = [
            (at, to) for at in order for to in map(_target, statements[at]) if to is not None and to in order
        ]
        arrivals = Counter(to for _, to in jumps)
        self._heads = {
            start,
            *entries,
            *(to for at, to in jumps if arrivals[to] > 1 or order[to] <= order[at]),
        }
        self.owing: dict[int, int] = {}
        """The steps that each block starts with, by the address of its first statement."""
        # Growing a block can add heads, but only of statements that come later.
        grown = {at: self._grow(at) for at in statements if at in self._heads}
        self.numbers = {at: number for number, at in enumerate(grown)}
        self._blocks = list(grown.values())
        self._loop_ends = self._find_loops()
        self.lines: list[Line] = []
        self._write_row(0, len(self._blocks) - 1, [], 0)

    def _grow(self, head: int) -> list[Line]:
        block, owing = [], self.owing.setdefault(head, 0)
        under_way = [(iter(self._statements[head]), 0)]  # a block may be too long for recursion
        while under_way:
            lines, indent = under_way[-1]
            for line in lines:
                line = line._replace(indent=line.indent + indent, steps=owing + len(under_way))
                if (target := _target(line)) is not None and target in self._statements:
                    if target not in self._heads and line.indent <= DEEPEST_BLOCK:
                        under_way.append((iter(self._statements[target]), line.indent))
                        break
                    self._heads.add(target)
                    self.owing.setdefault(target, line.steps)
                block.append(line)
            else:
                under_way.pop()
        return block

    def _find_loops(self) -> dict[int, int]:
        """The last block of each loop, by its first. Loops that overlap are stretched until they nest."""
        ends: dict[int, int] = {}
        for number, block in enumerate(self._blocks):
            for target in map(_target, block):
                if target is not None and self.numbers.get(target, number + 1) <= number:
                    ends[self.numbers[target]] = number
        for first in sorted(ends, reverse=True):
            for inner in range(first + 1, len(self._blocks)):
                if inner <= ends[first] < ends.get(inner, 0):
                    ends[first] = ends[inner]
        return ends

    def _emit(self, indent: int, text: str) -> None:
        self.lines.append(Line(indent, text, self._start))

    def _write_row(self, first: int, last: int, loops: list[range], indent: int) -> None:
        """Writes these blocks, inside the given loops."""
        parts: list[tuple[range, bool]] = []
        while first <= last:
            starts_loop = first in self._loop_ends and len(loops) < DEEPEST_LOOPS
            starts_loop = starts_loop and not (loops and loops[-1].start == first)
            parts.append((range(first, (self._loop_ends[first] if starts_loop else first) + 1), starts_loop))
            first = parts[-1][0].stop
        is_grouped = len(parts) > GROUP * 2
        for index, (part, is_loop) in enumerate(parts):
            if is_grouped and index % GROUP == 0:
                self._emit(indent, f"if block <= {parts[index : index + GROUP][-1][0][-1]}:")
            inner = indent + is_grouped
            if index < len(parts) - 1:  # a jump past the last part has left the row already
                self._emit(inner, f"if block <= {part[-1]}:")
                inner += 1
            if is_loop:
                self._write_loop(part, loops, inner)
                continue
            for line in self._blocks[part.start]:
                for text in self._jump(line, part.start, loops) if line.jump else [line.text]:
                    self.lines.append(line._replace(indent=line.indent + inner, text=text))

    def _write_loop(self, loop: range, outer: list[range], indent: int) -> None:
        self._emit(indent, "while True:")
        self._write_row(loop.start, loop[-1], [*outer, loop], indent + 1)
        # A jump that has broken out of this loop may have further to go.
        if len(outer) > 1:
            self._emit(indent, f"if block < {outer[-1].start}: break")
        if outer:
            self._emit(indent, f"if block < {loop.start}: continue")
            self._emit(indent, f"if block > {outer[-1][-1]}: break")

    def _jump(self, line: Line, source: int, loops: list[range]) -> list[str]:
        """The code for a jump.

        One that leaves the region returns an address, and the steps that are still owing.
        """
        if (at := _target(line)) is None:
            return [f"return {line.at}, {line.steps - 1}"]
        if at not in self.numbers:
            return [f"return {at}, {line.steps}"]
        target, owing = self.numbers[at], self.owing[at]
        lines = [f"fuel -= {line.steps - owing}.0"] if line.steps != owing else []  # floats are quicker
        if target <= source:
            lines.append(f"if fuel <= 0.0 and not (fuel := refuel(fuel)): return {at}, {owing}")
        if loops and target not in loops[-1]:
            return [*lines, f"block = {target}", "break"]
        if target > source:
            return [*lines, f"block = {target}" if target > source + 1 else "pass"]
        return [*lines, f"block = {target}", "continue"] if len(loops[-1]) > 1 else [*lines, "continue"]
