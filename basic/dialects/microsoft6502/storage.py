"""How Microsoft's 6502 BASIC lays out memory, which is the same on the Commodore and the Apple."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import prod

from basic.errors import BasicError, Code
from basic.interpreter.interpreter import Interpreter
from basic.interpreter.stack import Frame
from basic.interpreter.variables import shown
from basic.patterns import lazy_pattern
from basic.rules.dialect import MemoryRules
from basic.syntax.program import Program, line_number

PROGRAM_START = 0x801
VARIABLE_SIZE, ELEMENT_SIZES = 7, {"!": 5, "%": 2, "$": 3}
FRAME_SIZES = {"GOSUB": 7, "FOR": 18}
LINE_OVERHEAD = 7
"""The most bytes that a stored line has beside its text, counting the end of the program."""
DATA_ITEM = lazy_pattern(r' *(?:"([^"]*)"?|([^,]*))')


def linked(lines: Iterable[tuple[int, bytes]], start: int = PROGRAM_START) -> bytes:
    """The stored program, from each line's number and tokens."""
    stored = bytearray()
    for number, tokens in lines:
        line = number.to_bytes(2, "little") + tokens + b"\0"
        stored += ((start + len(stored) + 2 + len(line)) % 65536).to_bytes(2, "little") + line
    return bytes(stored) + b"\0\0"


def strings_size(basic: Interpreter) -> int:
    """Measures the strings. One that equals a constant of the program is taken to need no room."""
    variables, constants = basic.variables, constants_of(basic.program)
    texts = [value for value in variables.scalars.values() if isinstance(value, str)]
    texts += [text for array in variables.arrays.values() if array.key[-1] == "$" for text in array.cells]
    basic.control.count_items(len(texts))
    return sum(len(text) for text in texts if text not in constants)


def array_size(key: str, bounds: tuple[int, ...]) -> int:
    return 5 + 2 * len(bounds) + ELEMENT_SIZES[key[-1]] * prod(bound + 1 for bound in bounds)


def memory_rules(top: int, stack_room: dict[str, int], tokenise: Callable[[str], bytes]) -> MemoryRules:
    """The limits of a memory that ends at `top`. `stack_room` has the most bytes under each kind of frame.

    Strings and half-finished expressions are not counted, so a program that fitted the real one always fits.
    """

    def check_stack(frames: list[Frame], new: Frame) -> None:
        if line_number(new.opener) is None:  # the real one would have emptied its stack after an error
            return
        if sum(FRAME_SIZES[frame.kind] for frame in frames) > stack_room[new.kind]:
            hint = f"the stack is full, with {len(frames)} GOSUBs and loops open; is a RETURN or NEXT missed?"
            raise BasicError(Code.OUT_OF_MEMORY, hint)

    def check_array(basic: Interpreter, key: str, bounds: tuple[int, ...]) -> None:
        size, room = array_size(key, bounds), top - PROGRAM_START
        names, arrays = basic.variables.scalars.keys() | basic.variables.declared, basic.variables.arrays
        free = room - (len(names) + len(basic.evaluator.functions)) * VARIABLE_SIZE
        free -= sum(array_size(array.key, array.bounds) for array in arrays.values())
        if size < free - sum(len(text) + LINE_OVERHEAD for text in basic.program.lines.values()):
            return  # as most do, with no need to tokenise the program
        program = sum(len(tokenise(text)) + 5 for text in basic.program.lines.values()) + 2
        if program < room:  # a longer one is still given a chance
            free -= program
        if size >= free:
            hint = f"the array {shown(key)} needs {size:,} bytes, and {max(free, 0):,} are free"
            raise BasicError(Code.OUT_OF_MEMORY, hint)

    return MemoryRules(min(stack_room.values()) // max(FRAME_SIZES.values()) + 1, check_stack, check_array)


@lru_cache(maxsize=1)
def constants_of(program: Program) -> set[str]:
    quoted = {text for line in program.lines.values() for text in line.split('"')[1::2]}
    return quoted | {"".join(item) for _, data in program.data for item in DATA_ITEM.findall(data.value)}
