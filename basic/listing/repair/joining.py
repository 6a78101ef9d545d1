"""Joins wrapped rows, and skips those that are not the program's."""

import re

from basic.errors import ListingError
from basic.limits import LINE_LENGTH
from basic.listing.damage import NARROWEST_WRAP, is_clean
from basic.listing.listing import Change, Changes, Origin
from basic.listing.repair.article import is_prose
from basic.listing.repair.framing import COMMAND, find_body, is_frame, spacing, with_statement
from basic.listing.repair.mistyped import MistypedNumber
from basic.listing.repair.parsing import CODE_SIGN, is_code, is_sentence, parses
from basic.listing.repair.splitting import LOOK_AHEAD, begins_line
from basic.listing.repair.wrapping import APPLE_INDENT, Wrapping, indent
from basic.listing.rows import (
    FENCE,
    LOOK_ALIKES,
    NEVER_FIRST,
    TOO_LONG,
    Row,
    RowError,
    closes_string,
    is_dangling,
    is_in_list,
    is_program_line,
    mistyped_number,
    peek_number,
    starts_statement,
)
from basic.listing.typography import ending, plain
from basic.patterns import lazy_pattern

STARTS_WITH_SIGN = lazy_pattern(r'\s*(?:[:;,+*/^=<>()"$\\]|-(?!-))')
PROSE = lazy_pattern(r"\s*[A-Za-z]{3,}(?![\w$(;*/+<=>]|[,:]\S)")
CODE_FRAGMENT = lazy_pattern(r'\w\$|\w\(|[\w)] ?= ?\w|\w;\w|";|^\s*[A-Z]+ ?"|\d,\d+,')
OPEN_PRINT = lazy_pattern(r"(?:PRINT|[?;,])$", re.IGNORECASE)
PRINT_ITEM = lazy_pattern(r"\s*[A-Za-z][\w.]*+[$%!#(;]")

Piece = tuple[str, Origin]
"""What is kept of a row, and where that stood."""


class Joiner:
    def __init__(self, rows: list[Row], flattened: bool, dialect_name: str | None, changes: Changes) -> None:
        self._written, self._rows = rows, [Row(file_line, plain(text)) for file_line, text in rows]
        self._flattened, self._dialect, self._changes = flattened, dialect_name, changes
        self._body = find_body(self._rows)
        body = self._rows[self._body]
        self._spacing, self._is_clean = spacing(body), is_clean(body)
        self.wrapping = Wrapping([row.text for row in body], flattened)
        self._line = ""  # the line so far, with its number; empty after a skipped row
        self._number = -1
        self._is_output = False  # after RUN or a closing fence, even rows that look like code are skipped

    def join(self) -> list[list[Piece]]:
        """The pieces of each line or, if the file is flattened, of each run of lines."""
        lines: list[list[Piece]] = []
        for index, (file_line, text) in enumerate(self._written):
            above, row = self._rows[index - 1], self._rows[index]
            touches = bool(self._line) and spacing([above, row]) <= self._spacing + above.text.count("\n")
            if index < self._body.start or FENCE.match(row.text) or (not touches and self._is_text(index)):
                self._skip(index)
            elif self._continues(index, touches):
                last, origin = lines[-1].pop()
                width, start = self.wrapping.row_break(above.text, row.text)
                size = len(last) + width - len(above.text)
                lines[-1] += [
                    (last[:size].ljust(size), origin),
                    (text[start:], (origin[0] + size, file_line, start + 1)),
                ]
                self._line = row.text if self._flattened else plain("".join(text for text, _ in lines[-1]))
                if len(self._line) > 2 * LINE_LENGTH and not self._flattened:
                    raise ListingError(f"line {self._number} {TOO_LONG}")
            elif (number := peek_number(row.text)[0]) >= 0:
                lines.append([(text, (0, file_line, 1))])
                self._line, self._number, self._is_output = row.text, number, False
            else:
                self._skip(index)
        return lines

    def _is_text(self, index: int) -> bool:
        """Whether a row that stands apart is output or prose, even if it begins with a number."""
        number, rest = peek_number(text := self._rows[index].text)
        if self._is_output:
            is_next_line = number > self._number and (CODE_SIGN.search(rest) or parses(rest, self._dialect))
            return not (is_next_line and is_program_line(text))
        is_last = self._body.start < index >= self._body.stop - 1
        return number >= 0 and (rest[:2] in (". ", ") ") or (is_last and is_sentence(rest, self._dialect)))

    def _continues(self, index: int, touches: bool) -> bool:
        above, row = self._rows[index - 1].text, self._rows[index]
        if self.wrapping.is_apple_list and index < self._body.stop:
            return bool(self._line) and indent(row.text) >= APPLE_INDENT
        if self._flattened and touches and index < self._body.stop:
            return True
        if not (touches and ending(self._line) == "string" and closes_string(row.text)):
            self._check_number(row)
        if peek_number(row.text)[0] >= 0:
            return touches and not self._is_clean and self._number_continues(above, index)
        if COMMAND.match(row.text) and row is self._rows[-1]:
            return ending(self._line) == "code" and is_dangling(self._line)
        return (touches or self._is_unfinished()) and self._text_continues(above, row.text)

    def _is_unfinished(self) -> bool:
        line, state = self._line, ending(self._line)
        if state == "code":
            return is_dangling(line) or is_in_list(line) or line.strip().isdigit()
        return state == "string" or (state == "data" and (is_in_list(line) or line.upper().endswith("DATA")))

    def _number_continues(self, above: str, index: int) -> bool:
        """Whether a row that begins with a number is the rest of the line above, as the 30 of THEN 30 is."""
        number, rest = peek_number(text := with_statement(self._rows, index))
        wrapping, is_line = self.wrapping, is_program_line(text)
        is_sure = self._is_unfinished() or wrapping.is_marked(above, text)
        has_room = wrapping.has_hanging_indent or not wrapping.is_full(above, text)
        may_be_line = number > self._number and re.match(" +[A-Za-z]", rest) and not NEVER_FIRST.match(rest)
        if not is_sure and (
            is_line or (has_room and may_be_line) or not wrapping.is_nearly_full(above, text)
        ):
            return False
        is_unclosed = ending(self._line) == "string" and not closes_string(text)
        if is_unclosed and is_line and may_be_line and not wrapping.is_full(above, text):
            return False
        ahead = [text, *(row.text for row in self._rows[index + 1 : index + LOOK_AHEAD])]
        return not begins_line(self._line, ahead, self._dialect) and (is_sure or self._guess())

    def _text_continues(self, above: str, text: str) -> bool:
        wrapping, state, looks_like_code = self.wrapping, ending(self._line), is_code(text, self._dialect)
        may_be_wrapped = wrapping.is_marked(above, text) or wrapping.is_nearly_full(above, text)
        if state == "string" and text.count('"') % 2 == 0 and not may_be_wrapped:
            return not looks_like_code and self._guess()
        if self._is_unfinished() or (wrapping.is_evident and wrapping.is_marked(above, text)):
            return True
        is_comment = text.startswith("'") and not wrapping.is_evident
        if state == "code" and (is_comment or is_sentence(text, self._dialect)):
            return False
        if state == "code" and self._continues_code(text, wrapping.is_cut(above)):
            return True
        if COMMAND.match(text) or not may_be_wrapped or (state == "code" and looks_like_code):
            return False
        if wrapping.is_evident and wrapping.is_full(above, text):
            return not looks_like_code or self._guess()
        if state == "code":
            is_apart = self._has_damaged_number(text) or (PROSE.match(text) and not wrapping.is_cut(above))
        else:
            is_apart = self._line.isupper() and not text.isupper() and wrapping.width < NARROWEST_WRAP
        return not (looks_like_code or is_apart) and self._guess()

    def _continues_code(self, text: str, is_cut: bool) -> bool:
        """Whether the words on both sides of a break show one line, whatever the rows' lengths."""
        code = peek_number(self._line)[1].rstrip()
        if STARTS_WITH_SIGN.match(text) or NEVER_FIRST.match(text) or code.endswith(":"):
            return is_cut or bool(re.search(r'[\w"();,]', text))
        has_items = OPEN_PRINT.search(code[-6:]) and PRINT_ITEM.match(text) and not starts_statement(text)
        if parses(code, self._dialect) and not (has_items or code.upper().endswith("RESUME")):
            return False
        return any(parses(code + gap + text.lstrip(), self._dialect) for gap in (" ", "" if is_cut else " "))

    def _guess(self) -> bool:
        """Takes a row as the rest of the line, and asks the user to check."""
        self._changes.setdefault(Change.GUESSED_END, []).append(self._number)
        return True

    def _check_number(self, row: Row) -> None:
        """Refuses `SO PRINT`, unless the SO may be a word or a name that continues the line above."""
        word = mistyped_number(row.text)
        if not word or is_dangling(self._line) or not parses(row.text.partition(word)[2], self._dialect):
            return
        if int(word.translate(LOOK_ALIKES)) > self._number or not word.isalpha():
            raise MistypedNumber(row, word)

    def _skip(self, index: int) -> None:
        """Skips a row, but refuses one that looks like a part of the program."""
        row, *below = self._rows[index : index + 2]
        if is_frame(row.text):
            self._is_output |= self._number >= 0 and bool(FENCE.match(row.text) or "RUN" in row.text.upper())
        elif not self._is_output or (
            below and spacing([row, *below]) == 1 and is_program_line(below[0].text)
        ):
            self._check_number(row)
            looks_like_code = is_code(row.text, self._dialect) or (self._line and self._is_fragment(row.text))
            if looks_like_code and not is_prose(row.text, self._dialect):
                advice = "give it one, join it to the line above, or remove it"
                raise RowError(row, f" looks like code but has no line number; {advice}")
        self._changes.setdefault(Change.SKIPPED_ROWS, []).append(row.file_line)
        self._line = ""

    def _has_damaged_number(self, text: str) -> bool:
        """Whether text is a statement after a short word, as in `G0 PRINT A`."""
        found = re.match(r"\s*\S{1,5}(?<!:)\s+", text)
        return bool(found and is_code(text[found.end() :], self._dialect))

    def _is_fragment(self, text: str) -> bool:
        if text.lstrip().upper().startswith(("#", "REM", "'", "//")):
            return False
        is_statement = (text.isupper() or text.islower()) and parses(text, self._dialect)
        return bool(is_statement or CODE_FRAGMENT.search(text) or self._has_damaged_number(text))
