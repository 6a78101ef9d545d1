"""Works out how a listing was wrapped, and so what was lost at each break."""

import re
from collections import Counter
from itertools import islice, pairwise

from basic.listing.damage import SCREEN_WIDTHS
from basic.listing.rows import as_number, inner_lines, is_program_line, peek_number
from basic.patterns import lazy_pattern

WORD = lazy_pattern(r"[A-Z]+\$?|[0-9]+")
COMMON_WORDS = "PRINT THEN GOTO GOSUB NEXT INPUT RETURN ELSE STEP"
"""Words so common that they count as seen, even in a short listing."""
SAMPLE = 5000
CONVINCING = 3
"""The number of breaks that show that a file is wrapped, and not just missing a number."""
APPLE_WIDTH, APPLE_INDENT = 33, 5
APPLE_ROW = lazy_pattern(r".{,33}|.{,32} (?:[A-Z]{2,7}[$(=#:2]?|[-+*/^<=>&])")


def indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _is_apple_list(texts: list[str]) -> bool:
    """Whether the rows are Applesoft's LIST, which breaks at column 33 but finishes a keyword first."""
    broken = [above.rstrip() for above, below in pairwise(texts) if indent(below) >= APPLE_INDENT]
    numbered = [text.rstrip() for text in texts if text[0].isdigit()]
    return (
        max(map(len, broken), default=0) >= APPLE_WIDTH
        and all(APPLE_ROW.fullmatch(text) for text in broken + numbered)
        and any(re.match(r"\d+  [A-Z]", text) for text in numbered)
    )


class Wrapping:
    """How some rows were broken: at a blank, which an editor drops, or at the last column of a terminal."""

    def __init__(self, texts: list[str], flattened: bool) -> None:
        every_break = ((a, b) for a, b in pairwise(texts) if flattened or not is_program_line(b))
        breaks = list(islice(every_break, SAMPLE))
        # An editor lets a row that it cannot break stick out.
        self.width = max(map(len, [text for text in texts if len(text.split(None, 1)) > 1] or texts))
        longest = max(map(len, texts))
        if 2 * sum(len(above) == longest for above, _ in breaks) > len(breaks):
            self.width = longest
        self._is_padded = len(texts) > 2 and all(text[-1].isspace() for text in texts)
        self.is_evident = sum(self.is_full(*pair) for pair in breaks) >= max(CONVINCING, 0.7 * len(breaks))

        margin = min(map(indent, texts))
        depth = min((indent(below) for _, below in breaks if not below.lstrip()[0].isdigit()), default=0)
        self.has_hanging_indent = depth > margin + 1
        self._indent = depth if self.has_hanging_indent else margin

        self._words = Counter(WORD.findall(" ".join([*texts, COMMON_WORDS]).upper()))
        odds = -1 if self.width in SCREEN_WIDTHS else -2.5
        odds += sum(self._terminal_odds(*pair) for pair in breaks)
        self._by_terminal = odds > 0
        self.loses_blanks = odds <= CONVINCING

        self.is_apple_list = _is_apple_list(texts)
        if self.is_apple_list:
            self.width, self._indent = APPLE_WIDTH, APPLE_INDENT
            self._by_terminal, self.loses_blanks = True, False

    def _terminal_odds(self, above: str, below: str) -> float:
        """Roughly the logarithm of the odds, from one break, that a terminal made it."""
        if self._is_padded:
            above = above.rstrip()
        if len(above) != self.width:
            return -0.7 if len(above) == self.width - 1 and above[-1] != " " else -2
        if indent(below) > self._indent:
            return 4
        last = max((int(found[1]) for found in inner_lines(f" {above}")), default=-1)
        if is_program_line(below) and above[-1] != " " and peek_number(below)[0] > last:
            return -4  # the blank before the next line's number is gone
        left, right = WORD.findall(above[-40:].upper())[-1:], WORD.match(below[self._indent :].upper())
        if not (left and right and above.upper().endswith(left[0])):
            return 1.2
        whole = left[0] + right[0]
        if self._words[whole] or (whole.isdigit() and as_number(right[0]) < last < as_number(whole)):
            return 4
        return -1 if min(self._words[left[0]], self._words[right[0]]) > 1 else 1.2  # two whole words

    def is_full(self, above: str, below: str, share: float = 1) -> bool:
        """Whether the next word would not have fitted."""
        return len(above) + 1 + len(below.split(None, 1)[0]) > share * self.width

    def is_nearly_full(self, above: str, below: str) -> bool:
        """Whether a row is full for a proportional font, in which full rows differ in length."""
        return self.is_full(above, below, 0.8)

    def is_cut(self, above: str) -> bool:
        return self._by_terminal and len(above) == self.width

    def is_marked(self, above: str, below: str) -> bool:
        """Whether a hanging indent, or a terminal's full row, shows a break here."""
        return self.is_cut(above) or (self.has_hanging_indent and indent(below) >= self._indent)

    def row_break(self, above: str, below: str) -> tuple[int, int]:
        """How long the row above was before the break, and where the text of the row below begins."""
        if self._by_terminal and len(above) <= self.width:
            return self.width, min(self._indent, indent(below))  # copying trims a row's end
        if self._is_padded:
            above = above.rstrip()
        last, first = above.rsplit(None, 1)[-1], below.split(None, 1)[0]
        in_word = self.is_evident and len(above) == self.width < len(last + first) + self._indent
        at_hyphen = re.search(r"[A-Za-z]{2}-$", last[-3:]) and first[0].isalpha()
        return len(above) + (0 if above[-1].isspace() or in_word or at_hyphen else 1), indent(below)
