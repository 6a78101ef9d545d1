"""The keys that magazines print in square brackets: [CLEAR], Ahoy!'s [3"[DOWN]"] and COMPUTE!'s [<A>]."""

import re
from collections.abc import Iterable, Mapping

from basic.dialects.commodore.key_names import codes_named
from basic.patterns import lazy_pattern

QUOTED = lazy_pattern(r'("[^"]*"?)')
NAME = lazy_pattern(r"\[(?![0-9]+\]|.\])([^][]{2,40})\]")
REPEAT = lazy_pattern(r'[\[{](\d{1,3})"(?:[\[{]([^][{}"]{2,20})[]}]|([^"]))"[]}]')
COMMODORE_KEY = lazy_pattern(r"\[<(?:(\d{1,3}) ?)?(.|POUND)>\]", re.IGNORECASE)
AHOY_KEY = lazy_pattern(r"\[[sc] [A-Z0-9*+@-]\]")
PLAINLY_KEYS = lazy_pattern(
    r'"[^"]*\[(?:(?:CLR|CLEAR|CLS|HOME|CLR/HOME|RVS[ A-Z]*|RVON|WHT|BLK|\d+ ?(?:DOWN|UP|LEFT|RIGHT|SPACES)'
    r"|DOWN\]\[DOWN)\]|(?:DOWN|WHITE|BLACK|YELLOW|CYAN|PURPLE)\][A-Z]{2})",
    re.IGNORECASE,
)
"""The names that show a listing to write keys in square brackets. PRESS [RETURN] alone is plain text."""


def has_keys_in_brackets(lines: Iterable[str]) -> bool:
    text = "\n".join(lines)
    return _names_keys(text) or bool(COMMODORE_KEY.search(text))


def _names_keys(text: str) -> bool:
    return bool(
        REPEAT.search(text) or AHOY_KEY.search(text) or ("{" not in text and PLAINLY_KEYS.search(text))
    )


def with_braces(lines: Mapping[int, str]) -> dict[int, str]:
    """Rewrites the keys with braces. Beside names in braces, COMPUTE!'s other brackets are only text."""
    text = "\n".join(lines.values())
    names_keys, result = _names_keys(text) or "{" not in text, {}
    for number, line in lines.items():
        line = COMMODORE_KEY.sub(_commodore_key, REPEAT.sub(_repeated, line))
        result[number] = QUOTED.sub(lambda string: NAME.sub(_named, string[0]), line) if names_keys else line
    return result


def _repeated(found: re.Match[str]) -> str:
    return found[3] * int(found[1]) if found[3] else f"{{{found[1]} {found[2]}}}"


def _commodore_key(found: re.Match[str]) -> str:
    name = f"{found[1] or ''} CBM-{found[2]}".lstrip()
    return f"{{{name}}}" if codes_named(name) else found[0]


def _named(found: re.Match[str]) -> str:
    return f"{{{found[1]}}}" if codes_named(found[1]) else found[0]
