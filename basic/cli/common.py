"""What the subcommands share."""

import argparse
import errno
import os
import sys
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn

from basic.dialects import NAMES
from basic.encoding import without_controls
from basic.listing.listing import SUFFIXES, Listing
from basic.listing.loader import load_file, with_dialect
from basic.rules.dialect import Dialect

BAR_WIDTH = 30


class Status(IntEnum):
    OK = 0
    BASIC_ERROR = 1
    BAD_USAGE = 2
    ANSWERS_RAN_OUT = 3
    STEP_LIMIT = 4
    INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(without_controls(message))  # it may quote a file's name


def new_parser(command: str, description: str, examples: str) -> argparse.ArgumentParser:
    """A parser that already has --dialect."""
    parser = Parser(
        prog=f"pybasic {command}".strip(),
        description=description,
        epilog=examples,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--dialect", choices=NAMES, help="which BASIC (default: chosen from the listing)")
    return parser


def tell(message: str) -> None:
    """Writes a line to standard error, if there is one."""
    if sys.stderr:
        with suppress(OSError):
            print(without_controls(message), file=sys.stderr, flush=True)


def draw_bar(done: int, total: int) -> None:
    _draw(f"[{'#' * (BAR_WIDTH * done // total):{BAR_WIDTH}}] {done}/{total}")


def erase_bar() -> None:
    """With blanks, because a Windows console may not obey escape sequences."""
    _draw(" " * (BAR_WIDTH + 18) + "\r")


def _draw(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text}", end="", file=sys.stderr, flush=True)


def print_file(text: str) -> None:
    """Prints the same bytes in any locale. A terminal is given no control characters."""
    if not sys.stdout:
        raise OSError(errno.EBADF, "standard output is closed")
    sys.stdout.buffer.write((without_controls(text) if sys.stdout.isatty() else text).encode())
    sys.stdout.buffer.flush()


def listings_in(name: str) -> list[str]:
    """A folder stands for the listings in it and below it. With none it stays, for the loader to refuse."""
    paths = (os.path.join(folder, file) for folder, _, files in os.walk(name) for file in files)
    listings = (path for path in paths if path.lower().endswith(SUFFIXES) and os.path.isfile(path))
    return sorted(path for path in listings if not os.path.basename(path).startswith(".")) or [name]


def load_program(name: str, dialect_name: str | None) -> tuple[Listing, Dialect]:
    """Loads a file or a shipped game, and reports every guess. Raises ListingError."""
    listing, dialect, note = with_dialect(load_file(name, dialect_name), dialect_name)
    for message in filter(None, [*listing.notes, note]):
        tell(f"pybasic: {name}: {message}")
    return listing, dialect
