"""Recognises the words and statements of other BASICs: first our own dialects', then other_basics.toml's.

A column here counts from the start of the statement.
"""

import re
import tomllib
from functools import cache, partial
from pathlib import Path
from string import digits
from typing import Any

from basic.patterns import lazy_pattern
from basic.syntax.lexer import Lexicon
from basic.syntax.vocabulary import Keyword

WORD = lazy_pattern(r"[A-Z][A-Z0-9]*\$?")
SECOND_WORD = lazy_pattern(r" +[A-Z]+")
ASSIGNED = lazy_pattern(r"[$%!#]?\s*(?:\([^=]*\)\s*)?=")
STRING_FIRST = lazy_pattern(r'\s*(?:"|[A-Z]\w*\$)')
CALL_WITH_STRING = lazy_pattern(r'([A-Z][A-Z0-9]*\$?)\([^)]*["$]')
INSIDE_STATEMENTS = ("ELSE", "USING")
"""Terminals that are no operator's, but which stand in the middle of a statement as an operator does."""

Hint = tuple[str, int]
"""What to say, and the column for the caret."""


@cache
def table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("other_basics.toml").read_text(encoding="utf-8"))


def explain_statement(code: str, fault_column: int, lexicon: Lexicon) -> Hint | None:
    """A hint for a statement, as `code_only` gives it, that makes no sense from `fault_column` on."""
    return (
        _shape(table()["ambiguous_shapes"] + table()["shapes"], code, fault_column, lexicon)
        or _own_dialects(code, lexicon)
        or _inner_word(code, fault_column, lexicon)
        or _first_word(code, lexicon)
    )


def explain_ambiguous(code: str, lexicon: Lexicon) -> Hint | None:
    """A hint for a statement that parses, but not as its author meant."""
    return _shape(table()["ambiguous_shapes"], code, 0, lexicon)


def explain_mismatch(code: str, column: int, lexicon: Lexicon) -> Hint | None:
    """A hint for a type mismatch, such as `GET A$` gives, or a function that is read as an array."""
    call = CALL_WITH_STRING.match(code, column)
    if call and f"{call[1]}$" in lexicon.keywords:
        return None  # the $ is more likely to be missing, and the error's own hint says so
    if call and (hint := explain_function(call[1], lexicon)):
        return hint, column
    return _shape(table()["shapes"], code, column, lexicon) or _own_dialects(code, lexicon)


def explain_function(name: str, lexicon: Lexicon) -> str | None:
    """A hint for a name that was read as a variable or an array, but is a function elsewhere."""
    if name in lexicon.keywords:
        return None
    if name.endswith("S") and (meant := f"{name[:-1]}$") in lexicon.keywords:  # as a scanner reads $
        return f"there is no function {name}; did you mean {meant}?"
    own = lexicon.explain_foreign(name, lambda record: record.group == "functions")
    return own or _listed("functions", name)


def is_foreign_statement(word: str, lexicon: Lexicon) -> bool:
    return bool(_own_dialects(word, lexicon) or _listed("statements", word))


def _shape(shapes: list[list[str]], code: str, fault_column: int, lexicon: Lexicon) -> Hint | None:
    for pattern, hint, *own_word in shapes:
        found = lexicon.keywords.keys().isdisjoint(own_word) and re.search(pattern, code)
        if found and fault_column <= found.end():  # with a later fault, this dialect has the shape
            if found.lastindex:
                return hint, found.start(found.lastindex)
            return _own_dialects(code, lexicon) or (hint, 0)
    return None


def _own_dialects(code: str, lexicon: Lexicon) -> Hint | None:
    """Names the other dialects that have this statement, with such arguments."""
    first = WORD.match(code)
    if not first:
        return None
    second = SECOND_WORD.match(code, first.end())
    names = [first[0] + second[0]] if second else []
    if not ASSIGNED.match(code, first.end()):
        names.append(first[0].rstrip(digits))
    for written in names:
        name, fits = " ".join(written.split()), partial(_takes, code[len(written) :])
        own = lexicon.statements.get(name)
        # A comma too many after one of the dialect's own keywords is more likely a slip.
        is_own = (fits(own) or "," in code) if own else name in lexicon.keywords
        if not is_own and (hint := lexicon.explain_foreign(name, fits)):
            return hint, 0
    return None


def _takes(arguments: str, record: Keyword) -> bool:
    """Whether a statement could have these arguments, by their count and the type of the first."""
    if record.group != "statements" or record.terminal != "STATEMENT" or not record.parameters:
        return record.group == "statements"
    first = record.parameters[0]
    if STRING_FIRST.match(arguments) and first.kind not in ("any", "string"):
        return False
    return bool(record.repeated) or "(" in arguments or arguments.count(",") < len(record.parameters)


def _inner_word(code: str, fault_column: int, lexicon: Lexicon) -> Hint | None:
    for word in WORD.finditer(code):
        if word[0] in lexicon.keywords or not word.start() or ASSIGNED.match(code, word.end()):
            continue
        if word.start() <= fault_column < word.end() and code.startswith("(", word.end()):
            hint = explain_function(word[0], lexicon)
        else:
            hint = lexicon.explain_foreign(word[0], _is_infix)
        if hint:
            return hint, word.start()
    return None


def _first_word(code: str, lexicon: Lexicon) -> Hint | None:
    first = WORD.match(code)
    if not first or ASSIGNED.match(code, first.end()) or first[0] in lexicon.first_words:
        return None
    hint = _listed("statements", first[0].rstrip(digits))
    return (hint, 0) if hint else None


def _is_infix(record: Keyword) -> bool:
    return record.group == "operators" or record.terminal in INSIDE_STATEMENTS


def _listed(group: str, word: str) -> str | None:
    for words, owner, advice in table()[group]:
        if word in words.split():
            return f"{word} belongs to {owner}; {advice}"
    return None
