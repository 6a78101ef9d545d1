"""Listings as text. Blanks at the end of a line cannot be seen there, so they count only inside quotes."""

import re
from collections.abc import Mapping

from basic.patterns import lazy_pattern
from basic.rules.dialect import TextRules

CONTROL_PICTURES = {0x2400 + code: chr(code) for code in range(1, 32)} | {0x2421: "\x7f"}
"""CiderPress shows a control character as its picture, such as ␄. The lexer turns it back."""
LAST_DATA_ITEM = lazy_pattern(
    r'((?:"[^"]*"|(?!REM)[^"])*?DATA(?:(?:"[^"]*"|[^":])*,)? *)([^ ",:][^",:]*)', re.IGNORECASE
)


def read(lines: Mapping[int, str]) -> dict[int, str]:
    return {number: line.rstrip(" \t") for number, line in lines.items()}


def write(lines: Mapping[int, str]) -> dict[int, str]:
    return {number: _with_end_quoted(line) if line.endswith(" ") else line for number, line in lines.items()}


def _with_end_quoted(line: str) -> str:
    if line.count('"') % 2:
        return f'{line}"'
    found = LAST_DATA_ITEM.fullmatch(line)
    is_text = found and re.search(r"[^\d .E+-]", found[2], re.IGNORECASE)  # READ refuses a number in quotes
    return f'{found[1]}"{found[2]}"' if found and is_text else line


TEXT = TextRules(read=read, write=write)
