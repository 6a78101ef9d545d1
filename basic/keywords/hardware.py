"""What reached the real machine's memory, ports and machine code."""

from typing import NoReturn

from basic.errors import BasicError, Code
from basic.interpreter.interpreter import Interpreter
from basic.keywords.define import Decorator, function, statement
from basic.numbers.system import Value
from basic.syntax.vocabulary import BYTE, IGNORED, INTEGER, SINGLE, VARIABLE, Keyword, Trait, optional

FREE_BYTES = 30000
MEMORY = "depends on the original machine's memory"
PORTS = "needs the original machine's ports"
MACHINE_CODE = "needs machine code, which pybasic cannot run"
CASSETTE = "needs a cassette recorder"


@function("PEEK", INTEGER, traits=Trait.SELF_CONTAINED, needs=MEMORY)
def peek(basic: Interpreter, address: int) -> int:
    """PEEK(address)

    The byte that POKE put at an address, or 0. The real machine's memory is not there.
    > 10 POKE 30000,42: PRINT PEEK(30000)
     42
    """
    return basic.devices.memory[address]


@statement("POKE", INTEGER, BYTE, traits=Trait.SELF_CONTAINED, needs=MEMORY)
def poke(basic: Interpreter, address: int, byte: int) -> None:
    """POKE address, byte

    Stores a byte, 0 to 255, in a private 64 KiB of memory that only PEEK reads.
    > POKE 30000,42: PRINT PEEK(30000)
     42
    """
    basic.devices.memory[address] = byte


@function("FRE", IGNORED, traits=Trait.SELF_CONTAINED | Trait.ACTS)
def fre(_: Interpreter, _argument: Value) -> int:
    """FRE(0)

    On the real machine, the free bytes of memory. Here it is always a plausible positive number.
    > PRINT FRE(0)>0
    -1
    """
    return FREE_BYTES


def _missing(define: Decorator, example: str, usage: str = "", purpose: str = "") -> Keyword:
    def refuse(*_arguments: object) -> NoReturn:
        raise BasicError(Code.ILLEGAL_FUNCTION_CALL, f"{keyword} needs the real machine's hardware")

    about = f"{purpose} It needs the real machine's hardware, so here it is an error."
    keyword = define(refuse).but(help=f"{usage}\n\n{about}\n> {example}" if usage else "")
    return keyword


out = _missing(
    statement("OUT", BYTE, BYTE, needs=PORTS), "OUT 1,65", "OUT port, byte", "Sent a byte to a port."
)
inp = _missing(
    function("INP", BYTE, traits=Trait.ACTS, needs=PORTS),
    "PRINT INP(1)",
    "INP(port)",
    "Read a byte from a port.",
)
wait = _missing(
    statement("WAIT", BYTE, BYTE, optional(BYTE), needs=PORTS),
    "WAIT 0,1",
    "WAIT port, mask [, flip]",
    "Waited until bits of an input port changed.",
)
usr = _missing(
    function("USR", SINGLE._replace(role="ignored"), traits=Trait.ACTS, needs=MACHINE_CODE),
    "PRINT USR(0)",
    "USR(number)",
    "Called a routine in machine code.",
)
def_usr = _missing(statement("DEF USR", traits=Trait.IGNORES_REST, needs=MACHINE_CODE), "")
call = _missing(
    statement("CALL", traits=Trait.IGNORES_REST, needs=MACHINE_CODE),
    "CALL A",
    "CALL address [(arguments)]",
    "Called a routine in machine code.",
)
varptr = _missing(
    function("VARPTR", VARIABLE._replace(role="shared"), needs=MEMORY),
    "PRINT VARPTR(A)",
    "VARPTR(variable)",
    "Gave a variable's address in memory.",
)
cload = _missing(
    statement("CLOAD", traits=Trait.IGNORES_REST, needs=CASSETTE),
    'CLOAD "A"',
    'CLOAD "name"',
    "Read a program from cassette, as LOAD does from a file.",
)
csave = _missing(
    statement("CSAVE", traits=Trait.IGNORES_REST, needs=CASSETTE),
    'CSAVE "A"',
    'CSAVE "name"',
    "Wrote the program to cassette, as SAVE does to a file.",
)
