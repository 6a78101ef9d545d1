"""Translates a statement as part of a region: its jumps are left open, and the stack is a local.

It also carries the facts from the statement's start to each of its jumps. The passes supply them.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from basic.engine.fast import spans
from basic.engine.fast.spans import Facts
from basic.engine.stack import BELOW, DEPTH, GOSUB, LIMIT, OPENER, STEP
from basic.engine.state import State
from basic.engine.translate.assignments import Slot
from basic.engine.translate.control import Translator
from basic.engine.translate.writer import Line, Span, Value
from basic.limits import OPEN_FRAMES
from basic.syntax import nodes

SUITABLE_NODES = (
    nodes.Let,
    nodes.Print,
    nodes.Splice,
    nodes.Remark,
    nodes.If,
    nodes.Else,
    nodes.On,
    nodes.For,
    nodes.Next,
    nodes.While,
)
SUITABLE_KEYWORDS = ("GOTO", "GOSUB", "RETURN", "WEND", "READ", "RESTORE", "SWAP", "POKE", "CLS")
SPLICES = ("LSET", "RSET", "MID$")

Lasting = str | tuple[int, int]
"""What has one span throughout a region: an array's key, or a FOR's address with LIMIT or STEP."""


class Unsuitable(Exception):
    """The statement stays outside regions, as it waits, uses files or changes what they take for granted."""


class Jump(NamedTuple):
    target: int
    facts: Facts


class Translation(NamedTuple):
    lines: list[Line]
    jumps: dict[int, Jump]
    """By the index of the line that stands in for the jump."""


class RegionTranslator(Translator):
    top = "top"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.variables: dict[str, str] = {}
        """The key of each variable that the region uses, by its Python name."""
        self.changed: set[str] = set()
        self.arrays: dict[str, str] = {}
        """The Python name of each array that the region reaches directly, by its key."""
        self.lasting: dict[Lasting, Span | None] = {}
        self.growths: dict[Lasting, int] = {}

    def translate_given(self, at: int, facts: Facts) -> Translation:
        statement = self.state.program.clause(at).statement
        if (
            not isinstance(statement, SUITABLE_NODES)
            and getattr(statement, "keyword", "") not in SUITABLE_KEYWORDS
        ):
            raise Unsuitable
        self.facts, self._jumps = dict(facts), dict[int, Jump]()
        lines = self.translate(at)
        self.changed |= self.assigned
        return Translation(lines, self._jumps)

    def wait_for(self, code: str) -> str:
        raise Unsuitable

    def file_routine(self, keyword: str, arguments: list[Value]) -> str:
        if keyword not in SPLICES or self.state.bindings:
            raise Unsuitable
        return super().file_routine(keyword, arguments)

    def simple(self, value: Value) -> Value:
        """The value as a name or a literal, fit to be written more than once."""
        is_simple = value.code.isidentifier() or value.code.replace(".", "").isdigit()
        return value if is_simple else self.compute(value.code, value.kind, value.span)

    # Facts

    def load(self, key: str) -> Value:
        value = super().load(key)
        self.variables[value.code] = key
        return value

    def narrow(self, value: Value, bounds: Span) -> Value:
        """The value has just been checked, so from here on it is known to be within these bounds."""
        span = spans.meet(value.span or bounds, bounds)
        if value.code in self.facts:
            self.facts[value.code] = span
        return value._replace(span=span)

    def include(self, what: Lasting, span: Span | None) -> None:
        old = self.lasting.setdefault(what, span)
        if old and (new := spans.join(old, span)) != old:
            self.growths[what] = self.growths.get(what, 0) + 1
            self.lasting[what] = spans.widen(old, new) if self.growths[what] > 1 else new

    @contextmanager
    def _assuming(self, header: str, proven: tuple[tuple[str, Span], ...] = ()) -> Iterator[None]:
        before, self.facts = self.facts, self.facts | dict(proven)
        with self.block(header):
            yield
        self.facts = before

    def when(self, test: Value) -> AbstractContextManager[None]:
        return self._assuming(f"if {test.code}", test.if_true)

    def otherwise(self, test: Value) -> AbstractContextManager[None]:
        return self._assuming("else", test.if_false)

    # Jumps and the stack

    def goto(self, target: int) -> None:
        self._jumps[len(self.lines)] = Jump(target, self.facts)
        self.emit("")

    def gosub(self) -> None:
        self.emit(f"if top[{DEPTH}] >= {OPEN_FRAMES}: raise too_deep()")
        self.emit(f"top = {self.at}, '{GOSUB}', top, top[{DEPTH}] + 1")

    def _for_each_partner(self, search: str, translate: Callable[[int, str], None]) -> None:
        """Has code for the frames that this statement has met so far, and leaves the region for others."""
        partners = self.state.partners[self.at]
        if not partners:
            raise Unsuitable
        strange = f"top[{OPENER}] " + (
            f"not in {set(partners)}" if len(partners) > 1 else f"!= {min(partners)}"
        )
        with self.block(f"if {strange}"):
            self.emit(f"top = {search}")
            self.emit(f"if {strange}: return {self.at}, fuel")
        self._bisect(sorted(partners.items()), translate)

    def _bisect(self, partners: list[tuple[int, str]], translate: Callable[[int, str], None]) -> None:
        half = len(partners) // 2
        if not half:
            translate(*partners[0])
            return
        for header, part in (
            (f"if top[{OPENER}] < {partners[half][0]}", partners[:half]),
            ("else", partners[half:]),
        ):
            with self._assuming(header):
                self._bisect(part, translate)

    def return_(self) -> None:
        def go_back(gosub: int, _: str) -> None:
            self.emit(f"top = top[{BELOW}]")
            self.goto(self.program.after(gosub))

        self._for_each_partner("find_gosub(top)", go_back)

    def wend(self) -> None:
        self._for_each_partner(
            f"find_while(top, {self.at}, state.program)", lambda opener, _: self.goto(opener)
        )

    def next(self, key: str | None) -> None:
        search = f"find_for(top, {key and self.constant(key)}, {self.at}, state.program)"
        self._for_each_partner(search, self._step_loop)

    def _step_loop(self, opener: int, key: str) -> None:
        variable, limit, step = self.load(key), self.loop_value(opener, LIMIT), self.loop_value(opener, STEP)
        self.store(
            Slot(variable.code, key, []), self.convert(self.arithmetic("+", variable, step), key[-1], "")
        )
        test = self.is_past(self.load(key), limit, step)
        with self.when(test):
            self.emit(f"top = top[{BELOW}]")
            self.go_on()
        with self.otherwise(test):
            self.goto(self.program.after(opener))

    def loop_value(self, opener: int, field: int) -> Value:
        """The limit or the step of the newest frame, which this FOR made."""
        return Value(f"top[{field}]")

    def is_past(self, value: Value, limit: Value, step: Value) -> Value:
        general = super().is_past(value, limit, step).code
        return Value(f"({value.code} > {limit.code} if {step.code} > 0 else {general})", "?")
