"""What the subcommands share."""

import argparse
import errno
import sys
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn

from basic.dialects import NAMES
from basic.encoding import without_controls
from basic.listing.listing import Listing
from basic.listing.loader import load_file, with_dialect
from basic.rules.dialect import Dialect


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
    parser.add_argument("--dialect", choices=NAMES, help="which BASIC (default: judged from the listing)")
    return parser


def tell(message: str) -> None:
    """Writes a line to standard error, if there is one."""
    if sys.stderr:
        with suppress(OSError):
            print(without_controls(message), file=sys.stderr, flush=True)


def print_file(text: str) -> None:
    """Prints the same bytes in any locale. A terminal is given no control characters."""
    if not sys.stdout:
        raise OSError(errno.EBADF, "standard output is closed")
    sys.stdout.buffer.write((without_controls(text) if sys.stdout.isatty() else text).encode())
    sys.stdout.buffer.flush()


def load_program(name: str, dialect_name: str | None) -> tuple[Listing, Dialect]:
    """Loads a file or a shipped game, and reports every guess. Raises ListingError."""
    listing, dialect, note = with_dialect(load_file(name, dialect_name), dialect_name)
    for message in filter(None, [*listing.notes, note]):
        tell(f"pybasic: {name}: {message}")
    return listing, dialect
