"""What the subcommands share."""

import argparse
import sys
from contextlib import suppress
from enum import IntEnum

from basic.dialects import NAMES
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


def new_parser(command: str, description: str, examples: str) -> argparse.ArgumentParser:
    """A parser that already has --dialect."""
    parser = argparse.ArgumentParser(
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
            print(message, file=sys.stderr, flush=True)


def load_program(name: str, dialect_name: str | None) -> tuple[Listing, Dialect]:
    """Loads a file or a shipped game, and reports every guess. Raises ListingError."""
    listing, dialect, note = with_dialect(load_file(name, dialect_name), dialect_name)
    for message in filter(None, [*listing.notes, note]):
        tell(f"pybasic: {name}: {message}")
    return listing, dialect
