"""How well a listing suits Altair BASIC, which finds keywords inside names and keeps two letters of each."""

import re

from basic.rules.dialect import Dialect
from basic.syntax.features import LineFeatures, ListingFeatures, Score, can_parse
from basic.syntax.lexer import Lexicon

NAME = re.compile(r"(?<![\w.])([A-Z][A-Z0-9]*+)(\$?+)\s*+(\(?)")
STRING_FUNCTION = re.compile(r"\bFN ?\w+\$|\bDEF FN ?\w+ ?\(\w+\$")
D_EXPONENT = re.compile(r"(?<![\w.])[\d.]++\s*+D[-+]?\d")
WORD_BEFORE_POINT = re.compile(r"\b([A-Z][A-Z0-9]*+)\.")
ASSIGNED_NAME = re.compile(r"(?:^|:)\s*+([A-Z][A-Z0-9]{2,}+\$?)\s*+=")
WORD_INSIDE_NAME = re.compile(r"\w +[A-Za-z]{3,} +\w")


def score(listing: ListingFeatures, dialect: Dialect) -> Score:
    misread = sum(_is_misread(line, listing, dialect.lexicon) for line in listing.sample)
    return Score(-misread, _colliding_names(listing, dialect) or _split_name(listing, dialect.lexicon))


def _is_misread(line: LineFeatures, listing: ListingFeatures, lexicon: Lexicon) -> bool:
    if not can_parse(line.text, lexicon):
        return True
    if line.is_crunched:  # PRINTA MOD B would print the variable AMODB
        names = (token for token in lexicon.tokenize(line.text) if token.type == "NAME")
        return any(WORD_INSIDE_NAME.search(line.text, name.start, name.end) for name in names)
    if STRING_FUNCTION.search(line.code) or D_EXPONENT.search(line.code):
        return True
    if any(lexicon.tokenize(word)[-1].type == "NAME" for word in WORD_BEFORE_POINT.findall(line.code)):
        return True  # PRINT A.B would print three numbers
    return listing.has_keyword_in_name(line)


def _split_name(listing: ListingFeatures, lexicon: Lexicon) -> str | None:
    """A listing that fails in every dialect is best explained in one that reads its names as they look."""
    if any(line.is_crunched for line in listing.lines):
        return None
    for line in listing.unusual_lines:
        for name in ASSIGNED_NAME.findall(line.code):
            if name not in lexicon.keywords and not can_parse(f"{name}=A", lexicon):
                return f"a keyword would be found inside {name} on the Altair"
    return None


def _colliding_names(listing: ListingFeatures, dialect: Dialect) -> str | None:
    seen: dict[tuple[str, str], str] = {}
    for letters, suffix, bracket in dict.fromkeys(NAME.findall(listing.code)):
        name, bare_name = letters + suffix, letters.removeprefix("FN") + suffix
        types = [token.type for token in dialect.lexicon.tokenize(bare_name + bracket)]
        if types not in (["NAME"], ["NAME", "LPAR"]) or letters in ("GO", "CLS"):
            continue
        key = dialect.variable_key(bare_name, {}), bracket if name == bare_name else "FN"
        if seen.setdefault(key, name) != name:
            from basic.dialects.altair.twins import are_meant_as_one  # it needs the parser

            if not are_meant_as_one(seen[key], name, listing, dialect.lexicon):
                return f"{seen[key]} and {name} would be one variable on the Altair"
    return None
