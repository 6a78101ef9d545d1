"""The Commodore's words for errors, and the errors that only it has."""

from enum import IntEnum

from basic.dialects import altair
from basic.errors import Code
from basic.rules.dialect import Messages


class FileCode(IntEnum):
    """The errors of files. No program can ask for their numbers, so these need only be distinct."""

    FILE_DATA = 100
    DEVICE_NOT_PRESENT = 101
    NOT_INPUT_FILE = 102
    NOT_OUTPUT_FILE = 103
    MISSING_FILE_NAME = 104


BAD_KEY = 106
"""The syntax error of a numeric GET."""


class CommodoreMessages(Messages):
    def headline(self, code: int | None, line: int | None) -> str:
        return super().headline(code, None if code == BAD_KEY else line)


ERRORS = altair.ERRORS | {code.value: code.name.replace("_", " ") for code in FileCode}
ERRORS |= {
    Code.ILLEGAL_FUNCTION_CALL: "ILLEGAL QUANTITY",
    Code.UNDEFINED_LINE: "UNDEF'D STATEMENT",
    Code.REDIMENSIONED_ARRAY: "REDIM'D ARRAY",
    Code.UNDEFINED_FUNCTION: "UNDEF'D FUNCTION",
    Code.MISSING_OPERAND: "SYNTAX",
    BAD_KEY: "SYNTAX",
    Code.BAD_FILE_NUMBER: "FILE NOT OPEN",
    Code.FILE_ALREADY_OPEN: "FILE OPEN",
    Code.DIRECT_STATEMENT_IN_FILE: "LOAD",
}
MESSAGES = CommodoreMessages(ERRORS, error_format="?{}  ERROR", break_word="BREAK", line_format=" IN {}")
