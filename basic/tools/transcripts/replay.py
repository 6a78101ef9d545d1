"""Plays a case on a listing, in a scratch folder, and notes where each piece of the output came from."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from basic.devices.console import Console
from basic.devices.disk import Disk
from basic.devices.printhead import ENDLESS, PrintHead
from basic.dialects.detect import choose_dialect
from basic.errors import BasicError, ListingError
from basic.limits import CASE_STEPS, FILE_BYTES, RECORDING_BYTES
from basic.machine import Machine, Outcome
from basic.rules.dialect import Dialect
from basic.syntax.program import line_number
from basic.tools.transcripts.case import Case

STEP_LIMIT, OUTPUT_LIMIT = "step limit", "output limit"
"""The endings of a replay that was cut off."""


class Piece(NamedTuple):
    text: str
    answers_taken: int
    line: int | None = None
    source: str = ""
    """The text of that BASIC line."""
    is_echo: bool = False


@dataclass
class Replay:
    pieces: list[Piece] = field(default_factory=list)
    answers_taken: int = 0
    ending: str = ""
    """As cases.tsv has it, or one of the two limits."""
    explanation: str = ""
    """What `pybasic FILE` would have said of the ending."""
    lines_run: set[int] = field(default_factory=set)
    random_values: list[float] = field(default_factory=list)

    @property
    def output(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def replay(
    lines: Mapping[int, str],
    case: Case,
    *,
    max_steps: int = CASE_STEPS,
    max_output: int = FILE_BYTES,
    traced: bool = False,
    for_port: bool = False,
) -> Replay:
    """Raises ListingError if the case's data files cannot be copied.

    `traced` is slower, and finds the lines that ran and the line of each piece. `for_port` marks the
    echoes, and keeps RND's values.
    """
    result, dialect = Replay(), choose_dialect(lines, case.dialect)[0]
    console = _ReplayConsole(result, case.answers, max_output)
    paper = None
    if for_port:
        dialect = _noting_rnd(dialect, result.random_values)
        paper = console.paper = _EchoMarkingHead(console.keep, dialect, case.width)
    with scratch_folder(case) as folder:
        machine = console.machine = Machine(
            dialect,
            console,
            seed=case.seed,
            width=case.width,
            keep_case=case.keep_case,
            max_steps=max_steps,
            disk=Disk(folder, may_change_old_files=True),
            printer=None if case.printer is None else lambda text: None,
            paper=paper,
        )
        machine.load(lines)
        if traced:
            console.trace()
        outcome = machine.run()
        with suppress(BasicError):
            machine.devices.close_files()
    if outcome.ending == "interrupted" and not console.is_full:
        raise KeyboardInterrupt
    if console.is_full:
        result.ending = OUTPUT_LIMIT
        result.explanation = f"stopped at line {outcome.line}, after more than {max_output:,} characters"
    else:
        result.ending = ending_of(outcome, dialect)
        result.explanation = machine.describe(outcome).removeprefix("pybasic: ")
    return result


def ending_of(outcome: Outcome, dialect: Dialect) -> str:
    if outcome.error:
        return outcome.error.headline
    if outcome.ending == "stop":
        return dialect.messages.headline(None, outcome.line)
    return STEP_LIMIT if outcome.ending == "limit" else outcome.ending


@contextmanager
def scratch_folder(case: Case) -> Iterator[str]:
    """It starts with copies of the case's data files. Git keeps no empty folder, so that may be missing."""
    with TemporaryDirectory(prefix="pybasic-", ignore_cleanup_errors=True) as folder:
        if case.files is not None and os.path.isdir(case.files):
            _copy_files(case.files, folder)
        yield folder


def _copy_files(source: str, target: str) -> None:
    try:
        with os.scandir(source) as entries:
            files = [entry for entry in entries if entry.is_file(follow_symlinks=False)]
        if sum(file.stat().st_size for file in files) > RECORDING_BYTES:
            raise ListingError(
                f"{source}: too much to copy for a case: the limit is {RECORDING_BYTES >> 20} MiB"
            )
        for file in files:
            shutil.copyfile(file, os.path.join(target, file.name))
    except OSError as error:
        raise ListingError(f"{error.filename}: cannot copy it: {str(error.strerror).lower()}") from None


class _ReplayConsole(Console):
    machine: Machine

    def __init__(self, result: Replay, answers: tuple[str, ...], max_output: int) -> None:
        self._result, self._answers, self._room = result, answers, max_output
        self._line: int | None = None
        self._source = ""
        self.paper: _EchoMarkingHead | None = None
        """If there is one, the output is taken from it."""

    @property
    def is_full(self) -> bool:
        return self._room < 0

    def write(self, text: str) -> None:
        if not self.paper:
            self.keep(text)

    def keep(self, text: str) -> None:
        text = text.replace("\0", "")
        if text and not self.is_full:
            is_echo = self.paper is not None and self.paper.is_echoing
            self._result.pieces.append(
                Piece(text, self._result.answers_taken, self._line, self._source, is_echo)
            )
            self._room -= len(text)
        if self.is_full:
            self.machine.interrupt()

    def read_line(self, stays_on_line: bool = False) -> str | None:
        if self._result.answers_taken == len(self._answers):
            return None
        self._result.answers_taken += 1
        return self._answers[self._result.answers_taken - 1]

    def trace(self) -> None:
        basic = self.machine.basic
        listing = basic.program

        def note(at: int) -> None:
            if (line := line_number(at)) is not None:
                self._line, self._source = line, basic.program.lines[line]
                if basic.program is listing:  # and not one that it has chained to
                    self._result.lines_run.add(line)

        basic.control.before_statement.append(note)


class _EchoMarkingHead(PrintHead):
    """Only a print head knows which characters are the echo of an answer."""

    def __init__(self, write: Callable[[str], object], dialect: Dialect, width: int | None) -> None:
        super().__init__(
            write, dialect.printing, dialect.printing.width if width is None else width or ENDLESS
        )
        self.is_echoing = False

    def echo(self, answer: str, stays_on_line: bool, is_shown: bool) -> None:
        self.is_echoing = True
        super().echo(answer, stays_on_line, is_shown)
        self.is_echoing = False


def _noting_rnd(dialect: Dialect, values: list[float]) -> Dialect:
    rnd = next(keyword for keyword in dialect.keywords if keyword.name == "RND")

    def noted(*arguments: Any) -> float:
        values.append(rnd.run(*arguments))
        return values[-1]

    return dialect.extended(keywords=[rnd.but(run=noted)])
