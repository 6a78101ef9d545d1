"""Finds strings where numbers belong, and numbers where strings do."""

from collections.abc import Iterator, Sequence
from typing import Any

from basic.syntax import nodes
from basic.syntax.nodes import Expression
from basic.syntax.signatures import COMMAND_PARAMETERS, SIGNATURES, choose_signature
from basic.tools.findings import Finding
from basic.tools.graph import Graph
from basic.tools.names import Names, spelling

STRING, NUMBER = "a string", "a number"
RELATIONS = ("=", "<", ">", "<>", "<=", ">=", "<=>")
Kind = str | None
"""STRING, NUMBER, or None for what is already at fault, and so fits anywhere."""


def check_types(graph: Graph, names: Names) -> Iterator[Finding]:
    parameters: dict[str, set[tuple[Kind, ...]]] = {}
    for at in graph.having("DEF"):
        if isinstance(function := graph.clauses[at].statement, nodes.Define):
            kinds = tuple(_kind(names.key(parameter.name, at)) for parameter in function.parameters)
            parameters.setdefault(names.identity(function, at), set()).add(kinds)
    for at in graph.clauses:
        yield from _Statement(graph, names, parameters, at).findings


def _kind(key: str) -> str:
    """Of a variable's key, or of a letter in a signature."""
    return STRING if key.endswith("$") else NUMBER


class _Statement:
    def __init__(
        self, graph: Graph, names: Names, parameters: dict[str, set[tuple[Kind, ...]]], at: int
    ) -> None:
        self.names, self.parameters, self.at = names, parameters, at
        self.dialect, self.clause = graph.program.dialect, graph.clauses[at]
        self.kinds: dict[int, Kind] = {}
        self.findings: list[Finding] = []
        for node in reversed(list(nodes.walk(self.clause.statement))):
            if isinstance(node, Expression):
                self.kinds[id(node)] = self._expression(node)
            else:
                self._statement(node)

    def _report(self, column: int, message: str) -> None:
        self.findings.append(Finding(self.at, column, "type-mismatch", f"type mismatch: {message}"))

    def _want(self, user: str, wanted: Kind, *parts: Expression | None) -> bool:
        wrong = [part for part in parts if part and wanted and self.kinds[id(part)] not in (wanted, None)]
        if wrong:
            self._report(wrong[0].column, f"{user} needs {wanted}, not {self.kinds[id(wrong[0])]}")
        return not wrong

    def _want_each(self, user: str, letters: str, parts: Sequence[Expression]) -> None:
        for letter, part in zip(letters, parts, strict=False):
            self._want(user, _kind(letter), part)

    def _expression(self, node: Expression) -> Kind:
        match node:
            case nodes.Literal():
                return NUMBER
            case nodes.Text():
                return STRING
            case nodes.Operation():
                return self._operation(node)
            case nodes.Call(name, arguments):
                letters = choose_signature(name, [self.kinds[id(part)] == STRING for part in arguments])
                self._want_each(name, letters, arguments)
                return _kind(SIGNATURES[name][letters])
            case nodes.Element(_, subscripts):
                self._want("a subscript", NUMBER, *subscripts)
            case nodes.UserCall(_, arguments):
                forms = self.parameters.get(self.names.identity(node, self.at), set())
                if len(forms) == 1:
                    for wanted, argument in zip(*forms, arguments, strict=False):
                        self._want(spelling(node), wanted, argument)
            case nodes.Fault():
                return None
        return _kind(self.names.key(node.name, self.at))

    def _operation(self, node: nodes.Operation) -> Kind:
        operator, operands, column, _ = node
        if operator != "+" and operator not in RELATIONS:
            return NUMBER if self._want(operator, NUMBER, *operands) else None
        left, right = (self.kinds[id(operand)] for operand in operands)
        if left and right and left != right:
            self._report(column, f"{operator} has {left} on its left and {right} on its right")
        elif left == STRING and operator != "+" and (fault := self.dialect.string_comparison_fault(node)):
            self._report(fault.column, fault.hint)
        return NUMBER if operator != "+" else left if left == right else None

    def _statement(self, node: Any) -> None:
        keyword = self.clause.keyword
        match node:
            case nodes.Let(nodes.Variable() | nodes.Element() as target, value):
                self._want(spelling(target), self.kinds[id(target)], value)
            case nodes.If(value) | nodes.While(value) | nodes.On(value) | nodes.Print(_, value):
                self._want("a file's number" if isinstance(node, nodes.Print) else keyword, NUMBER, value)
            case nodes.Layout(word, amount):
                self._want(word.rstrip("("), NUMBER, amount)
            case nodes.Using(template):
                self._want("USING", STRING, template)
            case nodes.Input():
                self._want("a file's number", NUMBER, node.file)
                self._want("LINE INPUT", STRING if node.whole_line else None, *node.targets)
            case nodes.For(counter):
                self._want(keyword, NUMBER, *node)
                if self.names.key(counter.name, self.at).endswith("#"):
                    self._report(counter.column, "FOR cannot count with a double-precision variable")
            case nodes.Splice(word, target, arguments):
                self._want(word, STRING, target, arguments[-1])
                self._want(word, NUMBER, *arguments[:-1])
            case nodes.Listed("SWAP", targets):
                keys = (
                    self.names.key(part.name, self.at)
                    for part in targets
                    if not isinstance(part, nodes.Fault)
                )
                if len({key[-1] for key in keys}) > 1:
                    self._report(targets[1].column, "SWAP needs two variables of the same type")
            case nodes.Define():
                self._definition(node)
            case nodes.Field(file, parts):
                self._want(keyword, NUMBER, file, *(width for width, _ in parts))
                self._want(keyword, STRING, *(target for _, target in parts))
            case nodes.Chain(name, line):
                self._want(keyword, STRING, name)
                self._want(keyword, NUMBER, line)
            case nodes.Command(word, arguments):
                self._want_each(word, COMMAND_PARAMETERS.get(word, ""), arguments)

    def _definition(self, function: nodes.Define) -> None:
        result = _kind(self.names.key(function.name, self.at))
        if self.dialect.simple_functions:
            self._want("DEF FN", NUMBER, *function.parameters)
            if result == STRING:
                self._report(self.clause.start, f"a function of {self.dialect.title} can only give a number")
                return
        self._want(spelling(function), result, function.body)
