"""Where the program and its variables would lie in the real memory, for FRE and PEEK."""

import re
from functools import lru_cache
from typing import cast

from basic.devices.computer import Memory
from basic.dialects.commodore.text import QUOTED, shifted_letters, text_codes
from basic.dialects.commodore.tokens import WORDS
from basic.dialects.storage_6502 import PROGRAM_START, linked, memory_rules, variable_sizes
from basic.interpreter.interpreter import Interpreter
from basic.syntax.program import Program, line_of

ROM = 40960
VARIABLES, ARRAYS, FREE, STRINGS, TOP, LINE = 45, 47, 49, 51, 55, 57
"""Each of these addresses, with the next, holds a number."""
SPELLED = dict(enumerate(WORDS, 128))
TEXT_OR_KEYWORD = re.compile(
    rf'"[^"]*"?|(REM)(.*)|(DATA)((?:"[^"]*"?|[^:"])*)|(\?|{"|".join(map(re.escape, WORDS))})|\{{.*?\}}|.',
    re.IGNORECASE | re.DOTALL,
)


@lru_cache(maxsize=1)
def stored_program(program: Program) -> bytes:
    return linked((number, _tokenised(text.lstrip(" "))) for number, text in program.lines.items())


MEMORY = memory_rules(ROM, {"GOSUB": 178, "FOR": 168}, stored_program)


def _tokenised(text: str) -> bytes:
    line, shifted = "", shifted_letters(text)
    for found in TEXT_OR_KEYWORD.finditer(text):
        if word := found[1] or found[3] or found[5]:
            line += chr(128 + WORDS.index(word.upper().replace("?", "PRINT")))
        rest = found[2] or found[4] or ("" if word else found[0])
        line += text_codes(rest, shifted)
    return line.encode("latin-1")


def listed(text: str) -> str:
    """The PETSCII that LIST prints for a line."""
    parts = QUOTED.split(_tokenised(text.lstrip(" ")).decode("latin-1"))
    return "".join(part if index % 2 else part.translate(SPELLED) for index, part in enumerate(parts))


def pointers(basic: Interpreter) -> dict[int, int]:
    memory, sizes = basic.devices.memory, variable_sizes(basic)
    start = PROGRAM_START + len(stored_program(basic.program))
    end = start + sizes.scalars
    free, strings = end + sizes.arrays, memory[TOP] + 256 * memory[TOP + 1] - sizes.strings
    return {VARIABLES: start, ARRAYS: end, FREE: free, STRINGS: strings, LINE: line_of(basic.control.at)}


def read_memory(basic: Interpreter, address: int) -> int:
    """Any address that is not BASIC's own is the memory's."""
    if VARIABLES <= address <= STRINGS + 1 or address in (LINE, LINE + 1):
        return pointers(basic)[address - 1 | 1] >> (0 if address % 2 else 8) & 255
    memory = cast(Memory, basic.devices.memory)
    if PROGRAM_START <= address < ROM and address not in memory.stored:
        stored, index = stored_program(basic.program), address - PROGRAM_START
        return stored[index] if index < len(stored) else 0
    return memory[address]
