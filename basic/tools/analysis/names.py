"""Which variable, array or function each name means, and where each is set and read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, NamedTuple

from basic.patterns import lazy_pattern
from basic.syntax import nodes
from basic.syntax.nodes import Element, Variable
from basic.syntax.program import END
from basic.syntax.vocabulary import Trait
from basic.tools.analysis.graph import Graph, has_trait

NAME_IN_STRING = lazy_pattern(r"[=X(,] *([A-Z][A-Z0-9.]*[$%!#]?)(?= *[;(),])")


class Role(Enum):
    SET = "set"
    READ = "read"
    DECLARED = "declared"
    """The role of a name in DIM, ERASE or DEF FN."""
    PARAMETER = "parameter"
    SHARED = "shared"
    """The role of a name that is both set and read, perhaps by another program, a file or machine code."""


Named = Variable | Element | nodes.FnCall | nodes.DefFn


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
        """The uses of each name, by the spelling of its key, in the order of the listing."""
        for at in graph.clauses:
            for use in self._uses(at):
                self.uses[self.identity(use.node, at)].append(use)

    def key(self, name: str, at: int) -> str:
        """The significant letters and the type, such as `SP!`, of a name in this statement."""
        return self._graph.dialect.variable_key(name, self._suffixes[at])

    def identity(self, node: Named, at: int) -> str:
        return spelling(node, self.key(node.name, at))

    def _uses(self, at: int) -> Iterator[Use]:
        clause = self._graph.clauses[at]
        statement = clause.statement
        roles: dict[int, Role] = {}
        parameters = set()
        if isinstance(statement, nodes.DefFn):
            parameters = {self.key(parameter.name, at) for parameter in statement.parameters}
            yield Use(at, clause.start, Role.DECLARED, statement)
        for node in nodes.walk(statement):
            if isinstance(node, Variable) and parameters and self.key(node.name, at) in parameters:
                yield Use(at, node.column, Role.PARAMETER, node)
            elif isinstance(node, Variable | Element | nodes.FnCall):
                yield Use(at, node.column, roles.get(id(node), Role.READ), node)
            else:
                roles.update((id(part), role) for part, role in _roles(node))

    def unparsed(self) -> set[str]:
        """The possible meanings of the names whose use is unknown: in broken statements, CALL and strings."""
        graph = self._graph
        # In MBASIC, FORI=1TO9 has the name FORI.
        glued = re.compile(f"^(?:{'|'.join(map(re.escape, graph.dialect.lexicon.keywords))})(?=[A-Z])")
        keys = {
            self.key(name, at)
            for at, clause in graph.clauses.items()
            if at in graph.broken or has_trait(clause.statement, Trait.IGNORES_REST)
            for word in graph.words(at)
            for name in (word, glued.sub("", word))
        }
        if any(has_trait(clause.statement, Trait.NAMES_IN_STRING) for clause in graph.clauses.values()):
            keys |= {
                self.key(name, at)
                for at, clause in graph.clauses.items()
                for node in nodes.walk(clause)
                if isinstance(node, nodes.String)
                for name in NAME_IN_STRING.findall(node.value.upper())
            }
        return {form.format(key) for key in keys for form in ("{}", "{}()")}


def _roles(node: nodes.Node) -> list[tuple[Any, Role]]:
    """The parts of a node that are not merely read."""
    match node:
        case nodes.Let(target) | nodes.For(target):
            return [(target, Role.SET)]
        case nodes.Input(_, targets) | nodes.Read(targets):
            return [(target, Role.SET) for target in targets]
        case nodes.Dim(targets):
            return [(target, Role.DECLARED) for target in targets]
        case nodes.Command(keyword, arguments) | nodes.Call(keyword, arguments):
            pairs = keyword.pair(arguments)
            return [(part, Role(parameter.role)) for part, parameter in pairs if parameter.is_variable]
    return []


def _default_suffixes(graph: Graph) -> dict[int, Mapping[str, str]]:
    """For each statement, the default types that DEFINT and the like have set before it first runs."""
    suffixes: Mapping[str, str] = {}
    found = {}
    for at in graph.reached | graph.clauses:
        match graph.clauses[at].statement if at != END else None:
            case nodes.DefType(suffix, letters):
                suffixes = {**suffixes, **dict.fromkeys(letters, suffix)}
            case nodes.Command(keyword) if Trait.CLEARS in keyword.traits:
                suffixes = {}
        found[at] = suffixes
    return found
