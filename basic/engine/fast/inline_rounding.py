"""Rounds to 24 bits in place, with a call of the exact routine only for the rare hard case."""

from basic.engine.fast.translator import RegionTranslator
from basic.engine.translate.expressions import ARITHMETIC
from basic.engine.translate.writer import Value


class InlineRounding(RegionTranslator):
    def arithmetic(self, operator: str, left: Value, right: Value) -> Value:
        template = self.dialect.numbers.inline.get(operator)
        if not template:
            return super().arithmetic(operator, left, right)
        a, b = self._operand(left), self._operand(right)
        if operator == "/" and left.span and _is_power_of_two(right):
            return self.inline(f"({a} / {b})")
        exact = f"{ARITHMETIC[operator]}({a}, {b})"
        if operator == "*" and (_is_power_of_two(left) or _is_power_of_two(right)):
            template = (
                "x if (x := {a} * {b}) < 1e37 and (x > 1e-30 or -1e37 < x < -1e-30 or not x) else {exact}"
            )
        return self.compute(template.format(a=a, b=b, exact=exact))

    def compare(self, operator: str, left: Value, right: Value) -> Value:
        if left.kind == "!" and not left.span and right.span and right.span[0] == right.span[1]:
            right = Value(self._operand(right))
        return super().compare(operator, left, right)

    def _operand(self, value: Value) -> str:
        """Python is quickest when both operands are floats."""
        if value.span and value.span[0] == value.span[1]:
            return f"({float(value.span[0])})"
        return self.compute(f"{value.code} + 0.0").code if value.span else self.simple(value).code


def _is_power_of_two(value: Value) -> bool:
    """Scaling by one needs no rounding."""
    return any(value.span == (1 << bits, 1 << bits) for bits in range(16))
