"""Finds the listing among the fenced blocks of a Markdown page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from basic.listing.listing import Change, Changes
from basic.listing.rows import INNER_NUMBER, Row, is_program_line, peek_number
from basic.patterns import lazy_pattern

OPENING = lazy_pattern(r"\s*(```+|~~~+)\s*([^\s`]*)[^`]*")
NAMES_BASIC = lazy_pattern(r"(?i).*bas|applesoft|c64|cbm|petcat")


class Block(NamedTuple):
    language: str
    rows: list[Row]
    numbers: list[int]
    """The numbers of the lines of BASIC in it."""


def fenced_listing(rows: list[Row], changes: Changes) -> list[Row]:
    """Returns the rows of the longest listing, with any sections of it in other blocks, or else all rows."""
    blocks = [block for block in _blocks(rows) if block.numbers]
    blocks = [block for block in blocks if NAMES_BASIC.match(block.language)] or blocks
    if not blocks:
        return rows
    longest = max(reversed(blocks), key=lambda block: len(block.numbers))
    blocks = [block for block in blocks if block.language.lower() == longest.language.lower()]
    at, sections = blocks.index(longest), [longest]
    for block in reversed(blocks[:at]):
        if max(block.numbers) < min(sections[0].numbers):
            sections.insert(0, block)
    for block in blocks[at + 1 :]:
        if min(block.numbers) > max(sections[-1].numbers):
            sections.append(block)
    kept = [row for block in sections for row in block.rows]
    outside = set(rows).difference(*(block.rows for block in _blocks(rows)))
    if not longest.language and len(_numbers(list(outside))) > len(kept):
        return rows  # the fences only quote a listing that has none
    changes[Change.SKIPPED_ROWS] = sorted(row.file_line for row in set(rows).difference(kept))
    return kept


def _blocks(rows: list[Row]) -> Iterator[Block]:
    """Yields the fenced blocks. One ends at a fence like its own, and no shorter, or with the page."""
    remaining = iter(rows)
    for row in remaining:
        if (opening := OPENING.fullmatch(row.text)) and not INNER_NUMBER.search(row.text):
            closing, inside = re.compile(rf"\s*{opening[1]}+\s*"), []
            while (each := next(remaining, None)) and not closing.fullmatch(each.text):
                inside.append(each)
            yield Block(opening[2], inside, _numbers(inside))


def _numbers(rows: list[Row]) -> list[int]:
    return [peek_number(row.text)[0] for row in rows if is_program_line(row.text)]
