"""Lark's parser for the grammar. Its tables take a while to work out, so they are kept between runs."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import lark
from lark.lexer import Lexer

from basic.folders import cache_folder
from basic.syntax.builder import Builder


class ReadyTokens(Lexer):
    """Stands in for Lark's own lexer, which would not take terminals that have no pattern."""

    def __init__(self, _settings: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Any]:  # type: ignore[override]
        return iter(tokens)


@cache
def statement_parser() -> lark.Lark:
    with open(os.path.join(os.path.dirname(__file__), "grammar.lark"), encoding="utf-8") as file:
        grammar = file.read()
    path = _cache_path(grammar)
    if path:
        with suppress(Exception), open(path, "rb") as cached:  # a damaged pickle can raise anything
            return lark.Lark.load(cached)
    parser = lark.Lark(grammar, start="statement", parser="lalr", lexer=ReadyTokens, transformer=Builder())
    if path:
        draft = f"{path}.{os.getpid()}"  # so that no other run sees half a file
        with suppress(OSError):
            with open(draft, "wb") as new:
                parser.save(new)
            os.replace(draft, path)
    return parser


def _cache_path(grammar: str) -> str | None:
    """The cache is a pickle, so it is used only in a folder that nobody else can write to."""
    folder = cache_folder()
    if not os.path.isabs(folder):
        return None
    try:
        os.makedirs(folder, mode=0o700, exist_ok=True)
        status = os.stat(folder)
    except OSError:
        return None
    if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        return None
    version = f"{zlib.crc32(grammar.encode()):08x}-{lark.__version__}-{sys.implementation.cache_tag}"
    return os.path.join(folder, f"parser-{version}")
