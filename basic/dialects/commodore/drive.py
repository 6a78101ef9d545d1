"""The disk drive and the tape, which keep their files in the confined folder.

A sequential file that a program writes is NAME.seq, whatever its type, and holds its bytes as they are.
A file with no extension or with .txt may be an editor's text.
"""

import posixpath
import re
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import unquote

from basic.devices.devices import Devices
from basic.dialects.commodore.directory import BLOCK_BYTES, Entry, as_program, as_sectors
from basic.dialects.commodore.open_files import Channel, Reader, Unopened, Writer
from basic.dialects.commodore.petscii import CODES, LOWER_SET, RETURN, as_text
from basic.dialects.commodore.relative_file import RelativeFile
from basic.dialects.microsoft6502.errors import Unavailable
from basic.encoding import decode
from basic.errors import BasicError
from basic.files.data_file import LARGEST_FILE
from basic.files.folder import plain_name
from basic.files.paths import Path, Paths, Use, escaped
from basic.keywords.files import paths_of
from basic.patterns import lazy_pattern

STATUSES = {
    0: " OK", 1: " FILES SCRATCHED", 31: "SYNTAX ERROR", 33: "SYNTAX ERROR", 34: "SYNTAX ERROR",
    50: " RECORD NOT PRESENT", 51: "OVERFLOW IN RECORD", 52: " FILE TOO LARGE", 62: " FILE NOT FOUND",
    63: " FILE EXISTS", 64: " FILE TYPE MISMATCH", 70: "NO CHANNEL", 73: "CBM DOS V2.6 1541",
}  # fmt: skip
FILE_NAME = lazy_pattern(r"(?:(@?)[01]?:)?([^,]*)(.*)", re.DOTALL)
NAME_LENGTH, FIRST_DRIVE = 16, 8
WHOLE_DISK = "needs a real disk with its sectors, and pybasic has only the files"
KINDS = {".seq": "SEQ", ".txt": "SEQ", ".prg": "PRG", ".bas": "PRG", ".rel": "REL"}
RECORD_LENGTH = lazy_pattern(",L[^,]*,(.)", re.DOTALL)
POSITION = "P"
"""The command that moves in a relative file. Its numbers are bytes, so a Return does not end it."""


class Drive(Channel):
    """A disk drive or the tape. As a channel it is number 15, which takes commands and gives the status."""

    def __init__(self, devices: Devices, name: str, count_bytes: Callable[[int], None]) -> None:
        self._devices, self._name, self._count_bytes, self._command = devices, name, count_bytes, ""
        self._relative_files: dict[int, RelativeFile] = {}  # by channel
        self._report(73)

    @property
    def paths(self) -> Paths:
        return paths_of(self._devices)

    def _report(self, status: int, count: int = 0) -> None:
        self._status = Reader(f"{status:02},{STATUSES[status]},{count:02},00\r")

    def read(self) -> tuple[str, int]:
        character, status = self._status.read()
        if status:
            self._report(0)
        return character, status

    def write(self, text: str) -> None:
        text = (self._command + text)[-1000:]
        *commands, rest = [text] if text.startswith(POSITION) else text.split(RETURN)
        try:
            for command in filter(None, commands):
                self._obey(command)
        except BasicError:  # after a halt for permission, the same text comes again
            self._command = ""
            raise
        self._command = rest

    def end_of_print(self) -> None:
        if self._command.startswith(POSITION):
            numbers, self._command = self._command[1:].removesuffix(RETURN), ""
            channel, low, high, offset = map(ord, numbers.ljust(4, "\0")[:4])
            file = self._relative_files.get(channel % 16)
            self._report(file.position(low + 256 * high, offset) if file and file.is_open else 70)
        self.write(RETURN)

    def find(self, name: str, extensions: tuple[str, ...] = (".seq", "", ".txt", ".prg")) -> str | None:
        """Returns the place of a file to read. The name may have the drive's * and ?."""
        for extension in extensions[: 1 if _has_wildcard(name) else None]:
            if places := self._matches(name, extension, Use.READ):
                return places[0]
        return None

    def _matches(self, name: str, extension: str, use: Use) -> list[str]:
        if not _has_wildcard(name):
            place = self._place(name, use, extension)
            return (
                [place] if self.paths.folder.exists(place) and not self.paths.folder.is_folder(place) else []
            )
        pattern = _pattern(name) + re.escape(extension)
        files = self.paths.files(Path(name, "x", self._name), use)
        return [place for each, place in files.items() if re.fullmatch(pattern, each, re.IGNORECASE)]

    def _place(self, name: str, use: Use, extension: str = ".seq") -> str:
        """Returns the place of a file. The drive keeps 16 characters of a name, but a host's may be whole."""
        if len(name) > NAME_LENGTH:
            whole = self.paths.place(file_path(name, extension, self._name), Use.READ)
            if self.paths.folder.exists(whole):
                return whole
        return self.paths.place(file_path(name[:NAME_LENGTH], extension, self._name), use)

    def open(self, written: str, secondary: int) -> Channel:
        """Opens a file. `written` is such as `@0:SCORES,S,W`."""
        found = FILE_NAME.fullmatch(written)
        assert found
        replaces, name, options = found[1], found[2], re.findall(",(.)", found[3])
        if name.startswith("#"):
            raise Unavailable(f'OPEN "{as_text(written)}"', WHOLE_DISK)
        if not name:
            return self._refuse(written, 34)
        self._report(0)
        if written.startswith("$"):
            return Reader(self._directory(written, is_program=secondary % 16 == 0))
        length = RECORD_LENGTH.search(found[3])
        if length or self._matches(name, ".rel", Use.READ):
            if {"S", "P", "U", "W", "A"} & set(options[:1]):
                return self._refuse(written, 63 if "W" in options else 64)
            return self._open_relative(written, name, ord(length[1]) if length else None, secondary % 16)
        if secondary == 1 or "W" in options:
            if _has_wildcard(name):
                return self._refuse(written, 33)
            if not replaces and self.paths.folder.exists(self._place(name, Use.CREATE)):
                return self._refuse(written, 63)
            return self.create(name)
        if "A" in options:
            if not (places := self._matches(name, ".seq", Use.READ)):
                return self._refuse(written, 62)
            return Writer(self.paths.folder.open(places[0], to_change=True))
        return self.reader(place) if (place := self.find(name)) else self._refuse(written, 62)

    def _open_relative(self, written: str, name: str, length: int | None, channel: int) -> Channel:
        folder = self.paths.folder
        if not (places := self._matches(name, ".rel", Use.UPDATE)):
            if _has_wildcard(name) or self._matches(name, ".seq", Use.READ):
                return self._refuse(written, 33 if _has_wildcard(name) else 64)
            if not length or length > BLOCK_BYTES:
                return self._refuse(written, 51)
            places = [self._place(name, Use.CREATE, ".rel")]
            folder.write(places[0], bytes([length]))
        with closing(folder.open(places[0])) as file:
            stored = int.from_bytes(file.read_at(0, 1))
        if not stored or length not in (None, stored):
            return self._refuse(written, 50)
        self._relative_files[channel] = RelativeFile(folder, places[0], stored, self._report)
        return self._relative_files[channel]

    def _directory(self, written: str, is_program: bool) -> str:
        """Returns the directory. `written` may choose among its names and types, as in `$0:A*=S`."""
        entries = []
        for file_name, place in self.paths.files(Path(written, "x", self._name), Use.READ).items():
            stem, extension = posixpath.splitext(file_name)
            if kind := KINDS.get(extension.lower()):
                with suppress(BasicError), closing(self.paths.folder.open(place)) as file:
                    member = self.paths.folder.member(place)
                    name = member.name if member else _as_petscii(unquote(stem, "latin-1"))
                    entries.append(Entry(name[:NAME_LENGTH], kind, file.size()))
        self._count_bytes(BLOCK_BYTES * len(entries))
        names, _, kind = written[1:].removeprefix("0").removeprefix(":").partition("=")
        patterns = "|".join(map(_pattern, _names(names) or ["*"]))
        listed = [one for one in entries if re.fullmatch(patterns, _host_name(one.name))]
        listed = [one for one in listed if one.kind.startswith(kind[:1])]
        return as_program(entries, listed) if is_program else as_sectors(entries)

    def _refuse(self, written: str, status: int) -> Channel:
        self._report(status)
        reason = f"{status}, {STATUSES[status].strip()}"
        note = (
            f'what is printed to "{as_text(written)}" is lost, because the drive did not open it ({reason})'
        )
        return Unopened(lambda: self._devices.note_once(note))

    def create(self, name: str) -> Writer:
        return Writer(self.paths.folder.create(self._place(name, Use.CREATE)))

    def read_all(self, place: str, limit: int = LARGEST_FILE) -> bytes:
        data = self.paths.folder.read(place, limit)
        self._count_bytes(len(data))
        return data

    def reader(self, place: str) -> Reader:
        data = self.read_all(place)
        if place.lower().endswith((".seq", ".prg")):
            return Reader(data.decode("latin-1"))
        text = decode(data)[0].removeprefix("\ufeff").replace("\r\n", "\r").replace("\n", "\r")
        return Reader(_as_petscii(text))

    def _obey(self, command: str) -> None:
        verb, _, names = command.partition(":")
        new, equals, olds = names.partition("=")
        if verb.startswith("S"):
            self._report(1, self._scratch(_names(names)))
        elif verb.startswith(("R", "C")) and equals:
            self._report(self._rename_or_copy(verb[0], new, _names(olds)))
        elif verb.startswith(("I", "V", "UI", "UJ")):
            self._report(73 if verb.startswith("U") else 0)
        elif verb.startswith(tuple("BCMNU&")):
            raise Unavailable(f'the drive\'s command "{as_text(command)[:30]}"', WHOLE_DISK)
        else:
            self._report(31)

    def _data_files(self, name: str, use: Use) -> list[str]:
        """Returns the places of the files that a command may touch, which are never programs."""
        return self._matches(name, ".seq", use) + self._matches(name, ".rel", use)

    def _scratch(self, names: list[str]) -> int:
        places = {place.upper(): place for name in names for place in self._data_files(name, Use.REMOVE)}
        self.paths.folder.delete(*places.values())
        return len(places)

    def _rename_or_copy(self, verb: str, new: str, olds: list[str]) -> int:
        """Returns the status. A copy joins all of the old files."""
        if not new or not olds or _has_wildcard(new):
            return 33 if new and olds else 34
        folder, use = self.paths.folder, Use.REMOVE if verb == "R" else Use.READ
        sources = [self._data_files(old, use) for old in olds]
        if not all(sources):
            return 62
        if folder.exists(target := self._place(new, Use.CREATE, sources[0][0][-4:].lower())):
            return 63
        if verb == "R":
            folder.rename(sources[0][0], target)
            return 0
        data = b""
        for places in sources:
            data += self.read_all(places[0], LARGEST_FILE - len(data))
        folder.write_copy(target, data)
        return 0


_TO_PETSCII = str.maketrans(CODES)


def file_path(name: str, extension: str, drive: str = "") -> Path:
    exact = escaped(name).lower() + extension
    try:
        plain = plain_name(_host_name(name) + extension)
    except BasicError:
        plain = exact
    where = "the tape" if drive == "tape" else f"drive {drive or FIRST_DRIVE}"
    return Path(f'"{as_text(name)}" on {where}', plain, drive, exact_name=exact)


def _as_petscii(text: str) -> str:
    return text.translate(_TO_PETSCII).encode("latin-1", "replace").decode("latin-1")


def _pattern(name: str) -> str:
    """Returns the regular expression for the host's spelling of a name that may have * and ?."""
    start, star, _ = name.partition("*")
    return re.escape(_host_name(start)).replace(r"\?", ".") + ".*" * len(star)


def _names(names: str) -> list[str]:
    """Splits a command's list of names, and drops the drive's number from each."""
    return [name for each in names.split(",") if (name := each.rpartition(":")[2])]


def _has_wildcard(name: str) -> bool:
    return "*" in name or "?" in name


def _host_name(name: str) -> str:
    """Spells a name for the host. A slash or a quote is an ordinary character on the drive."""
    return re.sub(r'[<>:"/]', "_", as_text(name, LOWER_SET).lower())
