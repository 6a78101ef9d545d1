"""Undoes the escapes of a listing that was copied from a web page's source."""

import re

from basic.limits import LINE_LENGTH
from basic.listing.typography import ending

IN_CODE = r"(?i)&(?:lt|gt|quot|amp|nbsp|[lr]dquo|#\d{2,4}|#x[0-9a-f]{2,4});|<br ?/?>\s*$"
ESCAPE = r"&(?:\w{2,8}|#\d{2,6}|#[xX][0-9a-fA-F]{2,5});"
LINE_BREAK = r"(?i)<br ?/?>\s*$"


def has_html(text: str) -> bool:
    """Whether a row has an escape in its code. In a string, a remark or DATA, one may be meant."""
    if "&" not in text and "<b" not in text and "<B" not in text:
        return False
    return any(ending(text[: found.start()]) == "code" for found in re.finditer(IN_CODE, text[:LINE_LENGTH]))


def without_html(text: str) -> str:
    return re.sub(ESCAPE, _unescaped, re.sub(LINE_BREAK, "", text))


def _unescaped(found: re.Match[str]) -> str:
    from html import unescape

    character = unescape(found[0]).replace("\xa0", " ")
    return character if len(character) == 1 and character.isprintable() else found[0]
