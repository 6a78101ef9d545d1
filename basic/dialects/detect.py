"""Chooses a listing's dialect: the one whose reading of the whole listing scores best.

A dialect starts with the signs that its folder's `evidence.py` finds, if it has one, and loses points for
what it would misread. The earlier in NAMES wins a tie.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from basic.dialects import NAMES, dialect_named, evidence_of, short_title
from basic.dialects.reading import misreadings
from basic.patterns import lazy_pattern
from basic.rules.dialect import Dialect
from basic.syntax.cautions import find_cautions
from basic.syntax.features import SURE, ListingFeatures, Sign
from basic.syntax.lexer import StoredText

DIALECT_REMARK = lazy_pattern(r"\s*REM PYBASIC DIALECT (\w+)\s*", re.IGNORECASE)
"""The line by which a saved listing names its dialect."""


class Reading:
    """One dialect's score so far. The dialect is not imported until it has to read."""

    def __init__(self, name: str, listing: ListingFeatures) -> None:
        self.name, self._listing = name, listing
        self.signs = list(evidence_of(name)(listing))
        self.score = sum(sign.weight for sign in self.signs)

    def read_on(self) -> bool:
        """Reads as far as the next sign against the dialect. False means that there are no more."""
        if sign := next(self._misreadings, None):
            self.signs.append(sign)
            self.score += sign.weight
        return bool(sign)

    def can_run(self) -> bool:
        """Whether the dialect has been able to parse all that it has read."""
        return all(sign.weight > -SURE for sign in self.signs)

    @cached_property
    def _misreadings(self) -> Iterator[Sign]:
        return misreadings(self._listing, dialect_named(self.name))


def choose_dialect(lines: Mapping[int, str], name: str | None = None) -> tuple[Dialect, str | None]:
    """The named dialect or else the likeliest, and any note on why. A direct line has a key below 0."""
    if name := name or _stated_name(lines):
        return dialect_named(name), None
    listing = ListingFeatures(lines, dialect_named(NAMES[0]).lexicon)
    readings = [Reading(name, listing) for name in NAMES]
    if not any(line.is_unusual for line in listing.lines) and not any(each.signs for each in readings):
        return dialect_named(NAMES[0]), None  # every dialect reads it, so nothing need be parsed
    best = _best(readings)
    earlier = readings[: readings.index(best)]
    note = _note(best, _best(earlier, best.score - SURE)) if earlier else None
    if note and not best.can_run():
        from basic.syntax.lacking import find_verdict  # only a listing with faults needs it

        note = None if find_verdict(lines.items()) else note
    return dialect_named(best.name), note


def caution_notes(lines: Mapping[int, str], dialect: Dialect) -> list[str]:
    """The notes, before a run, about keywords that seem to have been written for another machine."""
    if not (cautions := list(find_cautions(lines, dialect.keywords, dialect.lexicon))):
        return []
    from basic.dialects.advice import Adviser  # few listings need it

    adviser = Adviser(lines, dialect)
    return [f"line {line}: {adviser.checked(message, line)}" for line, _, message in cautions]


def is_kept_from_first(lines: Mapping[int, str]) -> bool:
    """Whether the listing would be the Altair's but for its variables' names."""
    return "would be one variable" in (choose_dialect(lines)[1] or "")


def _stated_name(lines: Mapping[int, str]) -> str | None:
    """The dialect that a remark names, or else the one whose tokens the lines were stored in."""
    remarks = [found[1].lower() for text in lines.values() if (found := DIALECT_REMARK.fullmatch(text))]
    stored = [text.dialect_name for text in lines.values() if isinstance(text, StoredText)]
    return next((name for name in remarks + stored if name in NAMES), None)


def _best(readings: list[Reading], lowest: float = -float("inf")) -> Reading:
    """Lets the leader read on, until it ends or is below `lowest`. Reading only ever lowers a score."""
    while True:
        leader = max(readings, key=lambda reading: reading.score)
        if leader.score < lowest or not leader.read_on():
            return leader


def _note(best: Reading, rival: Reading) -> str | None:
    """Explains a close call, if it brings in a screen or rests on something that a reader could miss."""
    deciding = [sign for sign in best.signs if sign.weight > 0 and sign not in rival.signs]
    deciding += [sign for sign in rival.signs if sign.weight < 0 and sign not in best.signs]
    dialect = dialect_named(best.name)
    if best.score - rival.score > SURE or not deciding or not (dialect.computer or deciding[0].reason):
        return None
    text, weight, reason = deciding[0]
    own = dialect.lexicon.keywords.keys() - dialect_named(rival.name).lexicon.keywords.keys()
    words = [token.value for token in dialect.lexicon.tokenize(text) if token.value in own and weight < 0]
    reason = reason or f"it has {(words or [text.strip()[:40]])[0]}"
    while rival.can_run() and rival.read_on():
        pass
    choice = f" (--dialect {rival.name} overrides)" if rival.can_run() else ""
    return f"using {short_title(dialect)}, because {reason}{choice}"
