"""Finds the slips of typing and scanning that still parse, and what was written for another machine."""

import re
from collections.abc import Iterator
from contextlib import suppress

from basic.errors import BasicError
from basic.patterns import lazy_pattern
from basic.syntax import nodes
from basic.syntax.cautions import code_only, find_cautions
from basic.syntax.foreign import explain_ambiguous
from basic.syntax.parser import is_sound
from basic.syntax.program import address, line_of
from basic.syntax.slips import AS_DIGITS, misread_numbers
from basic.tools.analysis.graph import LEVEL_WAYS, Graph
from basic.tools.analysis.names import Names, Role
from basic.tools.analysis.structure import Loops
from basic.tools.check.findings import Finding

MOST_SEEDS = 20
DATA_ITEM = lazy_pattern(r'"[^"]*"?|[^,\s][^,]*')
NUMBER = lazy_pattern(r"[-+]?[\d.]+")
ENGLISH = lazy_pattern(r"^(?!IF|FOR|ON|REM)[A-Z]+ [A-Z]{2,} [A-Z]{2,}", re.IGNORECASE)
ENDS_AS_CODE = lazy_pattern(r";\s*(?:[A-Za-z]\w?\$?(?:\([^()]*\))?;?\s*)?$|\bTHEN\s*\d+\s*$")


def check_slips(graph: Graph, names: Names) -> Iterator[Finding]:
    for line, column, message in find_cautions(
        graph.program.lines, graph.dialect.keywords, graph.dialect.lexicon
    ):
        yield Finding(address(line), column, "other-basic", message)
    yield from _small_letters(graph, names)
    yield from _repeated_seeds(graph, names)
    for at, clause in graph.clauses.items():
        yield from _unclosed_string(graph, at)
        if isinstance(clause.statement, nodes.Data):
            yield from _data_items(at, clause.statement.text, clause.end - len(clause.statement.text))
        elif at not in graph.broken:
            text = graph.text(at)
            code = code_only(text, graph.dialect.lexicon)
            for message, column in misread_numbers(text, code):
                yield Finding(at, clause.start + column, "look-alike", message)
            if foreign := explain_ambiguous(code, graph.dialect.lexicon):
                yield Finding(at, clause.start + foreign[1], "other-basic", foreign[0])


def _repeated_seeds(graph: Graph, names: Names) -> Iterator[Finding]:
    """Finds an RND with a constant negative argument, where it was meant to give a new number each time."""
    draws = [
        (at, node, _is_negative(node.arguments[0]))
        for at, clause in graph.clauses.items()
        for node in nodes.walk(clause)
        if isinstance(node, nodes.Call) and node.keyword.name == "RND"
    ]
    seeds = [(at, node) for at, node, is_seed in draws if is_seed and at in graph.reached]
    if not seeds or not _starts_sequence(graph):
        return
    loops = Loops(graph, names).heads
    repeating = [range(head, foot) for foot, heads in loops.items() for head in heads]
    for at, node in seeds[:MOST_SEEDS]:
        onward = graph.spread([to for _, to in graph.onward(at)], LEVEL_WAYS)
        is_only_kind = len(seeds) == len(draws) and (
            at in graph.returning or graph.clauses[at].keyword == "DEF"
        )
        if is_only_kind or at in onward or any(at in span for span in repeating):
            message = "RND with a negative constant gives the same number every time; RND(1) is a new one"
            yield Finding(at, node.column, "other-basic", message)
            return


def _is_negative(argument: nodes.Expression | None) -> bool:
    return isinstance(argument, nodes.Negation) and isinstance(argument.operand, nodes.Number)


def _starts_sequence(graph: Graph) -> bool:
    """Whether the dialect's RND starts again for a negative argument."""
    generator = graph.dialect.numbers.random(0)
    with suppress(BasicError):
        return generator.next(-1) == generator.next(-1)
    return False


def _small_letters(graph: Graph, names: Names) -> Iterator[Finding]:
    """Warns of l or o where the variable is L or O elsewhere, since a digit was probably meant."""
    for uses in names.uses.values():
        if uses[0].node.name not in ("L", "O") or not any(use.role is Role.SET for use in uses):
            continue  # one that is never set has its own warning
        letters = {use: graph.program.text(line_of(use.at))[use.column] for use in uses}
        small = [use for use in uses if letters[use].islower()]
        if all(use.role is Role.READ and isinstance(use.node, nodes.Variable) for use in small):
            for use in small:
                message = f"should {letters[use]} be the number {letters[use].translate(AS_DIGITS)}?"
                yield Finding(use.at, use.column, "look-alike", message)


def _unclosed_string(graph: Graph, at: int) -> Iterator[Finding]:
    """Warns of a string with no closing quote, which BASIC allows, only if that seems not to be meant."""
    text, start = graph.text(at), graph.clauses[at].start
    if text.count('"') % 2 == 0 or graph.tokens(at)[-1].type != "STRING":
        return
    before, _, inside = text.rpartition('"')
    if "''" in inside:  # it shows a line of BASIC, with these for its quotes
        return
    rests = (inside[found.end() :].strip() for found in re.finditer(":", inside))
    swallowed = next((rest for rest in rests if _is_code(rest, graph)), None)
    if swallowed:
        message = f"this string has no closing quote, so it takes in {swallowed.split()[0][:20].upper()}"
    elif not inside.strip() or ENDS_AS_CODE.search(inside):
        message = "this statement has an odd number of quotes; is one missing?"
    else:
        return
    yield Finding(at, start + len(before), "unclosed-string", message)


def _is_code(text: str, graph: Graph) -> bool:
    """Whether text looks like a statement. To the Altair even READ THE RULES is one, with one long name."""
    return bool(text) and not ENGLISH.search(text) and is_sound(text, graph.dialect.lexicon)


def _data_items(at: int, text: str, start: int) -> Iterator[Finding]:
    """Warns of a DATA item such as 1O among numbers."""
    items = {found.start(): found[0].strip() for found in DATA_ITEM.finditer(text)}
    others = {column: item for column, item in items.items() if not NUMBER.fullmatch(item)}
    if 2 * len(others) <= len(items) and all(
        NUMBER.fullmatch(item.translate(AS_DIGITS)) for item in others.values()
    ):
        for column, item in others.items():
            message = f"{item} has a letter in it; should it be {item.translate(AS_DIGITS)}?"
            yield Finding(at, start + column, "look-alike", message)
