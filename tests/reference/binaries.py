"""The real interpreters' binaries, which are not ours to keep, and the processors that run them."""

import ctypes
import os
import subprocess
import tempfile
from functools import cache
from hashlib import sha256
from pathlib import Path


@cache
def image(name: str, size: int, digest: str) -> bytes:
    """The file under $BASIC_IMAGES, whatever its name, whose SHA-256 starts with `digest`."""
    folder = os.environ.get("BASIC_IMAGES")
    paths = Path(folder).rglob("*") if folder else ()
    for data in (path.read_bytes() for path in paths if path.is_file() and path.stat().st_size == size):
        if sha256(data).hexdigest().startswith(digest):
            return data
    raise SystemExit(f"{name} (SHA-256 {digest}...) is not under $BASIC_IMAGES; see docs/fidelity.md")


def build_processor(name: str, registers: type[ctypes.Structure]) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library, source = f"{folder}/{name}.so", Path(__file__).with_name(f"{name}.c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", library, source], check=True)
        processor = ctypes.CDLL(library)
    processor.run.argtypes = [ctypes.POINTER(registers), ctypes.c_int64]
    return processor
