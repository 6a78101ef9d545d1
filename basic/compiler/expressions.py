"""Translates expressions in the evaluator's order, and gives errors the columns that it gives them."""

from basic.compiler.arithmetic import Arithmetic, Use
from basic.compiler.keywords import Keywords, is_same
from basic.compiler.storage import Place, Storage
from basic.compiler.writer import Unsuitable, Value, Writer
from basic.interpreter.evaluator import ARITHMETIC
from basic.keywords import maths, operators
from basic.limits import STRING_LENGTH
from basic.numbers import double
from basic.numbers.system import Double
from basic.syntax import nodes
from basic.syntax.vocabulary import NUMBER, SINGLE, STRING, SUBSCRIPT, TYPES, Keyword, Parameter

DEEPEST = 60
MOST_NODES = 300
"""The most nodes in one statement. With DEEPEST, it also stops an FN that calls itself or too many others."""


class Expressions:
    def __init__(self, writer: Writer, storage: Storage, arithmetic: Arithmetic) -> None:
        self._writer, self._storage, self._arithmetic = writer, storage, arithmetic
        self._basic, self._convert, self._key = writer.basic, arithmetic.convert, writer.basic.variables.key
        self.keywords = Keywords(writer, arithmetic)
        self.functions: dict[str, nodes.DefFn] = {}
        """The definitions that have been written in place of their calls."""
        self.begin()

    def begin(self) -> None:
        self._parameters: dict[str, Value] = {}
        self._depth = self._open_calls = self._nodes = 0

    def evaluate(self, node: nodes.Expression, use: Use = "exact") -> Value:
        self._depth, self._nodes = self._depth + 1, self._nodes + 1
        self._writer.work += 1
        if self._depth > DEEPEST or self._nodes > MOST_NODES:
            raise Unsuitable
        outer_column = self._writer.column
        self._point_at(node)
        value = self._translate(node, use)
        self._depth, self._writer.column = self._depth - 1, outer_column
        return value

    def value(self, node: nodes.Expression, parameter: Parameter, what: str = "") -> Value:
        self._point_at(node)
        return self._convert(
            self.evaluate(node, "stored" if parameter.is_stored else "exact"), parameter, what
        )

    def test(self, node: nodes.Expression) -> Value:
        return self._arithmetic.truth(self.evaluate(node))

    def place(self, target: nodes.Target) -> Place:
        if isinstance(target, nodes.Fault):
            raise Unsuitable
        self._point_at(target)
        if isinstance(target, nodes.Variable):
            return self._storage.variable(self._key(target.name))
        what = f"a subscript of {target.name}"
        subscripts = [self._convert(self.evaluate(node), SUBSCRIPT, what) for node in target.subscripts]
        return self._storage.element(self._key(target.name), subscripts)

    def _point_at(self, node: nodes.Expression) -> None:
        """Sets the column for an error.

        One inside a function's body, on another line, is shown at the call.
        """
        if not self._open_calls:
            self._writer.column = node.column

    def _translate(self, node: nodes.Expression, use: Use) -> Value:
        writer = self._writer
        match node:
            case nodes.Variable(name) if self._key(name) in self._parameters:
                return self._parameters[self._key(name)]
            case nodes.Variable() | nodes.Element():
                return self._storage.load(self.place(node))._replace(is_stored=True)
            case nodes.Number(text):
                number = self._basic.converter.constant(text)
                if not isinstance(number, int | float):
                    return Value(writer.constant(number), "#" if isinstance(number, Double) else "!")
                return Value(f"({number!r})", "!", (number, number) if isinstance(number, int) else None)
            case nodes.String(text):
                return Value(writer.constant(text), "$")
            case nodes.Binary():
                return self._binary(node, use)
            case nodes.Negation(operand):
                value = self._convert(self.evaluate(operand), NUMBER)
                if value.kind == "#":
                    return writer.compute(writer.call(double.negate, value.code), "#")
                return writer.inline(f"(-{value.code})", "!", value.span and (-value.span[1], -value.span[0]))
            case nodes.Call():
                return self._call(node)
            case nodes.FnCall():
                return self._call_fn(node)
        raise Unsuitable

    def _binary(self, node: nodes.Binary, use: Use) -> Value:
        writer, sign = self._writer, node.operator
        left = self._arithmetic.stored(self.evaluate(node.left, "stored"))
        if isinstance(sign, Keyword):
            if left.kind != "?":
                left = self._convert(left, sign.parameters[0], f"a value for {sign}")
            return self.keywords.operator(sign, left, self.evaluate(node.right))
        parameter = SINGLE if sign == "^" else STRING if left.kind == "$" else NUMBER
        left = self._convert(left, parameter)
        is_added = use == "stored" and sign in ("+", "-")
        right = self._convert(self.evaluate(node.right, "added" if is_added else "exact"), parameter)
        if sign == "^":
            return writer.compute(writer.calculate(self._basic.dialect.numbers.power, left.code, right.code))
        if left.kind == "$":
            return self._on_strings(node, sign, left, right)
        return self._on_numbers(node, sign, left, right, use)

    def _on_numbers(
        self, node: nodes.Binary, sign: str, left: Value, right: Value, use: Use = "exact"
    ) -> Value:
        if sign not in ARITHMETIC:
            return self._arithmetic.compare(sign, left, right)
        result = self._arithmetic.operate(sign, left, right, use)
        if sign == "/" and result.kind == "!" and self._has_negative_zero(node):
            return self._writer.inline(f"({result.code} if {right.code} or {left.code} else -{result.code})")
        return result

    def _has_negative_zero(self, division: nodes.Binary) -> bool:
        return self._basic.dialect.expressions.has_negative_zero(division, self._key)

    def _on_strings(self, node: nodes.Binary, sign: str, left: Value, right: Value) -> Value:
        writer = self._writer
        if sign != "+":
            if self._basic.dialect.expressions.string_comparison_fault(node):
                raise Unsuitable
            if sign not in ("=", "<>") and (order := self._basic.dialect.expressions.string_order):
                left, right = (writer.compute(writer.call(order, side.code), "$") for side in (left, right))
            return self._arithmetic.compare(sign, left, right)
        exact = writer.call(self._basic.evaluator.join, left.code, right.code)
        if not self.keywords.inlines:
            return writer.compute(exact, "$")
        result = writer.compute(f"{left.code} + {right.code}", "$")
        memory = self._basic.dialect.memory
        safe = "basic.evaluator.safe_join" if memory and memory.check_join else STRING_LENGTH
        writer.emit(f"if len({result.code}) > {safe}: {exact}")  # it raises any error
        return result

    def _call(self, node: nodes.Call) -> Value:
        keyword = node.keyword
        match node.arguments:
            case [operand] if operand and is_same(keyword, operators.not_):
                return self.keywords.invert(self.evaluate(operand))
            case [operand] if operand and is_same(keyword, operators.logical_not):
                return self._arithmetic.truth(self.evaluate(operand)).opposite()
            case [nodes.Binary(operator="/") as division] if is_same(keyword, maths.int_):
                return self._floor_of(keyword, division)
        arguments = []
        for number, (argument, parameter) in enumerate(keyword.pair(node.arguments), 1):
            what = f"argument {number}" if len(node.arguments) > 1 else "the argument"
            arguments.append(
                self._convert(self.evaluate(argument), parameter, f"{what} of {keyword}")
                if argument
                else None
            )
        return self.keywords.function(keyword, arguments)

    def _floor_of(self, keyword: Keyword, division: nodes.Binary) -> Value:
        left = self._arithmetic.stored(self._convert(self.evaluate(division.left), NUMBER))
        right = self._convert(self.evaluate(division.right), NUMBER)
        self._point_at(division)
        if left.span and right.span and self.keywords.inlines:  # noqa: SIM102
            if right.span[0] > 0 or not self._has_negative_zero(division):
                return self.keywords.whole_quotient(left, right)
        return self.keywords.function(keyword, [self._on_numbers(division, "/", left, right)])

    def _call_fn(self, node: nodes.FnCall) -> Value:
        key, outer = self._key(node.name), self._parameters
        definition = self._basic.evaluator.functions.get(key)
        if not definition or len(definition.parameters) != len(node.arguments):
            raise Unsuitable
        self.functions[key] = definition
        inner = dict(outer) if self._basic.dialect.expressions.fn_shares_parameter else {}
        for parameter, argument in zip(definition.parameters, node.arguments, strict=True):
            local = self._key(parameter.name)
            inner[local] = self._writer.simple(self._convert(self.evaluate(argument), TYPES[local[-1]]))
        self._parameters, self._open_calls = inner, self._open_calls + 1
        result = self.value(definition.body, TYPES[key[-1]]._replace(is_stored=False))
        self._parameters, self._open_calls = outer, self._open_calls - 1
        return result
