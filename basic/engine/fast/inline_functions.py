"""Writes the commonest functions in place, and says which of them give whole numbers."""

from functools import cached_property

from basic.engine.fast.spans import ANY_WHOLE, EXACT, outside
from basic.engine.fast.translator import RegionTranslator
from basic.engine.translate.writer import Value
from basic.limits import LINE_LENGTH, STRING_LENGTH

# By name and count of arguments. None of these can fail, as the arguments are checked by now.
TEMPLATES = {
    ("LEN", 1): "len({0})",
    ("ABS", 1): "abs({0})",
    ("LEFT$", 2): "{0}[:{1}]",
    ("MID$", 2): "{0}[{1} - 1:]",
    ("MID$", 3): "{0}[{1} - 1:{1} - 1 + {2}]",
}
WHOLE_RESULTS = {
    **dict.fromkeys(("INT", "FIX"), ANY_WHOLE),
    **dict.fromkeys(("LEN", "INSTR"), (0, LINE_LENGTH)),
    "ASC": (0, 0x10FFFF),
    "PEEK": (0, 255),
    "SGN": (-1, 1),
}
SAFE_DIVISION = EXACT // 4
"""While two whole numbers are this small, rounding their quotient never carries it to a whole number."""


class InlineFunctions(RegionTranslator):
    _division: tuple[str, Value, Value, int, int] | None = None
    """The last division of whole numbers: its code, its operands, and the range of its lines."""

    def begin(self, at: int, column: int) -> None:
        super().begin(at, column)
        self._division = None

    def arithmetic(self, operator: str, left: Value, right: Value) -> Value:
        first_line, result = len(self.lines), super().arithmetic(operator, left, right)
        if operator == "/" and left.span and right.span:
            self._division = result.code, left, right, first_line, len(self.lines)
        return result

    def call(self, name: str, arguments: list[Value], kind: str) -> Value:
        first = arguments[0] if arguments else Value("")
        span = WHOLE_RESULTS.get(name)
        if name in ("CINT", "CSNG") or (name in ("INT", "FIX") and first.span):
            return first
        if name == "INT" and (quotient := self._whole_quotient(first)):
            return quotient
        if name == "ABS" and first.span:
            span = max(first.span[0], -first.span[1], 0), max(-first.span[0], first.span[1])
        if name == "ASC":
            text = self.simple(first).code
            return self.compute(f"t if {text} and (t := ord({text}[0])) < 128 else ASC({text})", kind, span)
        if name == "CHR$":
            return self.inline(f"{self.constant(self._characters)}[{first.code}]", kind)
        if template := TEMPLATES.get((name, len(arguments))):
            return self.inline(template.format(*(argument.code for argument in arguments)), kind, span)
        return super().call(name, arguments, kind)._replace(span=span)

    @cached_property
    def _characters(self) -> tuple[str, ...]:
        return tuple(self.dialect.printing.characters)

    def _whole_quotient(self, argument: Value) -> Value | None:
        """INT(A/B), where the division has just been written, becomes Python's A//B."""
        if not self._division or (self._division[0], self._division[4]) != (argument.code, len(self.lines)):
            return None
        _, left, right, first_line, _ = self._division
        assert left.span and right.span
        self.column = self.lines[first_line].place[1] if first_line < len(self.lines) else self.column
        del self.lines[first_line:]
        self._division = None
        a, b = self.simple(left).code, self.simple(right).code
        doubts = [
            outside(a, left.span, (-SAFE_DIVISION, SAFE_DIVISION)),
            outside(b, right.span, (1, SAFE_DIVISION)),
        ]
        # With a positive divisor the result is no larger than the dividend.
        span = (min(left.span[0], 0), max(left.span[1], 0)) if right.span[0] > 0 else ANY_WHOLE
        if doubt := " or ".join(filter(None, doubts)):
            return self.compute(f"INT(divide({a}, {b})) if {doubt} else {a} // {b}", "!", span)
        return self.inline(f"({a} // {b})", "!", span)

    def concatenate(self, left: Value, right: Value) -> Value:
        result = self.compute(f"{left.code} + {right.code}", "$")
        self.emit(
            f"if len({result.code}) > {STRING_LENGTH}: concatenate({left.code}, {right.code})"
        )  # it raises
        return result
