"""Sequential files: text with CRLF after each line and Ctrl-Z at the end. docs/files.md has the format."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from io import FileIO

from basic.devices.folder import as_basic_errors, write_at
from basic.devices.printhead import ZONE, PrintHead, PrintRules
from basic.encoding import decode, wide_encoding
from basic.errors import BasicError, Code

SECTOR = 128
EXTENT = 128
"""CP/M keeps a file in extents of this many sectors."""
END_MARK = "\x1a"
LARGEST_FILE = 64 << 20


def sectors_in_extent(size: int, sector: int) -> int:
    """LOF, which counts only in the extent that holds the sector last used."""
    return max(0, min(EXTENT, -(-size // SECTOR) - sector // EXTENT * EXTENT))


class FileHead(PrintHead):
    """In a file, lines do not wrap, every character is kept as it is, and the column wraps at 256."""

    def text(self, text: str) -> None:
        self.write(text)
        _, carriage_return, line = text.rpartition("\r")
        shown = len(line) if line.isprintable() else sum(character >= " " for character in line)
        self.column = (shown if carriage_return else self.column + shown) % 256

    def new_line(self) -> None:
        self.text("\r\n")

    def comma(self) -> None:
        self.text(" " * (ZONE - self.column % ZONE))


def _text_of(data: bytes) -> str:
    """BASIC's own files have a Ctrl-Z or a NUL, and are Latin-1 unless marked. Others are an editor's."""
    if wide_encoding(data) and not data.endswith(END_MARK.encode()):
        text, encoding = decode(data, "latin_1")  # in which 00 and 1A may be half of any character
        if encoding.startswith("utf") and "\0" not in text:
            return _with_crlf(text.partition(END_MARK)[0])
    data, end_mark, _ = data.partition(END_MARK.encode())
    if end_mark or b"\0" in data:
        return decode(data, "latin_1")[0] if data.startswith(BOM_UTF8) else data.decode("latin-1")
    return _with_crlf(decode(data, "latin_1")[0])


def _with_crlf(text: str) -> str:
    return re.sub(r"(?<!\r)\n(?!\r)", "\r\n", text)


class InputFile:
    mode = "input"

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._text, self.size = name, _text_of(data), len(data)
        self._position = self._furthest = 0

    def take(self) -> str:
        """The next character, or "" at the end."""
        self._furthest = position = self._position
        character = self._text[position : position + 1]
        self._position += len(character)
        return character

    def take_back(self) -> None:
        self._position -= 1

    def is_at_end(self) -> bool:
        self._furthest = self._position
        return self._position == len(self._text)

    def location(self) -> int:
        return self._furthest // SECTOR + 1

    def length(self) -> int:
        return sectors_in_extent(self.size, self._furthest // SECTOR)

    def close(self) -> None:
        """It was read whole when it was opened."""


class OutputFile:
    """After each `commit` the file is complete on disk, with its Ctrl-Z."""

    mode = "output"

    def __init__(self, name: str, file: FileIO, rules: PrintRules) -> None:
        self.name, self._file = name, file
        self._pending: list[str] = []
        self._size, self._encoding = 0, "latin-1"
        self.head = FileHead(self._pending.append, rules)

    def commit(self) -> None:
        """If this fails, the text is still pending."""
        text = "".join(self._pending) + END_MARK
        with as_basic_errors(self.name):
            if self._encoding == "latin-1" and not text.isascii() and max(text) > "\xff":
                self._change_to_utf8()
            data = text.encode(self._encoding, "replace")
            if self._size + len(data) > LARGEST_FILE:
                raise BasicError(Code.DISK_FULL, f"a file may have {LARGEST_FILE >> 20} MiB at most")
            write_at(self._file, self._size, data)
        self._size += len(data) - 1
        self._pending.clear()

    def commit_rest(self) -> None:
        if self._pending:
            self.commit()

    def _change_to_utf8(self) -> None:
        self._file.seek(0)
        data = self._file.readall()[: self._size].decode("latin-1").encode("utf-8-sig")
        # Growing comes first, so that a full disk leaves the old text as it was.
        write_at(self._file, self._size, END_MARK.encode() * (len(data) + 1 - self._size))
        write_at(self._file, 0, data)
        self._size, self._encoding = len(data), "utf-8"

    def location(self) -> int:
        """The sectors that MBASIC would have written by now."""
        return max(self._size - 1, 0) // SECTOR

    def length(self) -> int:
        return sectors_in_extent(self.location() * SECTOR, max(self.location() - 1, 0))

    def abandon(self) -> None:
        """Closes after a failure that has been reported."""
        with suppress(OSError):
            self._file.close()

    def close(self) -> None:
        with as_basic_errors(self.name), self._file:
            self.commit_rest()
