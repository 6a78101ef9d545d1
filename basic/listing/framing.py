"""Sorts a file's rows: which begin a line, which continue one, and which are not the program's."""

import re
from enum import Enum, auto
from itertools import pairwise

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.damage import NARROWEST_WRAP, is_clean
from basic.listing.parsing import CODE_SIGN, is_code, is_sentence, parses
from basic.listing.rows import (
    LOOK_ALIKES,
    NEVER_FIRST,
    TOO_LONG,
    Row,
    RowError,
    closes_string,
    is_dangling,
    is_in_list,
    is_program_line,
    mistyped_error,
    mistyped_number,
    peek_number,
    starts_statement,
)
from basic.listing.typography import ending
from basic.listing.wrapping import Wrapping

FENCE = re.compile(r"\s*(?:```|~~~|</?(?:pre|code)>|\[/?code\])")
READY = re.compile(r"\s*(?:OK|READY\.?)\s*$", re.IGNORECASE)
COMMAND = re.compile(
    r'\s*[>\]]?(?:OK|READY\.?|NEW|L?LIST[-\d ]*|RUN|SYSTEM|(?:LOAD|SAVE|RUN) ?"[^"]*"?(?:,\w)?'
    r"|\?[A-Z/0 ]+ ERROR(?: IN \d+)?)\s*$",
    re.IGNORECASE,
)
STARTS_WITH_SIGN = re.compile(r'\s*(?:[:;,+*/^=<>()"$]|-(?!-))')
PROSE = re.compile(r"\s*[A-Za-z]{3,}(?![\w$(;*/+<=>]|[,:]\S)")
CODE_FRAGMENT = re.compile(r'\w\$|\w\(|[\w)] ?= ?\w|\w;\w|";|^\s*[A-Z]+ ?"|\d,\d+,')
ROUGHLY = 0.8


class Role(Enum):
    STARTS = auto()
    MAY_START = auto()
    CONTINUES = auto()
    PROBABLY_CONTINUES = auto()
    SKIPPED = auto()


def find_body(rows: list[Row]) -> slice:
    """The rows from the program's first line to the end of its last."""
    lines = [index for index in range(len(rows)) if is_program_line(_with_statement(rows, index))]
    lines = lines or [index for index, row in enumerate(rows) if _is_misspelt_line(row.text)]
    if not lines:
        raise ListingError(
            "the file has no line numbers, so it is not a listing, or is for a later BASIC such as QBasic;"
            ' pybasic runs lines like 10 PRINT "HELLO"'
        )
    start, stop = lines[0], lines[-1] + 1
    while start and _is_line_above(rows[start - 1], rows[start]):
        start -= 1
    spacing = _spacing(rows[start:stop])
    while (
        stop < len(rows) and _spacing(rows[stop - 1 : stop + 1]) <= spacing and not _is_frame(rows[stop].text)
    ):
        stop += 1
    return slice(start, stop)


def _with_statement(rows: list[Row], index: int) -> str:
    """Wrapping leaves a line's number alone on its row when the first word is a long one."""
    text = rows[index].text
    below = rows[index + 1].text if text.strip().isdigit() and index + 1 < len(rows) else ""
    return f"{text} {below}" if starts_statement(below) and not _is_frame(below) else text


def _spacing(rows: list[Row]) -> int:
    """2 if the rows are double-spaced."""
    return min((below.file_line - above.file_line for above, below in pairwise(rows)), default=1)


def _is_frame(text: str) -> bool:
    return bool(FENCE.match(text) or COMMAND.match(text))


def _is_misspelt_line(text: str) -> bool:
    return bool(re.match(r"\s*\d+\s*[A-Za-z]", text) and CODE_SIGN.search(text))


def _is_line_above(above: Row, row: Row) -> bool:
    """Whether a row above the first statement is a line too, and not a title such as 101 BASIC GAMES."""
    number, rest = peek_number(above.text)
    if _is_misspelt_line(above.text) or (number >= 0 and not rest.strip(": \t")):
        return True
    return 0 <= number < peek_number(row.text)[0] and _spacing([above, row]) == 1 and rest[0] not in ".)"


class Framer:
    def __init__(self, rows: list[Row], flattened: bool, dialect_name: str | None) -> None:
        self._rows, self._flattened, self._dialect = rows, flattened, dialect_name
        self._body = find_body(rows)
        self._spacing, self._is_clean = _spacing(rows[self._body]), is_clean(rows[self._body])
        self.wrapping = Wrapping([row.text for row in rows[self._body]], flattened)
        self._line = ""  # the line so far, with its number; empty after a skipped row
        self._number = -1
        self._is_output = False  # after RUN or a closing fence, even rows that look like code are skipped

    def roles(self) -> list[Role]:
        roles = []
        for index, row in enumerate(self._rows):
            roles.append(role := self._role(index))
            if role is Role.SKIPPED:
                self._check_skipped(index)
                self._line = ""
            elif (
                role is Role.STARTS or self._flattened or is_program_line(_with_statement(self._rows, index))
            ):
                self._line, self._number, self._is_output = row.text, peek_number(row.text)[0], False
            else:
                above = self._rows[index - 1].text
                width, start = self.wrapping.row_break(above, row.text)
                self._line = self._line.removesuffix(above) + above[:width].ljust(width) + row.text[start:]
            if len(self._line) > 2 * LINE_LENGTH and not self._flattened:
                raise ListingError(f"line {self._number} {TOO_LONG}")
        return roles

    def _role(self, index: int) -> Role:
        above, row = self._rows[index - 1], self._rows[index]
        touches = bool(self._line) and _spacing([above, row]) <= self._spacing + above.text.count("\n")
        if index < self._body.start or FENCE.match(row.text) or (not touches and self._is_text(index)):
            return Role.SKIPPED
        if self._flattened and touches and index < self._body.stop:
            return Role.CONTINUES
        if not (touches and ending(self._line) == "string" and closes_string(row.text)):
            self._check_number(row)
        if peek_number(row.text)[0] < 0:
            may_continue = touches or self._is_unfinished()
            return self._unnumbered_role(above.text, row.text) if may_continue else Role.SKIPPED
        if self._is_clean or not touches:
            return Role.STARTS
        return self._numbered_role(above.text, _with_statement(self._rows, index))

    def _is_text(self, index: int) -> bool:
        """Whether a row that stands apart is output or prose, even if it begins with a number."""
        number, rest = peek_number(text := self._rows[index].text)
        if self._is_output:
            is_next_line = number > self._number and (CODE_SIGN.search(rest) or parses(rest, self._dialect))
            return not (is_next_line and is_program_line(text))
        is_last = index + 1 >= self._body.stop
        return number >= 0 and (rest[:2] in (". ", ") ") or (is_last and is_sentence(rest, self._dialect)))

    def _is_unfinished(self) -> bool:
        line, state = self._line, ending(self._line)
        if state == "code":
            return is_dangling(line) or is_in_list(line) or line.strip().isdigit()
        return state == "string" or (state == "data" and (is_in_list(line) or line.upper().endswith("DATA")))

    def _is_surely_wrapped(self, above: str, text: str) -> bool:
        return self._is_unfinished() or self.wrapping.is_indented(text) or self.wrapping.is_cut(above)

    def _numbered_role(self, above: str, text: str) -> Role:
        number, rest = peek_number(text)
        is_sure = self._is_surely_wrapped(above, text)
        if not (is_sure or self.wrapping.is_full(above, text, ROUGHLY)):
            return Role.STARTS
        if re.match(r"\s*[A-Za-z?':]", rest) and number <= LAST_LINE_NUMBER:
            return Role.MAY_START
        if is_program_line(text) and not (self.wrapping.is_evident or closes_string(text)):
            return Role.STARTS  # and is refused, because its number is too large
        return Role.CONTINUES if is_sure else Role.PROBABLY_CONTINUES

    def _unnumbered_role(self, above: str, text: str) -> Role:
        wrapping, state = self.wrapping, ending(self._line)
        may_be_wrapped = wrapping.is_indented(text) or wrapping.is_full(above, text, ROUGHLY)
        if COMMAND.match(text) and text is self._rows[-1].text and not is_dangling(self._line):
            return Role.SKIPPED
        if state == "string" and text.count('"') % 2 == 0 and not may_be_wrapped:
            return Role.SKIPPED if is_code(text, self._dialect) else Role.PROBABLY_CONTINUES
        if self._is_unfinished() or (wrapping.is_evident and self._is_surely_wrapped(above, text)):
            return Role.CONTINUES
        if state == "code" and is_sentence(text, self._dialect):
            return Role.SKIPPED
        if state == "code" and self._continues_code(text, wrapping.is_cut(above)):
            return Role.CONTINUES
        is_sure = wrapping.is_evident and wrapping.is_full(above, text)
        if COMMAND.match(text) or not may_be_wrapped or (state == "code" and is_code(text, self._dialect)):
            return Role.SKIPPED
        if is_code(text, self._dialect):
            return Role.PROBABLY_CONTINUES if is_sure else Role.SKIPPED
        if is_sure:
            return Role.CONTINUES
        if state == "code":
            is_apart = self._has_damaged_number(text) or (PROSE.match(text) and not wrapping.is_cut(above))
        else:
            is_other_case = self._line.isupper() and not text.isupper()
            is_apart = is_other_case and wrapping.width < NARROWEST_WRAP
        return Role.SKIPPED if is_apart else Role.PROBABLY_CONTINUES

    def _continues_code(self, text: str, is_cut: bool) -> bool:
        """Whether the words on both sides of a break show one line, whatever the rows' lengths."""
        code = peek_number(self._line)[1].rstrip()
        if STARTS_WITH_SIGN.match(text) or NEVER_FIRST.match(text) or code.endswith(":"):
            return is_cut or bool(re.search(r'[\w"();,]', text))
        if parses(code, self._dialect) and not code.upper().endswith("RESUME"):
            return False
        return any(parses(code + gap + text.lstrip(), self._dialect) for gap in (" ", "" if is_cut else " "))

    def _check_number(self, row: Row) -> None:
        """Refuses `SO PRINT`, unless the SO may be a word or a name that continues the line above."""
        word = mistyped_number(row.text)
        if not word or is_dangling(self._line) or not parses(row.text.partition(word)[2], self._dialect):
            return
        if int(word.translate(LOOK_ALIKES)) > self._number or not word.isalpha():
            raise mistyped_error(row, word)

    def _check_skipped(self, index: int) -> None:
        """Refuses to skip a row that looks like a part of the program."""
        row, *below = self._rows[index : index + 2]
        if _is_frame(row.text):
            self._is_output |= self._number >= 0 and bool(FENCE.match(row.text) or "RUN" in row.text.upper())
        elif not self._is_output or (
            below and _spacing([row, *below]) == 1 and is_program_line(below[0].text)
        ):
            self._check_number(row)
            if is_code(row.text, self._dialect) or (self._line and self._is_fragment(row.text)):
                advice = "give it one, join it to the line above, or remove it"
                raise RowError(row, f" looks like code but has no line number; {advice}")

    def _has_damaged_number(self, text: str) -> bool:
        """Whether it is a statement after a short word, as in `G0 PRINT A`."""
        found = re.match(r"\s*\S{1,5}(?<!:)\s+", text)
        return bool(found and is_code(text[found.end() :], self._dialect))

    def _is_fragment(self, text: str) -> bool:
        if text.lstrip().upper().startswith(("#", "REM", "'", "//")):
            return False
        is_statement = (text.isupper() or text.islower()) and parses(text, self._dialect)
        return bool(is_statement or CODE_FRAGMENT.search(text) or self._has_damaged_number(text))
