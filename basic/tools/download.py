"""Takes a known listing from a folder or a web server. Nothing else in pybasic uses the network."""

import os
import posixpath
from hashlib import sha256
from http import HTTPStatus
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import urlopen

from basic.errors import ListingError
from basic.limits import FILE_BYTES

GITHUB = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = 30


def github_address(repository: str, commit: str) -> str:
    return f"{GITHUB}/{repository}/{commit}"


def listing_digest(data: bytes) -> str:
    """Git on Windows ends lines with CRLF as it checks them out, and that is still the same listing."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def download(source: str, path: str, digest: str) -> bytes:
    """`source` has the listing at `path`, or has its listings side by side. Raises ListingError."""
    read = _read_address if source.lower().startswith(("http://", "https://")) else _read_file
    data = read(source, path)
    if data is None:
        data = read(source, posixpath.basename(path))
    if data is None:
        raise ListingError(f"{source} does not have {path}")
    if listing_digest(data) != digest:
        raise ListingError(f"{path} from {source} is not the listing that was expected: its digest differs")
    return data


def _read_file(folder: str, path: str) -> bytes | None:
    if not os.path.isdir(folder):
        raise ListingError(f"{folder} is not a folder, nor an address that starts with http:// or https://")
    if not os.path.isfile(path := os.path.join(folder, path)):
        return None
    try:
        with open(path, "rb") as file:
            return file.read(FILE_BYTES)
    except OSError as error:
        raise ListingError(f"cannot read {path}: {error.strerror}") from None


def _read_address(server: str, path: str) -> bytes | None:
    address = f"{server.rstrip('/')}/{quote(path)}"
    try:
        with urlopen(address, timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read(FILE_BYTES))
    except HTTPError as error:
        error.close()
        if error.code == HTTPStatus.NOT_FOUND:
            return None
        raise ListingError(f"{address} answered with HTTP status {error.code}") from None
    except OSError as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise ListingError(f"cannot reach {server}: {getattr(cause, 'strerror', None) or cause}") from None
    except (HTTPException, ValueError):
        raise ListingError(f"{server} is not the address of a working web server") from None
