"""Variables and arrays. Each goes by a key: its significant letters and its type, such as `A$` or `I!`."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod
from typing import Any

from basic.errors import BasicError, Code
from basic.limits import ARRAY_ELEMENTS
from basic.numbers.system import Double

Datum = float | Double | str
BLANKS: dict[str, Datum] = {"!": 0, "%": 0, "#": Double(0), "$": ""}
PREFIXES = {"!": "single", "%": "integer", "#": "double", "$": "string"}
SUFFIXES = {prefix: suffix for suffix, prefix in PREFIXES.items()}
UNDECLARED_BOUND = 10


@lru_cache(maxsize=1024)
def identifier(key: str) -> str:
    """The Python name of a variable. The lexer lets only letters, digits and dots into a key."""
    return f"{PREFIXES[key[-1]]}_{key[:-1].replace('.', '_')}"


def shown(key: str) -> str:
    """A variable's name as people write it."""
    return key.removesuffix("!")


class Array:
    """Its elements lie in one list, with the last subscript changing fastest."""

    def __init__(self, key: str, base: int, bounds: tuple[int, ...], is_declared: bool) -> None:
        self.key, self.base, self.bounds, self.is_declared = key, base, bounds, is_declared
        self.cells: list[Any] = [BLANKS[key[-1]]] * prod(bound + 1 - base for bound in bounds)

    def index(self, subscripts: tuple[int, ...]) -> int:
        if len(subscripts) == len(self.bounds) == 1 and self.base <= subscripts[0] <= self.bounds[0]:
            return subscripts[0] - self.base
        if len(subscripts) != len(self.bounds):
            count = f"{len(self.bounds)} subscript{'s' * (len(self.bounds) > 1)}"
            hint = f"{shown(self.key)} has {count}, and here it is given {len(subscripts)}"
            raise BasicError(Code.BAD_SUBSCRIPT, hint)
        index, base = 0, self.base
        for subscript, bound in zip(subscripts, self.bounds):  # noqa: B905  # strict is slow
            if not base <= subscript <= bound:
                raise BasicError(Code.BAD_SUBSCRIPT, self._out_of_range(subscripts))
            index = index * (bound + 1 - base) + subscript - base
        return index

    def _out_of_range(self, subscripts: tuple[int, ...]) -> str:
        ranges = " and ".join(f"from {self.base} to {bound}" for bound in self.bounds)
        no_dim = "" if self.is_declared else " (it has no DIM)"
        given = "subscript is" if len(subscripts) == 1 else "subscripts are"
        return f"{shown(self.key)} goes {ranges}{no_dim}, and the {given} {','.join(map(str, subscripts))}"

    def nested(self, convert: Callable[[Datum], Any]) -> list[Any]:
        """The elements as a list for each subscript."""
        rows = list(map(convert, self.cells))
        for bound in reversed(self.bounds[1:]):
            size = bound + 1 - self.base
            rows = [rows[start : start + size] for start in range(0, len(rows), size)]
        return rows


class Memory:
    """The variables are the globals of the translated code, and one is there once it has been assigned.

    Until then its name is found, with a blank value, among that code's built-ins: `runtime`.
    """

    def __init__(self) -> None:
        self.runtime: dict[str, Any] = {}
        self.globals: dict[str, Any] = {}
        self.arrays: dict[str, Array] = {}
        self.clear()

    def clear(self) -> None:
        self.globals.clear()
        self.globals["__builtins__"] = self.runtime
        self.arrays.clear()
        self.base: int | None = None
        self.named: set[str] = set()
        """The plain variables that DIM, DEF FN or a failed SWAP has made, with no value."""

    def declare(self, key: str) -> str:
        """Makes a variable readable, and gives its Python name."""
        self.runtime[name := identifier(key)] = BLANKS[key[-1]]
        return name

    def get(self, key: str) -> Any:
        return self.globals.get(identifier(key), BLANKS[key[-1]])

    def set(self, key: str, value: Datum) -> None:
        self.globals[identifier(key)] = value

    def exists(self, key: str) -> bool:
        """SWAP and CHAIN care. Merely reading a variable does not make it."""
        return identifier(key) in self.globals or key in self.named

    def scalars(self) -> Iterator[tuple[str, Datum]]:
        """The key and value of each variable that has been assigned."""
        for name, value in self.globals.items():
            prefix, _, letters = name.partition("_")
            if prefix in SUFFIXES:
                yield letters.replace("_", ".") + SUFFIXES[prefix], value

    def locate(self, key: str, *subscripts: int) -> tuple[list[Any], int]:
        """The list that holds an element, and its index there."""
        array = self.arrays.get(key) or self._create(key, (UNDECLARED_BOUND,) * len(subscripts), False)
        return array.cells, array.index(subscripts)

    def dimension(self, key: str, *bounds: int) -> None:
        if old := self.arrays.get(key):
            why = "has had a DIM already" if old.is_declared else "was used before this DIM, which gave it 10"
            raise BasicError(Code.REDIMENSIONED_ARRAY, f"{shown(key)} {why}")
        if min(bounds) < (self.base or 0):
            raise BasicError(Code.BAD_SUBSCRIPT, "after OPTION BASE 1 there is no subscript 0")
        self._create(key, bounds, True)

    def _create(self, key: str, bounds: tuple[int, ...], is_declared: bool) -> Array:
        base = self.base or 0
        in_use = sum(len(array.cells) for array in self.arrays.values())
        if in_use + prod(bound + 1 - base for bound in bounds) > ARRAY_ELEMENTS:
            hint = f"arrays may have {ARRAY_ELEMENTS:,} elements in all, and {shown(key)} would pass that"
            raise BasicError(Code.OUT_OF_MEMORY, hint)
        array = self.arrays[key] = Array(key, base, bounds, is_declared)
        return array

    def erase(self, key: str) -> None:
        if not self.arrays.pop(key, None):
            raise BasicError(Code.ILLEGAL_FUNCTION_CALL, f"there is no array {shown(key)} to erase")

    def set_base(self, base: int) -> None:
        if self.base is not None or self.arrays:
            raise BasicError(Code.REDIMENSIONED_ARRAY, "OPTION BASE may come only once, before any array")
        if base > 1:
            raise BasicError(Code.SYNTAX, "OPTION BASE takes 0 or 1")
        self.base = base
