"""Collects the lines of Python for one statement, and keeps track of what is true at each.

No text of a listing ever becomes source: a string goes in as a named constant, a number as Python writes
it, and a variable under a serial number.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from basic.compiler import spans
from basic.compiler.passes import Pass
from basic.compiler.spans import Span
from basic.errors import Overrun
from basic.interpreter.interpreter import Interpreter
from basic.interpreter.stack import Frame

LONGEST_INLINE = 150  # longer code goes into a temporary, well before Python's parser would give up
Spans = Mapping[str, Span]
"""The spans of the variables that have one, by their Python names."""
NO_SPANS: Spans = {}


class Unsuitable(Exception):
    """Raised for a statement that is left to the interpreter."""


class Value(NamedTuple):
    """A Python expression that cannot fail and has no effect: all that can is already in the lines.

    `kind` is `!`, `#` or `$` as in BASIC, or `?` for a comparison that is still a Python bool. A comparison
    also has the spans that it proves when it is true and when it is false.
    """

    code: str
    kind: str = "!"
    span: Span | None = None
    if_true: Spans = NO_SPANS
    if_false: Spans = NO_SPANS
    is_stored: bool = False
    """Whether the value is known to have no more bits than a variable has."""
    exact: str = ""
    """For a rough product, a call that gives the exact one."""

    @property
    def is_constant(self) -> bool:
        return self.span is not None and self.span[0] == self.span[1]

    def opposite(self) -> "Value":
        return Value(f"(not {self.code})", "?", None, self.if_false, self.if_true)


class Facts(NamedTuple):
    """What is true whenever the run reaches some place."""

    spans: Spans = NO_SPANS
    frames: tuple[Frame, ...] = ()
    """The top of the stack, as far as it is known, without limits and steps."""


class Jump(NamedTuple):
    target: int
    facts: Facts | None
    """The facts at the jump.

    With none, the statement gives up before it acts, and the interpreter runs it.
    """


class Line(NamedTuple):
    indent: int
    text: str
    at: int
    column: int | None = None
    """The column that an error in this line points at."""
    jump: Jump | None = None
    """The line's jump, if any. Such a line has no text until the layout is known."""
    steps: int = 0
    """How many statements have been started here, and not yet taken from the fuel."""


class Writer:
    def __init__(self, basic: Interpreter, passes: Pass) -> None:
        self.basic, self.passes = basic, passes
        self.globals: dict[str, Any] = {"basic": basic, "control": basic.control}
        self._constants: dict[object, str] = {}
        self.work = 0
        """The count of nodes read and lines written.

        Each takes about as long as interpreting a short statement.
        """
        self.has_slow_lines = False
        """Whether any line always calls something that takes far longer than a sum does."""
        self.begin(0, Facts())

    def begin(self, at: int, facts: Facts) -> None:
        self.at, self.spans, self.frames = at, dict(facts.spans), facts.frames
        self.column: int | None = None
        self.lines: list[Line] = []
        self.used: set[str] = set()
        """The names whose spans the statement has read or changed."""
        self._indent = self._temporaries = 0
        self.may_be_slow = False
        """Whether the statement prints, reads DATA or calls a keyword, which can take any time."""

    def emit(self, text: str, jump: Jump | None = None) -> None:
        self.work += 1
        self.lines.append(Line(self._indent, text, self.at, self.column, jump))

    def goto(self, target: int) -> None:
        self.emit("", Jump(target, Facts(self.spans, self.frames)))

    def giving_up_if(self, condition: str) -> list[Line]:
        jump = Line(self._indent + 1, "", self.at, jump=Jump(self.at, None))
        return [Line(self._indent, f"if {condition}:", self.at), jump]

    @contextmanager
    def block(self, header: str, proven: Spans = NO_SPANS) -> Iterator[None]:
        before = self.spans, self.frames
        self.emit(header + ":")
        self.spans = {**self.spans, **proven}
        self._indent += 1
        yield
        self._indent -= 1
        self.spans, self.frames = before

    def compute(self, code: str, kind: str = "!", span: Span | None = None) -> Value:
        """Evaluates the code now, on a line of its own, so that an error in it has a column."""
        self._temporaries += 1
        self.emit(f"t{self._temporaries} = {code}")
        return Value(f"t{self._temporaries}", kind, span)

    def assign(self, target: str, value: Value) -> None:
        """Writes an assignment. A value that the last line computed goes straight there, and is used up."""
        last, start = self.lines[-1] if self.lines else None, f"{value.code} = "
        if last and value.code == f"t{self._temporaries}" and last.text.startswith(start):
            self.lines[-1] = last._replace(text=f"{target} = {last.text.removeprefix(start)}")
        else:
            self.emit(f"{target} = {value.code}")

    def inline(self, code: str, kind: str = "!", span: Span | None = None) -> Value:
        if span and span[0] == span[1]:
            return Value(f"({span[0]})", kind, span)
        return Value(code, kind, span) if len(code) < LONGEST_INLINE else self.compute(code, kind, span)

    def simple(self, value: Value) -> Value:
        """The value as a name or a literal, fit to be written more than once."""
        is_simple = value.code.isidentifier() or value.code.strip("(-)").replace(".", "").isdigit()
        return value if is_simple else self.compute(value.code, value.kind, value.span)

    def narrow(self, value: Value, bounds: Span) -> Value:
        """Notes that a value has just been checked, and so is within these bounds from here on."""
        span = spans.meet(value.span or bounds, bounds)
        if value.code in self.spans:
            self.spans[value.code] = span
        return value._replace(span=span)

    def constant(self, value: object) -> str:
        name = self._constants.setdefault((type(value), value), f"k{len(self._constants)}")
        self.globals[name] = value
        return name

    def call(self, function: Callable[..., Any], *arguments: str) -> str:
        return f"{self.constant(function)}({', '.join(arguments)})"

    def calculate(self, operation: Callable[..., Any], *operands: str, is_rare: bool = False) -> str:
        """Code for a call that may overflow, which some dialects survive."""
        self.has_slow_lines |= not is_rare
        if self.basic.dialect.expressions.survives_overrun:
            return self.call(self.basic.converter.calculate, self.constant(operation), *operands)
        return self.call(operation, *operands)

    def compute_surviving(self, operation: Callable[..., Any], *operands: str) -> Value:
        """Computes what `calculate` would, and spares it a call."""
        result, self.has_slow_lines = self.compute(self.call(operation, *operands)), True
        if self.basic.dialect.expressions.survives_overrun:
            self.lines[-1] = self.lines[-1]._replace(text=f"try: {self.lines[-1].text}")
            survive = self.call(self.basic.converter.survive, "overrun")
            self.emit(f"except {self.constant(Overrun)} as overrun: {result.code} = {survive}")
        return result
