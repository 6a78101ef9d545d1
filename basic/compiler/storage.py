"""Variables, which become Python's locals, and arrays. This includes the pass "direct arrays"."""

from typing import NamedTuple

from basic.compiler import spans
from basic.compiler.passes import Pass
from basic.compiler.spans import INTEGERS, Span
from basic.compiler.writer import Unsuitable, Value, Writer

KINDS = {"!": "!", "%": "!", "#": "#", "$": "$"}


class Place(NamedTuple):
    """Code for a variable or an element, which can be read or assigned."""

    code: str
    key: str
    array: str = ""
    """The Python name of an element's array."""


class LastingSpans:
    """The spans that hold throughout a region: of each array's elements, and each FOR's limit and step."""

    def __init__(self, guesses: dict[str, Span | None]) -> None:
        self.spans = guesses
        self.changes = 0
        self._grown: set[str] = set()

    def include(self, name: str, span: Span | None) -> None:
        old = self.spans.setdefault(name, span)
        if old and (new := spans.join(old, span)) != old:
            self.spans[name] = spans.widen(old, new) if name in self._grown else new
            self._grown.add(name)
            self.changes += 1


class Storage:
    """A region's variables and arrays.

    It makes none, and leaves a statement that would to the interpreter.
    """

    def __init__(self, writer: Writer) -> None:
        self._writer, self._variables = writer, writer.basic.variables
        self._fielded = {slot.key for slot in self._variables.fields}
        self.scalars: dict[str, str] = {}
        """The Python name of each variable that the region uses, by its key. `arrays` is alike."""
        self.arrays: dict[str, str] = {}
        self.assigned: set[str] = set()
        self.assigned_arrays: set[str] = set()
        self.lasting = LastingSpans({})

    def variable(self, key: str) -> Place:
        return Place(self.scalars.setdefault(key, f"v{len(self.scalars)}"), key)

    def element(self, key: str, subscripts: list[Value]) -> Place:
        writer, array = self._writer, self._variables.arrays.get(key)
        if not array or len(array.bounds) != len(subscripts):
            raise Unsuitable
        name = self.arrays.setdefault(key, f"cells{len(self.arrays)}")
        locate = f"arrays[{writer.constant(key)}].index(({', '.join(one.code for one in subscripts)},))"
        if Pass.DIRECT_ARRAYS not in writer.passes:
            return Place(f"{name}[{writer.compute(locate).code}]", key, name)
        index = ""
        for subscript, bound in zip(subscripts, array.bounds, strict=True):
            assert subscript.span
            if doubt := spans.outside(subscript.code, subscript.span, (array.base, bound)):
                writer.emit(f"if {doubt}: {locate}")  # it raises the error
                writer.narrow(subscript, (array.base, bound))
            offset = f"{subscript.code} - {array.base}" if array.base else subscript.code
            index = writer.inline(
                f"({index}) * {bound + 1 - array.base} + {offset}" if index else offset
            ).code
        return Place(f"{name}[{index}]", key, name)

    def load(self, place: Place) -> Value:
        self._writer.used.add(place.array or place.code)
        span = self.lasting.spans.get(place.array) if place.array else self._writer.spans.get(place.code)
        if place.key[-1] == "%":
            span = spans.meet(span or INTEGERS, INTEGERS)
        return Value(place.code, KINDS[place.key[-1]], span)

    def store(self, place: Place, value: Value, is_last_use: bool = False) -> None:
        """Writes an assignment of a value that already has the place's type."""
        writer = self._writer
        variables = self._variables
        is_assigned = (
            variables.arrays[place.key].is_assigned if place.array else place.key in variables.scalars
        )
        if place.key in self._fielded or not is_assigned:
            raise Unsuitable
        if is_last_use:
            writer.assign(place.code, value)
        else:
            writer.emit(f"{place.code} = {value.code}")
        (self.assigned_arrays if place.array else self.assigned).add(place.key)
        writer.used.add(place.array or place.code)
        span = value.span if Pass.WHOLE_NUMBERS in writer.passes else None
        if place.array:
            self.lasting.include(place.array, span)
        elif span:
            writer.spans[place.code] = span
        else:
            writer.spans.pop(place.code, None)
