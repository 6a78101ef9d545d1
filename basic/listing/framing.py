"""Sorts a file's rows: which begin a line, which go on with one, and which are not the program's."""

import re
from enum import Enum, auto
from itertools import pairwise

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.judge import CODE_SIGN, Judge
from basic.listing.rows import (
    LENGTH_LIMIT,
    NUMBER,
    STATEMENT,
    Row,
    closes_string,
    has_mistyped_number,
    is_clean,
    is_dangling,
    is_in_list,
    is_program_line,
    peek_number,
)
from basic.listing.typography import ending
from basic.listing.wrapping import Wrapping, indent

FENCE = re.compile(r"\s*(?:```|~~~|</?(?:pre|code)>|\[/?code\])")
COMMAND = re.compile(
    r'\s*[>\]]?(?:OK|READY\.?|NEW|L?LIST[-\d ]*|RUN|SYSTEM|(?:LOAD|SAVE|RUN) ?"[^"]*"?(?:,\w)?)\s*$',
    re.IGNORECASE,
)
GOES_ON = re.compile(r"\s*(?:[:;,+*/^=<>()\"$]|-(?!-)|(?:THEN|ELSE|AND|OR|TO|STEP)\b)", re.IGNORECASE)
LOOK_ALIKES = str.maketrans("OoIlSBZ", "0011582")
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
    return number >= 0 and rest.lstrip()[:1].isalpha() and bool(CODE_SIGN.search(rest))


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
        return state == "string" or (state == "data" and is_in_list(line))

    def _role(self, index: int) -> Role:
        row, above = self._rows[index], self._rows[index - 1]
        touches = bool(self._line) and row.place - above.place <= self._spacing + above.text.count("\n")
        if index < self._body.start or (self._is_output and not is_program_line(row.text)):
            return self._outside(row)
        if self._is_mistyped(row.text) and not (touches and (self._flattened or self._is_cut_text(row.text))):
            raise mistyped_number(row.place, row.text)
        if self._flattened and touches and index < self._body.stop and not FENCE.match(row.text):
            return Role.CONTINUES
        if peek_number(row.text)[0] >= 0 and (touches or not re.match(r"\s*\d+[.)] ", row.text)):
            if not touches or self._is_whole:
                return Role.STARTS
            return self._numbered(above.text, _with_its_statement(self._rows, index))
        if self._line and (touches or self._is_open()) and (role := self._unnumbered(above.text, row)):
            return role
        return self._outside(row)

    def _is_cut_text(self, text: str) -> bool:
        return ending(self._line) == "string" and closes_string(text)

    def _numbered(self, above: str, text: str) -> Role:
        number, rest = peek_number(text)
        wrapping = self.wrapping
        if wrapping.hangs and indent(text) < wrapping.depth:
            return Role.STARTS
        hangs = wrapping.hangs and indent(self._line) < wrapping.depth - 1
        if not (hangs or wrapping.is_full(above, text, ROUGHLY) or self._is_open()):
            return Role.STARTS
        could_start = rest.lstrip()[:1].isalpha() or rest.lstrip()[:1] in ("?", "'", ":")
        if could_start and number <= LAST_LINE_NUMBER:
            return Role.MAY_START
        if is_program_line(text) and not wrapping.is_evident:
            return Role.STARTS  # and is refused, for its number
        is_sure = hangs or self._is_open() or (wrapping.by_terminal and len(above) == wrapping.width)
        return Role.CONTINUES if is_sure else Role.DOUBTFULLY_CONTINUES

    def _unnumbered(self, above: str, row: Row) -> Role | None:
        text, wrapping, state = row.text, self.wrapping, ending(self._line)
        if FENCE.match(text):
            return None
        is_cut = wrapping.by_terminal and len(above) == wrapping.width
        if COMMAND.match(text) and row is self._rows[-1] and not is_dangling(self._line):
            return None
        if state == "string" and text.count('"') % 2 == 0 and not wrapping.is_full(above, text, ROUGHLY):
            return None if self._judge.is_code(text) else Role.DOUBTFULLY_CONTINUES
        hangs = wrapping.hangs and indent(text) >= wrapping.depth
        if self._is_open() or ((is_cut or hangs) and wrapping.is_evident):
            return Role.CONTINUES
        if state == "code" and (GOES_ON.match(text) or self._line.rstrip().endswith(":")):
            return Role.CONTINUES if re.search(r"[\w\"();,]", text) else None
        is_full = hangs or wrapping.is_full(above, text, ROUGHLY)
        if state == "code" and not self._judge.is_sound(peek_number(self._line)[1]):
            joined = peek_number(self._line)[1] + ("" if is_cut else " ") + text.lstrip()
            if self._judge.is_sound(joined):
                return Role.CONTINUES
        if not is_full or COMMAND.match(text):
            return None
        if self._judge.is_code(text):
            is_text = state != "code" and wrapping.is_evident and wrapping.is_full(above, text)
            return Role.DOUBTFULLY_CONTINUES if is_text else None
        if wrapping.is_evident and wrapping.is_full(above, text):
            return Role.CONTINUES
        is_prose = state == "code" and re.match(r"\s*[A-Za-z]{3,}(?![\w$(])", text) and not is_cut
        return None if is_prose else Role.DOUBTFULLY_CONTINUES

    def _is_mistyped(self, text: str) -> bool:
        if not has_mistyped_number(text):
            return False
        word, rest = text.split(None, 1)
        return (
            int(word.translate(LOOK_ALIKES)) > self._number
            and self._judge.is_sound(rest)
            and not (
                self._line
                and ending(self._line) == "code"
                and is_dangling(self._line)  # ON, and then B1 GOTO
            )
        )

    def _outside(self, row: Row) -> Role:
        """Lets a row be skipped, unless it looks like a part of the program."""
        text = row.text
        if _is_chatter(text):
            self._is_output |= self._number >= 0 and bool(FENCE.match(text) or "RUN" in text.upper())
        elif self._is_output:
            pass
        elif self._is_mistyped(text):
            raise mistyped_number(row.place, text)
        elif self._judge.is_code(text) or (self._line and self._is_fragment(text)):
            raise ListingError(
                f"{row} looks like code but has no line number; give it one, join it to the line above,"
                " or remove it"
            )
        return Role.OUTSIDE

    def _is_fragment(self, text: str) -> bool:
        if text.lstrip().upper().startswith(("#", "REM", "'", "//")):
            return False
        words = text.split(None, 1)
        is_labelled = len(words) > 1 and len(words[0]) < 6 and self._judge.is_code(words[1])
        is_loose = STATEMENT.match(text) and text.isupper() and self._judge.is_sound(text)
        return bool(
            is_labelled or is_loose or re.search(r'\w\$|\w\(|[\w)] ?= ?\w|";|^\s*[A-Z]+ ?"|\d,\d+,', text)
        )


def mistyped_number(place: int, text: str) -> ListingError:
    row, word = Row(place, text), text.split(None, 1)[0]
    return ListingError(
        f"{row} has letters in its line number; should {word} be {word.translate(LOOK_ALIKES)}?"
    )
