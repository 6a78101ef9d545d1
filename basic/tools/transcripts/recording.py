"""The files of a recorded game: NAME.in, NAME.out or NAME.screens, and a row of cases.tsv."""

import os
from contextlib import ExitStack, suppress
from typing import TextIO

from basic.errors import ListingError
from basic.tools.transcripts.table import COLUMNS, TABLE, UNFINISHED, put_row


class Recording:
    """Makes all three at once, so that trouble shows before the game. Raises ListingError."""

    def __init__(
        self, name: str, listing: str, dialect: str, seed: int, options: str, suffix: str = ".out"
    ) -> None:
        self.name, (folder, case) = name, os.path.split(name)
        if not case or not case.isprintable():
            raise ListingError(
                f"cannot record {name!r}: NAME must end in a name for the files, as in games/first"
            )
        if os.path.basename(os.path.abspath(folder)) == "runs":  # a golden suite
            folder = os.path.relpath(os.path.join(os.path.realpath(folder), os.pardir))
        self.table = os.path.join(folder, TABLE)
        self._row = dict(
            zip(COLUMNS, (case, _seen_from(folder, listing), dialect, str(seed), ""), strict=True)
        )
        if options:
            self._row["options"] = options
        with ExitStack() as undo:
            self.answers, self.transcript = _create(f"{name}.in", undo), _create(name + suffix, undo)
            self.set_ending(UNFINISHED)
            undo.pop_all()

    def set_ending(self, ending: str) -> None:
        """Any older row of this name is replaced, for its files are gone."""
        self._row["ending"] = ending
        put_row(self.table, self._row)

    def flush(self) -> None:
        self.answers.flush()
        self.transcript.flush()

    def close(self) -> None:
        with self.answers, self.transcript:
            pass


def _create(path: str, undo: ExitStack) -> TextIO:
    try:
        file = open(path, "x", encoding="utf-8", errors="replace", newline="")  # noqa: SIM115
    except FileExistsError:
        raise ListingError(
            f"cannot record {path}: it exists already; delete it, or choose another name"
        ) from None
    except OSError as error:
        raise ListingError(f"cannot record {path}: {_cause(error)}") from None
    undo.callback(os.remove, path)
    return undo.enter_context(file)


def _cause(error: OSError) -> str:
    return "there is no such folder" if isinstance(error, FileNotFoundError) else str(error.strerror).lower()


def _seen_from(folder: str, path: str) -> str:
    path = os.path.realpath(path)
    with suppress(ValueError):  # on Windows, it is on another drive
        path = os.path.relpath(path, os.path.realpath(folder))
    return path.replace(os.sep, "/")
