"""VARPTR$, with which a string for PLAY names a variable. A place in a list stands for its address."""

import re

from basic.devices.devices import Devices
from basic.dialects.gwbasic.display import display_of
from basic.dialects.gwbasic.errors import illegal
from basic.errors import BasicError, Code
from basic.interpreter.interpreter import Interpreter
from basic.interpreter.variables import shown
from basic.keywords.define import function
from basic.syntax import nodes
from basic.syntax.vocabulary import STRING, unevaluated

VALUE_SIZES = {"%": 2, "$": 3, "!": 4, "#": 8}
POINTER = re.compile(r"[\x02-\x04\x08](..)", re.DOTALL)
ADDRESSES = 0x10000


def _names(_: Devices) -> list[str]:
    return []


@function("VARPTR$", unevaluated(), gives=STRING)
def varptr_text(basic: Interpreter, variable: nodes.Expression) -> str:
    """VARPTR$(variable)

    Three characters that stand for the variable in a string for PLAY. The first is the size of its value.
    > 10 A$="CDE": T=TIMER: PLAY "L1 X"+VARPTR$(A$): PRINT CINT(TIMER-T)
     6
    """
    if not isinstance(variable, nodes.Target):
        raise BasicError(Code.SYNTAX, "VARPTR$ needs a variable")
    key, subscripts = basic.evaluator.slot(variable)
    if not subscripts and not basic.variables.exists(key):
        raise illegal(f"{shown(key)} must be given a value before VARPTR$ can point to it")
    names = basic.devices.part(_names)
    name = f"{key}({','.join(map(str, subscripts))})" if subscripts else key
    basic.control.count_items(len(names))
    if name not in names:
        if len(names) == ADDRESSES:
            raise BasicError(Code.OUT_OF_MEMORY, f"VARPTR$ can point to {ADDRESSES:,} variables at most")
        names.append(name)
    codes = VALUE_SIZES[key[-1]], *divmod(names.index(name), 256)
    return "".join(basic.dialect.printing.characters[code] for code in codes)


def with_names(basic: Interpreter, tune: str) -> str:
    """The tune with `name;` in place of each result of VARPTR$."""

    def name_of(pointer: re.Match[str]) -> str:
        names, index = basic.devices.part(_names), int.from_bytes(display_of(basic).codes_of(pointer[1]))
        return f"{names[index]};" if index < len(names) else pointer[0]

    return POINTER.sub(name_of, tune)
