"""A file's rows, and what quick patterns can tell of them. A clean file needs nothing more.

A row is a line of the file. A line is a line of BASIC: wrapping spreads it over several rows, and
flattening puts many in one.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.typography import INVISIBLE

AS_WRITTEN = "# pybasic: load as written"
"""As a file's first row, this turns every repair off."""

# LF-CR is MBASIC's way to go on with a line, unless the CR belongs to a CRLF.
ROW = re.compile(r"((?:[^\r\n]++|\n\r(?!\n(?!\r)))*+)(?:\r\r?\n|\n|\r|\Z)")
NUMBER = re.compile(r"\s*+([0-9](?:[ \t]*+[0-9])*+)")  # as on the real machines, `1 0` is 10
LENGTH_LIMIT = f"the limit is {LINE_LENGTH:,} characters"
NARROWEST_WRAP = 30
SCREEN_WIDTHS = (32, 40, 64, 72, 80, 132)

# How a statement begins in either dialect or in GW-BASIC, crunched or not.
_STATEMENT = (
    r"(?:[?']|PRINT|IF|GO ?TO|GO ?SUB|REM|FOR|NEXT|RETURN|LET|INPUT|DATA|READ|DIM|ON|END|STOP|DEF|RESTORE"
    r"|(?:POKE|OUT|WAIT|NULL|CLEAR|RUN|LIST|NEW|CLS|WHILE|WEND|RANDOMIZE|OPTION|ERASE|SWAP|RESUME|ERROR|WIDTH"
    r"|LINE|LPRINT|WRITE|OPEN|CLOSE|FIELD|GET|PUT|[LR]SET|KILL|NAME|CHAIN|COMMON|TRON|TROFF|SYSTEM|RESET|CALL"
    r"|FILES|LOAD|LOCATE|COLOR|SCREEN|KEY|BEEP|SOUND)(?![A-Z])"
    r"|(?!THEN|ELSE)[A-Z][A-Z0-9.]{0,39}+[$%!#]?\s*+(?:[(\[][^=:]{1,80}+(?<=[)\] ]))?=)"
)
STATEMENT = re.compile(rf"\s*+{_STATEMENT}", re.IGNORECASE)
INNER_NUMBER = re.compile(r"\s([0-9]{1,5}+)(?=\s*+[A-Za-z?':])")
STRING = re.compile(r'"[^"]*"')
DANGLING = re.compile(
    r"(?:[-+*/^\\=<>(]|THEN|ELSE|GO ?TO|GOSUB|(?<![A-Z])(?:TO|STEP|AND|X?OR|MOD|NOT|IF|ON))\Z"
)
ONE_WORD_TOO_MANY = re.compile(r"\s*+\d++ ?PRINT \d++ [A-Z]++\s*+", re.IGNORECASE)
"""Where the number can be PRINT's own, a last word is likelier a mistake than a line."""
NEVER_FIRST = re.compile(r"\s*(?:THEN|ELSE|(?:TO|STEP|AND|OR|MOD|XOR|AS)\b)", re.IGNORECASE)
LOOK_ALIKES = str.maketrans("OoIlSBZ", "0011582")
MISTYPED_NUMBER = re.compile(
    r"\s*+([0-9OoIlSBZ]{1,5}+(?=\s)|[0-9OoIlSBZ]{2,5}?(?=PRINT|INPUT|IF|GO|FOR|NEXT|RE[AMT]|DATA))"
)


class Row(NamedTuple):
    place: int
    """Where it is in the file, counted from 1."""
    text: str

    def __str__(self) -> str:
        return f"line {self.place} of the file ({excerpt(self.text)})"

    def as_line(self) -> tuple[int, str]:
        """Its number and the rest. Raises ListingError, which names the row."""
        try:
            numbered = split_number(self.text.lstrip().lstrip(INVISIBLE))
        except ListingError as error:
            raise ListingError(f"{self}: {error}") from None
        if not numbered:
            raise ListingError(f"{self} has no line number; give it one, or remove it")
        return numbered


def excerpt(text: str) -> str:
    """The start of some text, fit for a message."""
    text = text.strip()
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:30])
    return shown + "..." * (len(text) > len(shown))


def split_rows(text: str) -> list[Row]:
    """The rows that are not blank. A continuation stays in its row as one LF, as MBASIC stores it."""
    if text.count("\n") == text.count("\n\r") == text.count("\r"):
        text = text.replace("\r", "")  # with no other ending, LF-CR is how this file ends its rows
    if "\r" not in text:
        return [Row(place, row) for place, row in enumerate(text.split("\n"), 1) if row.strip()]
    rows, place = [], 1
    for row in ROW.findall(text):
        if row.strip():
            rows.append(Row(place, row.replace("\r", "")))
        place += 1 + row.count("\n")
    return rows


def split_number(text: str) -> tuple[int, str] | None:
    """A line's number and the rest, or None if it has no number. Raises ListingError past a limit."""
    found = NUMBER.match(text)
    number = as_number(found[1]) if found else 0
    if number > LAST_LINE_NUMBER:
        raise ListingError(f"line numbers go up to {LAST_LINE_NUMBER}")
    if len(text.strip()) > LINE_LENGTH:
        raise ListingError(f"the line is too long: {LENGTH_LIMIT}")
    return (number, text[found.end() :]) if found else None


def as_number(digits: str) -> int:
    """Cut short when it is far too large, for Python refuses thousands of digits."""
    if len(digits) < 9 and digits.isdecimal():
        return int(digits)
    return int("".join(digits.split()).lstrip("0")[:9] or 0)


def peek_number(text: str) -> tuple[int, str]:
    """Like split_number, but it never fails, and no number is -1."""
    found = NUMBER.match(text)
    return (as_number(found[1]), text[found.end() :]) if found else (-1, text)


def is_program_line(text: str) -> bool:
    found = NUMBER.match(text)
    return bool(found and STATEMENT.match(text, found.end()))


def is_dangling(text: str) -> bool:
    """Whether code ends in a word or sign that something must follow."""
    return bool(DANGLING.search(text.rstrip()[-7:].upper()))


def _needs_more(text: str) -> bool:
    return is_dangling(text) and not re.search("REM|'", STRING.sub("", text), re.IGNORECASE)


def is_in_list(text: str) -> bool:
    """Whether it ends among the numbers of DATA or ON, after a comma."""
    return bool(re.search(r"(?:DATA[^:]*|(?:GO ?TO|GOSUB)[\d ,]*),$", text.rstrip()[-255:].upper()))


def closes_string(text: str) -> bool:
    """Whether it reads like the rest of a line that was cut inside a string."""
    return bool(text.count('"') % 2 and re.match(r'[^"]*"\s*(?:[;:,+)]|THEN|$)', text, re.IGNORECASE))


def mistyped_number(text: str) -> re.Match[str] | None:
    """The `SO` of `SO PRINT`, or the `5O` of `5OPRINT`, as a scanner reads `50 PRINT`."""
    found = MISTYPED_NUMBER.match(text)
    if found and not found[1].isdigit() and STATEMENT.match(text, found.end()) and not is_program_line(text):
        return found
    return None


def mistyped_error(place: int, found: re.Match[str]) -> ListingError:
    row, word = Row(place, found.string), found[1]
    return ListingError(
        f"{row} has letters in its line number; should {word} be {word.translate(LOOK_ALIKES)}?"
    )


def inner_lines(text: str) -> Iterator[re.Match[str]]:
    """The numbers inside some text that a statement follows."""
    return (found for found in INNER_NUMBER.finditer(text) if STATEMENT.match(text, found.end()))


def is_flattened(rows: list[Row]) -> bool:
    """Whether at least as many lines begin inside rows as at their starts."""
    if not any(INNER_NUMBER.search(row.text) and any(inner_lines(row.text)) for row in rows):
        return False
    runs = _unwrapped(rows)
    inside = 0
    for run, following in pairwise([*runs, ""]):
        if not INNER_NUMBER.search(run) or ONE_WORD_TOO_MANY.fullmatch(run):
            continue
        low, text = peek_number(run) if is_program_line(run) else (-1, run)
        high = peek_number(following)[0] if is_program_line(following) else -1
        if high <= low:  # perhaps half of a number, which a terminal cut in two
            high = LAST_LINE_NUMBER + 1
        text = STRING.sub('""', text[: 2 * LINE_LENGTH] if len(runs) == 1 else text)
        start = 0
        for found in inner_lines(text):
            inside += low < int(found[1]) < high and not _needs_more(text[start : found.start()])
            start = found.end()
    return inside > 0 and inside >= sum(map(is_program_line, runs))


def _unwrapped(rows: list[Row]) -> list[str]:
    """A rough joining of wrapped rows, so that their quotes pair up."""
    runs: list[list[str]] = []
    number = -1
    for above, row in pairwise([Row(-1, ""), *rows]):
        found = NUMBER.match(row.text)  # but the 1 of `1 20 END` ends the row above
        own = as_number(found[1]) if found and found[1].isdigit() and is_program_line(row.text) else -1
        may_go_on = row.place == above.place + 1 and len(above.text) >= NARROWEST_WRAP
        if number < own <= LAST_LINE_NUMBER or not may_go_on:
            runs.append([])
            number = own
        runs[-1].append(row.text)
    return [" ".join(run) for run in runs]


def has_gutter(rows: list[Row]) -> bool:
    """Whether an editor's own count of the rows was copied, in front of the line numbers."""
    last = -1
    for row in rows:
        words = row.text.split(None, 2)
        if words != [str(row.place)]:
            if words[0] != str(row.place) or not words[1].isdecimal() or as_number(words[1]) <= last:
                return False
            last = as_number(words[1])
    return len(rows) > 2 and last >= 0


def is_clean(rows: list[Row]) -> bool:
    """Whether every row is one whole line. Syntax errors, and lines out of order, are clean."""
    if not all(NUMBER.match(row.text) for row in rows):
        return False
    if rows[1:] and all(re.match(r"[\s\d]*+[-,;./]", row.text) for row in rows):  # a table of numbers
        return False
    width = max((len(row.text) for row in rows), default=0)
    lines = chain((peek_number(row.text) for row in rows), [(LAST_LINE_NUMBER + 1, "")])
    before = -1
    for index, ((number, text), (after, _)) in enumerate(pairwise(lines)):
        in_order, before = before < number < after, number
        if number > LAST_LINE_NUMBER:
            return False
        if STATEMENT.match(text):
            if index and not in_order and _is_cut(rows[index - 1].text, rows[index].text, False, width):
                return False
        elif mistyped_number(rows[index].text):
            return False
        elif index == 0:
            if text.strip() and _may_be_title(rows, number, after):
                return False
        elif _continues(rows[index - 1].text, rows[index].text, in_order, width):
            return False
    return not (is_flattened(rows) or has_gutter(rows))


def _may_be_title(rows: list[Row], number: int, after: int) -> bool:
    """For a first row such as 101 BASIC GAMES, which has a number but no statement."""
    is_set_apart = len(rows) > 2 and rows[1].place - rows[0].place > rows[2].place - rows[1].place
    is_in_step = number % 10 == 0 and after == number + 10
    return number > after or (is_set_apart and not is_in_step)


def _is_full(above: str, row: str, width: int) -> bool:
    return width >= NARROWEST_WRAP and len(above) + 1 + len(row.split()[0]) > width


def _is_cut(above: str, row: str, in_order: bool, width: int) -> bool:
    """Whether the row above is unfinished, and the number that begins this one would go on with it."""
    text = peek_number(row)[1].strip()
    if above.count('"') % 2:
        return closes_string(text)
    is_item = bool(re.match(r"[,.]|E[-+\d]+ *(?:,|$)", text))
    if above.rstrip().endswith(",") and (is_item or not text):
        return is_item or is_in_list(above)
    if above.rstrip().upper().endswith("DATA"):
        return is_item
    if not _needs_more(above):
        return False
    if (text.startswith(":") and in_order) or re.match("(?!GO)[A-Z?]", text, re.IGNORECASE):
        return bool(NEVER_FIRST.match(text)) or _is_full(above, row, width)  # or else it is a line of its own
    return True


def _continues(above: str, row: str, in_order: bool, width: int) -> bool:
    """Whether a row with a number but no statement may be the rest of the row above."""
    if _is_cut(above, row, in_order, width):
        return True
    if not _is_full(above, row, width):
        return False
    number, rest = peek_number(row.rstrip())
    if not rest:  # a deletion, unless the row above could do with it
        is_spacer = in_order and number % 5 == 0 and len(above) not in SCREEN_WIDTHS
        return not is_spacer and above.rstrip()[-1] not in '")'
    return not in_order or not re.match(r"[\s:A-Za-z]", rest)
