"""The file that SAVE and tidy make of a program. Each is loaded again, to see that it means the same."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from basic.dialects import NAMES, dialect_named
from basic.dialects.detect import DIALECT_REMARK
from basic.listing.listing import Listing, name_lines, to_text
from basic.listing.loader import load_bytes, load_text, with_dialect
from basic.patterns import lazy_pattern
from basic.rules.dialect import Dialect
from basic.syntax import nodes
from basic.syntax.lexer import Lexicon, StoredText
from basic.syntax.parser import parse_line

REMARK_LINE = 63999
"""The highest number that every machine accepts. There, the remark moves no other line in memory."""
SHORT_TEXT = lazy_pattern("[ -Z]{0,60}")
"""Text that every teletype prints as it is, on one line."""
CAUSES = "a number is rounded, a character has no code, a name looks like a keyword, or two words touch"


class Written(NamedTuple):
    content: str | bytes
    notes: list[str]


def as_file(lines: Mapping[int, str], dialect: Dialect, name: str) -> Written:
    """The machine's own kind of file if the name asks for it, and otherwise text. Raises ListingError."""
    if (form := dialect.program_file) and name.lower().endswith(form.suffix):
        data = form.write(lines)
        return Written(data, _differences(lines, load_bytes(data, dialect.name), dialect))
    text, notes = as_text(lines, dialect)
    if name.lower().endswith(".prg"):
        owner = next(each for each in NAMES if dialect_named(each).program_file)
        notes.append(f"{name} is text; for a tokenised file, type DIALECT {owner} and save it again")
    return Written(text, notes)


def as_text(lines: Mapping[int, str], dialect: Dialect) -> tuple[str, list[str]]:
    """The listing, and notes. A remark names its dialect if it might otherwise run differently."""
    text, notes = to_text(dialect.text.write(lines)), []
    again, chosen, _ = with_dialect(load_text(text), None)
    if chosen.name != dialect.name and not all(_is_neutral(lines, each) for each in (chosen, dialect)):
        numbers = [number for number, line in lines.items() if DIALECT_REMARK.fullmatch(line)]
        numbers = numbers or [_unused_number(lines)]
        remarks = dict.fromkeys(numbers, f" REM PYBASIC DIALECT {dialect.name.upper()}")
        lines = dict(sorted({**lines, **remarks}.items()))
        text = to_text(dialect.text.write(lines))
        again = with_dialect(load_text(text), dialect.name)[0]
        notes.append(f"line {numbers[0]} of the text is a remark that keeps the dialect {dialect.name}")
    return text, notes + _differences(lines, again, dialect)


def _is_neutral(lines: Mapping[int, str], dialect: Dialect) -> bool:
    """Whether the dialect prints on paper, and reads only statements that all such dialects run alike."""
    if dialect.computer or any(map(DIALECT_REMARK.fullmatch, lines.values())):
        return False
    clauses = (clause for line in lines.values() for clause in parse_line(line, dialect.lexicon))
    return all(not clause.junk and _is_neutral_statement(clause.statement, lines) for clause in clauses)


def _is_neutral_statement(statement: nodes.Statement, lines: Mapping[int, str]) -> bool:
    """Anything that calculates, asks, wraps a line or can fail may show which dialect runs it."""
    match statement:
        case nodes.Remark() | nodes.Print(items=()):
            return True
        case nodes.Command(keyword):
            return keyword.name == "END"
        case nodes.Goto(line):
            return line.number in lines
        case nodes.Let(nodes.Variable(name), nodes.Number(text)):
            return name.isalnum() and text.isdigit() and len(text) < 5
        case nodes.Print(items=(nodes.String(text),), ends_line=True):
            return bool(SHORT_TEXT.fullmatch(text))
    return False


def _unused_number(lines: Mapping[int, str]) -> int:
    """A number that no line has, and that no jump to a missing line would find."""
    used = {*lines, *(int(digits) for line in lines.values() for digits in re.findall("[0-9]{1,5}", line))}
    return next((number for number in range(REMARK_LINE, 0, -1) if number not in used), REMARK_LINE + 1)


def _differences(lines: Mapping[int, str], again: Listing, dialect: Dialect) -> list[str]:
    numbers = [
        number
        for number, line in lines.items()
        if not _means_the_same(line, again.lines.get(number, ""), dialect.lexicon)
    ]
    return [not_as_stored(numbers)] if numbers else []


def not_as_stored(numbers: list[int]) -> str:
    return f"as written, {name_lines(numbers)} will not run exactly as stored: {CAUSES}"


def _means_the_same(line: str, other: str, lexicon: Lexicon) -> bool:
    is_plain = not (isinstance(line, StoredText) or isinstance(other, StoredText))
    return (is_plain and line == other) or _meaning(line, lexicon) == _meaning(other, lexicon)


def _meaning(line: str, lexicon: Lexicon) -> list[tuple[str, str]]:
    """The tokens, without remarks and without the quotes that may be added to keep a last blank of DATA."""
    return [
        (token.type, token.value.replace('"', "").rstrip(" ") if token.type == "DATA_TEXT" else token.value)
        for token in lexicon.tokenize(line)
        if token.type != "REMARK_TEXT"
    ]
