"""FIELD, which lays string variables over a record, and the statements that write into a string.

Python's strings cannot share memory. So each fielded variable is given a new string whenever its record
changes, for as long as it still holds the last one that it was given. LET thus frees it at no cost.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from basic.errors import BasicError, Code
from basic.limits import STRING_LENGTH

if TYPE_CHECKING:
    from basic.devices.random_access import Buffer, RandomFile


class FieldText(str):
    """Unlike a plain string, one of these is never the same object as another that is equal."""

    __slots__ = ()


class Binding:
    """`holder[key]` is a variable or an element that shows a part of a buffer."""

    def __init__(self, buffer: "Buffer", start: int, width: int, holder: Any, key: str | int) -> None:
        self.buffer, self.start, self.stop, self.holder, self.key = buffer, start, start + width, holder, key
        self.text = holder[key] = FieldText(buffer.text[start : self.stop])

    def is_of(self, holder: Any, key: str | int) -> bool:
        return self.key == key and self.holder is holder

    def holds(self) -> bool:
        return self.holder[self.key] is self.text

    def refresh(self) -> None:
        if (text := self.buffer.text[self.start : self.stop]) != self.text:
            self.text = self.holder[self.key] = FieldText(text)


class Layout:
    """One run of a FIELD statement. `on_first` is called when a program that had no fields gets one."""

    def __init__(self, file: "RandomFile", bindings: list[Binding], on_first: Callable[[], None]) -> None:
        self._file, self._bindings, self._on_first, self._used = file, bindings, on_first, 0
        file.buffer.on_change = partial(_refresh, bindings)

    def bind(self, width: int, holder: Any, key: str | int) -> None:
        start, size, bindings = self._used, self._file.size, self._bindings
        self._used += width
        if self._used > size:
            hint = f"the fields come to {self._used} characters, and a record has {size}"
            raise BasicError(Code.FIELD_OVERFLOW, hint)
        if not bindings:
            self._on_first()
        bindings.append(Binding(self._file.buffer, start, width, holder, key))
        bindings[:] = filter(Binding.holds, bindings)


def _refresh(bindings: list[Binding]) -> None:
    bindings[:] = filter(Binding.holds, bindings)
    for binding in bindings:
        binding.refresh()


def write_through(bindings: list[Binding], holder: Any, key: str | int, text: str) -> str:
    """Puts a variable's new text into its record, if it has one. Gives what the variable is to hold."""
    for binding in bindings:
        if binding.is_of(holder, key) and binding.holds():
            binding.buffer.write(binding.start, text)
            return binding.text
    return text


def swap(bindings: list[Binding], *places: Any) -> None:
    """Two variables, each a holder and a key, are about to change values, and their fields go with them."""
    first, second = places[:2], places[2:]
    for binding in list(filter(Binding.holds, bindings)):
        if binding.is_of(*first):
            binding.holder, binding.key = second
        elif binding.is_of(*second):
            binding.holder, binding.key = first


def _overwrite(old: str, start: int, *rest: Any) -> str:
    """The MID$ statement. `rest` is the count, if any, and the new text."""
    count, new = rest if len(rest) == 2 else (STRING_LENGTH, rest[0])
    if start > len(old) and count:
        hint = f"MID$ cannot start at {start} in a string of {len(old)} characters"
        raise BasicError(Code.ILLEGAL_FUNCTION_CALL, hint)
    piece: str = new[: min(count, len(old) - start + 1)]
    return old[: start - 1] + piece + old[start - 1 + len(piece) :]


def _overwrite_with_itself(old: str, start: int, *rest: Any) -> str:
    """The real one copies forwards, so it reads again what it has just written."""
    return _overwrite(old, start, *rest[:-1], (old[: start - 1] or old) * len(old))


SPLICES: dict[str, Callable[..., str]] = {
    "LSET": lambda old, new: new[: len(old)].ljust(len(old)),
    "RSET": lambda old, new: new[: len(old)].rjust(len(old)),
    "MID$": _overwrite,
    "MID$ ITSELF": _overwrite_with_itself,
}
