"""CHAIN, RUN "file" and LOAD. Each gives the address to go on at.

All that can fail is done before the program is replaced, so that an error still has its line to show.
"""

from collections.abc import Iterator

from basic.engine.memory import Array, Datum, shown
from basic.engine.program import END, Program, line_of
from basic.engine.state import State
from basic.errors import BasicError, Code, ListingError
from basic.listing.loader import load_bytes
from basic.syntax import nodes


def lines_of(name: str, data: bytes, dialect_name: str) -> dict[int, str]:
    """A program file's lines. A number that stands alone has the text "", and deletes a line in a merge."""
    if not data.partition(b"\x1a")[0].strip():
        return {}
    try:
        listing = load_bytes(data, dialect_name)
    except ListingError as error:
        raise BasicError(Code.DIRECT_STATEMENT_IN_FILE, f"{name}: {error}") from None
    return listing.lines | dict.fromkeys(listing.deleted, "")


def load(state: State, lines: dict[int, str]) -> int:
    run(state, lines)
    return END


def run(state: State, lines: dict[int, str]) -> int:
    _replace(state, _program(state, lines))
    return state.program.start


def chain(state: State, lines: dict[int, str], statement: nodes.Chain, line: int = 0) -> int:
    memory = state.memory
    old_lines = _without(state.program.lines, statement.deletes)
    scalars, arrays = (dict(memory.scalars()), dict(memory.arrays)) if statement.keeps_all else _common(state)
    functions = dict(state.functions) if statement.keeps_all else {}
    named = memory.named if statement.keeps_all else set()
    program = _program(state, old_lines | lines if statement.merges else lines)
    state.trap.handler = None  # the real one has lost it by the time that it misses the line
    start = program.require(line) if line else program.start

    base, suffixes, bindings = memory.base, dict(state.suffixes), list(state.bindings)
    _replace(state, program, statement.merges)
    for key, value in scalars.items():
        memory.set(key, value)
    memory.arrays.update(arrays)
    memory.named = named
    state.functions.update(functions)
    state.bindings += (old for old in bindings if old.holder is not memory.globals or old.key in old.holder)
    if statement.merges:
        memory.base = base
        state.suffixes.update(suffixes)
    return start


def _program(state: State, lines: dict[int, str]) -> Program:
    return Program({number: text for number, text in lines.items() if text}, state.dialect)


def _replace(state: State, program: Program, merges: bool = False) -> None:
    if not merges:
        # Whatever its manual says of CHAIN and ",R", the real one closes them when it loads a text file.
        state.close_files()
        state.is_tracing = False
    state.program, trap = program, state.trap
    state.reset()
    state.trap.code, state.trap.line = trap.code, trap.line
    state.on_change()


def _without(lines: dict[int, str], deleted: nodes.LineRange | None) -> dict[int, str]:
    if deleted is None:
        return lines
    if deleted.last not in lines or deleted.first > deleted.last:
        raise BasicError(Code.ILLEGAL_FUNCTION_CALL, "DELETE's range must end at a line of the program")
    return {number: text for number, text in lines.items() if not deleted.first <= number <= deleted.last}


def _common(state: State) -> tuple[dict[str, Datum], dict[str, Array]]:
    """The variables and the arrays of every COMMON statement, whether it has run or not."""
    scalars, arrays = {}, {}
    for at, target in _common_names(state.program):
        key = state.key(target.name)
        if isinstance(target, nodes.Variable) and state.memory.exists(key):
            scalars[key] = state.memory.get(key)
        elif isinstance(target, nodes.Element) and key in state.memory.arrays:
            arrays[key] = state.memory.arrays[key]
        else:
            hint = f"{shown(key)} must be given a value or a DIM before CHAIN can pass it on"
            raise BasicError(Code.ILLEGAL_FUNCTION_CALL, hint, (at, target.column))
    return scalars, arrays


def _common_names(program: Program) -> Iterator[tuple[int, nodes.Variable | nodes.Element]]:
    """The address and each name of every COMMON. As with DATA, one right after THEN is hidden."""
    for at in program.addresses():
        clause = program.clause(at)
        is_hidden = program.text(line_of(at))[: clause.start].rstrip()[-1:] not in ("", ":")
        if isinstance(clause.statement, nodes.Listed) and clause.keyword == "COMMON" and not is_hidden:
            yield from ((at, name) for name in clause.statement.targets if not isinstance(name, nodes.Fault))
