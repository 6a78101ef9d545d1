"""Reads the line being typed with the interpreter's own lexer, for its colours and its hint."""

from collections.abc import Callable

from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.formatted_text.utils import split_lines
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.styles import Style

from basic.limits import LINE_LENGTH
from basic.listing.rows import peek_number
from basic.repl.choice import Choice
from basic.repl.command_parser import WORD, parse_command
from basic.rules.dialect import Dialect
from basic.syntax.lexer import Token

# Middle tones, which stand out from black and from white.
STYLE = Style.from_dict(
    {
        "keyword": "bold #0087d7",
        "string": "#008700",
        "number": "#af5f00",
        "remark": "italic #767676",
        "fault": "underline #d70000",
        "status": "reverse",
    }
)
CLASSES = {
    **dict.fromkeys(("STRING", "DATA_TEXT"), "string"),
    **dict.fromkeys(("NUMBER", "LINE"), "number"),
    "REMARK_TEXT": "remark",
    "UNKNOWN": "fault",
    "COMMAND": "keyword",
}


def read_typed(line: str, choice: Choice) -> tuple[list[Token], Dialect]:
    """The tokens of a whole typed line, with its number or its command, and the dialect that they are in."""
    line = line[:LINE_LENGTH]
    if parse_command(line) and (found := WORD.match(line)):
        return [Token("COMMAND", found[1].upper(), *found.span(1))], choice.dialect
    _, text = peek_number(line)
    dialect, start = choice.preview(text), len(line) - len(text)
    tokens = [Token("LINE", line[:start], 0, start)]
    for token in dialect.lexicon.tokenize(text):
        tokens.append(token._replace(start=start + token.start, end=start + token.end))
    return tokens, dialect


def is_keyword(token: Token, dialect: Dialect) -> bool:
    return token.type == "COMMAND" or dialect.lexicon.keywords.get(token.value) == token.type


def word_in_hand(line: str, choice: Choice) -> tuple[str | None, Dialect]:
    """The function whose bracket is open at the end of the line, or else the statement's keyword."""
    tokens, dialect = read_typed(line, choice)
    words: list[str | None] = [None]  # the statement's, and then one for each open bracket
    previous = None
    for token in tokens:
        word = token.value if is_keyword(token, dialect) else None
        if token.type in ("COLON", "THEN", "ELSE"):
            words = [None]
        elif token.type in ("LPAR", "LAYOUT"):
            words.append(word or previous)
        elif token.type == "RPAR" and words[1:]:
            words.pop()
        elif word and words == [None] and not _is_function(token):
            words = [word]
        previous = word if _is_function(token) else None
    return next(filter(None, [previous, *reversed(words)]), None), dialect


def _is_function(token: Token) -> bool:
    return token.type in ("FUNCTION", "BARE_FUNCTION")


class Highlighter(Lexer):
    def __init__(self, choice: Choice) -> None:
        self._choice = choice

    def invalidation_hash(self) -> str:
        return self._choice.dialect.name

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        text, done = document.text, 0
        tokens, dialect = read_typed(text, self._choice)
        pieces: StyleAndTextTuples = []
        for token in tokens:
            if name := "keyword" if is_keyword(token, dialect) else CLASSES.get(token.type):
                pieces += [("", text[done : token.start]), (f"class:{name}", text[token.start : token.end])]
                done = token.end
        return list(split_lines([*pieces, ("", text[done:])])).__getitem__
