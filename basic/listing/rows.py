"""A file's rows, and what simple patterns can tell about them.

A row is a line of the file. A line is a line of BASIC: wrapping spreads it over several rows, and
flattening puts many in one.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from basic.dialects import NAMES, dialect_named
from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.typography import INVISIBLE

# LF-CR is MBASIC's way to go on with a line, unless the CR belongs to a CRLF.
ROW = re.compile(r"((?:[^\r\n]++|\n\r(?!\n(?!\r)))*+)(?:\r\r?\n|\n|\r|\Z)")
NUMBER = re.compile(r"\s*+([0-9](?:[ \t]*+[0-9])*+)")  # as on the real machines, `1 0` is 10
INNER_NUMBER = re.compile(r"\s([0-9]{1,5}+)(?=\s*+[A-Za-z?':])")
TOO_LONG = f"is too long: the limit is {LINE_LENGTH:,} characters"
STATEMENT = re.compile(
    r"\s*+(?:[?']|PRINT|IF|GO ?TO|GO ?SUB|REM|FOR|NEXT|RETURN|LET|INPUT|DATA|READ|DIM|ON|END|STOP|DEF|RESTORE"
    r"|(?:POKE|OUT|WAIT|NULL|CLEAR|RUN|LIST|NEW|CLS|WHILE|WEND|RANDOMIZE|OPTION|ERASE|SWAP|RESUME|ERROR|WIDTH"
    r"|LINE|LPRINT|WRITE|OPEN|CLOSE|FIELD|GET|PUT|[LR]SET|KILL|NAME|CHAIN|COMMON|TRON|TROFF|SYSTEM|RESET|CALL"
    r"|FILES|LOAD|LOCATE|COLOR|SCREEN|KEY|BEEP|SOUND)(?![A-Z])"
    r"|(?:HOME|TEXT|INVERSE|NORMAL|FLASH|POP|GR|HGR2?|CLR)(?=\s*+(?::|$|\d++\s*+[A-Z?]))"
    r"|(?:[HV]TAB|HPLOT|[HV]LIN|HIMEM:|LOMEM:|PR#|SYS\s*+\d)"
    r"|(?!THEN|ELSE)[A-Z][A-Z0-9.]{0,39}+[$%!#]?\s*+(?:[(\[][^=:]{1,80}+(?<=[)\] ]))?=)",
    re.IGNORECASE,
)
"""How a statement begins, with or without blanks. It decides which saved files are clean, so it is fixed:
if it followed the dialects' keywords, a new dialect would change how an old file loads."""
NEVER_FIRST = re.compile(r"\s*(?:THEN|ELSE|(?:TO|STEP|AND|X?OR|MOD|AS)\b)", re.IGNORECASE)
DANGLING = re.compile(
    r"(?:[-+*/^\\=<>(]|THEN|ELSE|GO ?TO|GOSUB|(?<![A-Z])(?:TO|STEP|AND|X?OR|MOD|NOT|IF|ON))\Z"
)
LOOK_ALIKES = str.maketrans("OoIlSBZ", "0011582")
MISTYPED_NUMBER = re.compile(
    r"\s*+([0-9OoIlSBZ]{1,5}+(?=\s)|[0-9OoIlSBZ]{2,5}?(?=PRINT|INPUT|IF|GO|FOR|NEXT|RE[AMT]|DATA))"
)


class Row(NamedTuple):
    file_line: int
    text: str


class RowError(ListingError):
    def __init__(self, row: Row, problem: str) -> None:
        super().__init__(f"line {row.file_line} of the file ({excerpt(row.text)}){problem}")
        self.row = row


def excerpt(text: str) -> str:
    """The start of some text, fit for a message."""
    text = text.strip()
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:30])
    return f"{shown}..." if len(text) > len(shown) else shown


def split_rows(text: str) -> list[Row]:
    """The rows that are not blank. A continuation stays in its row as one LF, as MBASIC stores it."""
    if text.count("\n") == text.count("\n\r") == text.count("\r"):
        text = text.replace("\r", "")  # with no other ending, LF-CR is how this file ends its rows
    rows, file_line = [], 1
    for row in ROW.findall(text):
        if row.strip():
            rows.append(Row(file_line, row.replace("\r", "")))
        file_line += 1 + row.count("\n")
    return rows


def as_number(digits: str) -> int:
    """Cut short when it is far too large, because Python refuses thousands of digits."""
    return int("".join(digits.split()).lstrip("0")[:9] or 0)


def peek_number(text: str) -> tuple[int, str]:
    """A line's number, or -1 if it has none, and the rest."""
    found = NUMBER.match(text)
    return (as_number(found[1]), text[found.end() :]) if found else (-1, text)


def split_number(text: str) -> tuple[int, str] | None:
    """A line's number and the rest, or None if it has no number. Raises ListingError past a limit."""
    number, rest = peek_number(text)
    if number > LAST_LINE_NUMBER:
        raise ListingError(f"line numbers go up to {LAST_LINE_NUMBER}")
    if len(text.strip()) > LINE_LENGTH:
        raise ListingError(f"the line {TOO_LONG}")
    return (number, rest) if number >= 0 else None


def split_row(row: Row) -> tuple[int, str]:
    """The number and the rest of a row that must be one whole line. Raises RowError."""
    try:
        numbered = split_number(row.text.lstrip().lstrip(INVISIBLE))
    except ListingError as error:
        raise RowError(row, f": {error}") from None
    if not numbered:
        raise RowError(row, " has no line number; give it one, or remove it")
    return numbered


@cache
def all_keywords() -> frozenset[str]:
    return frozenset(word for name in NAMES for word in dialect_named(name).lexicon.keywords)


def starts_statement(text: str, start: int = 0) -> bool:
    return bool(STATEMENT.match(text, start))


def is_program_line(text: str) -> bool:
    found = NUMBER.match(text)
    return bool(found and starts_statement(text, found.end()))


def inner_lines(text: str) -> Iterator[re.Match[str]]:
    """The numbers inside some text that a statement follows."""
    return (found for found in INNER_NUMBER.finditer(text) if starts_statement(text, found.end()))


def is_dangling(text: str) -> bool:
    """Whether code ends in a word or sign that something must follow."""
    return bool(DANGLING.search(text.rstrip()[-7:].upper()))


def is_in_list(text: str) -> bool:
    """Whether it ends among the numbers of DATA or ON, after a comma."""
    return bool(re.search(r"(?:DATA[^:]*|(?:GO ?TO|GOSUB)[\d ,]*),$", text.rstrip()[-255:].upper()))


def closes_string(text: str) -> bool:
    """Whether it reads like the rest of a line that was cut inside a string."""
    return bool(text.count('"') % 2 and re.match(r'[^"]*"\s*(?:[;:,+)]|THEN|$)', text, re.IGNORECASE))


def mistyped_number(text: str) -> str:
    """The `SO` of `SO PRINT`, or the `5O` of `5OPRINT`, as a scanner reads `50 PRINT`."""
    found = MISTYPED_NUMBER.match(text)
    if not found or found[1].isdigit() or is_program_line(text):
        return ""
    return found[1] if starts_statement(text, found.end()) else ""
