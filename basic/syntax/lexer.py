"""Cuts a line's text into tokens. It never fails: a character that means nothing is an UNKNOWN token."""

import re
from collections.abc import Mapping
from functools import cached_property
from string import digits
from typing import NamedTuple

from basic.syntax.signatures import SIGNATURES


class Token(NamedTuple):
    """`type` is a terminal of the grammar. `value` is in capitals and without blanks, unless it is text."""

    type: str
    value: str
    start: int
    end: int


SYMBOLS = {
    "(": "LPAR", "[": "LPAR", ")": "RPAR", "]": "RPAR", ",": "COMMA", ";": "SEMICOLON", ":": "COLON",
    "=": "EQUAL", "+": "PLUS", "-": "MINUS", "*": "STAR", "/": "SLASH", "^": "CIRCUMFLEX",
    "\\": "BACKSLASH", "#": "HASH",
}  # fmt: skip
RELATIONS = {"<": "<", ">": ">", "<>": "<>", "<=": "<=", "=>": ">=", "<=>": "<=>"}  # by their sorted signs
SHORTHAND = {"?": "PRINT", "'": "REM"}
BLANKS = " \t\n\r"
WITHOUT_BLANKS = str.maketrans("", "", BLANKS)
DATA_TEXT = re.compile(r'(?:[^:"]|"[^"]*"?)*')
LINE_NUMBER = re.compile(r"[ \t\n\r]*(\d(?:[ \t\n\r]*\d)*|)", re.ASCII)


class Lexicon:
    """How one dialect spells its words.

    `keywords` gives each its terminal. In the patterns `_` stands for any blanks, and `{keyword}` for
    any keyword. A line number may follow the words of `before_line`.
    """

    def __init__(
        self,
        *,
        keywords: str,
        terminals: Mapping[str, str],
        before_line: str,
        keyword_pattern: str,
        name_pattern: str,
        number_pattern: str,
        symbols: str,
        minus_starts_item: bool,
    ) -> None:
        self.keywords = {
            word: terminals.get(word, "FUNCTION" if word in SIGNATURES else word) for word in keywords.split()
        }
        self.before_line = frozenset(before_line.split())
        self.minus_starts_item = minus_starts_item
        self._patterns = keyword_pattern, name_pattern, number_pattern, symbols

    @cached_property
    def _token(self) -> re.Pattern[str]:
        keyword, name, number, symbols = self._patterns
        keyword = keyword.replace("{keyword}", "|".join(map(re.escape, self.keywords)))
        pattern = (
            rf'_(?:(?P<KEYWORD>{keyword})|(?P<NAME>{name})|(?P<NUMBER>{number})|(?P<STRING>"[^"]*"?)'
            rf"|(?P<RELATION>[<=>](?:_[<=>])*)|(?P<SYMBOL>[{re.escape(symbols)}])|(?P<UNKNOWN>.))"
        )
        pattern = pattern.replace("{keyword}", f"(?:{keyword})").replace("_", f"[{BLANKS}]*+")
        return re.compile(pattern, re.IGNORECASE | re.ASCII | re.DOTALL)

    def tokenize(self, text: str) -> list[Token]:
        """The tokens of a line that has no line number in front."""
        tokens: list[Token] = []
        position = 0
        while found := self._token.match(text, position):
            tokens.append(token := self._classify(found))
            if follower := self._follower(tokens, text):
                tokens.append(token := follower)
            position = token.end
        return tokens

    def _classify(self, found: re.Match[str]) -> Token:
        kind = found.lastgroup or ""
        written, (start, end) = found[kind], found.span(kind)
        if kind == "STRING":
            return Token(kind, written[1:].removesuffix('"'), start, end)
        if kind == "UNKNOWN":
            return Token(kind, written, start, end)
        value = written.translate(WITHOUT_BLANKS).upper()
        if kind == "KEYWORD":
            value = SHORTHAND.get(value, value).rstrip(digits)  # USR0 to USR9 are one keyword
            kind = self.keywords[value]
        elif kind == "SYMBOL" or value == "=":
            kind = SYMBOLS[value]
        elif kind == "RELATION":
            relation = RELATIONS.get("".join(sorted(value)))
            kind, value = (kind, relation) if relation else ("UNKNOWN", value)
        return Token(kind, value, start, end)

    def _follower(self, tokens: list[Token], text: str) -> Token | None:
        """The token after the last one, where that decides how to read on."""
        last = tokens[-1]
        if last.type == "REM":
            return Token("REMARK_TEXT", text[last.end :], last.end, len(text))
        if last.type == "DATA" and (found := DATA_TEXT.match(text, last.end)):
            return Token("DATA_TEXT", found[0], *found.span())
        if last.type in ("STRING", "NAME"):
            return None
        previous = tokens[-2] if len(tokens) > 1 else last
        in_list = last.type == "COMMA" and previous.type == "LINE" and _is_in_jump_list(tokens)
        required = in_list or last.type in ("GOTO", "GOSUB")
        possible = (
            last.value in self.before_line
            or (last.type in ("EQUAL", "RELATION") and previous[:2] == ("BARE_FUNCTION", "ERL"))
            or (last.type == "MINUS" and _is_in_range(tokens))
        )
        if (required or possible) and (found := LINE_NUMBER.match(text, last.end)) and (found[1] or required):
            return Token("LINE", found[1].translate(WITHOUT_BLANKS), *found.span(1))
        return None


def _is_in_jump_list(tokens: list[Token]) -> bool:
    return len(tokens) > 2 and tokens[-3].type in ("GOTO", "GOSUB", "COMMA")


def _is_in_range(tokens: list[Token]) -> bool:
    before = [token.type for token in tokens[-3:-1] if token.type != "LINE"]
    return bool(before) and before[-1] in ("LIST", "DELETE")
