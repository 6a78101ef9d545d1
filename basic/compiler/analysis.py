"""Finds a region's statements, and what is true at each. Its work is limited, and it can be interrupted."""

from collections.abc import Container

from basic.compiler import spans
from basic.compiler.frames import common_top
from basic.compiler.statements import Translator
from basic.compiler.writer import Facts, Line, Unsuitable

LARGEST_SURVEY = 6000
"""This much work covers some 800 statements, which Python compiles without a long pause."""
MOST_ROUNDS = 25


class Abandoned(Exception):
    """No region is made this time."""


class Analysis:
    """`allowance` is the work that making the region may take, as Writer.work counts it."""

    def __init__(self, translator: Translator, allowance: float) -> None:
        self._translator, self._writer, self._allowance = translator, translator.writer, allowance
        self._grown: set[tuple[int, str]] = set()
        self.statements: dict[int, list[Line]] = {}
        self.facts: dict[int, Facts] = {}
        self.was_hurried = False
        """Whether a larger allowance would have found more facts."""

    def survey(self, start: int, seen: Container[int]) -> None:
        """Lists the statements in reverse postorder: each before those that it leads to, but for loops."""
        found: dict[int, list[Line]] = {}
        tried, finished, under_way = set[int](), [], [(start, [start])]
        while under_way:
            if not under_way[-1][1]:
                finished.append(under_way.pop()[0])
                continue
            at = under_way[-1][1].pop()  # what is explored first comes last, as it does in the listing
            if at in tried or at not in seen:
                continue
            tried.add(at)
            if self._writer.work > min(LARGEST_SURVEY, self._allowance / 6):
                self.was_hurried = self._writer.work <= LARGEST_SURVEY
                continue
            try:
                found[at] = self._translate(at, Facts())
            except Unsuitable:
                continue
            under_way.append((at, sorted(line.jump.target for line in found[at] if line.jump)))
        if not found:
            raise Abandoned
        self.statements = {at: found[at] for at in reversed(finished)}

    def settle(self, initial: Facts) -> None:
        """Translates the statements again and again, until the facts at each cover every way to it."""
        order = {at: index for index, at in enumerate(self.statements)}
        lasting, enough = self._translator.storage.lasting, self._writer.work * MOST_ROUNDS
        self.facts = {next(iter(order)): initial}
        stale = set(self.facts)
        while stale:
            changes, is_late = lasting.changes, self._writer.work > min(enough, self._allowance / 2)
            self.was_hurried |= is_late and self._allowance / 2 < enough
            for at in filter(stale.__contains__, order):
                stale.remove(at)
                self.statements[at] = self._translate(at, self.facts[at])
                for line in self.statements[at]:
                    if line.jump and line.jump.facts and (target := line.jump.target) in order:
                        is_backward = order[target] <= order[at]
                        arriving = Facts() if is_late and is_backward else line.jump.facts
                        if self._arrive(target, arriving, is_backward):
                            stale.add(target)
            if lasting.changes != changes:
                stale.update(self.facts)
                if is_late:
                    lasting.spans = dict.fromkeys(lasting.spans)
        self.statements = {at: lines for at, lines in self.statements.items() if at in self.facts}

    def translate_again(self) -> None:
        self.statements = {at: self._translate(at, self.facts[at]) for at in self.statements}

    def _translate(self, at: int, facts: Facts) -> list[Line]:
        if self._writer.basic.control.is_interrupted:
            raise Abandoned
        self._writer.work += len(facts.spans) // 20
        return self._translator.translate(at, facts)

    def _arrive(self, at: int, arriving: Facts, is_backward: bool) -> bool:
        """Whether the facts there have changed. A span that grows twice on a backward jump is widened."""
        old = self.facts.get(at)
        if old is None or old == arriving:
            self.facts[at] = arriving
            return old is None
        merged = {}
        for name, span in old.spans.items():
            new = arriving.spans.get(name)
            if new != span and (new := spans.join(span, new)) != span and is_backward:
                new = spans.widen(span, new) if (at, name) in self._grown else new
                self._grown.add((at, name))
            if new:
                merged[name] = new
        self.facts[at] = Facts(merged, common_top(old.frames, arriving.frames))
        return self.facts[at] != old
