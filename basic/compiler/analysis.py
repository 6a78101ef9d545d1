"""Finds a region's statements, and what is true at each. Its work is limited, and it can be interrupted."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress

from basic.compiler import spans
from basic.compiler.frames import common_top
from basic.compiler.spans import Span
from basic.compiler.statements import Translator
from basic.compiler.writer import Facts, Line, Unsuitable

LARGEST_SURVEY = 4500
"""The most work for a survey: some 600 statements, which Python compiles without a long pause."""
MOST_ROUNDS = 25
ROUNDS_TO_FINISH = 3
"""The work still needed when the search for facts is cut short, as a multiple of the survey's work."""


class Abandoned(Exception):
    """Raised when no region is to be made this time."""


def _premises(used: Iterable[str], known: Mapping[str, Span | None], facts: Facts) -> object:
    """All that a statement's translation depends on: the spans of the names that it uses, and the stack."""
    return {name: known[name] for name in used if name in known}, facts.frames


def _targets(lines: list[Line]) -> list[int]:
    return sorted(line.jump.target for line in lines if line.jump)


def _reverse_postorder(statements: dict[int, list[Line]], roots: list[int]) -> list[int]:
    """Puts each statement before those that it leads to, except in loops, and otherwise in listing order."""
    unvisited, finished, under_way = set(statements), [], [(0, roots[::-1])]
    while under_way:
        if not under_way[-1][1]:
            finished.append(under_way.pop()[0])
        elif (at := under_way[-1][1].pop()) in unvisited:
            unvisited.remove(at)
            under_way.append((at, _targets(statements[at])))
    return finished[-2::-1]


class Analysis:
    """The search for a region's statements and facts. It may take `allowance`, as Writer.work counts it."""

    def __init__(self, translator: Translator, allowance: float) -> None:
        self._translator, self._writer, self._allowance = translator, translator.writer, allowance
        self._grown: set[tuple[int, str]] = set()
        self.statements: dict[int, list[Line]] = {}
        self.facts: dict[int, Facts] = {}
        self._used: dict[int, set[str]] = {}
        self._premises: dict[int, object] = {}
        self.was_hurried = False
        """Whether a larger allowance would have found more facts."""

    def survey(self, start: int, is_wanted: Callable[[int], bool]) -> None:
        found: dict[int, list[Line]] = {}
        waiting, tried = deque([start]), set[int]()
        while waiting and self._writer.work <= min(LARGEST_SURVEY, self._allowance / (ROUNDS_TO_FINISH + 2)):
            if is_wanted(at := waiting.popleft()) and at not in tried:
                tried.add(at)
                with suppress(Unsuitable):
                    found[at] = self._translate(at, Facts())
                    waiting += _targets(found[at])
        if not found:
            raise Abandoned
        self.was_hurried = bool(waiting) and self._writer.work <= LARGEST_SURVEY
        self.statements = {at: found[at] for at in _reverse_postorder(found, [min(found), start])}

    def settle(self, start: int, initial: Facts) -> None:
        """Translates the statements again and again, until the facts at each cover every way to it."""
        order = {at: index for index, at in enumerate(self.statements)}
        lasting, enough = self._translator.storage.lasting, self._writer.work * MOST_ROUNDS
        affordable = self._allowance - self._writer.work * ROUNDS_TO_FINISH
        self.facts = {start: initial}
        stale = set(self.facts)
        while stale:
            changes, is_late = lasting.changes, self._writer.work > min(enough, affordable)
            self.was_hurried |= is_late and affordable < enough
            for at in filter(stale.__contains__, order):
                stale.remove(at)
                for target, facts in self._follow(at):
                    if target in order:
                        is_backward = order[target] <= order[at]
                        if self._arrive(target, Facts() if is_late and is_backward else facts, is_backward):
                            stale.add(target)
            if lasting.changes != changes:
                stale.update(self.facts)
                if is_late:
                    lasting.spans = dict.fromkeys(lasting.spans)
        self.statements = {at: lines for at, lines in self.statements.items() if at in self.facts}

    def translate_again(self) -> None:
        self.statements = {at: self._translate(at, self.facts[at]) for at in self.statements}

    def _follow(self, at: int) -> Iterator[tuple[int, Facts]]:
        """Each jump of a statement, with its facts. Most changes in the facts need no new translation."""
        facts, used = self.facts[at], self._used.get(at, ())
        known = {**self._translator.storage.lasting.spans, **facts.spans}
        if self._premises.get(at) != _premises(used, known, facts):
            self.statements[at] = self._translate(at, facts)
            used = self._used[at] = self._writer.used
            self._premises[at] = _premises(used, known, facts)
        self._writer.work += 1 + len(facts.spans) // 16
        for line in self.statements[at]:
            if line.jump and (after := line.jump.facts):
                merged = dict(facts.spans)
                for name in used:
                    if span := after.spans.get(name):
                        merged[name] = span
                    else:
                        merged.pop(name, None)
                yield line.jump.target, Facts(merged, after.frames)

    def _translate(self, at: int, facts: Facts) -> list[Line]:
        if self._writer.basic.control.is_interrupted:
            raise Abandoned
        return self._translator.translate(at, facts)

    def _arrive(self, at: int, arriving: Facts, is_backward: bool) -> bool:
        """Merges arriving facts into a statement's, and says whether those changed.

        A span that grows twice on a backward jump is widened.
        """
        old = self.facts.get(at)
        if old is None or old == arriving:
            self.facts[at] = arriving
            return old is None
        merged = dict(old.spans)
        for name, span in old.spans.items() - arriving.spans.items():
            if (new := spans.join(span, arriving.spans.get(name))) != span and is_backward:
                new = spans.widen(span, new) if (at, name) in self._grown else new
                self._grown.add((at, name))
            if new:
                merged[name] = new
            else:
                del merged[name]
        self.facts[at] = Facts(merged, common_top(old.frames, arriving.frames))
        return self.facts[at] != old
