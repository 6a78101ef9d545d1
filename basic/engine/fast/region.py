"""One Python function for all the statements that have been run and can be reached from a busy place."""

from collections.abc import Container
from typing import NamedTuple

from basic.engine.fast import spans
from basic.engine.fast.assumptions import Assumptions, Guesser
from basic.engine.fast.layout import Layout
from basic.engine.fast.spans import Facts
from basic.engine.fast.translator import RegionTranslator, Translation, Unsuitable
from basic.engine.state import State
from basic.engine.translate.writer import Line, define_function, failed_line
from basic.errors import BasicError

MOST_STATEMENTS = 1500
# Python 3.11 specialises a function's bytecode only after 8 plain backward jumps, which a region may lack.
WARM_UP = "for _ in '12345678': pass"


class Departure(NamedTuple):
    """Where a region left off, and the error if that is why."""

    at: int
    fuel: int
    error: BasicError | None = None


class Region:
    def __init__(
        self,
        state: State,
        start: int,
        seen: Container[int],
        translator: RegionTranslator,
        guesser: Guesser,
        counts: bool,
    ) -> None:
        """Raises Unsuitable if no region can begin at `start`."""
        self._state = state
        statements = _survey(start, seen, translator)
        translator.lasting, translator.growths = guesser.lasting(list(translator.arrays)), {}
        facts = _analyse(statements, guesser.facts(translator.variables), translator)
        layout = Layout(statements, counts)
        self.entries = {at: (number, facts[at]) for at, number in layout.numbers.items()}
        self.assumptions = Assumptions(state, translator)
        saved = ", ".join(f"{name}={name}" for name in translator.changed)
        place = layout.lines[0].place
        ending = [(0, "finally:"), (1, "state.top = top"), (1, f"state.memory.globals.update({saved})")]
        lines = [
            Line(0, WARM_UP, place),
            Line(0, "try:", place),
            *layout.lines,
            *(Line(*line, place) for line in ending),
        ]
        parameters = ["block", "fuel", "top", *translator.variables, *translator.arrays.values()]
        self._function = define_function(state, ", ".join(parameters), lines)
        self._places = [line.place for line in lines]

    def run(self, at: int, fuel: int) -> Departure | None:
        """Gives None, and does nothing, if the run is not in the state that the region assumes."""
        number, facts = self.entries[at]
        arguments = self.assumptions.arguments(facts)
        if arguments is None:
            return None
        try:
            return Departure(*self._function(number, fuel, self._state.top, *arguments))
        except BasicError as error:
            place = self._places[failed_line(error.__traceback__) or 0]
            error.place = error.place or place
            return Departure(place[0], fuel, error)


def _survey(start: int, seen: Container[int], translator: RegionTranslator) -> dict[int, Translation]:
    """The region's statements in reverse postorder: each before those that it leads to, but for loops."""
    found = {start: translator.translate_given(start, {})}
    refused: set[int] = set()
    finished, under_way = [], [start]
    while under_way:
        targets = {jump.target for jump in found[under_way[-1]].jumps.values()}
        fresh = [at for at in targets if at in seen and at not in found and at not in refused]
        if not fresh or len(found) >= MOST_STATEMENTS:
            finished.append(under_way.pop())
            continue
        at = max(fresh)  # what is explored first comes last, which keeps close to the listing's order
        try:
            found[at] = translator.translate_given(at, {})
            under_way.append(at)
        except Unsuitable:
            refused.add(at)
    return {at: found[at] for at in reversed(finished)}


def _analyse(
    statements: dict[int, Translation], initial: Facts, translator: RegionTranslator
) -> dict[int, Facts]:
    """Translates the statements again and again, until the facts at each cover every way of reaching it."""
    order = {at: index for index, at in enumerate(statements)}
    facts = {next(iter(statements)): initial}
    grown: set[tuple[int, str]] = set()
    stale = set(facts)
    while stale:
        growths = dict(translator.growths)
        for at in statements:
            if at not in stale:
                continue
            stale.remove(at)
            statements[at] = translator.translate_given(at, facts[at])
            for target, arriving in statements[at].jumps.values():
                if target not in order:
                    continue
                old = facts.get(target)
                new = (
                    arriving
                    if old is None
                    else _merge(old, arriving, target, grown if order[target] <= order[at] else None)
                )
                if new != old:
                    facts[target] = new
                    stale.add(target)
        if translator.growths != growths:
            stale.update(facts)
    return facts


def _merge(old: Facts, arriving: Facts, at: int, grown: set[tuple[int, str]] | None) -> Facts:
    """`grown` is given on a backward jump, where a span that grows a second time is widened."""
    merged = {}
    for name, span in old.items():
        new = arriving.get(name)
        if new != span and (new := spans.join(span, new)) != span and grown is not None:
            new = spans.widen(span, new) if (at, name) in grown else new
            grown.add((at, name))
        if new:
            merged[name] = new
    return merged
