"""The prompt's own commands. They are known by their place in a line, so none is a reserved word."""

import re
from typing import NamedTuple

from basic.patterns import lazy_pattern
from basic.syntax.lexer import Lexicon

_NUMBER = r"(\d{1,9})"
_RANGE = rf"{_NUMBER}?\s*([-,]|TO)?\s*{_NUMBER}?"
_FILE = r"""(?:"([^"]+)"?|'?([^",]+?)'?)"""
_DRIVE = r"\s*,\s*8(?:\s*,\s*1)?"  # as a Commodore names its disk
_VARIABLE = r"([A-Z][A-Z0-9.]*[$%!#]?)\s*(?:\(\s*((?:\d{1,9}\s*,\s*)*\d{1,9})?\s*\))?"


def _numbers(most: int) -> str:
    return f"{_NUMBER}?" + rf"(?:\s*,\s*{_NUMBER}?)?" * (most - 1)


LEAVING = ("SYSTEM", "BYE", "EXIT", "QUIT")
ARGUMENTS = {
    **dict.fromkeys(("NEW", "CONT", "UNDO", "VARS", "STACK", "CHECK"), ""),
    **dict.fromkeys(LEAVING, r"(?:\(\))?"),
    **dict.fromkeys(("BREAK", "UNBREAK", "STEP"), _numbers(1)),
    **dict.fromkeys(("LIST", "LLIST", "DELETE"), _RANGE),
    **dict.fromkeys(("WATCH", "UNWATCH"), f"(?:{_VARIABLE})?"),
    "RUN": rf"{_NUMBER}?|{_FILE}(?:\s*,\s*R)?",
    "LOAD": rf"{_FILE}(?:(\s*,\s*R)|{_DRIVE})?",
    "SAVE": rf"(?:{_FILE}(?:\s*,\s*A|{_DRIVE})?)?",
    "MERGE": _FILE,
    "FILES": f"{_FILE}?",
    "CLEAR": r"([-+*\d, ]*)",
    "EDIT": _NUMBER,
    "AUTO": _numbers(2),
    "RENUM": _numbers(3),
    "RECOVER": rf"(LIST)|(DELETE)\s*(?:{_NUMBER}|ALL)|{_NUMBER}?",
    "FIND": r'"([^"]+)"|(.+)',
    "DIALECT": r'"?(\w+)?"?',
    "HELP": r"\(\)|(.+)?",
}
"""What may follow each command. The groups are its handler's arguments."""
STATEMENTS_TOO = ("CLEAR",)
"""The commands that are left to the interpreter when they have other arguments."""
BRANCHING_WORDS = ("IF", "ON", "GOTO", "RUN", "END", "RETURN", "'")
"""The words after which the rest of a line may not be meant to run."""
OTHER_NAMES = {
    "RENUMBER": "RENUM",
    "RESEQUENCE": "RENUM",
    "CONTINUE": "CONT",
    "DEL": "DELETE",
    "DIR": "FILES",
    "LS": "FILES",
    "CATALOG": "FILES",
    "OLD": "LOAD",
    "SCRATCH": "NEW",
}
"""Other systems' names for the prompt's commands."""

WORD = lazy_pattern(rf"\s*({'|'.join(ARGUMENTS)})(?![A-Z$%!#])", re.IGNORECASE | re.ASCII)
ASSIGNED = lazy_pattern(r"[A-Z0-9.]*[$%!#]?\s*(?:[(\[].*[)\]]\s*)?=", re.IGNORECASE)
UP_TO_COLON = lazy_pattern(r'(?:"[^"]*"?|[^:"])*')


class PromptCommand(NamedTuple):
    word: str
    arguments: tuple[str | None, ...] | None
    """The arguments, or None if they are not what the command takes."""
    rest: str
    """What follows a colon."""


def parse_command(line: str) -> PromptCommand | None:
    found = WORD.match(line)
    if not found or ASSIGNED.match(line, found.end()):
        return None
    word, after = found[1].upper(), line[found.end() :]
    text = after if word in ("HELP", "FIND") else UP_TO_COLON.findall(after)[0]
    arguments = re.fullmatch(ARGUMENTS[word], text.strip(), re.IGNORECASE | re.ASCII)
    if not arguments and word in STATEMENTS_TOO:
        return None
    return PromptCommand(word, arguments and arguments.groups(), after[len(text) + 1 :])


def command_meant(line: str, lexicon: Lexicon) -> str | None:
    """The command that a line's first word is a slip for, if the rest of the line suits that command."""
    found = re.match(r"\s*([A-Z]+)", line, re.IGNORECASE | re.ASCII)
    known = [*ARGUMENTS, *lexicon.keywords]
    if not found or ASSIGNED.match(line, found.end()) or (word := found[1].upper()) in known:
        return None
    from basic.syntax.foreign import is_foreign_statement  # slow to import, and seldom needed
    from basic.syntax.slips import word_meant

    if word in OTHER_NAMES or is_foreign_statement(word, lexicon):
        return OTHER_NAMES.get(word)
    near = word_meant(word, known)
    command = parse_command(f"{near}{line[found.end() :]}") if near in ARGUMENTS else None
    return near if command and command.arguments is not None else None


def split_at_command(line: str, lexicon: Lexicon) -> tuple[str, str]:
    """Splits a direct line before its first command, as in `CLS: LOAD "X"`."""
    for token in lexicon.tokenize(line):
        if token.value in BRANCHING_WORDS and token.type != "STRING":
            break
        command = parse_command(line[token.end :]) if token.type == "COLON" else None
        if command and not _is_statement_too(command):
            return line[: token.start], line[token.end :]
    return line, ""


def _is_statement_too(command: PromptCommand) -> bool:
    """Whether the interpreter runs a command in mid-line, where a file's name may be an expression."""
    names_file = command.word == "RUN" and (command.arguments is None or any(command.arguments[1:]))
    return names_file or command.word in STATEMENTS_TOO


def is_surely_command(row: str) -> bool:
    """Whether a pasted row is a command. `Save this as a file` parses as one, but is prose."""
    command = parse_command(row)
    if not command or command.arguments is None:
        return False
    return '"' in row or not any(len((argument or "").split()) > 1 for argument in command.arguments)
