"""How BASIC-PLUS reads a line. Blanks count for nothing, so a word's place decides whether it is a keyword.

In `A=IFORI=0TO2` a value is due after the `=`, so I is a name and FOR follows it.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from basic.dialects.dec.builder import DecBuilder
from basic.dialects.dec.rows import in_running_order
from basic.patterns import lazy_pattern
from basic.syntax.lexer import (
    BLANKS,
    LINE_NUMBER,
    RELATIONS,
    SYMBOLS,
    WITHOUT_BLANKS,
    Lexicon,
    Spelling,
    Token,
)
from basic.syntax.nodes import Clause

SPELLING = Spelling(
    keyword_pattern="{keyword}",
    name_pattern=r"[A-Z](?:_\d)?(?:_[$%])?",
    number_pattern=r"(?:\d(?:_\d)*(?:_\.)?|\._\d)(?:_\d)*(?:_E(?:_[-+])?(?:_\d)+)?(?:_%)?",
    symbols="()[],;:+-*/^\\#",
    minus_starts_item=True,
    grammar=Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
    builder=DecBuilder,
)
SHORT_FORMS = {"&": "PRINT", "!": "REM", "THE": "THEN", "STE": "STEP", "RANDOM": "RANDOMIZE"} | {
    word[:3]: word for word in "PRINT INPUT GOTO GOSUB NEXT RETURN READ DATA RESTORE STOP RANDOMIZE".split()
}
"""The EduSystems took the first three letters of a keyword."""
SIGNS = {"**": ("CIRCUMFLEX", "^"), "\\": ("COLON", "\\"), "==": ("RELATION", "==")}
MODIFIERS = ("IF", "UNLESS", "WHILE", "UNTIL", "FOR")
AFTER_ITEM = (*MODIFIERS, "ELSE", "USING", "REM", "!")
AFTER_VALUE = (*AFTER_ITEM, *"THEN THE GOTO GOT GOSUB GOS TO STEP STE AND OR XOR IMP EQV MIN MAX".split())
OWN_WORDS = {
    "OPEN": ("FORINPUT", "FOROUTPUT", "ASFILE"),
    "NAME": ("AS",),
    "GOTO": ("OF",),
    "GOSUB": ("OF",),
    "MAT": ("ZER", "CON", "IDN", "TRN", "INV"),
}
"""The words that only one statement has."""
NOT_BEFORE = {"IF": "(?!_O_R)", "PI": "(?!_F(?!_O_R)|_M_P)", "NUM": r"(?!_\$)"}
"""`I FOR` and `P IF` begin with a variable."""
NOT_MISREAD = {"GOT": "(?!0)", "GOS": "(?!U)", "THE": r"(?![A-Z] +\d)"}
"""`GOT0`, `GOSU8` and `THEM 20` are slips, and must not pass for short forms."""
NEED_VALUE = (*MODIFIERS, "LET", "ON", "DEF", "DIM", "CHANGE")
BEFORE_LINE = ("THEN", "ELSE", "GOTO", "GOSUB", "OF", "RESUME", "RESTORE", "RUN", "LIST")
BEFORE_CHANNEL = ("PRINT", "INPUT", "LINE", "ASFILE", "DIM")
VALUE_ENDS = ("NAME", "NUMBER", "STRING", "RPAR", "BARE_FUNCTION", "LINE")
INTEGER_FUNCTIONS = ("LEN", "ASCII", "ASC", "INSTR", "POS", "ERR", "ERL", "NUM", "NUM2")
CHARACTER_CODE = lazy_pattern(r'#(?:"(.)"|([^\s"]))')
COMPUTED_JUMP = lazy_pattern(r'[^"\\:!]*[\s\d)]OF\s*\d', re.IGNORECASE)


class Place(Enum):
    """Where the lexer is in a statement, which decides what can be a keyword."""

    STATEMENT = auto()
    VALUE = auto()
    """A value is due."""
    ITEM = auto()
    """A value may come, or the statement may end."""
    OPERATOR = auto()
    """A value has ended."""


def _any_of(words: Iterable[str], after: dict[str, str]) -> str:
    """A pattern for the words, which may have blanks in them. `REA D` is READ with a variable."""
    patterns = []
    for word in sorted(words, key=len, reverse=True):
        if len(word) == 4 and SHORT_FORMS.get(word[:3]) == word:
            patterns.append(f"{word[:3]}(?= +{word[3]}(?![A-Z]))")
        is_short = len(word) == 3 and word in SHORT_FORMS
        patterns.append((word if is_short else "_".join(map(re.escape, word))) + after.get(word, ""))
    return "|".join(patterns)


class DecLexicon(Lexicon):
    def tokenize(self, text: str) -> list[Token]:
        return _LineReader(self, text).tokens

    def arranged(self, clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
        return in_running_order(clauses)

    @cached_property
    def _patterns(self) -> dict[tuple[Place, str], re.Pattern[str]]:
        return {}

    def pattern(self, place: Place, before: str) -> re.Pattern[str]:
        """The pattern of a token at this place, in or just after the statement whose word is `before`."""
        key = place, before if before in (*OWN_WORDS, *self.second_words, "LET ") else ""
        if key not in self._patterns:
            self._patterns[key] = self._new_pattern(*key)
        return self._patterns[key]

    @cached_property
    def second_words(self) -> dict[str, list[str]]:
        """The words that can follow each first word of a statement, as LINE follows INPUT."""
        found: dict[str, list[str]] = {}
        for first, second in (name.split() for name in self.statements if " " in name):
            found.setdefault(first + " ", []).append(second)
        return found

    def _new_pattern(self, place: Place, before: str) -> re.Pattern[str]:
        name, number, symbols = (
            self.spelling.name_pattern,
            self.spelling.number_pattern,
            self.spelling.symbols,
        )
        functions = {word: kind for word, kind in self.keywords.items() if kind.endswith("FUNCTION")}
        words = {*functions, "TAB(", "FN", "NOT", *OWN_WORDS.get(before.strip(), ())}
        words.update(self.second_words.get(before, ()))
        if place is Place.STATEMENT:
            words.update(self.first_words, SHORT_FORMS.keys() - {"THE", "STE"})
        elif place is not Place.VALUE:
            words.update(AFTER_VALUE if place is Place.OPERATOR else AFTER_ITEM)
        after = NOT_BEFORE | NOT_MISREAD
        after |= {word: r"(?=_[(\[])" for word, kind in functions.items() if kind == "FUNCTION"}
        result = (
            f"F_N_{name}(?=_[=,])"
            if place is Place.STATEMENT or (place, before) == (Place.VALUE, "LET ")
            else "(?!)"
        )
        pattern = (
            f"_(?:(?P<RESULT>{result})|(?P<KEYWORD>{_any_of(words, after)})|(?P<NAME>{name})"
            f"|(?P<NUMBER>{number})"
            rf"""|(?P<STRING>"[^"]*"?|'[^']*'?)|(?P<SIGN>\*_\*|[<=>](?:_[<=>])*|[{re.escape(symbols)}])"""
            "|(?P<UNKNOWN>.))"
        )
        return re.compile(pattern.replace("_", f"[{BLANKS}]*+"), re.IGNORECASE | re.ASCII | re.DOTALL)


class _LineReader:
    """The tokens of one line. `_opener` is the first word of the statement or modifier that is being read."""

    def __init__(self, lexicon: DecLexicon, text: str) -> None:
        self._lexicon, self._text = lexicon, text
        self.tokens: list[Token] = []
        self._begin()
        while found := lexicon.pattern(self._place, self._before()).match(text, self._end()):
            kind = found.lastgroup or ""
            start, end = found.span(kind)
            value = found[kind].translate(WITHOUT_BLANKS).upper()
            match kind:
                case "KEYWORD":
                    self._word(SHORT_FORMS.get(value, value), start, end)
                case "STRING":
                    self._string(found[kind], start, end)
                case "SIGN":
                    self._sign(value, start, end)
                case "NUMBER":
                    fits = value.isdigit() and float(value) < 32768
                    self._add(kind, value + "%" * (fits and self._has_met_integer), start, end)
                case "RESULT":  # the variable that holds a function's value
                    self._add("NAME", f"FN {value[2:]}", start, end)
                case _:
                    self._add(kind, value if kind == "NAME" else found[kind], start, end)

    def _begin(self) -> None:
        self._place, self._opener, self._depth = Place.STATEMENT, "", 0
        self._has_met_integer = self._has_equals = self._has_limit = False

    def _end(self) -> int:
        return self.tokens[-1].end if self.tokens else 0

    def _last(self) -> str:
        """The last token's value, unless that is a string."""
        return self.tokens[-1].value if self.tokens and self.tokens[-1].type != "STRING" else ""

    def _before(self) -> str:
        """The opener, with a blank after it if it is the last token."""
        return self._opener + " " * (bool(self._opener) and self._last() == self._opener)

    def _add(self, kind: str, value: str, start: int, end: int) -> None:
        self.tokens.append(Token(kind, value, start, end))
        self._opener = self._opener or "LET"
        self._depth += (kind in ("LPAR", "LAYOUT")) - (kind == "RPAR")
        self._has_met_integer |= kind != "STRING" and (value.endswith("%") or value in INTEGER_FUNCTIONS)
        self._place = Place.OPERATOR if kind in VALUE_ENDS else Place.VALUE

    def _word(self, word: str, start: int, end: int) -> None:
        is_first = self._place is Place.STATEMENT
        is_second = word in self._lexicon.second_words.get(self._before(), ())
        is_loop_test = word in ("WHILE", "UNTIL") and self._opener == "FOR" and not self._has_limit
        if not is_first and (word == "REM" or (word in MODIFIERS and not is_loop_test)):
            self.tokens.append(Token("COLON", "", start, start))
            self.tokens += [Token("MODIFIER", "", start, start)] * (word != "REM")
            self._begin()
            is_first = True
        if word == "THEN" and self._opener == "ON":  # Dartmouth's ON X THEN 10,20
            word = "GOTO"
        kind = SYMBOLS.get(word, "WORD") if is_second else self._lexicon.keywords.get(word, word)
        if is_first and word in self._lexicon.first_words:
            self._opener = word
        self._add(kind, word, start, end)
        if (is_first or is_second) and word not in NEED_VALUE and kind not in ("FN", "NOT", "HASH"):
            self._place = Place.OPERATOR if word == "ERROR" else Place.ITEM
        if word in ("TO", "STEP", "WHILE", "UNTIL"):
            self._has_met_integer, self._has_limit = False, self._has_limit or word == "TO"
        if word in ("THEN", "ELSE"):
            self._begin()
        if word in ("REM", "DATA"):
            self._add("REMARK_TEXT" if word == "REM" else "DATA_TEXT", self._text[end:], end, len(self._text))
        elif word in BEFORE_LINE and not (is_first and COMPUTED_JUMP.match(self._text, end)):
            self._line(is_required=word in ("GOTO", "GOSUB", "OF"))

    def _line(self, is_required: bool = False) -> None:
        if (found := LINE_NUMBER.match(self._text, self._end())) and (found[1] or is_required):
            self._add("LINE", found[1].translate(WITHOUT_BLANKS), *found.span(1))

    def _string(self, written: str, start: int, end: int) -> None:
        can_be_here = self._place is Place.VALUE or self._opener in (
            "PRINT",
            "INPUT",
            "OPEN",
            "CHAIN",
            "KILL",
            "NAME",
        )
        if written[0] == "'" and not can_be_here:  # Dartmouth's remark
            self._word("REM", start, start + 1)
            return
        self._has_met_integer &= self._opener != "PRINT" or self._depth > 0
        self._add("STRING", written[1:].removesuffix(written[0]), start, end)

    def _sign(self, sign: str, start: int, end: int) -> None:
        relation = RELATIONS.get("".join(sorted(sign)))
        kind, value = SIGNS.get(sign) or (
            ("RELATION", relation) if relation else (SYMBOLS.get(sign, "UNKNOWN"), sign)
        )
        last, follows_line = self._last(), bool(self.tokens) and self.tokens[-1].type == "LINE"
        is_channel = last in BEFORE_CHANNEL or self._opener == "CLOSE"
        if sign == "#" and self._place is Place.OPERATOR:  # HP's
            kind, value = "RELATION", "<>"
        elif not is_channel and (code := CHARACTER_CODE.match(self._text, start)):  # the EduSystems' #"Y"
            kind, value, end = "NUMBER", str(ord(code[1] or code[2])), code.end()
        self._add(kind, value, start, end)
        if kind == "COLON":
            self._begin()
        elif follows_line and (sign == "," or (sign == "-" and self._opener == "LIST")):
            self._line(is_required=sign == ",")
        elif kind in ("EQUAL", "RELATION") and last == "ERL":  # so that RENUM finds the line
            self._line()
        elif sign in (",", ";") and not self._depth:
            self._place, self._has_met_integer = Place.ITEM, False
        elif sign == "=" and self._opener in ("LET", "FOR", "DEF") and not (self._depth or self._has_equals):
            self._has_met_integer, self._has_equals = False, True
