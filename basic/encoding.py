"""Turns the bytes of a listing or a data file into text."""

import math
import re

from charset_normalizer import from_bytes


def decode(data: bytes, code_page: str = "cp1252") -> tuple[str, str]:
    """The text, and Python's name for its encoding. Any bytes are Latin-1, so this never fails."""
    encodings = ["utf_8", "utf_16", "utf_32", code_page, "latin_1"]
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # The order decides, because `best()` favours prose: it takes the UTF-8 of PRINT "█▓▒" for the code page.
    match = min(matches, key=lambda match: encodings.index(match.encoding))
    return str(match), match.encoding


def without_controls(text: str) -> str:
    """Has a blank for each character that a terminal would obey, apart from tabs and line ends."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)
