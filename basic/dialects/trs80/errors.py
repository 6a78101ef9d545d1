"""The names and numbers of the errors: two letters in Level II, and words in Disk BASIC."""

from basic.dialects import mbasic
from basic.errors import Code
from basic.rules.dialect import Messages

UNPRINTABLE, BAD_FILE_DATA, DISK_BASIC_ONLY = 100, 101, 102
"""The errors that the other BASICs lack."""
NAMES = "NF SN RG OD FC OV OM UL BS DD /0 ID TM OS LS ST CN NR RW UE MO FD L3".split()
CODES = (
    *range(Code.NEXT_WITHOUT_FOR, Code.CANT_CONTINUE + 1),
    Code.NO_RESUME, Code.RESUME_WITHOUT_ERROR, UNPRINTABLE, Code.MISSING_OPERAND, BAD_FILE_DATA,
    DISK_BASIC_ONLY,
)  # fmt: skip
"""The code of each error in NAMES."""
DISK_ERRORS = {
    code: name.upper()
    for code, name in mbasic.ERRORS.items()
    if code >= Code.FIELD_OVERFLOW or code == Code.UNDEFINED_FUNCTION
}


def err_of(code: int) -> int:
    """The value of ERR for an error."""
    if not code or (code in DISK_ERRORS and code >= Code.FIELD_OVERFLOW):
        return 2 * code
    return 2 * CODES.index(code if code in CODES else UNPRINTABLE)


def code_of(number: int) -> int:
    """The error that ERROR raises for a number."""
    return CODES[number - 1] if number <= len(CODES) else UNPRINTABLE


class TrsMessages(Messages):
    def headline(self, code: int | None, line: int | None) -> str:
        return Messages.headline(self.but(error_format="{}") if code in DISK_ERRORS else self, code, line)


MESSAGES = TrsMessages(
    {0: "UE", **dict(zip(CODES, NAMES, strict=True)), **DISK_ERRORS},
    error_format="?{} ERROR",
    break_word="BREAK",
    line_format=" IN {}",
)
