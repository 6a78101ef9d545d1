"""Tells whether two names that begin alike were meant as one variable, as STABLE$ and ST$ may be."""

from basic.syntax import nodes
from basic.syntax.features import ListingFeatures
from basic.syntax.lexer import Lexicon
from basic.syntax.parser import parse_line


def are_meant_as_one(first: str, second: str, listing: ListingFeatures, lexicon: Lexicon) -> bool:
    """They are if one of them would be of no use by itself."""
    uses = [_uses(name, listing, lexicon) for name in (first, second)]
    shorter, longer = sorted((first.rstrip("$"), second.rstrip("$")), key=len)
    for own, other in (uses, uses[::-1]):
        is_unset = "read" in own and "set" not in own
        if is_unset and "set" in other and ("read" not in other or longer.startswith(shorter)):
            return True
        if own == {"declared"} and "declared" not in other:
            return True
    return False


def _uses(name: str, listing: ListingFeatures, lexicon: Lexicon) -> set[str]:
    """Which of "set", "read" and "declared" the listing does to a name."""
    uses = set()
    for line in listing.lines:
        for clause in parse_line(line.text, lexicon) if name in line.code else ():
            targets, use = _targets(clause.statement)
            for node in nodes.walk(clause.statement):
                if isinstance(node, nodes.Variable | nodes.Element) and node.name == name:
                    uses.add(use if node in targets else "read")
    return uses


def _targets(statement: nodes.Statement) -> tuple[tuple[nodes.Target, ...], str]:
    match statement:
        case nodes.Let(target) | nodes.For(target):
            return (target,), "set"
        case nodes.Input(_, targets) | nodes.Read(targets) | nodes.DefFn(_, targets):
            return targets, "set"
        case nodes.Dim(targets):
            return targets, "declared"
    return (), "read"
