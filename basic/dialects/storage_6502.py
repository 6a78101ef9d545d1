"""How Microsoft's 6502 BASIC lays out memory, which is the same on the Commodore and the Apple."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from basic.interpreter.interpreter import Interpreter
from basic.syntax.program import Program

PROGRAM_START = 0x801
VARIABLE_SIZE, ELEMENT_SIZES = 7, {"!": 5, "%": 2, "$": 3}
DATA_ITEM = re.compile(r' *(?:"([^"]*)"?|([^,]*))')


class Sizes(NamedTuple):
    """In bytes."""

    scalars: int
    arrays: int
    strings: int


def linked(lines: Iterable[tuple[int, bytes]]) -> bytes:
    """The stored program, from each line's number and tokens."""
    stored = bytearray()
    for number, tokens in lines:
        line = number.to_bytes(2, "little") + tokens + b"\0"
        stored += ((PROGRAM_START + len(stored) + 2 + len(line)) % 65536).to_bytes(2, "little") + line
    return bytes(stored) + b"\0\0"


def variable_sizes(basic: Interpreter) -> Sizes:
    """A constant stays where it is in the program, so a string that equals one is taken to need no room."""
    variables, constants = basic.variables, _constants(basic.program)
    scalars = len(variables.scalars.keys() | variables.declared) + len(basic.evaluator.functions)
    arrays = variables.arrays.values()
    texts = [value for value in variables.scalars.values() if isinstance(value, str)]
    texts += [text for array in arrays if array.key[-1] == "$" for text in array.cells]
    basic.control.count_items(len(texts))
    return Sizes(
        scalars * VARIABLE_SIZE,
        sum(5 + 2 * len(each.bounds) + ELEMENT_SIZES[each.key[-1]] * len(each.cells) for each in arrays),
        sum(len(text) for text in texts if text not in constants),
    )


@lru_cache(maxsize=1)
def _constants(program: Program) -> set[str]:
    quoted = {text for line in program.lines.values() for text in line.split('"')[1::2]}
    return quoted | {"".join(item) for _, data in program.data for item in DATA_ITEM.findall(data.value)}
