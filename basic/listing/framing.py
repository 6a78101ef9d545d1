"""Sorts a file's rows: which begin a line, which go on with one, and which are not the program's."""

import re
from difflib import get_close_matches
from enum import Enum, auto
from itertools import pairwise

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.judge import CODE_SIGN, Judge
from basic.listing.rows import (
    LENGTH_LIMIT,
    LOOK_ALIKES,
    NARROWEST_WRAP,
    NEVER_FIRST,
    NUMBER,
    STATEMENT,
    Row,
    closes_string,
    is_clean,
    is_dangling,
    is_in_list,
    is_program_line,
    mistyped_error,
    mistyped_number,
    peek_number,
)
from basic.listing.typography import ending
from basic.listing.wrapping import COMMON_KEYWORDS, Wrapping, indent

FENCE = re.compile(r"\s*(?:```|~~~|</?(?:pre|code)>|\[/?code\])")
READY = re.compile(r"\s*(?:OK|READY\.?)\s*$", re.IGNORECASE)
COMMAND = re.compile(
    r'\s*[>\]]?(?:OK|READY\.?|NEW|L?LIST[-\d ]*|RUN|SYSTEM|(?:LOAD|SAVE|RUN) ?"[^"]*"?(?:,\w)?'
    r"|\?[A-Z/0 ]+ ERROR(?: IN \d+)?)\s*$",
    re.IGNORECASE,
)
GOES_ON = re.compile(r'\s*(?:[:;,+*/^=<>()"$]|-(?!-))')
PROSE = re.compile(r"\s*[A-Za-z]{3,}(?![\w$(;*/+<=>]|[,:]\S)")
ROUGHLY = 0.8


class Role(Enum):
    STARTS = auto()
    MAY_START = auto()
    CONTINUES = auto()
    DOUBTFULLY_CONTINUES = auto()
    OUTSIDE = auto()


def find_body(rows: list[Row], flattened: bool) -> slice:
    """From the first line to the last, with the rows that touch it."""
    numbered = [index for index, row in enumerate(rows) if NUMBER.match(row.text)]
    lines = [index for index in numbered if is_program_line(_with_its_statement(rows, index))]
    lines = lines or [index for index in numbered if _is_misspelt_line(rows[index].text)]
    if not lines:
        raise ListingError(
            "the file has no line numbers, so it is not a listing, or is for a later BASIC such as QBasic;"
            ' pybasic runs lines like 10 PRINT "HELLO"'
        )
    first, last = lines[0], lines[-1]
    while first and _leads_up_to(*rows[first - 1 : first + 1]):
        first -= 1
    spacing = _spacing(rows[first : last + 1])
    while last + 1 < len(rows) and rows[last + 1].place - rows[last].place <= spacing:
        if _is_chatter(rows[last + 1].text) or (last - lines[-1] > LINE_LENGTH and not flattened):
            break
        last += 1
    return slice(first, last + 1)


def _with_its_statement(rows: list[Row], index: int) -> str:
    """A line's number is left alone on its row when its first word is a long one."""
    text, below = rows[index].text, "".join(row.text for row in rows[index + 1 : index + 2])
    is_parted = text.strip().isdigit() and STATEMENT.match(below) and not _is_chatter(below)
    return f"{text} {below}" if is_parted else text


def _spacing(rows: list[Row]) -> int:
    """2 if the file is double-spaced."""
    return min((below.place - above.place for above, below in pairwise(rows)), default=1)


def _is_chatter(text: str) -> bool:
    return bool(FENCE.match(text) or COMMAND.match(text))


def _is_misspelt_line(text: str) -> bool:
    number, rest = peek_number(text)
    if number < 0 or not rest.lstrip()[:1].isalpha():
        return False
    word = rest.split(None, 1)[0][:20].upper()
    return bool(CODE_SIGN.search(rest) or get_close_matches(word, COMMON_KEYWORDS, cutoff=0.8))


def _leads_up_to(above: Row, row: Row) -> bool:
    """Whether a row above the first statement is a line too, and not a title such as 101 BASIC GAMES."""
    number, rest = peek_number(above.text)
    if _is_misspelt_line(above.text) or (number >= 0 and not rest.strip(": \t")):
        return True
    return 0 <= number < peek_number(row.text)[0] and above.place + 1 == row.place and rest[0] not in ".)"


class Framer:
    def __init__(self, rows: list[Row], flattened: bool, judge: Judge) -> None:
        self._rows, self._flattened, self._judge = rows, flattened, judge
        self._body = find_body(rows, flattened)
        self._spacing = _spacing(rows[self._body])
        self.wrapping = Wrapping(rows[self._body], flattened)
        self._is_whole = is_clean(rows[self._body])
        self._line = ""  # the line so far, with its number; empty when the row above was outside
        self._number = -1
        self._is_output = False  # after RUN or a closing fence, even rows that look like code are not
        self._is_running = False  # between RUN and its OK, nor are most rows that look like lines
        self._last_ready = max((row.place for row in rows if READY.match(row.text)), default=0)

    def roles(self) -> list[Role]:
        roles = []
        for index, row in enumerate(self._rows):
            roles.append(role := self._role(index))
            if role is Role.OUTSIDE:
                self._line = ""
            elif role is Role.STARTS or self._flattened or self._surely_starts(index):
                self._line, self._number, self._is_output = row.text, peek_number(row.text)[0], False
            else:
                above, start = self.wrapping.seam(self._rows[index - 1].text, row.text)
                self._line = self._line.removesuffix(self._rows[index - 1].text) + above + row.text[start:]
            if len(self._line) > 2 * LINE_LENGTH and not self._flattened:
                raise ListingError(f"line {self._number} is too long: {LENGTH_LIMIT}")
        return roles

    def _surely_starts(self, index: int) -> bool:
        text = _with_its_statement(self._rows, index)
        return is_program_line(text) and not (self._is_open() and peek_number(text)[0] < self._number)

    def _is_open(self) -> bool:
        """Whether the line so far cannot end here."""
        line, state = self._line, ending(self._line)
        if state == "code":
            return is_dangling(line) or is_in_list(line) or line.strip().isdigit()
        return state == "string" or (state == "data" and (is_in_list(line) or line.upper().endswith("DATA")))

    def _role(self, index: int) -> Role:
        row, above = self._rows[index], self._rows[index - 1]
        touches = bool(self._line) and row.place - above.place <= self._spacing + above.text.count("\n")
        if self._is_running and self._is_next_line(row.text):  # that RUN was the end of a wrapped remark
            self._is_running = False
        if index < self._body.start or self._is_running or (not touches and self._is_aside(index)):
            return self._outside(index)
        if not (touches and (self._flattened or self._is_cut_text(row.text))):
            self._check_number(row)
        if self._flattened and touches and index < self._body.stop and not FENCE.match(row.text):
            return Role.CONTINUES
        if peek_number(row.text)[0] >= 0 and (touches or not re.match(r"\s*\d+[.)] ", row.text)):
            if not touches or self._is_whole:
                return Role.STARTS
            return self._numbered(above.text, _with_its_statement(self._rows, index))
        may_continue = self._line and (touches or self._is_open())
        role = self._unnumbered(above.text, row) if may_continue else Role.OUTSIDE
        return self._outside(index) if role is Role.OUTSIDE else role

    def _is_next_line(self, text: str) -> bool:
        number, rest = peek_number(text)
        return number > self._number and self._judge.is_sound(rest)

    def _is_aside(self, index: int) -> bool:
        """Whether a row that stands apart is output or prose, even if it begins with a number."""
        text = self._rows[index].text
        if self._is_output and not is_program_line(text):
            return True
        number, rest = peek_number(text)
        if number < 0 or index + 1 < self._body.stop:
            return False
        is_code = CODE_SIGN.search(rest) or self._judge.is_sound(rest)
        return self._judge.is_sentence(rest) or (self._is_output and not is_code)

    def _is_cut_text(self, text: str) -> bool:
        return ending(self._line) == "string" and closes_string(text)

    def _numbered(self, above: str, text: str) -> Role:
        number, rest = peek_number(text)
        wrapping = self.wrapping
        if wrapping.hangs and indent(text) < wrapping.depth and rest.strip():
            return Role.STARTS
        hangs = wrapping.hangs and indent(self._line) < wrapping.depth - 1
        if not (hangs or wrapping.is_full(above, text, ROUGHLY) or self._is_open()):
            return Role.STARTS
        could_start = rest.lstrip()[:1].isalpha() or rest.lstrip()[:1] in ("?", "'", ":")
        if could_start and number <= LAST_LINE_NUMBER:
            return Role.MAY_START
        if is_program_line(text) and not (wrapping.is_evident or self._is_cut_text(text)):
            return Role.STARTS  # and is refused, for its number
        is_sure = hangs or self._is_open() or (wrapping.by_terminal and len(above) == wrapping.width)
        return Role.CONTINUES if is_sure else Role.DOUBTFULLY_CONTINUES

    def _unnumbered(self, above: str, row: Row) -> Role:
        text, wrapping, state = row.text, self.wrapping, ending(self._line)
        if FENCE.match(text):
            return Role.OUTSIDE
        is_cut = wrapping.by_terminal and len(above) == wrapping.width
        if COMMAND.match(text) and row is self._rows[-1] and not is_dangling(self._line):
            return Role.OUTSIDE
        if state == "string" and text.count('"') % 2 == 0 and not wrapping.is_full(above, text, ROUGHLY):
            return Role.OUTSIDE if self._judge.is_code(text) else Role.DOUBTFULLY_CONTINUES
        hangs = wrapping.hangs and indent(text) >= wrapping.depth
        if self._is_open() or ((is_cut or hangs) and wrapping.is_evident):
            return Role.CONTINUES
        if state == "code" and (role := self._after_code(text, is_cut)):
            return role
        if COMMAND.match(text) or not (hangs or wrapping.is_full(above, text, ROUGHLY)):
            return Role.OUTSIDE
        is_sure = wrapping.is_evident and wrapping.is_full(above, text)
        if self._judge.is_code(text):
            return Role.DOUBTFULLY_CONTINUES if is_sure and state != "code" else Role.OUTSIDE
        if is_sure:
            return Role.CONTINUES
        return Role.OUTSIDE if self._stands_apart(text, is_cut) else Role.DOUBTFULLY_CONTINUES

    def _stands_apart(self, text: str, is_cut: bool) -> bool:
        """Whether a row is no part of the line above, though a wrap could have put it there."""
        is_prose = bool(PROSE.match(text))
        if ending(self._line) == "code":
            return self._is_labelled(text) or (is_prose and not is_cut)
        is_other_case = self._line.isupper() and not text.isupper()
        return is_prose and is_other_case and self.wrapping.width < NARROWEST_WRAP

    def _after_code(self, text: str, is_cut: bool) -> Role | None:
        """What the words on both sides of a break settle, whatever the rows' lengths."""
        code = peek_number(self._line)[1].rstrip()
        if self._judge.is_sentence(text) and code.lstrip()[:3].isupper():
            return Role.OUTSIDE
        if GOES_ON.match(text) or NEVER_FIRST.match(text) or code.endswith(":"):
            return Role.CONTINUES if is_cut or re.search(r'[\w"();,]', text) else Role.OUTSIDE
        is_unfinished = code.upper().endswith("RESUME") or not self._judge.is_sound(code)
        seams = [" ", ""] if is_cut else [" "]
        is_finished = (self._judge.is_sound(code + seam + text.lstrip()) for seam in seams)
        return Role.CONTINUES if is_unfinished and any(is_finished) else None

    def _check_number(self, row: Row) -> None:
        """Refuses `SO PRINT`, unless the SO may be a word or a name that goes on with the line above."""
        found = mistyped_number(row.text)
        if not found or not self._judge.is_sound(row.text[found.end() :]):
            return
        if self._line and ending(self._line) == "code" and is_dangling(self._line):  # ON, and then B1 GOTO
            return
        if int(found[1].translate(LOOK_ALIKES)) > self._number or not found[1].isalpha():
            raise mistyped_error(row.place, found)

    def _outside(self, index: int) -> Role:
        """Lets a row be skipped, unless it looks like a part of the program."""
        row, *below = self._rows[index : index + 2]
        text = row.text
        if _is_chatter(text):
            is_run = self._number >= 0 and "RUN" in text.upper()
            self._is_output |= is_run or (self._number >= 0 and bool(FENCE.match(text)))
            self._is_running = is_run and row.place < self._last_ready
            return Role.OUTSIDE
        leads_to_line = below and below[0].place == row.place + 1 and is_program_line(below[0].text)
        if self._is_running or (self._is_output and not leads_to_line):
            return Role.OUTSIDE
        self._check_number(row)
        if self._judge.is_code(text) or (self._line and self._is_fragment(text)):
            raise ListingError(
                f"{row} looks like code but has no line number; give it one, join it to the line above,"
                " or remove it"
            )
        return Role.OUTSIDE

    def _is_labelled(self, text: str) -> bool:
        """Whether it is a statement after a short word, which may be what is left of its number."""
        words = text.split(None, 1)
        return len(words) > 1 and len(words[0]) < 6 and words[0][-1] != ":" and self._judge.is_code(words[1])

    def _is_fragment(self, text: str) -> bool:
        if text.lstrip().upper().startswith(("#", "REM", "'", "//")):
            return False
        is_loose = (text.isupper() or text.islower()) and self._judge.is_sound(text)
        has_sign = re.search(r'\w\$|\w\(|[\w)] ?= ?\w|\w;\w|";|^\s*[A-Z]+ ?"|\d,\d+,', text)
        return bool(is_loose or has_sign or self._is_labelled(text) or mistyped_number(text))
