"""Arranges a region's statements as Python's loops and ifs, for Python has no GOTO.

A statement that only one jump leads to is written in that jump's place. Each of the others starts a
block, and the blocks are numbered in order. A block runs `if block <= its number`, so setting `block`
jumps forward; the blocks that a backward jump spans sit in a `while True`.
"""

from collections import Counter
from typing import NamedTuple

from basic.engine.fast.translator import Translation
from basic.engine.translate.writer import Line

# Python allows 100 levels of indentation, and 20 of loops.
DEEPEST_BLOCK, DEEPEST_LOOPS = 24, 12
GROUP = 6
"""A long row of blocks is put in groups of this size, which a jump passes with one test."""


class Exit(NamedTuple):
    """A jump out of a block, after a number of its statements."""

    line: Line
    target: int
    statements: int


class Layout:
    """`statements` are in the order in which they are to be written. With `counts`, they use up `fuel`."""

    def __init__(self, statements: dict[int, Translation], counts: bool) -> None:
        self._statements, self._counts = statements, counts
        arrivals = Counter(jump.target for one in statements.values() for jump in one.jumps.values())
        first = next(iter(statements))
        self._heads = {at for at in statements if arrivals[at] != 1 or at == first}
        # Growing a block can add heads, but only of statements that come later.
        grown = {at: self._grow(at) for at in statements if at in self._heads}
        self.numbers = {at: number for number, at in enumerate(grown)}
        """The number of each block, by the address of its first statement."""
        self._blocks = list(grown.values())
        self._loop_ends = self._find_loops()
        self.lines: list[Line] = []
        self._place = statements[first].lines[0].place
        self._write_row(0, len(self._blocks) - 1, [], 1)

    def _grow(self, head: int) -> list[Line | Exit]:
        block: list[Line | Exit] = []
        under_way = [(enumerate(self._statements[head].lines), head, 0)]
        while under_way:
            lines, at, indent = under_way[-1]
            for index, line in lines:
                line = line._replace(indent=line.indent + indent)
                if not (jump := self._statements[at].jumps.get(index)):
                    block.append(line)
                    continue
                if line.indent > DEEPEST_BLOCK:
                    self._heads.add(jump.target)
                if jump.target in self._heads or jump.target not in self._statements:
                    block.append(Exit(line, jump.target, len(under_way)))
                else:
                    under_way.append(
                        (enumerate(self._statements[jump.target].lines), jump.target, line.indent)
                    )
                    break
            else:
                under_way.pop()
        return block

    def _find_loops(self) -> dict[int, int]:
        """The last block of each loop, by its first. Loops that overlap are stretched until they nest."""
        ends: dict[int, int] = {}
        for number, block in enumerate(self._blocks):
            for part in block:
                if isinstance(part, Exit) and self.numbers.get(part.target, number + 1) <= number:
                    ends[self.numbers[part.target]] = number
        for first in sorted(ends, reverse=True):
            for inner in range(first + 1, len(self._blocks)):
                if inner <= ends[first] < ends.get(inner, 0):
                    ends[first] = ends[inner]
        return ends

    def _emit(self, indent: int, text: str) -> None:
        self.lines.append(Line(indent, text, self._place))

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
            if len(parts) > 1:
                self._emit(inner, f"if block <= {part[-1]}:")
                inner += 1
            if is_loop:
                self._write_loop(part, loops, inner)
            else:
                self._write_block(part.start, loops, inner)

    def _write_loop(self, loop: range, outer: list[range], indent: int) -> None:
        self._emit(indent, "while True:")
        self._write_row(loop.start, loop[-1], [*outer, loop], indent + 1)
        # A jump that has broken out of this loop may have further to go.
        if len(outer) > 1:
            self._emit(indent, f"if block < {outer[-1].start}: break")
        if outer:
            self._emit(indent, f"if block < {loop.start}: continue")
            self._emit(indent, f"if block > {outer[-1][-1]}: break")

    def _write_block(self, number: int, loops: list[range], indent: int) -> None:
        for part in self._blocks[number]:
            if isinstance(part, Line):
                self.lines.append(part._replace(indent=part.indent + indent))
            else:
                for text in self._jump(part, number, loops):
                    self._emit(part.line.indent + indent, text)

    def _jump(self, jump: Exit, source: int, loops: list[range]) -> list[str]:
        lines = [f"fuel -= {jump.statements}"] if self._counts else []
        leave, target = f"return {jump.target}, fuel", self.numbers.get(jump.target)
        if target is None:
            return [*lines, leave]
        if target <= source:
            lines.append(f"if interrupted{' or fuel <= 0' * self._counts}: {leave}")
        if loops and target not in loops[-1]:
            return [*lines, f"block = {target}", "break"]
        if target > source:
            return [*lines, f"block = {target}" if target > source + 1 else "pass"]
        return [*lines, *[f"block = {target}"] * (len(loops[-1]) > 1), "continue"]
