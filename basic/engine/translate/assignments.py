"""Translates the statements that set and declare variables."""

from typing import NamedTuple

from basic.engine.memory import shown
from basic.engine.program import line_number
from basic.engine.translate.expressions import Expressions, codes
from basic.engine.translate.writer import Value
from basic.errors import Code
from basic.syntax import nodes


class Slot(NamedTuple):
    """A variable or an element, with its subscripts already evaluated."""

    code: str
    key: str
    subscripts: list[Value]


class Assignments(Expressions):
    def slot(self, target: nodes.Target) -> Slot:
        if isinstance(target, nodes.Fault):
            self.evaluate(target)
        assert not isinstance(target, nodes.Fault)
        key = self.state.key(target.name)
        self.column = target.column
        if isinstance(target, nodes.Variable):
            return Slot(self.load(key).code, key, [])
        subscripts = self._evaluate_subscripts(target)
        return Slot(self.cell(key, subscripts), key, subscripts)

    def _evaluate_subscripts(self, element: nodes.Element) -> list[Value]:
        return [self.subscript(element, self.evaluate(expression)) for expression in element.subscripts]

    def store(self, slot: Slot, value: Value) -> None:
        """The value already has the slot's type."""
        self.emit(f"{slot.code} = {value.code}")
        if not slot.subscripts:
            self.assigned.add(slot.code)
        if self.state.on_assign:
            subscripts = "".join(f"{subscript.code}, " for subscript in slot.subscripts)
            self.emit(f"state.on_assign({self.constant(slot.key)}, ({subscripts}), {slot.code})")

    def value_for(self, slot: Slot, expression: nodes.Expression) -> Value:
        return self.argument(expression, slot.key[-1], f"the value for {shown(slot.key)}")

    def string_slot(self, target: nodes.Target, keyword: str) -> Slot:
        slot = self.slot(target)
        if slot.key[-1] != "$":
            self.fail(
                Code.TYPE_MISMATCH, f"{keyword} needs a string variable, and {shown(slot.key)} is a number"
            )
        return slot

    def holder(self, slot: Slot) -> Value:
        """Code for the collection that holds a slot, and its key or index there."""
        if not slot.subscripts:
            return Value(f"state.memory.globals, {self.constant(slot.code)}")
        return Value(f"*locate({self.constant(slot.key)}, {codes(slot.subscripts)})")

    def let(self, statement: nodes.Let) -> None:
        slot = self.slot(statement.target)
        value = self.value_for(slot, statement.value)
        if value.kind == "$" and self.state.bindings:
            value = Value(f"{value.code}[:]", "$")  # a copy, so that even A$=A$ parts A$ from its FIELD
        self.store(slot, value)

    def splice(self, statement: nodes.Splice) -> None:
        keyword, slot = statement.keyword, self.string_slot(statement.target, statement.keyword)
        letters = ("$", "p$", "pb$")[len(statement.arguments) - 1]
        arguments = [
            self.argument(expression, letter, f"an argument of {keyword}")
            for expression, letter in zip(statement.arguments, letters, strict=True)
        ]
        source = statement.arguments[-1]
        if keyword == "MID$" and isinstance(source, nodes.Variable) and not slot.subscripts:
            keyword += " ITSELF" * (self.state.key(source.name) == slot.key)
        text = self.compute(self.file_routine(keyword, [Value(slot.code), *arguments]), "$")
        if self.state.bindings:
            text = self.compute(self.file_routine("FIELDED", [self.holder(slot), text]), "$")
        self.store(slot, text)

    def swap(self, targets: tuple[nodes.Target, ...]) -> None:
        first, second = map(self.slot, targets)
        if first.key[-1] != second.key[-1]:
            self.fail(
                Code.TYPE_MISMATCH, f"{shown(first.key)} and {shown(second.key)} are of different types"
            )
        if not (second.subscripts or second == first or self.state.memory.exists(second.key)):
            self.emit(self.file_routine("SWAP CHECK", [Value(self.constant(second.key))]))
        if first.key[-1] == "$" and self.state.bindings:
            self.emit(self.file_routine("SWAP FIELDS", [self.holder(first), self.holder(second)]))
        values = [self.compute(*self.content(slot)[:3]) for slot in (first, second)]
        self.store(first, values[1])
        self.store(second, values[0])

    def content(self, slot: Slot) -> Value:
        return Value(slot.code, slot.key[-1].replace("%", "!"))

    def dim(self, targets: tuple[nodes.Target, ...]) -> None:
        for target in targets:
            if isinstance(target, nodes.Element):
                key, bounds = self.constant(self.state.key(target.name)), self._evaluate_subscripts(target)
                self.emit(f"state.memory.dimension({key}, {codes(bounds)})")
            else:
                self.emit(f"state.memory.named.add({self.constant(self.slot(target).key)})")

    def erase(self, targets: tuple[nodes.Target, ...]) -> None:
        for target in targets:
            assert isinstance(target, nodes.Element)
            self.column = target.column
            self.emit(f"state.memory.erase({self.constant(self.state.key(target.name))})")

    def define(self, statement: nodes.Define) -> None:
        names = [statement.name, *(parameter.name for parameter in statement.parameters)]
        self.need_line_number("DEF FN")
        if self.dialect.simple_functions and any(name.endswith("$") for name in names):
            self.fail(Code.TYPE_MISMATCH, f"in {self.dialect.title}, DEF FN works only with numbers")
        key = self.constant(self.state.key(statement.name))
        self.emit(f"state.define_function({key}, {self.constant(statement)})")

    def need_line_number(self, keyword: str) -> None:
        if line_number(self.at) is None:
            self.fail(Code.ILLEGAL_DIRECT, f"{keyword} works only in a numbered line")
