"""The one way in for a listing."""

import os
import re

from basic.errors import ListingError
from basic.limits import FILE_BYTES, LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.listing import Listing
from basic.listing.shipped import shipped_games

NUMBERED = re.compile(r"[ \t]*([0-9]+)")


def load_file(name: str, dialect_name: str | None = None) -> Listing:
    for path in (name, name + ".bas", name + ".BAS", shipped_games().get(name, name)):
        if os.path.exists(path):
            break
    try:
        with open(path, "rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise ListingError(f"cannot read {name}: {error.strerror}") from None
    return load_bytes(data, dialect_name)._replace(path=path)


def load_bytes(data: bytes, dialect_name: str | None = None) -> Listing:
    return load_text(data.decode("utf-8-sig", "replace"), dialect_name)


def load_text(text: str, dialect_name: str | None = None) -> Listing:
    lines = {}
    for row in re.split(r"\r\n?|\n(?!\r)", text.partition("\x1a")[0].replace("\0", "")):
        if numbered := split_number(row):
            lines[numbered[0]] = numbered[1]
    kept = {number: text for number, text in sorted(lines.items()) if text.strip()}
    return Listing(kept, deleted=frozenset(lines.keys() - kept.keys()))


def clean_typed_line(text: str) -> str:
    return text


def split_number(text: str) -> tuple[int, str] | None:
    if len(text) > LINE_LENGTH:
        raise ListingError(f"a line may have {LINE_LENGTH:,} characters")
    if not (found := NUMBERED.match(text)):
        return None
    if int(found[1]) > LAST_LINE_NUMBER:
        raise ListingError(f"line numbers go up to {LAST_LINE_NUMBER}")
    return int(found[1]), text[found.end() :]
