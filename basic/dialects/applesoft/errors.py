"""The words and numbers of Applesoft's errors, and of DOS's."""

from enum import IntEnum

from basic.dialects import altair
from basic.errors import Code
from basic.rules.dialect import Messages


class AppleCode(IntEnum):
    """The errors that the other BASICs lack."""

    RANGE_ERROR = 100
    FILE_LOCKED = 101
    DOS_SYNTAX = 102
    REENTER = 103
    BAD_KEY = 104
    LANGUAGE_NOT_AVAILABLE = 105
    FILE_TYPE_MISMATCH = 106


# Each has its name, and the number that PEEK(222) gives.
BASIC_ERRORS: dict[int, tuple[str, int]] = {
    Code.NEXT_WITHOUT_FOR: ("NEXT WITHOUT FOR", 0),
    **dict.fromkeys((Code.SYNTAX, Code.MISSING_OPERAND, Code.RESUME_WITHOUT_ERROR), ("SYNTAX", 16)),
    AppleCode.BAD_KEY: ("SYNTAX", 16),
    Code.RETURN_WITHOUT_GOSUB: ("RETURN WITHOUT GOSUB", 22),
    Code.OUT_OF_DATA: ("OUT OF DATA", 42),
    Code.ILLEGAL_FUNCTION_CALL: ("ILLEGAL QUANTITY", 53),
    Code.OVERFLOW: ("OVERFLOW", 69),
    Code.OUT_OF_MEMORY: ("OUT OF MEMORY", 77),
    Code.UNDEFINED_LINE: ("UNDEF'D STATEMENT", 90),
    Code.BAD_SUBSCRIPT: ("BAD SUBSCRIPT", 107),
    Code.REDIMENSIONED_ARRAY: ("REDIM'D ARRAY", 120),
    Code.DIVISION_BY_ZERO: ("DIVISION BY ZERO", 133),
    Code.TYPE_MISMATCH: ("TYPE MISMATCH", 163),
    Code.STRING_TOO_LONG: ("STRING TOO LONG", 176),
    Code.UNDEFINED_FUNCTION: ("UNDEF'D FUNCTION", 224),
    AppleCode.REENTER: ("REENTER", 254),
}
DOS_ERRORS: dict[int, tuple[str, int]] = {
    AppleCode.LANGUAGE_NOT_AVAILABLE: ("LANGUAGE NOT AVAILABLE", 1),
    AppleCode.RANGE_ERROR: ("RANGE ERROR", 2),
    Code.INPUT_PAST_END: ("END OF DATA", 5),
    Code.FILE_NOT_FOUND: ("FILE NOT FOUND", 6),
    **dict.fromkeys((Code.DISK_IO, Code.FILE_ALREADY_EXISTS), ("I/O ERROR", 8)),
    Code.DISK_FULL: ("DISK FULL", 9),
    AppleCode.FILE_LOCKED: ("FILE LOCKED", 10),
    **dict.fromkeys((AppleCode.DOS_SYNTAX, Code.BAD_FILE_NAME), ("SYNTAX ERROR", 11)),
    Code.TOO_MANY_FILES: ("NO BUFFERS AVAILABLE", 12),
    AppleCode.FILE_TYPE_MISMATCH: ("FILE TYPE MISMATCH", 13),
}
NUMBERS = {code: number for code, (_, number) in (BASIC_ERRORS | DOS_ERRORS).items()}
NEVER_CAUGHT = {149: "ILLEGAL DIRECT", 191: "FORMULA TOO COMPLEX", 210: "CAN'T CONTINUE"}
_BY_NUMBER = {number: name for name, number in BASIC_ERRORS.values() if name != "REENTER"} | NEVER_CAUGHT
NAMES_IN_ROM = [_BY_NUMBER[number] for number in sorted(_BY_NUMBER)]
"""The errors' names as the ROM stores them. An error's number is the offset of its name."""


class AppleMessages(Messages):
    def headline(self, code: int | None, line: int | None) -> str:
        """Gives an error's report. DOS's have no question mark or ERROR, and a bad key has no line."""
        form = self.but(error_format="{}") if code in DOS_ERRORS else self
        return Messages.headline(form, code, None if code == AppleCode.BAD_KEY else line)


MESSAGES = AppleMessages(
    altair.ERRORS | {code: name for code, (name, _) in (BASIC_ERRORS | DOS_ERRORS).items()},
    error_format="?{} ERROR",
    break_word="BREAK",
    line_format=" IN {}",
)
