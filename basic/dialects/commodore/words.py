"""How the Commodore reads a line: keywords anywhere, strings in PETSCII, and TI, TI$ and ST."""

import re
from collections.abc import Iterator
from itertools import groupby

from basic.dialects import altair
from basic.dialects.commodore.text import codes_of, shifted_letters, text_codes
from basic.patterns import lazy_pattern
from basic.syntax.lexer import Token

PI = r"π|~|\uee5e|\{(?:PI|\$FF|255|126)\}"
RESERVED_NAME = lazy_pattern(r"TI[A-Z0-9]*\$?|ST[A-Z0-9]*")
"""The names of the clock and the status. Only two letters count, so TIME$ is TI$."""


def refine(tokens: list[Token], text: str) -> list[Token]:
    shifted, refined = shifted_letters(text), []
    for _, statement in groupby(tokens, key=lambda token: token.type in ("COLON", "THEN")):
        refined += _statement([_decoded(token, shifted) for token in statement])
    return refined


def _decoded(token: Token, shifted: str) -> Token:
    if token.type == "STRING":
        try:
            return token._replace(value=codes_of(token.value, shifted))
        except KeyError as unknown:
            start = token.start + 1 + token.value.find(name := unknown.args[0])
            return Token("UNKNOWN", name, start, start + len(name))
    if token.type == "DATA_TEXT":
        return token._replace(value=text_codes(token.value, shifted))
    if token.type == "NUMBER" and re.fullmatch(PI, token.value, re.IGNORECASE):
        return token._replace(type="BARE_FUNCTION", value="π")
    return token


def _statement(tokens: list[Token]) -> list[Token]:
    """The tokens of one statement, without its colon."""
    tokens = list(_with_reserved_names(tokens))
    match [token[:2] for token in tokens[:3]]:
        case [("LET", _), ("BARE_FUNCTION", "TI$"), ("EQUAL", _)]:
            return _statement(tokens[1:])
        case [("BARE_FUNCTION", "TI$"), ("EQUAL", _), *_]:
            return [Token("STATEMENT", "TI$", tokens[0].start, tokens[1].end), *tokens[2:]]
        case [("INPUT_8K" | "READ", _), *_] if tokens[-1][:2] == ("BARE_FUNCTION", "TI$"):
            # A variable takes the answer, and a second statement sets the clock from it.
            name, colon, clock = (tokens[-1]._replace(type=each) for each in ("NAME", "COLON", "STATEMENT"))
            return [*tokens[:-1], name, colon, clock, name]
        case [("ON", _), *_]:  # GO TO is two keywords, and ON takes only GOTO
            return [_without_go_to(token) for token in tokens]
        case [("PRINT_FILE", _), *_] if all(token.type != "COMMA" for token in tokens):
            return [*tokens, Token("COMMA", ",", tokens[-1].end, tokens[-1].end)]
    return tokens


def _without_go_to(token: Token) -> Token:
    is_split = token.type == "GOTO" and token.end - token.start > len("GOTO")
    return token._replace(type="GO", value="GO") if is_split else token


def _with_reserved_names(tokens: list[Token]) -> Iterator[Token]:
    types = ["", *(token.type for token in tokens), ""]
    parameter = tokens[4].start if types[1] == "DEF" and len(tokens) > 4 else None
    for before, token, after in zip(types, tokens, types[2:], strict=False):
        if token.type != "NAME":
            yield token
        elif token.value.endswith("%") and (before in ("FOR", "FN_8K") or token.start == parameter):
            yield token._replace(value=token.value[:-1], end=token.end - 1)
            yield Token("UNKNOWN", "%", token.end - 1, token.end)
        elif RESERVED_NAME.fullmatch(token.value) and after != "LPAR" and before != "FN_8K":
            name = token.value[:2] + ("$" if token.value.endswith("$") else "")
            yield token._replace(type="BARE_FUNCTION", value=name)
        else:
            yield token


SPELLING = altair.SPELLING.but(
    keyword_pattern=r"GO_TO|\?|{keyword}",
    name_pattern=r"[A-Z](?:_(?!{keyword})[A-Z0-9])*(?:_[$%])?",
    number_pattern=f"{PI}|{altair.SPELLING.number_pattern}",
    symbols="(),;:+-*/^#",
    minus_starts_item=False,
    refine=refine,
)
