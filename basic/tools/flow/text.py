"""The words in a chart: a routine's title and remark, and text fitted to a box."""

import textwrap

from basic.patterns import lazy_pattern
from basic.syntax import nodes
from basic.syntax.program import END, address, line_of
from basic.tools.analysis.graph import Graph, Way
from basic.tools.analysis.structure import MAIN
from basic.tools.flow.steps import UNREACHED

ROW_WIDTH = 46
INDENT = "    "
MAIN_TITLE = "Main program"
LONGEST_HEADING = 10
"""How many statements are searched for the REM that names a subroutine."""
DECORATION = " \t*-=#_.:'"
FIRST_SENTENCE = lazy_pattern(r"\S+ .*?(?=\. )")
"""The first sentence of a remark. It has two words or more, so that `1. Deal` is not cut."""


def shorten(text: str, width: int = ROW_WIDTH) -> str:
    text = " ".join(text.split())
    return _printable(text if len(text) <= width else text[: width - 1].rstrip() + "…")


def wrap(text: str, width: int = ROW_WIDTH, indent: str = INDENT) -> list[str]:
    """Wraps text and keeps every blank, since those in a string are part of what the program prints."""
    text = _printable(text.strip().replace("\t", " "))
    return textwrap.wrap(text, width, subsequent_indent=indent, drop_whitespace=False, break_on_hyphens=False)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text)


class Headings:
    """The titles of the main program, the subroutines and the error handlers."""

    def __init__(self, graph: Graph, is_full: bool) -> None:
        self._graph, self._is_full = graph, is_full
        self._handlers = graph.targets(Way.TRAP)
        self._before = {graph.program.after(at): at for at in graph.clauses}
        self._last_on_line = {line_of(at): at for at in graph.clauses}

    def title(self, owner: int) -> str:
        kind = "Error handler" if owner in self._handlers else "Subroutine"
        if self._before.get(owner) in self._graph.function_ends:
            kind = "Function"
        return {MAIN: MAIN_TITLE, UNREACHED: "Never reached"}.get(owner, f"{kind} {line_of(owner)}")

    def remark(self, entry: int) -> str:
        """The first REM with words in it at a routine's start, just above it, or on its first line."""
        starts = [entry, self._top_of_heading(entry), self._last_on_line.get(line_of(entry), END)]
        remark = next(filter(None, map(self._first_remark, starts)), "")
        sentence = FIRST_SENTENCE.match(remark)
        return sentence[0] if sentence and not self._is_full else remark

    def _first_remark(self, at: int) -> str:
        for _ in range(LONGEST_HEADING):
            match self._graph.clauses[at].statement if at != END else None:
                case nodes.Remark(text) if text.strip(DECORATION):
                    return text.strip(DECORATION)
                case nodes.Remark() | nodes.Data():
                    at = self._graph.program.after(at)
                case _:
                    break
        return ""

    def _top_of_heading(self, at: int) -> int:
        """The first of the REMs just above a routine's start.

        Listings often call the line after the REMs, so that the REMs can be deleted to save memory.
        """
        for _ in range(LONGEST_HEADING - 1):
            above = self._before.get(at)
            if above is None or above != address(line_of(above)):
                break
            if not isinstance(self._graph.clauses[above].statement, nodes.Remark):
                break
            at = above
        return at
