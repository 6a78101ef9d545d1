"""Finds what would go wrong if a listing were read in some dialect. The dialect's records decide."""

import re
from collections.abc import Iterator
from functools import lru_cache

from basic.patterns import lazy_pattern
from basic.rules.dialect import Dialect
from basic.syntax import nodes
from basic.syntax.features import LIKELY, SLIGHT, SURE, LineFeatures, ListingFeatures, Sign
from basic.syntax.lexer import Lexicon
from basic.syntax.parser import is_sound, parse_line

NAME = lazy_pattern(r"(?<![\w.])(FN)?+([A-Z][A-Z0-9]*+\$?+)\s*+(\(?)")
CRUNCHED_LET = lazy_pattern(r"LET[A-Z]\d?\$?")


def misreadings(listing: ListingFeatures, dialect: Dialect) -> Iterator[Sign]:
    """The signs against the dialect, one at a time, so that a hopeless one need not read on."""
    lexicon = dialect.lexicon
    if spaced := dialect.text.with_blanks({n: listing.texts[n] for n in listing.texts if n >= 0}, lexicon):
        # A dialect that reads the lines as they stand is likelier.
        yield Sign("no blanks round its keywords", -2 * SLIGHT)
        yield from _split_words(listing, listing.common)
        listing = listing.replaced(spaced)
    seen = set(listing.assigned)
    for line in listing.sample:
        names = _names(line, lexicon)
        if names is None:
            yield Sign(line.text, -SURE)
            continue
        # FIX(X) and TIME$ pass for variables where they are not keywords, but nothing ever sets them.
        for name in names:
            if len(name.rstrip("$%!#")) > 2 and name not in seen and _is_variable(name, line, lexicon):
                seen.add(name)
                yield Sign(name, -LIKELY)
    yield from _split_words(listing, lexicon)
    yield from _colliding_names(listing, dialect)


@lru_cache(maxsize=16384)
def _names(line: LineFeatures, lexicon: Lexicon) -> list[str] | None:
    """The names in a line, or None if it has a syntax error or sets a variable called LETA."""
    if not is_sound(line.text, lexicon):
        return None
    names = [token.value for token in lexicon.tokenize(line.text) if token.type == "NAME"]
    return None if any(map(CRUNCHED_LET.fullmatch, names)) else names


def _is_variable(name: str, line: LineFeatures, lexicon: Lexicon) -> bool:
    """Whether a name is not just a part of its statement, as the TIMER of RANDOMIZE TIMER is."""
    parts = (node for clause in parse_line(line.text, lexicon) for node in nodes.walk(clause))
    return any(isinstance(node, nodes.Variable | nodes.Element) and node.name == name for node in parts)


def _split_words(listing: ListingFeatures, lexicon: Lexicon) -> Iterator[Sign]:
    """The words with a keyword inside. SCORE hardly means SC OR E, but AANDB may well mean A AND B."""
    words = {word: line for line in listing.sample if not line.is_crunched for word in line.long_words}
    may_be_crunched = listing.is_crunched
    for word, line in words.items():
        tokens = [] if word in lexicon.keywords else lexicon.tokenize(word)
        if tokens and tokens[0].type == "DEFTYPE":  # the A of DEFINTA-Z is a letter, and no variable
            continue
        is_unset = any(token.type == "NAME" and token.value not in listing.assigned for token in tokens)
        if tokens[1:] and is_unset and _names(line, lexicon):  # a syntax error has been counted already
            yield Sign(word, -LIKELY - SLIGHT)
        elif tokens[1:] and not may_be_crunched:
            may_be_crunched = True
            yield Sign(word, -SLIGHT)


def _colliding_names(listing: ListingFeatures, dialect: Dialect) -> list[Sign]:
    """The first two names that would be one variable, though they were meant as two."""
    seen: dict[tuple[str, str], str] = {}
    for prefix, name, bracket in dict.fromkeys(NAME.findall(listing.code)):
        types = [token.type for token in dialect.lexicon.tokenize(name + bracket)]
        if types in (["NAME"], ["NAME", "LPAR"]) and name not in ("GO", "CLS"):
            twin = seen.setdefault((dialect.variable_key(name, {}), prefix or bracket), name)
            if twin != name and not _are_meant_as_one(twin, name, listing):
                reason = f"{prefix}{twin} and {prefix}{name} would be one variable in {dialect.title}"
                return [Sign(name, -SLIGHT, reason)]
    return []


def _are_meant_as_one(first: str, second: str, listing: ListingFeatures) -> bool:
    """Whether one would be of no use alone: it is never read, or is never set and begins the other."""
    shorter, longer = sorted((first.rstrip("$"), second.rstrip("$")), key=len)
    for name, other in ((first, second), (second, first)):
        is_only_set = name in listing.assigned and listing.code.count(name) == 1
        if is_only_set and re.search(rf"DIM[^:]*{re.escape(name)}", listing.code):
            return True
        if name in listing.assigned and other not in listing.assigned:
            return is_only_set or longer.startswith(shorter)
    return False
