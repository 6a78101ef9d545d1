"""Indexes an array's list directly, since its shape is known, and checks only the bounds in doubt."""

from basic.engine.fast import spans
from basic.engine.fast.translator import RegionTranslator
from basic.engine.translate.assignments import Slot
from basic.engine.translate.expressions import codes
from basic.engine.translate.writer import Value


class DirectArrays(RegionTranslator):
    def cell(self, key: str, subscripts: list[Value]) -> str:
        array = self.state.memory.arrays.get(key)
        if not array or len(array.bounds) != len(subscripts):
            return super().cell(key, subscripts)
        index = ""
        for subscript, bound in zip(subscripts, array.bounds, strict=True):
            assert subscript.span
            if doubt := spans.outside(subscript.code, subscript.span, (array.base, bound)):
                self.emit(f"if {doubt}: locate({self.constant(key)}, {codes(subscripts)})")  # it raises
                self.narrow(subscript, (array.base, bound))
            offset = subscript.code + " - 1" * array.base
            index = self.inline(f"({index}) * {bound + 1 - array.base} + {offset}" if index else offset).code
        if self.clause.keyword == "SWAP":  # its first assignment may change a subscript of its second
            index = self.compute(index).code
        return f"{self.arrays.setdefault(key, f'cells{len(self.arrays)}')}[{index}]"

    def load_element(self, key: str, subscripts: list[Value]) -> Value:
        value = super().load_element(key, subscripts)
        return self.inline(value.code, value.kind, self.lasting.get(key) if key in self.arrays else None)

    def content(self, slot: Slot) -> Value:
        value = super().content(slot)
        return (
            value._replace(span=self.lasting.get(slot.key))
            if slot.subscripts and slot.key in self.arrays
            else value
        )
