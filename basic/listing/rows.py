"""A file's rows, and what simple patterns can tell about them.

A row is a line of the file. A line is a line of BASIC: wrapping spreads it over several rows, and
flattening puts many in one.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from basic.dialects import NAMES, dialect_named
from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH, LONG_LINE_NUMBER
from basic.listing.typography import INVISIBLE
from basic.patterns import lazy_pattern
from basic.syntax.vocabulary import Keyword, Trait

# LF-CR is MBASIC's way to go on with a line, unless the CR belongs to a CRLF.
ROW = lazy_pattern(r"((?:[^\r\n]++|\n\r(?!\n(?!\r)))*+)(?:\r\r?\n|\n|\r|\Z)")
NUMBER = lazy_pattern(r"\s*+([0-9](?:[ \t]*+[0-9])*+)")  # as on the real machines, `1 0` is 10
INNER_NUMBER = lazy_pattern(r"\s([0-9]{1,5}+)(?=\s*+[A-Za-z?':])")
NARROWEST_MARGIN = 30
TOO_LONG = f"is too long: the limit is {LINE_LENGTH:,} characters"
WITHOUT_KEYWORD = lazy_pattern(
    r"\s*+(?:[?'&!]|GO (?:TO|SUB)|(?:PRI|INP)\s*+\"|GO[TS]\s*+\d|(?:(?a:[A-Z])\d?[$%]?,)++(?a:[A-Z])\d?[$%]?="
    r"|(?!THEN|ELSE)(?a:[A-Z][A-Z0-9.]{0,39}+)[$%!#]?\s*+(?:[(\[][^=:]{1,80}+(?<=[)\] ]))?=)",
    re.IGNORECASE,
)
"""How a statement begins if it has no keyword, or has one that is spelt in another way."""
WORD_START = lazy_pattern(r"\s*+[A-Za-z]")
STATEMENT_END = r"(?u:(?=\s*+(?:[:']|$|ELSE|\d++\s*+[A-Z?])))"
FENCE = lazy_pattern(r"\s*(?:```|~~~|</?(?:pre|code)>|\[/?code\])")
READY = lazy_pattern(r"\s*(?:OK|READY\.?)\s*$", re.IGNORECASE)
NO_CONTINUATION = lazy_pattern(
    rf"{FENCE.pattern}|\s*(?://|(?i:OK|READY|RUN(?:NH)?)\s*$|[A-Za-z][a-z]+ [a-z])"
)
NEVER_FIRST = lazy_pattern(r"\s*(?:THEN|ELSE|(?:TO|STEP|AND|X?OR|MOD|AS)\b)", re.IGNORECASE)
DANGLING = lazy_pattern(
    r"(?:[-+*/^\\=<>(]|THEN|ELSE|GO ?TO|GOSUB|(?<![A-Z])(?:TO|STEP|AND|X?OR|MOD|NOT|IF|ON))\Z"
)
LOOK_ALIKES = str.maketrans("OoIlSBZ", "0011582")
MISTYPED_NUMBER = lazy_pattern(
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
    elif "\r\n" not in text and "\n\r" not in text and "\r" in text.rstrip("\0\r\n"):
        # Where a bare CR ends the rows, as on the TRS-80, an LF goes on with its line.
        text = re.sub(r"\n(?=(.*))", lambda lf: "\n" if _begins_row(lf[1]) else "\n\r", text)
    elif text.count("\n") > text.count("\r\n") > 0 and _has_typed_line_feeds(text):
        text = re.sub(r"(?<!\r)\n\r?", "\n\r", text)
    rows, file_line = [], 1
    for row in ROW.findall(text):
        if row.strip():
            rows.append(Row(file_line, row.replace("\r", "")))
        file_line += 1 + row.count("\n")
    return rows


def _has_typed_line_feeds(text: str) -> bool:
    """Whether the bare LFs among a file's CRLFs go on with lines, and are no margin's or other editor's."""
    *lines, rest = [line.split("\n") for line in text.split("\r\n")]
    if rest[1:] or not all(NUMBER.match(line[0]) for line in lines):
        return False
    widest_cut = max(len(row) for line in lines for row in line[:-1])
    is_margin = widest_cut >= max(NARROWEST_MARGIN, *(len(line[-1]) - NARROWEST_MARGIN for line in lines))
    return not is_margin and not any(is_program_line(row) for line in lines for row in line[1:])


def with_continuations(rows: list[Row]) -> list[Row]:
    """Joins each row that has no number to a line that it touches, as LF CR would."""
    joined = rows[:1]
    for above, row in pairwise(rows):
        touches = row.file_line == above.file_line + 1 + above.text.count("\n")
        is_apart = NUMBER.match(row.text) or NO_CONTINUATION.match(row.text) or mistyped_number(row.text)
        if touches and not is_apart and is_program_line(joined[-1].text) and above.text.count('"') % 2 == 0:
            joined[-1] = Row(joined[-1].file_line, f"{joined[-1].text}\n{row.text}")
        else:
            joined.append(row)
    return joined


def _begins_row(text: str) -> bool:
    return not text or is_program_line(text.partition("\r")[0])


def as_number(digits: str) -> int:
    """The value of some digits, cut short if there are very many, because Python refuses thousands."""
    return int("".join(digits.split()).lstrip("0")[:9] or 0)


def peek_number(text: str) -> tuple[int, str]:
    """A line's number, or -1 if it has none, and the rest."""
    found = NUMBER.match(text)
    return (as_number(found[1]), text[found.end() :]) if found else (-1, text)


def split_number(text: str, last: int = LAST_LINE_NUMBER) -> tuple[int, str] | None:
    """A line's number and the rest, or None if it has no number. Raises ListingError past a limit."""
    number, rest = peek_number(text)
    if number > last:
        raise ListingError(f"line numbers go up to {LAST_LINE_NUMBER}")
    if len(text.strip()) > LINE_LENGTH:
        raise ListingError(f"the line {TOO_LONG}")
    return (number, rest) if number >= 0 else None


def split_row(row: Row) -> tuple[int, str]:
    """The number and the rest of a row that must be one whole line. Raises RowError."""
    try:
        numbered = split_number(row.text.lstrip().lstrip(INVISIBLE), LONG_LINE_NUMBER)
    except ListingError as error:
        raise RowError(row, f": {error}") from None
    if not numbered:
        raise RowError(row, " has no line number; give it one, or remove it")
    return numbered


@cache
def all_keywords() -> frozenset[str]:
    return frozenset(word for name in NAMES for word in dialect_named(name).lexicon.keywords)


def starts_statement(text: str, start: int = 0) -> bool:
    """Whether a statement of any dialect begins here. Each is imported only if those before it say no."""
    if WITHOUT_KEYWORD.match(text, start):
        return True
    return bool(WORD_START.match(text, start)) and any(_statements(name).match(text, start) for name in NAMES)


@cache
def _statements(dialect_name: str) -> re.Pattern[str]:
    """The first words of a dialect's statements, with enough of what follows to tell them from English."""
    records = dialect_named(dialect_name).lexicon.statements.values()
    is_common = dialect_name == NAMES[0]
    words: dict[str, list[str]] = {}  # those with the same follower share it, for it is slow to compile
    for each in records:
        words.setdefault(_follower(each, is_common), []).append(re.escape(each.name.partition(" ")[0]))
    choices = "|".join(f"(?:{'|'.join(alike)}){follower}" for follower, alike in words.items())
    return re.compile(rf"\s*+(?ai:{choices})")


def _follower(record: Keyword, is_common: bool) -> str:
    """A pattern for what may come after a statement's first word."""
    if not record.name[-1].isalnum() or (is_common and record.run is NotImplemented and record.name != "RUN"):
        return ""  # anything may touch it, as in PRINTA
    if Trait.IGNORES_REST in record.traits:
        return "(?![A-Z]| [A-Z]{3,} )"  # it would parse, even as "Save this file"
    has_arguments = record.parameters or record.repeated
    is_bare = record.terminal == "STATEMENT" and record.name.isalnum() and not has_arguments
    return STATEMENT_END if is_bare and not is_common else "(?![A-Z])"


@lru_cache(4096)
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
    """Whether text ends among the numbers of DATA or ON, after a comma."""
    return bool(re.search(r"(?:DATA[^:]*|(?:GO ?TO|GOSUB)[\d ,]*),$", text.rstrip()[-255:].upper()))


def closes_string(text: str) -> bool:
    """Whether text reads like the rest of a line that was cut inside a string."""
    return bool(text.count('"') % 2 and re.match(r'[^"]*"\s*(?:[;:,+)]|THEN|$)', text, re.IGNORECASE))


def mistyped_number(text: str) -> str:
    """The `SO` of `SO PRINT`, or the `5O` of `5OPRINT`, as a scanner reads `50 PRINT`."""
    found = MISTYPED_NUMBER.match(text)
    if not found or found[1].isdigit() or is_program_line(text):
        return ""
    return found[1] if starts_statement(text, found.end()) else ""


def question_about(word: str) -> str:
    return f"has letters in its line number; should {word} be {word.translate(LOOK_ALIKES)}?"
