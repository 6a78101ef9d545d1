"""Turns the bytes of a listing or a data file into text."""

import math
import re

from charset_normalizer import from_bytes


def wide_encoding(data: bytes) -> str | None:
    """The form of UTF-16 or UTF-32 that the data begins in, if any. The start of a stream is enough.

    With no byte order mark, charset-normalizer cannot be asked: it takes NUL padding and the packed numbers
    of a data file for Chinese in UTF-16. Wide text is told by its ASCII characters, which those do not have.
    """
    for form in ("utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be"):
        start = data[:4096].decode(form, "replace")
        if start.startswith("\ufeff"):
            return form.rpartition("_")[0]
        if len(re.findall(r"[\r\n -~]", start)) > max(len(start) // 4, 1):
            return form
    return None


def decode(data: bytes, code_page: str = "cp1252") -> tuple[str, str]:
    """The text, and Python's name for its encoding. Any bytes are Latin-1, so this never fails."""
    encodings = [wide_encoding(data) or "utf_8", code_page, "latin_1"]
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # The order decides, because `best()` favours prose: it takes the UTF-8 of PRINT "█▓▒" for the code page.
    match = min(matches, key=lambda match: encodings.index(match.encoding))
    return str(match), match.encoding


def without_controls(text: str) -> str:
    """Has a blank for each character that a terminal would obey, apart from tabs and line ends."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)
