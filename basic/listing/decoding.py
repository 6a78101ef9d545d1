"""Turns a file's bytes into text, or says what kind of file it is instead."""

import codecs
import re

from basic.errors import ListingError

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, with which it begins
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
EXPORT = "copy the listing out of it into a plain text file"
FORMATS = {
    b"%PDF": f"a PDF; {EXPORT}",
    b"{\\rtf": f"a rich text document; {EXPORT}",
    b"\xd0\xcf\x11\xe0": f"a Word document; {EXPORT}",
    b"PK\x03\x04": f"a ZIP archive or a Word document; unpack it, or {EXPORT}",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"\xd3\xd3\xd3": "a tokenised Altair cassette file; CLOAD it in an emulator, and capture its LIST",
}
SAVE_AS_TEXT = 'LOAD it in that BASIC or an emulator, and save it as text with SAVE "NAME",A'
CONTROL_CODES = bytes([*range(1, 7), *range(14, 26), *range(28, 32)])
SAMPLE = 4096


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and a note if its encoding was a guess. Raises ListingError."""
    if encoding := _wide_encoding(data):
        text = data.decode(encoding, "replace")
        if "\ufffd" in text.partition("\x1a")[0][:-1] or _is_binary(text[:SAMPLE].encode()):
            raise ListingError("the file begins like UTF-16 text, but is damaged or binary; save it as UTF-8")
        return text, None
    if kind := _kind_of_binary(data):
        raise ListingError(f"the file is {kind}")
    data = data.partition(b"\x1a")[0].removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        return _windows_text(data), "read it as Windows-1252"


def _windows_text(data: bytes) -> str:
    """A file that is mostly UTF-8 stays so, but for its stray bytes."""
    high = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(128, 256)}
    mixed = data.decode(errors="surrogateescape")
    strays = len(mixed) - len(data.decode(errors="ignore"))
    if len(data) - len(mixed) > 2 * strays:
        return mixed.translate({0xDC00 + code: letter for code, letter in high.items()})
    return data.decode("latin-1").translate(high)


def _is_binary(data: bytes) -> bool:
    sample = data[:SAMPLE]
    text = sample.partition(b"\x1a")[0].replace(b"\0", b"")
    if re.search(rb"(?m)^[ \t]*[0-9]+[ \t]*(?:[A-Z]{3}|[A-Za-z]+[ =])", text) or not text.strip():
        return False  # a listing's strings may hold any codes, and anything may follow its Ctrl-Z
    if re.match(rb"[0-9#][^\0]*\Z", sample) and data.decode(errors="ignore").encode() == data:
        return False
    return (len(sample) - len(sample.translate(None, CONTROL_CODES)) + sample.count(0)) * 50 > len(sample)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:SAMPLE:2], data[1:SAMPLE:2]
    for letters, zeros, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if len(zeros) > 3 and zeros.count(0) > 0.7 * len(zeros) and letters.count(0) < 0.1 * len(letters):
            return encoding
    return None


def _kind_of_binary(data: bytes) -> str | None:
    for start, kind in FORMATS.items():
        if data.startswith(start):
            return kind
    if data[:SAMPLE].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        return f"a web page; open it in a browser, and {EXPORT}"
    if data[:1] == b"\xff" and b"\0" in data[:300] and data[1:3] != b"\xd8\xff":  # which is a JPEG
        return f"a tokenised {_tokenising_basic(data)} program; {SAVE_AS_TEXT}"
    if data[:1] == b"\xfe":
        return "a protected MBASIC or GW-BASIC program (saved with ,P); find a copy that was saved as text"
    # A Commodore file has its address, and then the address of its second line.
    address, link = (int.from_bytes(data[at : at + 2], "little") for at in (0, 2))
    if data[:1] == b"\x01" and 4 < link - address < 260 and data[link - address + 1 :][:1] == b"\0":
        return "a tokenised Commodore program; turn it into text with VICE's petcat"
    if _is_binary(data):
        return "binary, not a listing; pybasic needs the program as plain text"
    return None


def _tokenising_basic(data: bytes) -> str:
    """The two share a format, but number their tokens differently: `=` is F0 in one and E7 in the other."""
    mbasic, gw_basic = (
        len(re.findall(rb"[A-Z$%%)] ?%b" % equals, data[:SAMPLE])) for equals in (b"\xf0", b"\xe7")
    )
    return "MBASIC or GW-BASIC" if mbasic == gw_basic else "MBASIC" if mbasic > gw_basic else "GW-BASIC"
