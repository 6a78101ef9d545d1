"""Line numbers with letters in them, as a scanner leaves them: 2O for 20."""

from basic.errors import ListingError
from basic.listing.repair.parsing import is_code
from basic.listing.rows import LOOK_ALIKES, Row, RowError, is_dangling, mistyped_number, question_about
from basic.listing.typography import ending, plain
from basic.patterns import lazy_pattern

INNER_WORD = lazy_pattern(r"(?<=\s)(?=\w*\d)[0-9OoIlSBZ]{2,5}(?=\s)")


class MistypedNumber(RowError):
    """Raised for the first line number with a letter in it that the repair meets."""

    def __init__(self, row: Row, word: str) -> None:
        super().__init__(row, f" {question_about(word)}")
        self.word = word


class MistypedNumbers(ListingError):
    """The error that names every mistyped number. `mended` is the file with digits, for `check` to go on."""

    def __init__(self, first: MistypedNumber, rows: list[Row]) -> None:
        problems, parts, file_line = [], [], 1
        for row in rows:
            text = row.text
            for start, word in _mistyped_words(row, first):
                problems.append(str(MistypedNumber(Row(row.file_line, text[start:]), word)))
                text = text[:start] + word.translate(LOOK_ALIKES) + text[start + len(word) :]
            parts.append("\n" * (row.file_line - file_line) + text.replace("\n", "\n\r"))
            file_line = row.file_line + text.count("\n")
        super().__init__("\n  ".join(problems) or str(first))
        self.mended = "".join(parts)


def _mistyped_words(row: Row, first: MistypedNumber) -> list[tuple[int, str]]:
    text, words = plain(row.text), []
    word = mistyped_number(text)
    is_first = (row.file_line, word) == (first.row.file_line, first.word)
    if word and (is_first or not word.isalpha() or is_code(text.partition(word)[2], None)):
        words.append((text.index(word), word))
    for found in INNER_WORD.finditer(text):
        before = text[max(0, found.start() - 255) : found.start()]
        is_inner = before.strip() and mistyped_number(text[found.start() : found.end() + 100])
        if is_inner and ending(before) != "string" and not is_dangling(before):
            words.append((found.start(), found[0]))
    return words
