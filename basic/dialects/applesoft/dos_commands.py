"""Reads a command for DOS 3.3. A few of ProDOS's, which listings use in the same way, are taken too."""

import re
from contextlib import suppress
from typing import NamedTuple, NoReturn

from basic.dialects.applesoft.errors import AppleCode
from basic.errors import BasicError
from basic.keywords.hardware import MACHINE_CODE
from basic.patterns import lazy_pattern

CONTROL_D = "\x04"
DRIVE = "SDV"
FORMS = {
    **dict.fromkeys(("LOAD", "SAVE", "DELETE", "LOCK", "UNLOCK", "VERIFY", "INIT", "CREATE"), (1, DRIVE)),
    **dict.fromkeys(("RUN", "CHAIN", "-"), (1, DRIVE + "@")),
    **dict.fromkeys(("OPEN", "APPEND"), (1, DRIVE + "L")),
    **dict.fromkeys(("BLOAD", "BRUN", "BSAVE"), (1, DRIVE + "ALE")),
    **dict.fromkeys(("READ", "WRITE"), (1, DRIVE + "RB")),
    **dict.fromkeys(("CATALOG", "CAT", "FP"), (0, DRIVE)),
    "POSITION": (1, DRIVE + "R"),
    "EXEC": (1, DRIVE + "R"),
    "RENAME": (2, DRIVE),
}
"""How many file names each command takes, and the letters of its options."""
OTHERS = ("CLOSE", "MON", "NOMON", "MAXFILES", "PR#", "IN#", "INT", "FRE", "FLUSH", "PREFIX", "BYE")
COMMAND = lazy_pattern(
    " *({})(.*)".format("|".join(" *".join(word) for word in (*FORMS, *OTHERS))), re.IGNORECASE | re.DOTALL
)
NUMBER = lazy_pattern(r"\$([0-9A-F]{1,9})|([0-9]{1,9})")
FILE_TYPE = lazy_pattern(r"T *(?:[A-Z]{3}|\$[0-9A-F]{2})", re.IGNORECASE)
"""ProDOS's option for a file of another type, such as TSYS. The host's files have no types."""
RANGES = {
    "L": (1, 32767), "R": (0, 32767), "B": (0, 32767), "S": (1, 7), "D": (1, 2), "V": (0, 254),
    "A": (0, 65535), "E": (0, 65535), "@": (0, 63999), "MAXFILES": (1, 16), "PR#": (0, 7), "IN#": (0, 7),
}  # fmt: skip
REFUSED = {
    "BRUN": MACHINE_CODE,
    "INIT": "would erase a whole disk, and pybasic has only a folder",
}
PRINTER_SLOT, CARD_SLOT = 1, 3


class Command(NamedTuple):
    """`options` has the number after each letter, and under the word itself, that of PR# and the like.

    Under T it has 1 if the file's type is a folder, and 0 for any other.
    """

    word: str
    names: list[str]
    options: dict[str, int]

    def needs(self) -> str:
        """Returns why pybasic cannot obey the command, or "" if it can."""
        if self.word in ("PR#", "IN#"):
            return slot_needs(self.options[self.word])
        return REFUSED.get(self.word, "")


def slot_needs(slot: float | None) -> str:
    return "" if slot in (None, 0, PRINTER_SLOT, CARD_SLOT) else "needs a card in that slot"


def parse(text: str) -> Command:
    if not (found := COMMAND.match(text)):
        fail(f"DOS has no command {text.strip()}")
    word, parts = found[1].replace(" ", "").upper(), [part.strip() for part in found[2].split(",")]
    if word in RANGES:
        return Command(word, [], {word: _number(word, parts[0])})
    if word not in FORMS:
        return Command(word, list(filter(None, parts)), {})
    count, letters = FORMS[word]
    names, options = parts[:count], {}
    if len(names) < count or not all(names):
        fail(f"{word} needs a file's name")
    for part in parts[count:] if count else filter(None, parts):
        if FILE_TYPE.fullmatch(part):
            options["T"] = int(part.upper().endswith("DIR"))
            continue
        if not part or (letter := part[0].upper()) not in letters:
            fail(f"{word} takes the options {', '.join(letters)}, and here it has {part or 'an empty one'}")
        options[letter] = _number(letter, part[1:])
    return Command(word, names, options)


def _number(what: str, text: str) -> int:
    if not (found := NUMBER.fullmatch(text.replace(" ", "").upper())):
        fail(f"DOS expected a number after {what}, and found {text or 'nothing'}")
    number, (lowest, highest) = int(found[1], 16) if found[1] else int(found[2]), RANGES[what]
    if not lowest <= number <= highest:
        raise BasicError(AppleCode.RANGE_ERROR, f"{what} must be from {lowest} to {highest}")
    return number


def fail(hint: str) -> NoReturn:
    raise BasicError(AppleCode.DOS_SYNTAX, hint)


def needs_to_print(text: str) -> str:
    """Gives `check`'s warning for a text that has a command which pybasic cannot obey."""
    for line in text.split("\r"):
        with suppress(BasicError):
            if line.startswith(CONTROL_D) and (command := parse(line.lstrip(CONTROL_D))).needs():
                return f"{command.word} {command.needs()}"
    return ""
