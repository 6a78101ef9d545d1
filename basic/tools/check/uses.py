"""Checks that the uses of each variable, array and function agree with one another."""

import re
from collections.abc import Iterator

from basic.patterns import lazy_pattern
from basic.syntax import nodes
from basic.syntax.foreign import explain_function
from basic.syntax.program import line_of
from basic.syntax.slips import AS_DIGITS
from basic.syntax.vocabulary import TYPES, Trait
from basic.tools.analysis.graph import Graph, Way
from basic.tools.analysis.names import Names, Role, Use, spelling
from basic.tools.check.findings import Finding
from basic.tools.wording import counted

SUFFIXES = "".join(TYPES)
PRESS_RETURN = lazy_pattern(r'"[^"]*RETURN', re.IGNORECASE)


def check_names(graph: Graph, names: Names) -> Iterator[Finding]:
    unparsed = names.unparsed()
    shares_all = any(chain.keeps_all or chain.merges for chain in graph.chains())
    broken_definitions = [at for at in graph.having("DEF") if at in graph.broken]
    half_defined = {
        f"FN{names.key(token.value, at)}"
        for at in broken_definitions
        for token in graph.tokens(at)[:3]
        if token.type == "NAME"
    }
    dummies = _dummy_arguments(graph, names)
    order = {at: place for place, at in enumerate(graph.reached)}
    for identity, uses in names.uses.items():
        if isinstance(uses[0].node, nodes.FnCall | nodes.DefFn):
            if identity not in half_defined:
                yield from _calls(uses)
                yield from _early_call(graph, uses, order)
            continue
        yield from _subscripts(graph, uses)
        if identity not in unparsed and not shares_all:
            yield from _one_sided(graph, names, uses, dummies)


def check_collisions(graph: Graph, names: Names) -> Iterator[Finding]:
    for uses in names.uses.values():
        yield from _collisions(uses, graph.dialect.significant_letters)


def _collisions(uses: list[Use], letters: int) -> Iterator[Finding]:
    uses = [use for use in uses if use.role is not Role.PARAMETER] or uses
    seen = {uses[0].node.name.rstrip(SUFFIXES)}
    for at, column, _, node in uses:
        if (stem := node.name.rstrip(SUFFIXES)) not in seen:
            seen.add(stem)
            other = f"{spelling(uses[0].node)} in line {line_of(uses[0].at)}"
            message = f"{spelling(node)} is the same as {other}, for only {letters} letters of a name count"
            yield Finding(at, column, "name-collision", message)


def _calls(uses: list[Use]) -> Iterator[Finding]:
    counts = {len(use.node.parameters) for use in uses if isinstance(use.node, nodes.DefFn)}
    for at, column, _, node in uses:
        if not isinstance(node, nodes.FnCall):
            continue
        if not counts:
            yield Finding(at, column, "undefined-function", f"no DEF defines {spelling(node)}")
        elif len(node.arguments) not in counts and not _has_fault(node.arguments):
            wanted = f"{spelling(node)} takes {counted(min(counts), 'argument')}"
            yield Finding(
                at, column, "syntax", f"syntax error: {wanted}, and here it has {len(node.arguments)}"
            )


def _early_call(graph: Graph, uses: list[Use], order: dict[int, int]) -> Iterator[Finding]:
    """Finds a call of an FN that comes before its DEF has run."""
    definitions = [use.at for use in uses if use.role is Role.DECLARED]
    running = (use for use in uses if use.at in order)
    calls = {use.at: use for use in running if graph.clauses[use.at].keyword != "DEF"}
    if not calls or not definitions or graph.dialect.declares_first:
        return
    first = calls[min(calls, key=order.__getitem__)]
    if all(order.get(at, len(order)) > order[first.at] for at in definitions):
        before = graph.spread([graph.program.start], frozenset(Way), lambda at: at not in calls)
        if before.keys().isdisjoint(definitions):
            message = (
                f"{spelling(first.node)} is used before its DEF in line {line_of(definitions[0])} has run"
            )
            yield Finding(first.at, first.column, "undefined-function", message)


def _subscripts(graph: Graph, uses: list[Use]) -> Iterator[Finding]:
    shapes = [
        (use, len(use.node.subscripts))
        for use in uses
        if isinstance(use.node, nodes.Element) and use.node.subscripts and not _has_fault(use.node.subscripts)
    ]
    if not shapes or any(graph.clauses[use.at].keyword == "ERASE" for use in uses):
        return
    declared = [shape for shape in shapes if shape[0].role is Role.DECLARED] or shapes[:1]
    allowed = {count for _, count in declared}
    model, wanted = declared[0]
    for use, count in shapes:
        if count not in allowed:
            here = f"{spelling(use.node)} has {counted(count, 'subscript')} here"
            yield Finding(
                use.at, use.column, "subscripts", f"{here}, but {wanted} in line {line_of(model.at)}"
            )


def _has_fault(parts: tuple[nodes.Expression, ...]) -> bool:
    return any(isinstance(part, nodes.Fault) for part in parts)


def _dummy_arguments(graph: Graph, names: Names) -> set[int]:
    """The `id` of each argument that is there only because a function must have one."""
    dummies = {
        id(argument)
        for clause in graph.clauses.values()
        for node in nodes.walk(clause)
        if isinstance(node, nodes.Call)
        for argument, parameter in node.keyword.pair(node.arguments)
        if parameter.role == "ignored"
    }
    for _ in range(2):  # one function may hand its dummy on to another
        for uses in names.uses.values():
            functions = [use.node for use in uses if isinstance(use.node, nodes.DefFn)]
            if functions and not any(_uses_parameter(function, dummies) for function in functions):
                calls = (use.node for use in uses if isinstance(use.node, nodes.FnCall))
                dummies.update(id(argument) for call in calls for argument in call.arguments)
    return dummies


def _uses_parameter(function: nodes.DefFn, dummies: set[int]) -> bool:
    parameters = {parameter.name for parameter in function.parameters}
    variables = (node for node in nodes.walk(function.body) if isinstance(node, nodes.Variable))
    return any(variable.name in parameters and id(variable) not in dummies for variable in variables)


def _one_sided(graph: Graph, names: Names, uses: list[Use], dummies: set[int]) -> Iterator[Finding]:
    roles = {use.role for use in uses}
    if Role.SHARED in roles:
        return
    if Role.SET not in roles:
        # NEXT has a warning of its own, and a function may be reading the parameter of its caller.
        is_lent = Role.PARAMETER in roles and graph.dialect.expressions.fn_shares_parameter
        if is_lent and graph.dialect.declares_first:  # its function may have several lines
            return
        excused = ("NEXT", "DEF") if is_lent else ("NEXT",)
        for use in uses:
            if (
                use.role is Role.READ
                and id(use.node) not in dummies
                and graph.clauses[use.at].keyword not in excused
            ):
                message = f"{spelling(use.node)} is read but never set{_likely_cause(graph, names, use)}"
                yield Finding(use.at, use.column, "never-set", message)
                return
    elif Role.READ not in roles:
        sets = [use for use in uses if use.role is Role.SET]
        if not any(_needs_no_reader(graph, use.at) for use in sets):
            message = f"{spelling(sets[0].node)} is set but never read{_string_meant(names, sets[0])}"
            yield Finding(sets[0].at, sets[0].column, "never-read", message)


def _likely_cause(graph: Graph, names: Names, use: Use) -> str:
    written = graph.program.text(line_of(use.at))[use.column :][: len(use.node.name)]
    if re.fullmatch(r"[Ool][\dOol]*|I[0O]+", written) and isinstance(use.node, nodes.Variable):
        return f"; should it be the number {written.translate(AS_DIGITS)}?"
    hint = explain_function(use.node.name, graph.dialect.lexicon)
    return f"; {hint}" if hint else _string_meant(names, use)


def _string_meant(names: Names, use: Use) -> str:
    """A hint that a string variable was meant, since a scanner reads A$ as AS."""
    stem = use.node.name.removesuffix("S")
    is_known = (
        stem not in ("", use.node.name) and spelling(use.node, names.key(f"{stem}$", use.at)) in names.uses
    )
    return f"; should it be {stem}$?" if is_known else ""


def _needs_no_reader(graph: Graph, at: int) -> bool:
    """Whether a statement may set a variable that is never read: a FOR may only count, and an INPUT pause."""
    match graph.clauses[at].statement:
        case nodes.Let(_, nodes.Call(keyword)):
            return Trait.HAS_EFFECT in keyword.traits
        case nodes.Command(keyword, (_, nodes.Variable(name))) if Trait.INPUT_OUTPUT in keyword.traits:
            return name.endswith("$")
        case nodes.Input(_, (nodes.Variable(name),)):
            prompts = (graph.text(near) for near in (at, *graph.sources[at]))
            return name.endswith("$") or any(map(PRESS_RETURN.search, prompts))
    return graph.clauses[at].keyword == "FOR"
