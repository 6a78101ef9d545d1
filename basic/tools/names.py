"""Which variable, array or function each name means, and where each is set and read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, NamedTuple

from basic.engine.program import END
from basic.syntax import nodes
from basic.syntax.nodes import Element, Variable
from basic.tools.graph import Graph


class Role(Enum):
    SET = "set"
    READ = "read"
    DECLARED = "declared"
    """By DIM, ERASE or DEF FN."""
    PARAMETER = "parameter"
    SHARED = "shared"
    """Both set and read, or perhaps so out of sight: by another program, a file or machine code."""


LISTED_ROLES = {
    "READ": Role.SET,
    "DIM": Role.DECLARED,
    "ERASE": Role.DECLARED,
    "SWAP": Role.SHARED,
    "COMMON": Role.SHARED,
}
Named = Variable | Element | nodes.UserCall | nodes.Define


class Use(NamedTuple):
    at: int
    column: int
    role: Role
    node: Named


def spelling(node: Named, name: str = "") -> str:
    """How a name is shown: `A`, `A()` or `FNA`. These are three different things."""
    name = name or node.name
    if isinstance(node, Variable):
        return name
    return f"{name}()" if isinstance(node, Element) else f"FN{name}"


class Names:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._suffixes = _default_suffixes(graph)
        self.uses: defaultdict[str, list[Use]] = defaultdict(list)
        """By the spelling of the key, in the order of the listing."""
        for at in graph.clauses:
            for use in self._uses(at):
                self.uses[self.identity(use.node, at)].append(use)

    def key(self, name: str, at: int) -> str:
        """The significant letters and the type, such as `SP!`, of a name in this statement."""
        return self._graph.program.dialect.variable_key(name, self._suffixes[at])

    def identity(self, node: Named, at: int) -> str:
        return spelling(node, self.key(node.name, at))

    def _uses(self, at: int) -> Iterator[Use]:
        clause = self._graph.clauses[at]
        statement = clause.statement
        roles = {id(node): role for node, role in _roles(statement)}
        parameters = set()
        if isinstance(statement, nodes.Define):
            parameters = {self.key(parameter.name, at) for parameter in statement.parameters}
            yield Use(at, clause.start, Role.DECLARED, statement)
        for node in nodes.walk(statement):
            if isinstance(node, Variable) and parameters and self.key(node.name, at) in parameters:
                yield Use(at, node.column, Role.PARAMETER, node)
            elif isinstance(node, Variable | Element | nodes.UserCall):
                yield Use(at, node.column, roles.get(id(node), Role.READ), node)
            elif isinstance(node, nodes.Call) and node.name == "VARPTR":
                roles[id(node.arguments[0])] = Role.SHARED

    def unparsed(self) -> set[str]:
        """What the names in broken statements and in CALL may mean. Nothing is known of their use."""
        graph = self._graph
        # In MBASIC, FORI=1TO9 has the name FORI.
        glued = re.compile(
            f"^(?:{'|'.join(map(re.escape, graph.program.dialect.lexicon.keywords))})(?=[A-Z])"
        )
        keys = {
            self.key(name, at)
            for at in (*graph.broken, *graph.having("CALL", "DEF"))
            if at in graph.broken or isinstance(graph.clauses[at].statement, nodes.Command)
            for word in graph.words(at)
            for name in (word, glued.sub("", word))
        }
        return {form.format(key) for key in keys for form in ("{}", "{}()")}


def _roles(statement: nodes.Statement) -> list[tuple[Any, Role]]:
    """The parts of a statement that are not merely read."""
    match statement:
        case nodes.Let(target) | nodes.Splice(_, target) | nodes.For(target):
            return [(target, Role.SET)]
        case nodes.Input(targets):
            return [(target, Role.SET) for target in targets]
        case nodes.Listed(keyword, targets):
            return [(target, LISTED_ROLES[keyword]) for target in targets]
        case nodes.Field(_, parts):
            return [(target, Role.SHARED) for _, target in parts]
    return []


def _default_suffixes(graph: Graph) -> dict[int, Mapping[str, str]]:
    """What DEFINT and its kin have said by the time that each statement first runs."""
    suffixes: Mapping[str, str] = {}
    found = {}
    for at in graph.reached | graph.clauses:
        match graph.clauses[at].statement if at != END else None:
            case nodes.DefineType(suffix, letters):
                suffixes = {**suffixes, **dict.fromkeys(letters, suffix)}
            case nodes.Command("CLEAR"):
                suffixes = {}
        found[at] = suffixes
    return found
