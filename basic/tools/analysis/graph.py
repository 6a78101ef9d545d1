"""The control-flow graph: for each statement of a program, where a run can go next."""

from bisect import bisect
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from basic.patterns import lazy_pattern
from basic.rules.dialect import Dialect
from basic.syntax import nodes
from basic.syntax.lexer import Token
from basic.syntax.nodes import Clause
from basic.syntax.parser import find_faults
from basic.syntax.program import CLOSERS, END, Program, address, line_of
from basic.syntax.vocabulary import Trait

WORD = lazy_pattern(r'"[^"]*"?|([A-Z][A-Z0-9]*[$%!#]?|[0-9]+)')


class Way(Enum):
    ON = auto()
    """The way to the next statement. After a GOSUB, this is where its RETURN leads."""
    JUMP = auto()
    YES = auto()
    NO = auto()
    SKIP = auto()
    """The way past a FOR loop that runs no times."""
    CALL = auto()
    TRAP = auto()
    """The way from ON ERROR to its handler, or from a DEF to its lines."""
    RESTART = auto()
    GUESS = auto()
    """The way that a broken statement may have been meant to go, so that a fault is reported only once."""


# These leave the stack of GOSUBs as it is.
LEVEL_WAYS = frozenset(Way) - {Way.CALL, Way.TRAP, Way.RESTART}
REFERRERS: dict[type, str] = {
    nodes.Goto: "GOTO",
    nodes.Gosub: "GOSUB",
    nodes.Run: "RUN",
    nodes.Restore: "RESTORE",
    nodes.Resume: "RESUME",
    nodes.OnError: "ON ERROR",
}
JUMP_WAYS = {
    "GOTO": Way.JUMP,
    "RESUME": Way.JUMP,
    "RETURN": Way.JUMP,
    "GOSUB": Way.CALL,
    "ON ERROR": Way.TRAP,
    "ONERR": Way.TRAP,
    "ON EVENT": Way.CALL,
    "RUN": Way.RESTART,
}


class Edge(NamedTuple):
    way: Way
    to: int


class Reference(NamedTuple):
    """A line number in a statement. `line` is None where the digits are missing."""

    keyword: str
    line: int | None
    column: int


class Chain(NamedTuple):
    merges: bool
    has_line: bool
    keeps_all: bool


class Graph:
    """A listing's control flow.

    Its nodes are the addresses of statements, and END. A NEXT's way back is left to structure.py.
    """

    def __init__(self, lines: Mapping[int, str], dialect: Dialect) -> None:
        self.dialect = dialect
        self.program = program = Program(lines, dialect.lexicon)
        self.clauses = {at: program.clause(at) for at in program.addresses()}
        self.broken = {at for at, clause in self.clauses.items() if _is_broken(clause)}
        self.references = {
            at: found for at, clause in self.clauses.items() if (found := self._references(clause.statement))
        }
        paired = self.having(*CLOSERS) if dialect.loops.looks_ahead else []
        self.closers = {at: program.closer(at) for at in paired}
        self._whiles = {self.closers[at]: at for at in self.having("WHILE")}
        definitions = self.having("DEF") if dialect.declares_first else []
        ends = [at for at in self.having("FNEND") if definitions and definitions[0] < at]
        self.function_ends = {definitions[bisect(definitions, at) - 1]: at for at in ends}
        """The FNEND of each function that has several lines, by its DEF."""
        self.edges = {at: list(self._edges(at)) for at in self.clauses}
        self.edges[END] = []
        self.returning = self._find_returning()
        self.reached = self._find_reached()

    def having(self, *keywords: str) -> list[int]:
        return [at for at, clause in self.clauses.items() if clause.keyword in keywords]

    def chains(self) -> list[Chain]:
        return [chain for at in self.having("CHAIN") if (chain := _as_chain(self.clauses[at].statement))]

    def tokens(self, at: int) -> list[Token]:
        return self.dialect.lexicon.tokenize(self.text(at))

    def words(self, at: int) -> list[str]:
        """A statement's names and numbers, both as BASIC reads them and as they look.

        To the Altair, `PRNT A` is one name.
        """
        read = [token.value for token in self.tokens(at) if token.type in ("NAME", "NUMBER", "LINE")]
        return list(dict.fromkeys(filter(None, read + WORD.findall(self.text(at).upper()))))

    def text(self, at: int) -> str:
        return self.program.text(line_of(at))[self.clauses[at].start : self.clauses[at].end]

    def targets(self, way: Way) -> set[int]:
        """The statements that edges of this kind lead to, from statements that can run."""
        return {edge.to for at in self.reached for edge in self.edges[at] if edge.way is way}

    def beginnings(self) -> list[int]:
        """The statements at which a run can start with no GOSUB open."""
        return [self.program.start, *sorted(self.targets(Way.RESTART))]

    def entries(self) -> list[int]:
        """The first statements of subroutines and error handlers."""
        return sorted(self.targets(Way.CALL) | self.targets(Way.TRAP))

    def onward(self, at: int) -> list[Edge]:
        """The edges that a run can take, which leaves out the one after a GOSUB that never returns."""
        edges = self.edges[at]
        return [edge for edge in edges if edge.way is Way.CALL] if at in self._one_way_calls else edges

    def spread(
        self, starts: Iterable[int], ways: frozenset[Way], within: Callable[[int], bool] = lambda _: True
    ) -> dict[int, int | None]:
        """The statements that `starts` lead to, nearest first, each with the one before it."""
        came_from: dict[int, int | None] = dict.fromkeys(filter(within, starts))
        waiting = deque(came_from)
        while waiting:
            at = waiting.popleft()
            for way, to in self.onward(at):
                if way in ways and to not in came_from and within(to):
                    came_from[to] = at
                    waiting.append(to)
        return came_from

    @cached_property
    def sources(self) -> dict[int, list[int]]:
        """For each statement, those that lead to it from the same depth of GOSUBs."""
        sources: dict[int, list[int]] = {at: [] for at in self.edges}
        for at, edges in self.edges.items():
            for way, to in edges:
                if way in LEVEL_WAYS:
                    sources[to].append(at)
        return sources

    def _references(self, statement: nodes.Statement) -> list[Reference]:
        match statement:
            case nodes.On(_, choices):
                return [reference for choice in choices for reference in self._references(choice)]
            case nodes.OnError(nodes.LineNumber(0)) | nodes.Resume(nodes.LineNumber(0)):
                return []
            case nodes.Command(keyword, (*_, nodes.LineNumber(number, column))) if keyword.name.startswith(
                "ON "
            ):
                return [Reference("ON EVENT", number, column)] if number != 0 else []
            case nodes.Command(keyword, (nodes.LineNumber(number, column),)):
                return [Reference(keyword.name, number, column)]
        if type(statement) not in REFERRERS or not (line := statement.parts()["line"]):
            return []
        number = self.dialect.missing_line_number if line.number is None else line.number
        return [Reference(REFERRERS[type(statement)], number, line.column)]

    def _edges(self, at: int) -> Iterator[Edge]:
        program, clause = self.program, self.clauses[at]
        after = program.after(at)
        for keyword, line, _ in self.references.get(at, ()):
            if keyword in JUMP_WAYS and line in program.lines:
                yield Edge(JUMP_WAYS[keyword], address(line))
        closer = self.closers.get(at)
        match clause.statement:
            case nodes.If():
                yield from (Edge(Way.YES, after), Edge(Way.NO, program.else_branch(at)))
            case nodes.While() if closer is not None:
                yield from (Edge(Way.YES, after), Edge(Way.NO, program.after(closer)))
            case nodes.For() as loop if closer is not None and not _surely_runs(loop):
                yield from (Edge(Way.ON, after), Edge(Way.SKIP, program.after(closer)))
            case nodes.Wend() if at in self._whiles:
                yield Edge(Way.JUMP, self._whiles[at])
            case nodes.Else():
                yield Edge(Way.ON, program.next_line(at))
            case nodes.Command(record) if record.name == "ONERR":
                yield Edge(Way.ON, program.next_line(at))
            case nodes.DefFn() if at in self.function_ends:
                yield from (Edge(Way.ON, program.after(self.function_ends[at])), Edge(Way.TRAP, after))
            case nodes.Command(record) if record.name == "FNEND":
                pass
            case nodes.Run(None):
                yield Edge(Way.RESTART, program.start)
            case nodes.Command() if (chain := _as_chain(clause.statement)) and chain.merges:
                starts = self._mentioned_lines(at) if chain.has_line else [program.start]
                yield from (Edge(Way.RESTART, to) for to in starts)
            case nodes.Goto() | nodes.Run() | nodes.Resume() | nodes.Return():
                pass
            case nodes.Command(record) if Trait.ENDS in record.traits:
                pass
            case nodes.Fault() if self._may_leave(at):
                yield Edge(Way.GUESS, after)
            case _:
                yield Edge(Way.ON, after)
        if at in self.broken:
            yield from (Edge(Way.GUESS, to) for to in self._mentioned_lines(at))

    def _may_leave(self, at: int) -> bool:
        """Whether a senseless statement, such as `GOT 30` or `EDN`, may be a misspelt jump or ending."""
        first = self.text(at).upper().partition(" ")[0]
        endings = [keyword.name for keyword in self.dialect.keywords if Trait.ENDS in keyword.traits]
        return bool(
            self._mentioned_lines(at) or get_close_matches(first, ["GOTO", "RETURN", "RUN", *endings])
        )

    def _mentioned_lines(self, at: int) -> list[int]:
        numbers = (int(word) for word in self.words(at) if word.isdigit() and len(word) < 10)
        return [address(number) for number in numbers if number in self.program.lines]

    def _calls(self, at: int) -> list[int]:
        """The subroutine that must return before a run can go past this statement, if there is one."""
        is_gosub = self.clauses[at].keyword == "GOSUB" if at != END else False
        return [to for way, to in self.edges[at] if way is Way.CALL] if is_gosub else []

    def _find_returning(self) -> set[int]:
        """The statements from which a RETURN can be reached at their own depth."""
        returning: set[int] = set()
        held_up: defaultdict[int, list[int]] = defaultdict(list)
        waiting = [*self.having("RETURN"), *self.broken]
        while waiting:
            at = waiting.pop()
            if at in returning:
                continue
            if (calls := self._calls(at)) and calls[0] not in returning:
                held_up[calls[0]].append(at)
            else:
                returning.add(at)
                waiting += self.sources[at] + held_up.pop(at, [])
        return returning

    @cached_property
    def _one_way_calls(self) -> set[int]:
        handlers = (to for edges in self.edges.values() for way, to in edges if way is Way.TRAP)
        if not self.returning.isdisjoint(handlers):
            return set()  # any subroutine may return by way of an error
        return {at for at in self.having("GOSUB") if not self.returning.issuperset(self._calls(at))}

    def _find_reached(self) -> dict[int, None]:
        """The statements that can run, in an order in which they might: a subroutine when it is called."""
        reached: dict[int, None] = {}
        waiting = deque([*self.function_ends, self.program.start])
        while waiting:
            at = waiting.pop()
            if at not in reached:
                reached[at] = None
                for way, to in reversed(self.onward(at)):
                    (waiting.appendleft if way is Way.TRAP else waiting.append)(to)
        return reached


def has_trait(node: nodes.Node, trait: Trait) -> bool:
    return isinstance(node, nodes.Command | nodes.Call) and trait in node.keyword.traits


def never_reads_on(statement: nodes.Statement) -> bool:
    """Whether what follows the statement's line number is ignored, and so can be anything."""
    return isinstance(statement, nodes.Goto | nodes.Gosub | nodes.Run)


def _as_chain(statement: nodes.Statement) -> Chain | None:
    match statement:
        case nodes.Command(keyword, (merges, _, line, keeps_all, _)) if keyword.terminal == "CHAIN":
            return Chain(bool(merges), bool(line), bool(keeps_all))
    return None


def _is_broken(clause: Clause) -> bool:
    return bool(find_faults((clause,))) and not never_reads_on(clause.statement)


def _surely_runs(loop: nodes.For) -> bool:
    match loop:
        case nodes.For(_, nodes.Number(start), nodes.Number(limit), None):
            return start.isdigit() and limit.isdigit() and float(start) <= float(limit)
    return False
