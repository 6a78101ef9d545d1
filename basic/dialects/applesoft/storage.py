"""The program and its variables as they would lie in the real memory, for FRE, PEEK and LIST."""

import re
from functools import lru_cache
from typing import cast

from basic.devices.computer import Memory
from basic.dialects.applesoft.tokens import WORDS
from basic.dialects.applesoft.words import word_pattern
from basic.dialects.storage_6502 import PROGRAM_START, linked, memory_rules, variable_sizes
from basic.interpreter.interpreter import Interpreter
from basic.syntax.program import Program, line_of

VARIABLES, ARRAYS, FREE, STRINGS, TOP, LINE, PROGRAM_END = 105, 107, 109, 111, 115, 117, 175
"""Each of these addresses, with the next, holds a number."""
POINTERS = (VARIABLES, ARRAYS, FREE, STRINGS, LINE, PROGRAM_END)
PIECE = (
    r'("[^"]*"?)|(R_E_M)(.*)|(D_A_T_A)((?:"[^"]*"?|[^:"])*)'
    rf"|(\?|{'|'.join(map(word_pattern, WORDS))})|(\S)"
).replace("_", " *")


def tokenised(text: str) -> bytes:
    line = ""
    for string, rem, remark, data, items, word, other in re.findall(
        PIECE, text, re.IGNORECASE | re.DOTALL | re.ASCII
    ):
        if word := rem or data or word:
            line += chr(128 + WORDS.index(word.upper().replace(" ", "").replace("?", "PRINT")))
        line += string or remark or items or other.upper()
    return line.encode("latin-1", "replace")


@lru_cache(maxsize=1)
def stored_program(program: Program) -> bytes:
    return linked((number, tokenised(text)) for number, text in program.lines.items())


MEMORY = memory_rules(0xC000, {"GOSUB": 184, "FOR": 174}, stored_program)


def pointers(basic: Interpreter) -> dict[int, int]:
    memory, sizes = basic.devices.memory, variable_sizes(basic)
    end = PROGRAM_START + len(stored_program(basic.program))
    start = memory[VARIABLES] + 256 * memory[VARIABLES + 1] or end
    return {
        VARIABLES: start,
        ARRAYS: start + sizes.scalars,
        FREE: start + sizes.scalars + sizes.arrays,
        STRINGS: memory[TOP] + 256 * memory[TOP + 1] - sizes.strings,
        LINE: line_of(basic.control.at),
        PROGRAM_END: end,
    }


def byte_at(basic: Interpreter, address: int) -> int:
    """Any address that is not BASIC's own is the memory's."""
    if (pointer := address - 1 | 1) in POINTERS:
        return pointers(basic)[pointer] >> 8 * (address - pointer) & 255
    memory = cast(Memory, basic.devices.memory)
    if PROGRAM_START <= address < 0xC000 and address not in memory.stored:
        stored, index = stored_program(basic.program), address - PROGRAM_START
        return stored[index] if index < len(stored) else 0
    return memory[address]
