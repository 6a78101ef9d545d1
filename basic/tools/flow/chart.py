"""A flowchart's boxes and arrows with their words, in no particular format."""

import textwrap
from collections import defaultdict
from typing import NamedTuple

from basic.syntax import nodes
from basic.syntax.program import END, address, index_of, line_of
from basic.tools.analysis.graph import Graph, Way
from basic.tools.analysis.structure import MAIN
from basic.tools.flow.steps import LABELS, UNREACHED, Shape, Steps

ROW_WIDTH, QUESTION_WIDTH, MOST_ROWS = 46, 20, 6
MAIN_TITLE = "Main program"
LONGEST_HEADING = 10
"""How many statements are searched for the REM that names a subroutine."""


class Box(NamedTuple):
    name: str
    shape: Shape
    rows: list[str]


class Arrow(NamedTuple):
    source: str
    target: str
    label: str
    goes_back: bool


class Group(NamedTuple):
    """The main program, or a subroutine. No arrow leaves it, so it can be laid out by itself."""

    title: str
    boxes: dict[str, Box]
    arrows: list[Arrow]

    def add(self, name: str, shape: Shape, *rows: str) -> str:
        self.boxes[name] = Box(name, shape, list(rows))
        return name


Chart = list[Group]


def make_chart(graph: Graph, lines: range) -> Chart:
    """The chart of the lines whose numbers are in the range."""
    return _Charter(graph, Steps(graph, lines)).chart()


class _Charter:
    def __init__(self, graph: Graph, steps: Steps) -> None:
        self.graph, self.steps = graph, steps
        self.handlers = graph.targets(Way.TRAP)
        self.groups: dict[int, Group] = {}

    def chart(self) -> Chart:
        steps, start = self.steps, self.graph.program.start
        if start == END or steps.is_shown(start):
            self._begin(MAIN, "start", "start", start)
        for entry in filter(steps.is_shown, self.graph.entries()):
            words = _shorten(f"{line_of(entry)} {self._remark(entry)}")
            self._begin(steps.owner(entry), f"start{line_of(entry)}", words, entry)
        strangers = self._strangers()
        for shape, run in steps.runs():
            owner, first, last = steps.owner(run[0]), run[0], run[-1]
            group = self._group(owner)
            if first in strangers:
                words = _shorten(f"from {', '.join(map(str, sorted(strangers[first])))}")
                self._connect(owner, group.add(f"from{_name(first)}", Shape.ELSEWHERE, words), first)
            group.add(
                _name(first), shape, *(self._question(first) if shape is Shape.DECISION else self._rows(run))
            )
            for to, label in steps.exits[last].items():
                self._connect(owner, _name(first), to, _shorten(label), goes_back=to <= last)
        return [self.groups[owner] for owner in sorted(self.groups, key=lambda key: (key == UNREACHED, key))]

    def _group(self, owner: int) -> Group:
        if owner not in self.groups:
            kind = "Error handler" if owner in self.handlers else "Subroutine"
            titles = {MAIN: MAIN_TITLE, UNREACHED: "Never reached"}
            self.groups[owner] = Group(titles.get(owner, f"{kind} {line_of(owner)}"), {}, [])
        return self.groups[owner]

    def _begin(self, owner: int, name: str, words: str, at: int) -> None:
        self._connect(owner, self._group(owner).add(name, Shape.TERMINAL, words), self.steps.landing(at))

    def _connect(self, owner: int, source: str, to: int, label: str = "", goes_back: bool = False) -> None:
        group = self._group(owner)
        if to == END:
            target = group.add(f"{source}end", Shape.TERMINAL, "end")
        elif to not in self.graph.clauses:
            target = group.add(f"{source}to{_name(to)}", Shape.ELSEWHERE, f"to {line_of(to)} (no such line)")
        elif self.steps.is_shown(to) and self.steps.owner(to) == owner:
            target = _name(to)
        else:
            target = group.add(f"{source}to{_name(to)}", Shape.ELSEWHERE, f"to {line_of(to)}")
        group.arrows.append(Arrow(source, target, label, goes_back and target == _name(to)))

    def _strangers(self) -> dict[int, set[int]]:
        """The lines that lead to each statement from another group, or from outside the chart."""
        steps, strangers = self.steps, defaultdict(set)

        def is_beside(at: int, landing: int) -> bool:
            return steps.is_shown(at) and steps.owner(at) == steps.owner(landing)

        for at in self.graph.reached:
            onward = [to for way, to in self.graph.onward(at) if way in LABELS]
            for to in onward + steps.heads.get(at, []):
                landing = steps.landing(to)
                if is_beside(to, landing) and not is_beside(at, landing):
                    strangers[landing].add(line_of(at))
        return strangers

    def _rows(self, run: list[int]) -> list[str]:
        rows: list[str] = []
        last_line = None
        for at in [at for at in run if not self.steps.is_blank(at)] or run[:1]:
            words = self._words(at)
            if line_of(at) == last_line and len(rows[-1]) + len(words) + 2 <= ROW_WIDTH:
                rows[-1] += f": {_shorten(words)}"
            else:
                rows.append(_shorten(f"{line_of(at)} {words}"))
            last_line = None if self.graph.clauses[at].keyword == "GOSUB" else line_of(at)
        if len(rows) > MOST_ROWS:
            rows[MOST_ROWS - 2 : -1] = [f"… {len(rows) - MOST_ROWS + 1} more"]
        return rows

    def _words(self, at: int) -> str:
        text, clause = self.graph.text(at), self.graph.clauses[at]
        if clause.keyword == "NEXT" and text.startswith(","):
            return f"NEXT {text[1:]}"
        if isinstance(clause.statement, nodes.Goto) and not clause.keyword:
            text = f"GOTO {text}"
        lines = [line for _, line, _ in self.graph.references.get(at, ()) if line is not None]
        if any(line not in self.graph.program.lines for line in lines):
            return f"{text} (no such line)"
        remark = self._remark(address(lines[0])) if clause.keyword == "GOSUB" and lines else ""
        return f"{text} — {remark}" if remark else text

    def _question(self, at: int) -> list[str]:
        tokens, text = self.graph.tokens(at), self.graph.text(at)
        end = next((token.start for token in tokens if token.type in ("THEN", "GOTO")), len(text))
        start = tokens[0].end if tokens[0].value == "IF" else 0
        question = _shorten(text[start:end], 3 * QUESTION_WIDTH) + "?"
        return [str(line_of(at)), *textwrap.wrap(question, QUESTION_WIDTH, break_on_hyphens=False)]

    def _remark(self, at: int) -> str:
        """The first sentence of the REMs with which a subroutine begins."""
        for _ in range(LONGEST_HEADING):
            if at == END or not isinstance(
                remark := self.graph.clauses[at].statement, nodes.Remark | nodes.Data
            ):
                break
            if isinstance(remark, nodes.Remark) and (words := remark.text.strip(" \t*-=#_.:'")):
                return words.split(". ")[0]
            at = self.graph.program.after(at)
        return ""


def _name(at: int) -> str:
    return f"L{line_of(at)}" + (f"_{index_of(at)}" if index_of(at) else "")


def _shorten(text: str, width: int = ROW_WIDTH) -> str:
    text = " ".join(text.split())
    text = text if len(text) <= width else text[: width - 1].rstrip() + "…"
    return "".join(char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text)
