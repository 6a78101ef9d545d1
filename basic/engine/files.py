"""The routines that translated code calls for the file statements and functions."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from basic.devices.disk import Disk, File, check_number
from basic.devices.folder import plain_name, split_drive
from basic.devices.printhead import PrintHead
from basic.devices.random_access import RandomFile
from basic.devices.sequential import InputFile, OutputFile
from basic.engine import chain, fields
from basic.engine.file_items import FileItems
from basic.engine.memory import shown
from basic.engine.state import State
from basic.errors import BasicError, Code
from basic.limits import FILE_BYTES
from basic.numbers import binary

Kind = TypeVar("Kind", bound=File)
NAME_COLUMNS = 13


def file_routines(state: State) -> dict[str, Callable[..., Any]]:
    files = Files(state)
    return {
        "OPEN": lambda *arguments: files.disk.open(state.dialect.printing, *arguments),
        "CLOSE": files.close,
        "RESET": state.close_files,
        "KILL": lambda name: files.disk.folder.delete(plain_name(name)),
        "NAME AS": files.rename,
        "FILES": files.show,
        "EOF": lambda number: -files.for_reading(number, Code.BAD_FILE_NUMBER).is_at_end(),
        "LOC": lambda number: files.opened(number).location(),
        "LOF": lambda number: files.opened(number).length(),
        "PRINT": files.head,
        "WRITE": files.end_record,
        "PRINTED": lambda number: files.disk.commit(number),
        "INPUT": lambda number: FileItems(files.for_reading(number), state.numeric),
        "LINE INPUT": lambda number: FileItems(files.for_reading(number), state.numeric, whole_line=True),
        "INPUT$": files.characters,
        "GET": lambda number, record=None: files.random(number).get(record),
        "PUT": lambda number, record=None: files.random(number).put(record),
        "FIELD": lambda number: fields.Layout(
            files.random(number, Code.BAD_FILE_NUMBER), state.bindings, state.on_change
        ),
        "FIELDED": partial(fields.write_through, state.bindings),
        "SWAP CHECK": partial(_check_swap, state),
        "SWAP FIELDS": partial(fields.swap, state.bindings),
        **fields.SPLICES,
        "MKI$": binary.pack_integer,
        "MKS$": binary.pack_single,
        "MKD$": binary.pack_double,
        "CVI": binary.unpack_integer,
        "CVS": binary.unpack_single,
        "CVD": binary.unpack_double,
        "LOAD": lambda name: chain.load(state, files.program(name)),
        **dict.fromkeys(("RUN", "RUN R", "LOAD R"), lambda name: chain.run(state, files.program(name))),
        "CHAIN": lambda name, *arguments: chain.chain(state, files.program(name), *arguments),
    }


class Files:
    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def disk(self) -> Disk:
        if self._state.disk is None:
            raise BasicError(Code.DISK_IO, "this program has no files; give it a folder with files=")
        return self._state.disk

    def opened(self, number: int, if_closed: Code = Code.BAD_FILE_NUMBER) -> File:
        check_number(number)
        if number not in self.disk.files:
            raise BasicError(if_closed, f"no file is open as #{number}")
        return self.disk.files[number]

    def _of_kind(self, number: int, kind: type[Kind], if_closed: Code) -> Kind | RandomFile:
        """A random file will do for any statement."""
        file = self.opened(number, if_closed)
        if isinstance(file, kind | RandomFile):
            return file
        raise BasicError(Code.BAD_FILE_MODE, f"{file.name} is open for {file.mode}, not for {kind.mode}")

    def for_reading(self, number: int, if_closed: Code = Code.BAD_FILE_MODE) -> InputFile | RandomFile:
        return self._of_kind(number, InputFile, if_closed)

    def random(self, number: int, if_closed: Code = Code.BAD_FILE_MODE) -> RandomFile:
        return self._of_kind(number, RandomFile, if_closed)

    def head(self, number: int) -> PrintHead:
        return self._of_kind(number, OutputFile, Code.BAD_FILE_MODE).head

    def end_record(self, number: int) -> None:
        if isinstance(file := self.opened(number), RandomFile):
            file.pad()

    def characters(self, count: int, number: int) -> str:
        items = FileItems(self.for_reading(number, Code.INPUT_PAST_END), self._state.numeric)
        return "".join(items.character() for _ in range(count))

    def close(self, *numbers: int) -> None:
        if not numbers:
            self._state.close_files()
        elif self._state.disk:
            for number in numbers:
                self.disk.close(number)

    def rename(self, old: str, new: str) -> None:
        folder, source, target = self.disk.folder, plain_name(old), plain_name(new)
        if folder.exists(source) and split_drive(old)[0] != split_drive(new)[0]:
            raise BasicError(Code.ILLEGAL_FUNCTION_CALL, "both names must have the same drive letter")
        folder.rename(source, target)

    def program(self, name: str) -> dict[int, str]:
        name = plain_name(name, "BAS")
        return chain.lines_of(name, self.disk.folder.read(name, FILE_BYTES), self._state.dialect.name)

    def show(self, pattern: str = "*.*") -> None:
        """FILES."""
        plain_name(re.sub("[*?]", "X", pattern))
        wanted, head = _split_name(split_drive(pattern)[1]), self._state.head
        names = sorted(map(_split_name, self.disk.folder.names()))
        if not (names := [name for name in names if all(map(_matches, wanted, name))]):
            raise BasicError(Code.FILE_NOT_FOUND, f"no file matches {pattern}")
        for stem, extension in names:
            head.string(f"{stem:8}{'.' if extension else ' '}{extension:3}")
            if head.column + NAME_COLUMNS > head.width:
                head.new_line()
            else:
                head.text("  ")


def _check_swap(state: State, key: str) -> None:
    """Here because, like the rest, it looks at memory, and so must stay out of optimised code."""
    if not state.memory.exists(key):
        state.memory.named.add(key)  # it is the making of it that the real one objects to
        hint = f"SWAP's second variable must have been given a value, and {shown(key)} has not"
        raise BasicError(Code.ILLEGAL_FUNCTION_CALL, hint)


def _split_name(name: str) -> tuple[str, str]:
    stem, _, extension = name.upper().partition(".")
    return stem.rstrip(" "), extension.rstrip(" ")


def _matches(pattern: str, part: str) -> bool:
    """As on CP/M, * stands for all the rest of a part, and ? for a character or a blank after its end."""
    start, star, _ = pattern.partition("*")
    pairs = zip(start, part.ljust(len(start)), strict=False)
    return (bool(star) or len(part) <= len(start)) and all(wanted in ("?", found) for wanted, found in pairs)
