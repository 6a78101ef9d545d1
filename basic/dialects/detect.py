"""Chooses a listing's dialect: each one scores the listing, and the best score wins."""

from collections.abc import Mapping

from basic.dialects import NAMES, dialect_named
from basic.rules.dialect import Dialect
from basic.syntax.features import ListingFeatures
from basic.syntax.lexer import StoredText

CHOSEN_BY_NAME = ("gwbasic",)


def choose_dialect(lines: Mapping[int, str], name: str | None = None) -> tuple[Dialect, str | None]:
    """The dialect of that name or else the likeliest one, and a note if the user should know why."""
    name = name or next((text.dialect_name for text in lines.values() if isinstance(text, StoredText)), None)
    if name:
        return dialect_named(name), None
    first = dialect_named(NAMES[0])
    listing = ListingFeatures(lines.values(), first.lexicon)
    if not listing.unusual_lines:  # no other dialect could do better, so none is imported
        return first, None
    candidates = [dialect_named(name) for name in NAMES if name not in CHOSEN_BY_NAME]
    scores = [(dialect, dialect.score(listing, dialect)) for dialect in candidates]
    most_points = max(score.points for _, score in scores)
    leaders = [(dialect, score.drawback) for dialect, score in scores if score.points == most_points]
    earliest, reason = leaders[0]
    chosen = next((dialect for dialect, drawback in leaders if not drawback), earliest)
    if chosen is earliest:
        return chosen, None
    return chosen, f"using {chosen.title.split()[0]}, because {reason} (--dialect {earliest.name} overrides)"
