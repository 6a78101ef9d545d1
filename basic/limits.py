"""How much pybasic takes before it answers with an error. docs/cli.md lists these."""

FILE_BYTES = 4 * 1024 * 1024
LINE_LENGTH = 4096
LAST_LINE_NUMBER = 65529
NESTED_BRACKETS = 100
OPEN_FRAMES = 100_000
ARRAY_ELEMENTS = 10_000_000
STRING_LENGTH = 255
FN_CALLS = 20_000
