"""Whole numbers stay Python ints, with their ranges known, so most need no rounding and no checks."""

from math import inf

from basic.engine.fast import spans
from basic.engine.fast.spans import ANY_WHOLE, EXACT
from basic.engine.fast.translator import RegionTranslator
from basic.engine.stack import LIMIT, STEP
from basic.engine.translate.assignments import Slot
from basic.engine.translate.expressions import ARITHMETIC, INTEGERS
from basic.engine.translate.writer import Span, Value

MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
OPPOSITE = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}


class WholeNumbers(RegionTranslator):
    def load(self, key: str) -> Value:
        value = super().load(key)
        span = self.facts.get(value.code)
        return value._replace(span=spans.meet(span or INTEGERS, INTEGERS) if key[-1] == "%" else span)

    def content(self, slot: Slot) -> Value:
        return super().content(slot) if slot.subscripts else self.load(slot.key)

    def store(self, slot: Slot, value: Value) -> None:
        super().store(slot, value)
        if slot.subscripts:
            self.include(slot.key, value.span)
        elif value.span:
            self.facts[slot.code] = value.span
        else:
            self.facts.pop(slot.code, None)

    def arithmetic(self, operator: str, left: Value, right: Value) -> Value:
        if not (left.span and right.span and operator in "+-*"):
            return super().arithmetic(operator, left, right)
        span = spans.of_result(operator, left.span, right.span)
        if span[0] >= -EXACT and span[1] <= EXACT:
            return self._known(f"({left.code} {operator} {right.code})", span)
        result = self.compute(f"{left.code} {operator} {right.code}", "!", spans.after_rounding(span))
        rounded = f"int({ARITHMETIC[operator]}({left.code}, {right.code}))"
        self.emit(f"if {spans.outside(result.code, span, (-EXACT, EXACT))}: {result.code} = {rounded}")
        return result

    def _known(self, code: str, span: Span) -> Value:
        """A span of one number is a constant, and this folds it."""
        return self.inline(f"({span[0]})" if span[0] == span[1] else code, "!", span)

    def whole(self, value: Value, span: tuple[int, int], what: str) -> Value:
        value = self.simple(value)
        checked = f"within({value.code}, {span[0]}, {span[1]}, {self.constant(what)})"
        if value.span:
            self.emit(f"if {spans.outside(value.code, value.span, span)}: {checked}")
            return self.narrow(value, span)
        result = self.compute(f"int({value.code})", "!", span)
        doubt = f"{result.code} != {value.code} or {spans.outside(result.code, ANY_WHOLE, span)}"
        self.emit(f"if {doubt}: {result.code} = {checked}")
        return result

    # What comparisons prove

    def compare(self, operator: str, left: Value, right: Value) -> Value:
        return (
            super()
            .compare(operator, left, right)
            ._replace(
                if_true=self._proven(operator, left, right),
                if_false=self._proven(OPPOSITE[operator], left, right),
            )
        )

    def _proven(self, operator: str, left: Value, right: Value) -> tuple[tuple[str, Span], ...]:
        sides = ((left, operator, right), (right, MIRRORED[operator], left))
        return tuple(
            (side.code, _such_that(side.span, relation, other.span))
            for side, relation, other in sides
            if side.span and other.span and side.code in self.variables
        )

    def logic(self, operator: str, left: Value, right: Value) -> Value:
        if left.kind == right.kind == "?" and operator in ("AND", "OR"):
            test = self.inline(f"({left.code} {operator.lower()} {right.code})", "?")
            if operator == "AND":
                return test._replace(if_true=_both(left.if_true, right.if_true))
            return test._replace(if_false=_both(left.if_false, right.if_false))
        left, right = (self.convert(side, "%", f"a value for {operator}") for side in (left, right))
        assert left.span and right.span
        if operator in ("MOD", "\\") and left.span[0] >= 0 and right.span[0] > 0:
            sign, highest = ("%", right.span[1] - 1) if operator == "MOD" else ("//", left.span[1])
            return self.inline(f"({left.code} {sign} {right.code})", "!", (0, highest))
        result = super().logic(operator, left, right)
        masks = [side.span[1] for side in (left, right) if side.span and side.span[0] >= 0]
        return result._replace(span=(0, min(masks))) if operator == "AND" and masks else result

    def invert(self, value: Value) -> Value:
        if value.kind != "?":
            return super().invert(value)
        return self.inline(f"(not {value.code})", "?")._replace(
            if_true=value.if_false, if_false=value.if_true
        )

    # FOR and NEXT

    def open_for(self, slot: Slot, limit: Value, step: Value) -> None:
        super().open_for(slot, limit, step)
        self.include((self.at, LIMIT), limit.span)
        self.include((self.at, STEP), step.span)

    def loop_value(self, opener: int, field: int) -> Value:
        # Until its FOR is seen any guess is safe, for the open frames are checked on the way in.
        span = self.lasting.setdefault((opener, field), (1, 1))
        value = super().loop_value(opener, field)
        return self._known(value.code, span) if span else value

    def is_past(self, value: Value, limit: Value, step: Value) -> Value:
        if not step.span or step.span[0] <= 0 <= step.span[1]:
            return super().is_past(value, limit, step)
        rises = step.span[0] > 0
        test = self.compare(">" if rises else "<", value, limit)
        if not (value.span and limit.span):
            return test
        # The variable is going to visit the whole range, and saying so now saves rounds of the analysis.
        ends = (value.span[0], limit.span[1]) if rises else (limit.span[0], value.span[1])
        return test._replace(if_false=((value.code, (min(ends), max(ends))),))


def _such_that(span: Span, relation: str, other: Span) -> Span:
    if relation == "!=":
        is_point = other[0] == other[1] and span[0] < span[1]
        return span[0] + (is_point and span[0] == other[0]), span[1] - (is_point and span[1] == other[0])
    gap = relation in "<>"
    lowest = -inf if relation[0] == "<" else other[0] + gap
    return spans.meet(span, (lowest, inf if relation[0] == ">" else other[1] - gap))


def _both(
    first: tuple[tuple[str, Span], ...], second: tuple[tuple[str, Span], ...]
) -> tuple[tuple[str, Span], ...]:
    proven = dict(first)
    for name, span in second:
        proven[name] = spans.meet(span, proven.get(name, ANY_WHOLE))
    return tuple(proven.items())
