"""Listings for MBASIC 4, which needed no blanks round its keywords. MBASIC 5 reads FORI as one name."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import pairwise

from basic.syntax.features import code_of
from basic.syntax.lexer import Lexicon, StoredText, Token
from basic.syntax.parser import is_sound

WORD = r"[A-Z][A-Z0-9.]+\$?"
ASSIGNED = r"(?:^|:|\bTHEN |\bELSE )\s*(?!LET[A-Z]\w?\b)([A-Z][A-Z0-9.]+\$?)[%!#]?\s*="
JOINED_LET = r"(?m)(?:^|:)\s*LET[A-Z]\d?\$?\s*="


def with_blanks(lines: Mapping[int, str], lexicon: Lexicon) -> dict[int, str]:
    """The lines that need blanks, with them. There are none unless the whole listing reads better so."""
    codes = {number: code_of(text) for number, text in lines.items() if not isinstance(text, StoredText)}
    counts = Counter(re.findall(WORD, whole := "\n".join(codes.values())))
    if counts["LET"] and re.search(JOINED_LET, whole):
        return {}  # beside LET X, version 5's reading of LETX as a name is as likely, and it is the exact one
    keywords = {keyword.rstrip("(") for keyword in lexicon.keywords}
    joined = {
        word for word in counts.keys() - keywords if any(map(word.removeprefix("FN").__contains__, keywords))
    }
    suspects = [n for n, code in codes.items() if joined and not joined.isdisjoint(re.findall(WORD, code))]
    for number in suspects:
        is_variable = any(name in joined and counts[name] > 1 for name in re.findall(ASSIGNED, codes[number]))
        if is_variable and is_sound(lines[number], lexicon):
            return {}  # it has a name such as SCORE or REMAINDER, which only version 5 allowed
    faulty = {number for number in suspects if not is_sound(lines[number], lexicon)}
    spaced = {number: _spaced(lines[number], _version_4(lexicon)) for number in suspects} if faulty else {}
    still_faulty = {number for number, text in spaced.items() if not is_sound(text, lexicon)}
    if not still_faulty < faulty or (still_faulty and _is_for_another_basic(lines)):
        return {}
    return {number: text for number, text in spaced.items() if text != lines[number]}


def _is_for_another_basic(lines: Mapping[int, str]) -> bool:
    from basic.syntax.lacking import find_verdict  # only a listing with faults needs it

    return bool(find_verdict(lines.items()))


@cache
def _version_4(lexicon: Lexicon) -> Lexicon:
    spelling = lexicon.spelling.but(
        keyword_pattern=r"USR\d?|[?']|GO _TO|GO _SUB|INPUT_\$|{keyword}",
        name_pattern=r"[A-Z](?:(?!{keyword})[A-Z0-9.])*[$%!#]?",
    )
    return Lexicon(spelling, lexicon.records, lexicon.explain_foreign)


def _spaced(text: str, old: Lexicon) -> str:
    cuts = [right.start for left, right in pairwise(old.tokenize(text)) if _touch(left, right, text, old)]
    return " ".join(text[start:end] for start, end in pairwise([0, *cuts, len(text)]))


def _touch(left: Token, right: Token, text: str, old: Lexicon) -> bool:
    has_keyword = left.value in old.keywords or right.value in old.keywords
    ends = text[left.end - 1 : right.start + 1]
    return has_keyword and left.type != "FN" and bool(re.fullmatch(r"[\w.]{2}", ends))
