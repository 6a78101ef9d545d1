"""How well a listing suits MBASIC, which has long names and more keywords, but needs blanks between words."""

from basic.rules.dialect import Dialect
from basic.syntax.features import CRUNCHED_LET, LineFeatures, ListingFeatures, Score, can_parse
from basic.syntax.lexer import Lexicon


def score(listing: ListingFeatures, dialect: Dialect) -> Score:
    return Score(sum(_points(line, listing, dialect.lexicon) for line in listing.sample))


def _points(line: LineFeatures, listing: ListingFeatures, lexicon: Lexicon) -> int:
    if not can_parse(line.text, lexicon):
        return -1
    if not listing.fits_common_syntax(line):
        return 0  # a dialect that cannot read it loses a point, and no line counts twice
    if CRUNCHED_LET.search(line.code):
        return -1  # LETA=1 would set the variable LETA
    if any(word in lexicon.keywords for word in line.long_words):
        return 1  # FIX(X) would pass for an array without the keyword, and A MOD B for one name
    return -1 if any(map(listing.is_crunched_word, line.long_words)) else 0
