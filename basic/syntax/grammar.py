"""Lark's LALR parser for grammar.lark, fed with the tokens of our own lexer."""

import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import lark

from basic.folders import cache_folder
from basic.syntax.builder import Builder
from basic.syntax.lexer import Lexicon, Token
from basic.syntax.nodes import Fault, Statement

GRAMMAR = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
SOFT_WORDS = ("AS", "ALL", "R", "OUTPUT", "APPEND", "RANDOM", "ACCESS", "SHARED")
"""These are names, except where only the grammar's word makes sense."""


class Stuck(Exception):
    """The first `good` tokens make sense. `parser` knows what could have followed them."""

    def __init__(self, good: int, parser: Any) -> None:
        self.good, self.parser = good, parser


def parse_statement(tokens: list[Token], lexicon: Lexicon, fault: Fault | None = None) -> Statement:
    """Raises Stuck. `fault` is what a FAULT token stands for."""
    parser: Any = load_parser().parse_interactive("")
    for index, token in enumerate(tokens):
        value = fault if token.type == "FAULT" else lexicon.record_of(token) or token.value
        try:
            parser.feed_token(lark.Token(token.type, value, token.start))
        except lark.UnexpectedToken:
            if token.type != "NAME" or value not in SOFT_WORDS or value not in parser.accepts():
                raise Stuck(index, parser) from None
            parser.feed_token(lark.Token(token.value, value, token.start))
    try:
        return cast(Statement, parser.feed_eof())
    except lark.UnexpectedToken:
        raise Stuck(len(tokens), parser) from None


@cache
def load_parser() -> lark.Lark:
    """Working out the tables takes longer than most programs run, so Lark caches them.

    It notices a cache that is stale or cut short, but not a changed byte. So a checksum stands beside it.
    """
    version = f"{GRAMMAR}{lark.__version__}{sys.version}"
    tables = Path(cache_folder(), f"parser-{zlib.crc32(version.encode()):08x}")
    checksum = tables.with_suffix(".crc")
    with suppress(OSError):
        if checksum.read_bytes() == _checksum_of(tables):
            return _new_parser(str(tables))
    with suppress(OSError):
        tables.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        tables.unlink(missing_ok=True)
        parser = _new_parser(str(tables))
        checksum.write_bytes(_checksum_of(tables))
        return parser
    return _new_parser(False)


def _new_parser(cache: str | bool) -> lark.Lark:
    return lark.Lark(
        GRAMMAR, start="statement", parser="lalr", lexer="basic", transformer=Builder(), cache=cache
    )


def _checksum_of(path: Path) -> bytes:
    return zlib.crc32(path.read_bytes()).to_bytes(4)
