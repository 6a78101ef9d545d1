"""The routines that translated code calls. These names are its only built-ins."""

from functools import lru_cache
from math import floor, trunc
from typing import Any

from basic.engine import stack
from basic.engine.commands import command_routines
from basic.engine.items import Answer
from basic.engine.state import Halt, State
from basic.errors import BasicError, Code
from basic.limits import STRING_LENGTH
from basic.numbers import double
from basic.numbers.system import Double

FREE_BYTES = 30000
REMEMBERED = 1024  # games take the same few squares and roots again and again, and each is slow
STACK_ROUTINES = ("open_gosub", "open_loop", "find_gosub", "find_for", "find_while", "is_past", "too_deep")


def routine_name(keyword: str) -> str:
    """The Python name of a function or a statement: LEFT_S for LEFT$, and INT_D for INT of a double."""
    return keyword.replace("$", "_S").replace("#", "_D").replace(" ", "_")


def routines(state: State) -> dict[str, Any]:
    keywords = _number_functions(state) | _string_functions(state) | command_routines(state)
    return {routine_name(keyword): routine for keyword, routine in keywords.items()} | {
        **_operators(state),
        **{routine.__name__: routine for routine in (len, int, abs, ord, BasicError, Halt, concatenate)},
        **{name: getattr(stack, name) for name in STACK_ROUTINES},
        **{name: getattr(state.numeric, name) for name in ("within", "word", "to_integer", "narrow")},
        "state": state,
        "head": state.head,
        "locate": state.memory.locate,
        "digits": state.dialect.numbers.write,
        "answer_to": lambda statement: Answer(statement, state.keyboard, state.head, state.numeric),
        "template": _template,
    }


def _operators(state: State) -> dict[str, Any]:
    numbers = state.dialect.numbers
    arithmetic = numbers.single._asdict() | {"power": lru_cache(REMEMBERED)(numbers.power)}
    arithmetic |= {f"{name}_doubles": routine for name, routine in double.DOUBLE._asdict().items()}
    return {name: state.numeric.surviving(routine) for name, routine in arithmetic.items()} | {
        "quotient": quotient,
        "remainder": lambda a, b: a - b * quotient(a, b),
        "widen": double.widen,
        "negate_double": double.negate,
        "double_to_integer": double.to_integer,
    }


def quotient(a: int, b: int) -> int:
    if not b:
        raise BasicError(Code.DIVISION_BY_ZERO, "the divisor rounds to 0")
    return trunc(a / b)


def concatenate(left: str, right: str) -> str:
    if (length := len(left) + len(right)) > STRING_LENGTH:
        hint = f"+ can make a string of {STRING_LENGTH} characters, and this would have {length}"
        raise BasicError(Code.STRING_TOO_LONG, hint)
    return left + right


def _template(text: str) -> object:
    from basic.numbers.using import Template  # few programs need it

    return Template(text)


def _number_functions(state: State) -> dict[str, Any]:
    functions = dict(state.dialect.numbers.functions)
    functions["SQR"] = lru_cache(REMEMBERED)(functions["SQR"])
    return {name: state.numeric.surviving(function) for name, function in functions.items()} | {
        **dict.fromkeys(("CINT", "CSNG", "CDBL"), lambda x: x),  # converting the argument is all that they do
        "ABS": abs,
        "INT": floor,
        "FIX": trunc,
        "SGN": lambda x: (x > 0) - (x < 0),
        "ABS#": double.absolute,
        "INT#": double.floor,
        "FIX#": double.truncate,
        "SGN#": double.sign,
        "PEEK": state.ram.__getitem__,
        "FRE": lambda _: FREE_BYTES,
        "POS": lambda _: state.head.position(),
        "LPOS": lambda _: state.printer.position(),
        "ERR": lambda: state.trap.code,
        "ERL": lambda: state.trap.line,
    }


def _string_functions(state: State) -> dict[str, Any]:
    characters = state.dialect.printing.characters
    codes = state.dialect.printing.codes()
    precision = "#" if state.dialect.has_doubles else "!"

    def asc(text: str) -> int:
        if not text:
            raise BasicError(Code.ILLEGAL_FUNCTION_CALL, "the string is empty, so it has no first character")
        code = ord(text[0])
        return codes.get(code, code)

    def val(text: str) -> float | Double:
        return state.numeric.read(text, 0, precision)[0]

    def string(count: int, filler: int | str) -> str:
        code = asc(filler) if isinstance(filler, str) else filler
        return count * (filler[0] if isinstance(filler, str) else characters[code])

    return {
        "LEN": len,
        "ASC": asc,
        "VAL": val,
        "CHR$": characters.__getitem__,
        "STR$": state.dialect.numbers.write,
        "LEFT$": lambda text, count: text[:count],
        "RIGHT$": lambda text, count: text[max(len(text) - count, 0) :],
        "MID$": lambda text, start, count=None: text[start - 1 :][:count],
        "INSTR": _instr,
        "STRING$": string,
        "SPACE$": lambda count: " " * count,
        "HEX$": "{:X}".format,
        "OCT$": "{:o}".format,
        "INKEY$": state.keyboard.poll,
        "INPUT$": state.keyboard.keys,
    }


def _instr(*arguments: Any) -> int:
    text, wanted = arguments[-2:]
    start = arguments[0] if len(arguments) == 3 else 1
    return int(text.find(wanted, start - 1)) + 1 if start <= len(text) else 0
