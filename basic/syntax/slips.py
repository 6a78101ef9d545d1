"""Recognises slips of typing and scanning: a misspelt word, or a character taken for one of its shape."""

import re
from collections.abc import Iterable
from itertools import takewhile
from operator import eq

from basic.patterns import lazy_pattern
from basic.syntax.foreign import Hint
from basic.syntax.lexer import Lexicon, Token

AS_LETTERS = str.maketrans("01586", "OISBG")
AS_DIGITS = str.maketrans("OoIlSBZ", "0011582")
NUMBER_WITH_LETTERS = lazy_pattern(
    r"(?<![A-Za-z0-9.&])(?=\.?\d)[\d.]*+[OoIlSBZ][\d.OoIlSBZ]*+(?![A-Za-z$%(=])"
    r"|(?i:(?<=GOTO )|(?<=THEN )|(?<=GOSUB ))[OoIlSBZ]++\d[\dOoIlSBZ]*+(?= *(?::|$))"
)
LONE_VARIABLE = lazy_pattern(r"[A-Za-z]\d?[$%]?\s*(?:[(,;:]|$)")
BEFORE_ANGLE = lazy_pattern(r"([A-Z][A-Z0-9]*\$?)(<)(?![=>])")


def word_meant(word: str, known: Iterable[str]) -> str | None:
    """The known word that has the same letters, or else differs by one letter."""
    known = [other for other in known if len(other) > 2 or len(word) == 2]
    jumbled = (other for other in known if sorted(other) == sorted(word))
    near = [other for other in known if _is_one_slip(word, other)]
    return next(jumbled, None) or max(near, key=len, default=None)


def _is_one_slip(word: str, other: str) -> bool:
    """Whether one letter is added, dropped or wrong. A short word must begin with the right one."""
    same = len(list(takewhile(bool, map(eq, word, other))))
    word_rest, other_rest = word[same:], other[same:]
    is_wrong_letter = word_rest[1:] == other_rest[1:] and (len(word) > 3 or same > 0)
    return is_wrong_letter or word_rest[1:] == other_rest or word_rest == other_rest[1:]


def misread_bracket(code: str, column: int, lexicon: Lexicon) -> Hint | None:
    """A hint for `INT<X)` or `A(I>`, in a statement that makes no sense."""
    missing = code.count(")") - code.count("(")
    if missing > 0 and code.startswith("<", column):
        return "should this < be a ( ?", column
    angles = list(BEFORE_ANGLE.finditer(code))
    for found in angles:
        if lexicon.keywords.get(found[1]) == "FUNCTION" or f"{found[1]}(" in lexicon.keywords:
            return "should this < be a ( ?", found.start(2)
    for found in reversed(angles if missing > 0 else []):
        before = code[: found.start()]
        if re.match(r"[\w$,+*/ -]+\)", code[found.end() :]) and (
            before.count("(") == before.count(")") and not before.rstrip().endswith(("IF", "AND", "OR"))
        ):
            return "should this < be a ( ?", found.start(2)
    if missing < 0 and (angle := re.search(r"\([^()<>]*(>)\s*(?:[;,:=*/)\"]|THEN|$)", code)):
        return "should this > be a ) ?", angle.start(1)
    return None


def misread_sign(tokens: list[Token], good: int, text: str, lexicon: Lexicon) -> Hint | None:
    """A hint for a sign that is next to the right one on the keyboard, or differs by a dot or a stroke."""
    types = [token.type for token in tokens]
    before = text[: tokens[0].start].rstrip()
    is_lone_variable = "EQUAL" not in types and LONE_VARIABLE.match(text, tokens[0].start)
    if before.endswith(":") and (types[0] == "STRING" or (is_lone_variable and before.endswith('":'))):
        return "should this : be a ; ?", len(before) - 1
    if 0 < good < len(tokens) and types[good - 1] == "SEMICOLON" and types[good] != "STRING":
        is_statement = tokens[good].value in lexicon.first_words
        return ("should this ; be a : ?", tokens[good - 1].start) if is_statement else None
    words = {token.value for token in tokens}
    if (
        "FOR" in words
        and "TO" not in words
        and (zero := re.search("T0", text[tokens[0].start : tokens[-1].end]))
    ):
        return "T0 has a digit in it; did you mean TO?", tokens[0].start + zero.start()
    if types[:2] == ["NAME", "MINUS"] and "EQUAL" not in types and len(tokens[0].value) < 3:
        return "should this - be an = ?", tokens[1].start
    return None


def misread_numbers(text: str, code: str) -> list[Hint]:
    """A hint for each number such as 1O. `code` is the text with all but its code blanked."""
    return [
        (f"{found[0]} has a letter in it; should it be {found[0].translate(AS_DIGITS)}?", found.start())
        for found in NUMBER_WITH_LETTERS.finditer(text)
        if code[found.start() : found.start() + 1].strip()
    ]


def misread_number(text: str, code: str, column: int) -> Hint | None:
    """A hint for a number such as 1O, if that is where the statement stops making sense."""
    near = (
        hint
        for hint in misread_numbers(text, code)
        if hint[1] <= column and " " not in text[hint[1] : column]
    )
    return next(near, None)
