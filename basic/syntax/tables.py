"""The LALR tables that Lark works out from grammar.lark.

That takes far longer than most programs take to start, and so does importing Lark. So the tables are
kept in the user's cache folder, as plain data behind a checksum: nothing in the file is ever run.
"""

import marshal
import os
import zlib
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from basic.folders import cache_folder

FORMAT = 1
GRAMMAR_PATH = os.path.join(os.path.dirname(__file__), "grammar.lark")

Rule = tuple[str, int, list[int | None], list[int], str, bool]
"""Its name and length; which of its parts are kept, with None for an absent [part]; which are lists to
splice in; the method of Builder that it calls, if any; and whether a lone part stands for the whole."""


class Tables(NamedTuple):
    states: list[dict[str, int]]
    """For each state and symbol, the state to go to, or ~n to finish rule n."""
    rules: list[Rule]
    start: int
    end: int


@cache
def load_tables() -> Tables:
    with open(GRAMMAR_PATH, "rb") as file:
        grammar = file.read()
    folder = cache_folder()
    path = os.path.join(folder, f"grammar-{FORMAT}-{marshal.version}-{zlib.crc32(grammar):08x}")
    with suppress(OSError), open(path, "rb") as file:
        checksum, data = file.read(4), file.read()
        if data and checksum == zlib.crc32(data).to_bytes(4):
            return Tables(*marshal.loads(data))
    tables = _work_out(grammar.decode())
    data, draft = marshal.dumps(tuple(tables)), f"{path}.{os.getpid()}"
    if os.path.isabs(folder):
        with suppress(OSError):
            os.makedirs(folder, mode=0o700, exist_ok=True)
            with open(draft, "wb") as new:
                new.write(zlib.crc32(data).to_bytes(4) + data)
            os.replace(draft, path)  # so that no other run sees half a file
    return tables


def _work_out(grammar: str) -> Tables:
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    lark = Lark(grammar, start="statement", parser="lalr", lexer="basic")
    table: Any = lark.parse_interactive("").parser_state.parse_conf.parse_table
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    states = [
        {
            str(symbol): what if action is Shift else ~numbers[what]
            for symbol, (action, what) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    return Tables(
        states,
        [_shape(rule) for rule in lark.rules],
        table.start_states["statement"],
        table.end_states["statement"],
    )


def _shape(rule: Any) -> Rule:
    """Lark's conventions for the parts of a rule: `!`, `?`, `[part]`, and `_` for the lists that it makes."""
    symbols, options, name = rule.expansion, rule.options, str(rule.origin.name)
    indices = iter(range(len(symbols)))
    parts = [
        None if is_absent else next(indices) for is_absent in options.empty_indices or [False] * len(symbols)
    ]
    dropped = (
        []
        if options.keep_all_tokens
        else [i for i, one in enumerate(symbols) if one.is_term and one.filter_out]
    )
    lists = [
        index for index, symbol in enumerate(symbols) if not symbol.is_term and symbol.name.startswith("_")
    ]
    method = "" if name.startswith("_") else str(rule.alias or name)
    return (
        name,
        len(symbols),
        [part for part in parts if part not in dropped],
        lists,
        method,
        bool(options.expand1 and not rule.alias),
    )
