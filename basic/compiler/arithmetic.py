"""Conversions, + - * / and comparisons. This includes the passes "whole numbers" and "inline rounding"."""

from math import ulp
from typing import Literal

from basic.compiler import spans
from basic.compiler.passes import Pass
from basic.compiler.spans import ANY_WHOLE, EXACT
from basic.compiler.writer import Spans, Unsuitable, Value, Writer
from basic.interpreter.evaluator import ARITHMETIC
from basic.syntax.vocabulary import DOUBLE, NUMBER, Parameter

RELATIONS = {"=": "==", "<>": "!=", "<": "<", ">": ">", "<=": "<=", ">=": ">="}
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
OPPOSITE = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}
POWERS_OF_TWO = {(1 << bits, 1 << bits) for bits in range(16)}
"""The spans of the powers of two, by which scaling needs no rounding away from the ends of the range."""
SCALING = "x if (x := {a} * {b}) < 1e37 and (x > 1e-30 or -1e37 < x < -1e-30 or not x) else {exact}"
Use = Literal["exact", "stored", "added"]
"""What becomes of a result. One that is "added" is the right operand of a + or - whose result is stored."""


class Arithmetic:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._numbers = writer, writer.basic.dialect.numbers
        self._has_whole_numbers = Pass.WHOLE_NUMBERS in writer.passes

    def convert(self, value: Value, parameter: Parameter, what: str = "") -> Value:
        """Converts a value as Converter.convert does.

        `what` is needed only for a range narrower than an integer's.
        """
        writer, kind, bounds = self._writer, parameter.kind, (parameter.lowest, parameter.highest)
        if kind != "any" and (kind == "string") != (value.kind == "$"):
            raise Unsuitable
        if value.kind == "?":
            true = writer.basic.dialect.expressions.true
            value = writer.inline(f"({true} if {value.code} else 0)", "!", (min(true, 0), max(true, 0)))
        if parameter.is_stored:
            value = self.stored(value)
        if kind in ("any", "string", "number") or (kind, value.kind) in (("single", "!"), ("double", "#")):
            return value
        is_whole = kind in ("integer", "word")
        safe = (max(parameter.lowest, self._numbers.lowest_integer), parameter.highest)
        if is_whole and spans.fits(value.span, safe):
            return value
        value = writer.simple(value)
        exact = writer.call(
            writer.basic.converter.convert, value.code, *map(writer.constant, (parameter, what))
        )
        if kind != "integer" or value.kind == "#" or not self._has_whole_numbers:
            return writer.compute(exact, "#" if kind == "double" else "!", bounds if is_whole else None)
        may_survive = writer.basic.dialect.expressions.warns_with_line and bounds == spans.INTEGERS
        if value.span and not may_survive:
            writer.emit(f"if {spans.outside(value.code, value.span, safe)}: {exact}")  # it raises the error
            return writer.narrow(value, bounds)
        whole = writer.compute(f"int({value.code})", "!", bounds)
        doubt = f"{whole.code} != {value.code} or {spans.outside(whole.code, ANY_WHOLE, safe)}"
        writer.emit(f"if {doubt}: {whole.code} = {exact}")
        return whole

    def stored(self, value: Value) -> Value:
        """The value without the extra bits that a result has in some dialects."""
        writer, accumulator, span = self._writer, self._numbers.accumulator, value.span
        if not accumulator or value.kind != "!" or value.is_stored or spans.fits(span, (-EXACT, EXACT)):
            return value
        x = writer.simple(value).code
        code = writer.call(accumulator.stored, x)
        if span:
            code = f"int({code}) if {spans.outside(x, span, (-EXACT, EXACT))} else {x}"
        elif Pass.INLINE_ROUNDING in writer.passes:
            code = accumulator.inline_stored.format(a=x, exact=code)
        return writer.compute(code, "!", span and spans.after_rounding(span))._replace(is_stored=True)

    def operate(self, sign: str, left: Value, right: Value, use: Use = "exact") -> Value:
        writer = self._writer
        if "#" in (left.kind, right.kind):
            a, b = (self.convert(side, DOUBLE).code for side in (left, right))
            operation = getattr(writer.basic.converter.doubles, ARITHMETIC[sign])
            return writer.compute(writer.calculate(operation, a, b), "#")
        if self._has_whole_numbers and left.span and right.span and self._keeps_whole(sign, right.span):
            return self._whole(sign, left, right, spans.of_result(sign, left.span, right.span))
        if Pass.INLINE_ROUNDING in writer.passes and sign in self._numbers.inline:
            if not (accumulator := self._numbers.accumulator) or use == "stored":
                return self._rounded_inline(sign, left, right)
            if (sign, use) == ("*", "added"):
                a, b = self._as_float(left), self._as_float(right)
                exact = self.exact(sign, a, b)
                code = accumulator.inline_rough_product.format(a=a, b=b, exact=exact)
                return writer.compute(code)._replace(exact=exact)
        return writer.compute_surviving(
            getattr(self._numbers.single, ARITHMETIC[sign]), left.code, right.code
        )

    def _keeps_whole(self, sign: str, right: spans.Span) -> bool:
        """Whether an operation on whole numbers gives a whole number.

        The 6502's multiplication has a fault that can give a fraction, if its right operand is large.
        """
        is_doubtful = sign == "*" and self._numbers.accumulator and not spans.fits(right, (-EXACT, EXACT))
        return sign != "/" and not is_doubtful

    def exact(self, sign: str, a: str, b: str) -> str:
        return self._writer.calculate(getattr(self._numbers.single, ARITHMETIC[sign]), a, b, is_rare=True)

    def _whole(self, sign: str, left: Value, right: Value, span: spans.Span) -> Value:
        writer, code = self._writer, f"({left.code} {sign} {right.code})"
        if spans.fits(span, (-EXACT, EXACT)):
            return writer.inline(code, "!", span)
        result = writer.compute(code, "!", spans.after_rounding(span))
        doubt = spans.outside(result.code, span, (-EXACT, EXACT))
        writer.emit(f"if {doubt}: {result.code} = int({self.exact(sign, left.code, right.code)})")
        return result

    def _rounded_inline(self, sign: str, left: Value, right: Value) -> Value:
        """An operation whose rounding is written inline, so that only the rare hard case calls the exact
        routine.
        """
        if sign == "/" and left.span and right.span in POWERS_OF_TWO:
            return self._writer.inline(f"({left.code} / {self._as_float(right)})")._replace(is_stored=True)
        a, b = self._as_float(left), self._as_float(right)
        exact, template = self.exact(sign, a, right.exact or b), self._numbers.inline[sign]
        is_scaling = sign == "*" and (left.span in POWERS_OF_TWO or right.span in POWERS_OF_TWO)
        if accumulator := self._numbers.accumulator:
            exact = self._writer.call(accumulator.stored, exact)
            if right.exact:
                template = accumulator.inline_with_rough[sign]
            elif right.is_stored or spans.fits(right.span, (-EXACT, EXACT)):
                template = accumulator.inline_of_stored.get(sign, template)
                template = accumulator.inline_rough_product if is_scaling else template
            is_scaling = is_scaling and right.span in POWERS_OF_TWO  # any other multiplier may meet the fault
        template = SCALING if is_scaling else template
        names = {"a": a, "b": b, "exact": exact, "ulp": self._writer.constant(ulp)}
        return self._writer.compute(template.format_map(names))._replace(is_stored=True)

    def _as_float(self, value: Value) -> str:
        """Code for a value as a float, since Python is quickest when both operands are floats."""
        if value.span and value.is_constant:
            return f"({float(value.span[0])})"
        return (
            self._writer.compute(f"{value.code} + 0.0") if value.span else self._writer.simple(value)
        ).code

    def truth(self, value: Value) -> Value:
        """The test of whether a number is not 0."""
        if value.kind == "?":
            return value
        return self.compare("<>", self.convert(value, NUMBER), Value("0", "!", (0, 0)))

    def compare(self, sign: str, left: Value, right: Value) -> Value:
        if sign not in RELATIONS:
            raise Unsuitable
        if "#" in (left.kind, right.kind):
            left, right = self.convert(left, DOUBLE), self.convert(right, DOUBLE)
        if self._numbers.accumulator and right.kind == "!" and not (right.span or right.is_stored):
            right = self._writer.compute(self._writer.call(self._numbers.accumulator.compared, right.code))
        relation = RELATIONS[sign]
        right_code = self._as_float(right) if right.is_constant and not left.span else right.code
        return self._writer.inline(f"({left.code} {relation} {right_code})", "?")._replace(
            if_true=self._proven(relation, left, right),
            if_false=self._proven(OPPOSITE[relation], left, right),
        )

    def _proven(self, relation: str, left: Value, right: Value) -> Spans:
        return {
            side.code: spans.such_that(side.span, its_relation, other.span)
            for side, its_relation, other in ((left, relation, right), (right, MIRRORED[relation], left))
            if side.span and other.span and side.code in self._writer.spans
        }
