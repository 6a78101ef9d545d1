"""Collects the lines of Python for one statement.

No text of a listing ever becomes source: a string goes in as a named constant, a number as Python
writes it, and a variable by `memory.identifier`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Any, NamedTuple, NoReturn

from basic.engine.state import State
from basic.errors import BasicError

FILE_NAME = "<basic>"
LONGEST_INLINE = 150  # longer code goes into a temporary, well before Python's parser would give up

Span = tuple[float, float]
Place = tuple[int, int]
"""A statement's address, and a column of its line."""


class Value(NamedTuple):
    """A Python expression that cannot fail and has no effect: all that can is already in the lines.

    `kind` is `!`, `#` or `$` as in BASIC, or `?` for a comparison that is still a Python bool. The other
    fields are for the optimiser: the range of a number that is sure to be an int, and the ranges that a
    comparison proves for variables when it is true and when it is false.
    """

    code: str
    kind: str = "!"
    span: Span | None = None
    if_true: tuple[tuple[str, Span], ...] = ()
    if_false: tuple[tuple[str, Span], ...] = ()


class Line(NamedTuple):
    indent: int
    text: str
    place: Place


class Abandoned(Exception):
    """The statement is sure to fail here, so the rest of it needs no translation."""


class Writer:
    def __init__(self, state: State) -> None:
        self.state, self.dialect = state, state.dialect
        self._constants: dict[object, str] = {}
        self.begin(0, 0)

    def begin(self, at: int, column: int) -> None:
        self.at, self.column = at, column
        self.lines: list[Line] = []
        self.indent = self._temporaries = 0
        self.waits = False
        self.assigned: set[str] = set()

    def emit(self, text: str) -> None:
        self.lines.append(Line(self.indent, text, (self.at, self.column)))

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.emit(header + ":")
        self.indent += 1
        yield
        self.indent -= 1

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def compute(self, code: str, kind: str = "!", span: Span | None = None) -> Value:
        """Evaluates the code now, on a line of its own, so that an error in it has a column."""
        self.emit(f"{(name := self.temporary())} = {code}")
        return Value(name, kind, span)

    def inline(self, code: str, kind: str = "!", span: Span | None = None) -> Value:
        return Value(code, kind, span) if len(code) < LONGEST_INLINE else self.compute(code, kind, span)

    def wait_for(self, code: str) -> str:
        """Code that runs a generator of the keyboard's, which makes the statement's function one too."""
        self.waits = True
        return f"(yield from {code})"

    def constant(self, value: Any) -> str:
        runtime = self.state.memory.runtime
        key = value if type(value) is str else id(value)
        if key not in self._constants:
            runtime[name := f"k{len(runtime)}"] = value
            self._constants[key] = name
        return self._constants[key]

    def emit_raise(self, error: BasicError) -> None:
        self.emit(f"raise BasicError({error.code:d}, {self.constant(error.hint)})")

    def fail(self, code: int, hint: str, column: int | None = None) -> NoReturn:
        self.column = self.column if column is None else column
        self.emit_raise(BasicError(code, hint))
        raise Abandoned


def define_function(state: State, header: str, lines: list[Line]) -> Any:
    """Compiles a function whose globals are the program's variables."""
    source = "\n".join(
        [f"def translated({header}):", *(" " * (line.indent + 1) + line.text for line in lines)]
    )
    defined: dict[str, Any] = {}
    exec(compile(source, FILE_NAME, "exec"), state.memory.globals, defined)
    return defined["translated"]


def failed_line(traceback: TracebackType | None) -> int | None:
    """Which of a translated function's lines an exception came from."""
    while traceback and traceback.tb_frame.f_code.co_filename != FILE_NAME:
        traceback = traceback.tb_next
    return traceback.tb_lineno - 2 if traceback else None
