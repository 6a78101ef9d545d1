"""Finds the listing in an article, which has prose round it and may quote some of its lines again."""

import re
from collections.abc import Iterator

from basic.listing.listing import Change, Changes
from basic.listing.repair.framing import with_statement
from basic.listing.repair.parsing import CODE_SIGN, parses
from basic.listing.rows import LOOK_ALIKES, Row, inner_lines, is_program_line, mistyped_number, peek_number
from basic.listing.typography import plain
from basic.patterns import lazy_pattern

QUOTED = lazy_pattern(r'"[^"]*"?')
ENGLISH_WORD = lazy_pattern(r"(?<!\S)[A-Za-z][a-z']+[,.:;!?]?(?!\S)")
PAGE_ROW = lazy_pattern(
    r"\s*(?:Lines? \d|In line \d|https?://"
    r"|\d+ (?i:comments?|responses?|reply|replies|thoughts?)(?::?\s*$| to | on ))"
)
"""Short rows that pages about a listing often have, and that look like code."""
SHORT_SENTENCE, LONG_SENTENCE = 2, 6

Run = dict[int, int]
"""The numbers of some lines that rise without a break, by the index of their rows."""


def is_prose(text: str, dialect_name: str | None) -> bool:
    """Whether a row is English. It may mention code, or begin with a number."""
    if PAGE_ROW.match(text):
        return True
    words = len(ENGLISH_WORD.findall(QUOTED.sub("", text)))
    is_punctuated = text.rstrip().endswith((".", ":", "!", "?")) and not CODE_SIGN.search(text)
    if words >= (SHORT_SENTENCE if is_punctuated else LONG_SENTENCE) and re.match(r"\s*[A-Z][a-z]", text):
        return True  # even if it parses, as "Print the score and go on" does on the Altair
    if words < (LONG_SENTENCE if CODE_SIGN.search(text) else 2) or (
        is_program_line(text) and CODE_SIGN.search(text)
    ):
        return False
    return not parses(peek_number(text)[1], dialect_name)


def without_article(written: list[Row], dialect_name: str | None, changes: Changes) -> list[Row]:
    """Leaves out the prose before and after the listing, and the lines that the prose quotes."""
    rows = [Row(file_line, plain(text)) for file_line, text in written]
    runs = list(_runs(rows, dialect_name))
    if not runs:
        return written
    listing = max(reversed(runs), key=lambda run: sum(len(rows[index].text) for index in run))
    own = {*listing.values(), *(int(found[1]) for at in listing for found in inner_lines(rows[at].text))}
    kept = [run for run in runs if 2 * len(own.intersection(run.values())) < len(run) or run is listing]
    first, last = min(kept[0]), max(kept[-1])
    quotes = set().union(*runs).difference(*kept)
    before = (index for index in reversed(range(first)) if is_prose(rows[index].text, dialect_name))
    after = (
        index
        for index in range(last + 1, len(rows))
        if index in quotes or _begins_prose(rows, index, dialect_name)
    )
    # The last prose above stays, so that the listing is still seen to have text round it.
    start, stop = next(before, 0), next(after, len(rows))
    if start < first and PAGE_ROW.match(rows[start].text):  # but this would be taken for a line
        start += 1
    skipped = quotes.union(range(start), range(stop, len(rows)))
    for index in sorted(skipped):
        change = Change.SKIPPED_QUOTES if index in quotes else Change.SKIPPED_ROWS
        changes.setdefault(change, []).append(rows[index].file_line)
    return [row for index, row in enumerate(written) if index not in skipped]


def _runs(rows: list[Row], dialect_name: str | None) -> Iterator[Run]:
    """The runs of lines. One ends where a lower number follows prose, so a listing in sections is one."""
    run: Run = {}
    previous, follows_prose = -1, False
    for index in range(len(rows)):
        text = with_statement(rows, index)
        if word := mistyped_number(text):
            text = text.replace(word, word.translate(LOOK_ALIKES), 1)
        if not is_program_line(text) or ((follows_prose or not run) and is_prose(text, dialect_name)):
            follows_prose = follows_prose or _begins_prose(rows, index, dialect_name)
            continue
        number, rest = peek_number(text)
        if follows_prose and number <= previous and parses(rest, dialect_name):
            yield run
            run = {}
        run[index] = previous = number
        follows_prose = False
    if run:
        yield run


def _begins_prose(rows: list[Row], index: int, dialect_name: str | None) -> bool:
    """Whether a row is prose, and not the rest of a wrapped string or remark in the row above."""
    above, row = rows[index - 1], rows[index]
    is_apart = row.file_line - above.file_line > 1 + above.text.count("\n")
    is_sentence = re.match(r'\s*[A-Z][a-z][^"]*[.:!?]\s*$', row.text) and above.text.count('"') % 2 == 0
    may_be_remark = is_program_line(above.text) and re.search("REM|DATA|'", above.text.upper())
    return bool(is_apart or (is_sentence and not may_be_remark)) and is_prose(row.text, dialect_name)
