"""What a listing shows without being parsed. The choice of dialect starts from this."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from basic.patterns import lazy_pattern
from basic.syntax.lexer import Lexicon

SURE, LIKELY, SLIGHT = 10, 3, 1
"""The weights of signs. A line that a dialect cannot parse is a sure sign against it."""
MOST_STATEMENTS = 2000
"""The most statements of unusual lines, and of crunched ones, that are parsed to choose a dialect."""

# These patterns read a line in capitals.
START = r"(?:^|:|THEN|ELSE)\s*+"
MICROSOFT_STRINGS = r"(?:LEFT|MID|RIGHT|STR)\$"
_NOT_ASSIGNED = r"(?![\w.]*+[$%!#]?\s*+(?:=|[(\[][^:]*=))"
TEXT = lazy_pattern(
    rf'"[^"]*"?|(?<![A-Z])(REM)(?:\b|{_NOT_ASSIGNED}).*|(?<![A-Z])(DATA)(?:\b|{_NOT_ASSIGNED})(?:"[^"]*"?|[^:"]+)*'
    r"|(').*",
    re.DOTALL,
)
LONG_WORD = lazy_pattern(r"(?<![\w.])(?:FN)?+([A-Z][A-Z0-9]{2,}+\$?)")
LONG_NAME = lazy_pattern(r"(?<![\d.])[A-Z](?: *+[A-Z0-9]){2}")
CRUNCHED = lazy_pattern(
    rf"{START}(?:(?:PRINT|NEXT|INPUT|READ|DIM|GOTO|GOSUB|REM|DATA|ON)\w{_NOT_ASSIGNED}"
    r"|DEFFN|LET\w\w?\b|FOR\w+=[^:]*TO|IF\w[^:]*(?:THEN|GOTO))"
    r"|(?:THEN|GOTO|GOSUB)\d|\b\d++(?:TO|STEP|AND|OR)\w|\bIF\b[^:]*(?:[A-Z]\d?THEN|THEN[A-Z])"
)
UNCOMMON_SYNTAX = lazy_pattern(
    r'[^\sA-Z\d"$(-?^]|RND\s*+(?!\()|INPUT\s*+(?:[;$]|"\s*,)|,\s*THEN|(?:RESTORE|RETURN|CLS)\s*\d'
    r'|RUN\s*["A-Z]|CLEAR[^:]*,|FN\s*+\w++(?:\s*+(?!\()|\s*\([^()]*[,$])|\b[A-Z]\d?\.'
    rf'|{START}(?:MID\$|(?!IF|ON|GO)[A-Z]\w?+\$?\s*+(?:[:,"\d]|$))|[^\s:N]\s++(?:IF|FOR)\b'
)
ASSIGNED = rf"{START}(?=([A-Z][\w.]*+[$%!#]?)\s*+[=(\[])|(?:LET|FOR)\s*+([A-Z][\w.]*+[$%!#]?)\s*+[=(\[]"
FILLED = rf"(?:(?:INPUT|READ|GET(?= ))(?!\$){_NOT_ASSIGNED}|DIM|COMMON| AS )([^:]*)|DEF *FN([^:=]*)"
LINE_REFERENCES = lazy_pattern(r"(?:GO *TO|GO *SUB|THEN|ELSE|RUN|RESUME|RETURN)([\d, ]+)")
LEAVES = lazy_pattern(r"(?:(?!\s*IF)[^:]*+:)*?\s*(?:(?:END|STOP|RETURN)\s*(?::|$)|GOTO\s*\d)")


class Sign(NamedTuple):
    """Evidence for a dialect or, with a weight below 0, against it."""

    text: str
    """The part of the listing that shows it."""
    weight: int = SURE
    reason: str | None = None
    """What the user should be told if this decides the choice, worded to follow "because"."""


class LineFeatures(NamedTuple):
    text: str
    """The line with its strings emptied, for a character that a machine lacks is no sign of another."""
    code: str
    """The line in capitals, without the text of strings, remarks and DATA."""
    long_words: tuple[str, ...]
    """The words of three characters or more that are not common keywords: names, or other keywords."""
    is_crunched: bool
    """Whether keywords plainly touch what is next to them, as in FORI=1TO9."""
    is_unusual: bool
    """Whether the line has a long word, or syntax that not every dialect has."""


class ListingFeatures:
    """The lines that a run can reach. `common` is the smallest dialect's lexicon, which the others share."""

    def __init__(self, texts: Mapping[int, str], common: Lexicon) -> None:
        self.common, self.last_line = common, max(texts, default=0)
        reachable = dict(_reachable({number: _line_features(text, common) for number, text in texts.items()}))
        self.texts = {number: texts[number] for number in reachable}
        self.lines = list(reachable.values())
        self.text = "\n".join(self.texts.values())
        self.code = ":".join(line.code for line in self.lines)
        self.numbered_code = ":".join(line.code for number, line in reachable.items() if number >= 0)
        self.is_crunched = any(line.is_crunched for line in self.lines)

    def replaced(self, texts: Mapping[int, str]) -> "ListingFeatures":
        """The features of the listing with these lines in place of its own."""
        return ListingFeatures({**self.texts, **texts}, self.common)

    def signs(self, pattern: str, weight: int = SURE, *, in_text: bool = False) -> list[Sign]:
        """A sign for each different match in the code, or in the whole text with its strings."""
        found = (each[0] for each in re.finditer(pattern, self.text if in_text else self.code))
        return [Sign(text, weight) for text in dict.fromkeys(found)]

    @cached_property
    def sample(self) -> list[LineFeatures]:
        """The lines worth parsing: the unusual ones, enough crunched ones, and one for each keyword."""
        unusual = _first(line for line in self.lines if line.is_unusual)
        crunched = _first(line for line in self.lines if line.is_crunched)[: 2 * len(unusual) + 10]
        words = (word for word in self.common.first_words if word in self.code)
        examples = [next(line for line in self.lines if word in line.code) for word in sorted(words)]
        return list(dict.fromkeys(unusual + crunched + examples))

    @cached_property
    def assigned(self) -> frozenset[str]:
        """The names that the listing sets or declares."""
        targets = [name for names in re.findall(ASSIGNED, self.code) for name in names]
        lists = " ".join(part for parts in re.findall(FILLED, self.code) for part in parts)
        return frozenset(targets + re.findall(r"[A-Z][\w.]*+[$%!#]?", lists))


def _first(lines: Iterable[LineFeatures]) -> list[LineFeatures]:
    different = list(dict.fromkeys(lines))
    counts = accumulate(line.code.count(":") + 1 for line in different)
    return different[: bisect(list(counts), MOST_STATEMENTS) + 1]


def _reachable(lines: dict[int, LineFeatures]) -> Iterator[tuple[int, LineFeatures]]:
    """Leaves out the lines that follow an END or a GOTO, and to which nothing jumps."""
    lists = (numbers for line in lines.values() for numbers in LINE_REFERENCES.findall(line.code))
    targets = {number.lstrip("0") for numbers in lists for number in re.findall(r"\d+", numbers)}
    goes_on = True
    for number, line in lines.items():
        if goes_on or number < 0 or str(number).lstrip("0") in targets:
            yield number, line
            goes_on = not LEAVES.match(line.code)


def code_of(text: str) -> str:
    """A line in capitals, without the text of its remarks and DATA, and with one quote for each string."""
    return TEXT.sub(_without_text, text.upper())


@lru_cache(maxsize=16384)
def _line_features(text: str, common: Lexicon) -> LineFeatures:
    code = code_of(text)
    is_crunched = bool(CRUNCHED.search(code))
    words = LONG_WORD.findall(code)
    long_words = tuple(word for word in words if not {word, f"{word}("} & common.keywords.keys())
    has_long_word = LONG_NAME.search(_keywords(common).sub(":", code)) if is_crunched else long_words
    is_unusual = bool(has_long_word or UNCOMMON_SYNTAX.search(code))
    return LineFeatures(re.sub('"[^"]*"?', '""', text), code, long_words, is_crunched, is_unusual)


def _without_text(found: re.Match[str]) -> str:
    keyword = found[found.lastindex] if found.lastindex else '"'
    is_crunched = keyword.isalpha() and found[0][len(keyword) :][:1].isalnum()
    return f"{keyword}0" if is_crunched else keyword


@cache
def _keywords(lexicon: Lexicon) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(lexicon.keywords, key=len, reverse=True))))
