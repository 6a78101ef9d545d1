"""Says what kind of file it is, when it is not a listing."""

import re

EXPORT = "copy the listing out of it into a plain text file"
NO_WHOLE_LINE = "marked as a tokenised or protected program, but it is empty or breaks in its first line"
FORMATS = {
    rb"%PDF": f"a PDF; {EXPORT}",
    rb"\{\\rtf": f"a rich text document; {EXPORT}",
    rb"\xd0\xcf\x11\xe0": f"a Word document; {EXPORT}",
    rb"PK\x03\x04": f"a ZIP archive or a Word document; unpack it, or {EXPORT}",
    rb"\x1f\x8b": "compressed with gzip; unpack it first",
    rb"(?i)\s*<(?:!doctype )?html": f"a web page; open it in a browser, and {EXPORT}",
    rb"\xd3\xd3\xd3": "a tokenised Altair cassette file; CLOAD it in an emulator, and capture its LIST",
    rb"\xfe|\xff(?!\xd8\xff)[^\0]{0,298}(?:\0|\Z)": NO_WHOLE_LINE,  # FF D8 FF is a JPEG
}
CONTROL_CODE = rb"[\x00-\x06\x0e-\x19\x1c-\x1f]"
NUMBERED_LINE = rb"(?m)^[ \t]*[0-9]+[ \t]*(?:[A-Z]{3}|[A-Za-z]+[ =])"


def other_format(data: bytes) -> str | None:
    sample = data[:4096]
    for start, description in FORMATS.items():
        if re.match(start, sample):
            return description
    text = sample.partition(b"\x1a")[0].replace(b"\0", b"")
    is_saved_here = re.fullmatch(rb"[0-9#][^\0]*", sample) and data.decode(errors="ignore").encode() == data
    if is_saved_here or re.search(NUMBERED_LINE, text) or not text.strip():
        return None  # a listing's strings may hold any codes, and anything may follow its Ctrl-Z
    if len(re.findall(CONTROL_CODE, sample)) * 50 > len(sample):
        return "binary, not a listing; pybasic needs the program as plain text"
    return None
