"""Cuts a line's text into tokens. It never fails: a character that means nothing is an UNKNOWN token."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from string import digits
from typing import NamedTuple

from basic.patterns import lazy_pattern
from basic.records import Record
from basic.syntax.builder import Builder
from basic.syntax.nodes import Clause
from basic.syntax.vocabulary import EXTENDED_GRAMMAR, EXTENDED_TERMINALS, GRAMMAR, TERMINALS, Keyword


class Token(NamedTuple):
    """A word or sign. `type` is its terminal, and `value` is in capitals with no blanks, except in text."""

    type: str
    value: str
    start: int
    end: int

    def moved(self, distance: int) -> "Token":
        return self._replace(start=self.start + distance, end=self.end + distance)


SYMBOLS = {
    "(": "LPAR", "[": "LPAR", ")": "RPAR", "]": "RPAR", ",": "COMMA", ";": "SEMICOLON", ":": "COLON",
    "=": "EQUAL", "+": "PLUS", "-": "MINUS", "*": "STAR", "/": "SLASH", "^": "CIRCUMFLEX",
    "\\": "BACKSLASH", "#": "HASH",
}  # fmt: skip
RELATIONS = {"<": "<", ">": ">", "<>": "<>", "<=": "<=", "=>": ">=", "<=>": "<=>"}  # by their sorted signs
SHORTHAND = {"?": "PRINT", "'": "REM"}
BEFORE_LINE = ("THEN", "ELSE", "RUN", "RUN_8K", "RESTORE", "RESUME", "LIST", "DELETE")
"""The terminals after which a number is a line's."""
BLANKS = " \t\n\r"
WITHOUT_BLANKS = str.maketrans("", "", BLANKS)
DATA_TEXT = lazy_pattern(r'(?:[^:"]|"[^"]*"?)*')
LINE_NUMBER = lazy_pattern(r"[ \t\n\r]*(\d(?:[ \t\n\r]*\d)*|)", re.ASCII)


class Spelling(Record):
    """How a dialect writes its words. In the patterns `_` is any blanks, and `{keyword}` any keyword.

    `{statement}` is any that begins a statement and can have no $ after it, as REM and INPUT can.
    """

    keyword_pattern: str
    name_pattern: str
    number_pattern: str
    symbols: str
    minus_starts_item: bool = False
    """In PRINT, a minus sign after a string begins another item."""
    refine: Callable[[list[Token], str], list[Token]] = lambda tokens, _: tokens
    """Changes a line's tokens, given its text too, where the patterns cannot say what is needed."""
    grammar: str = ""
    """Lark's rules for any syntax that no keyword begins. They `%extend` or `%override` the shared ones."""
    builder: type[Builder] = Builder
    """The builder of nodes. A subclass adds methods for the dialect's own rules."""


class StoredText(str):
    """A tokenised file's line as LIST shows it. An edit gives a plain string, as retyping the line would."""

    dialect_name: str
    lexicon: "Lexicon"
    tokens: list[Token]
    """The names, numbers and strings as they were stored. The lexer finds only what lies between them."""

    @classmethod
    def of(cls, text: str, dialect_name: str, lexicon: "Lexicon", tokens: list[Token]) -> "StoredText":
        stored = cls(text)
        stored.dialect_name, stored.lexicon, stored.tokens = dialect_name, lexicon, tokens
        return stored

    @cached_property
    def inexact_words(self) -> list[str]:
        """The parts that would mean something else if the line were typed as it is shown."""
        typed = set(self.lexicon.tokenize(str(self)))
        differing = (token for token in self.lexicon.tokenize(self) if token not in typed)
        return [self[token.start : token.end] for token in differing if token.type != "REMARK_TEXT"]


class Lexicon:
    """A dialect's words. `explain_foreign` gives a hint about a word that only another dialect has."""

    def __init__(
        self,
        spelling: Spelling,
        records: Iterable[Keyword],
        explain_foreign: Callable[[str, Callable[[Keyword], bool]], str | None],
    ) -> None:
        self.spelling, self.records, self.explain_foreign = spelling, tuple(records), explain_foreign
        self.statements: dict[str, Keyword] = {}
        self.keywords: dict[str, str] = {}
        """The terminal of each reserved word."""
        self._records: dict[tuple[str, str], Keyword] = {}
        self._before_line = set(BEFORE_LINE)
        # Where a function and a statement share a word, as MID$ does, the parser tells them apart.
        for record in sorted(self.records, key=lambda record: record.group != "statements"):
            self._records[record.terminal, record.name] = record
            if record.group == "statements":
                self.statements[record.name] = record
            self.keywords.update((word, word) for word in record.reserves)
            if record.syntax.startswith(("line", "[line]")):
                self._before_line.add(record.terminal)
            first, _, rest = record.name.partition(" ")
            if record.is_reserved:
                self.keywords[first] = self.keywords.get(first, "FIRST_WORD") if rest else record.terminal
        self.first_words = frozenset(name.partition(" ")[0] for name in self.statements)
        self._may_precede_line = {*self._before_line, "GOTO", "GOSUB", "COMMA", "EQUAL", "RELATION", "MINUS"}

    @cached_property
    def grammar(self) -> str:
        """The shared grammar, with what the dialect and its records add. A rule may be given twice."""
        is_extended = any(record.terminal in EXTENDED_TERMINALS for record in self.records)
        shared, added = GRAMMAR + EXTENDED_GRAMMAR * is_extended, []
        for record in (record for record in self._records.values() if record.syntax):
            first, *rules = record.syntax.split("\n")
            form, _, method = first.partition("->")
            rule = "irregular" if record.group == "statements" else "operand"
            added += [f"%declare {record.terminal}"] * (record.terminal not in TERMINALS)
            added += [f"%extend {rule}: {record.terminal} ({form}) -> {method or 'command'}", *rules]
        return "\n".join([shared, *dict.fromkeys(map(str.strip, added)), self.spelling.grammar])

    def arranged(self, clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
        """A line's clauses in the order in which they run."""
        return clauses

    def record_of(self, token: Token) -> Keyword | None:
        return self._records.get(token[:2])

    @cached_property
    def _token(self) -> re.Pattern[str]:
        spelling, longest_first = self.spelling, sorted(self.keywords, key=len, reverse=True)
        name, number, symbols = spelling.name_pattern, spelling.number_pattern, spelling.symbols
        keyword = spelling.keyword_pattern.replace("{keyword}", "|".join(map(re.escape, longest_first)))
        keyword = keyword.replace("{statement}", "|".join(map(re.escape, self._never_before_dollar())))
        pattern = (
            rf'_(?:(?P<KEYWORD>{keyword})|(?P<NAME>{name})|(?P<NUMBER>{number})|(?P<STRING>"[^"]*"?)'
            rf"|(?P<RELATION>[<=>](?:_[<=>])*)|(?P<SYMBOL>[{re.escape(symbols)}])|(?P<UNKNOWN>.))"
        )
        pattern = pattern.replace("{keyword}", f"(?:{keyword})").replace("_", f"[{BLANKS}]*+")
        return re.compile(pattern, re.IGNORECASE | re.ASCII | re.DOTALL)

    def _never_before_dollar(self) -> list[str]:
        words = sorted(self.first_words - {"REM", "DATA"})
        return [word for word in words if f"{word}$" not in self.keywords]

    def tokenize(self, text: str) -> list[Token]:
        """The tokens of a line that has no line number in front."""
        tokens: list[Token] = []
        position = 0
        stored = text.tokens[::-1] if isinstance(text, StoredText) and text.lexicon is self else []
        while True:
            while stored and stored[-1].start < position:
                stored.pop()
            found = self._token.match(text, position, stored[-1].start if stored else len(text))
            if not found and not stored:
                return self.spelling.refine(tokens, text)
            tokens.append(token := self._classify(found) if found else stored.pop())
            if follower := self._follower(tokens, text):
                tokens.append(token := follower)
            position = token.end

    def _classify(self, found: re.Match[str]) -> Token:
        kind = found.lastgroup or ""
        written, (start, end) = found[kind], found.span(kind)
        if kind == "STRING":
            return Token(kind, written[1:].removesuffix('"'), start, end)
        if kind == "UNKNOWN":
            return Token(kind, written, start, end)
        value = written.translate(WITHOUT_BLANKS).upper()
        if kind == "KEYWORD":
            value = SHORTHAND.get(value, value)
            value = value if value in self.keywords else value.rstrip(digits)  # USR0 to USR9 are one keyword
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
        if last.type not in self._may_precede_line:
            return None
        previous = tokens[-2] if len(tokens) > 1 else last
        in_list = last.type == "COMMA" and previous.type == "LINE" and _is_in_jump_list(tokens)
        required = in_list or last.type in ("GOTO", "GOSUB")
        possible = (
            last.type in self._before_line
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
