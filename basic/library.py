"""Runs BASIC from Python, for test suites, graders and bots."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, NoReturn

from basic.devices.clock import dated_seed
from basic.dialects.detect import caution_notes
from basic.errors import ListingError
from basic.hosts.scripted import ScriptedHost
from basic.interpreter.variables import Array, is_hidden, shown
from basic.limits import KEPT_OUTPUT
from basic.listing.loader import load_bytes, load_text, with_dialect
from basic.machine import Machine, fresh_seed
from basic.numbers.double import to_float
from basic.numbers.system import Double, Value
from basic.patterns import lazy_pattern
from basic.printhead import PrintRules
from basic.report import Report
from basic.rules.dialect import Dialect

Ending = Literal["end", "stop", "error", "waiting", "limit"]
NEWLINE = lazy_pattern(r"\r\n?|\n")
NUMBERED = lazy_pattern(r"(?i)\s*[0-9]+(\s|REM|DATA|')")
FILE_NAME = lazy_pattern(r"(?i).{0,255}\.(bas|txt|asc|prg)|[a-z_./~\\][-\w./\\:]{0,255}")


class Session:
    """A conversation with one program.

    `source` is the listing itself, in any form that the command takes; one that cannot be read raises
    ListingError. With no `seed` every game is different. `max_steps` limits each call of `start`,
    `send` and `resume`. The program has no files, unless `files` names a folder for them. With `compile`
    false, the interpreter runs every statement itself, which gives the same results more slowly. `program`
    names one in a disk, tape or archive. With no `files`, what it writes lasts only for the session.
    """

    def __init__(
        self,
        source: str | bytes,
        *,
        seed: int | None = None,
        max_steps: int | None = None,
        dialect: str | None = None,
        width: int | None = None,
        keep_case: bool = False,
        files: str | os.PathLike[str] | None = None,
        compile: bool = True,
        program: str | None = None,
    ) -> None:
        if not isinstance(source, str | bytes):
            raise TypeError(f"source must be the listing's text or bytes, not a {type(source).__name__}")
        for name, number in (("seed", seed), ("max_steps", max_steps), ("width", width)):
            if number is not None and (not isinstance(number, int) or number < 0):
                raise ValueError(f"{name} must be a whole number, 0 or more, not {number!r}")
        if isinstance(source, str) and FILE_NAME.fullmatch(source) and not NUMBERED.match(source):
            example = f"pathlib.Path({source!r}).read_bytes()"
            raise ListingError(f"this takes the listing's text, not the name of a file; pass {example}")
        if isinstance(source, bytes):
            listing = load_bytes(source, dialect, program)
        elif program is None:
            listing = load_text(source, dialect)
        else:
            raise TypeError("program names one in a disk, tape or archive, so source must be its bytes")
        listing, chosen, note = with_dialect(listing, dialect)
        self.dialect = chosen.name
        cautions = caution_notes(listing.lines, chosen)
        self.notes = tuple(filter(None, [*map(str, listing.notes), note, *cautions]))
        """What the loader guessed, which the command would put on standard error."""
        self.ending: Ending | None = None
        """Why the program last stopped. It is "waiting" at a question, and None before the start."""
        self.error: Report | None = None
        self._host = ScriptedHost()
        disk = None
        if files is None and listing.mount:
            files = tempfile.mkdtemp(prefix="pybasic-")
            weakref.finalize(self, shutil.rmtree, files, ignore_errors=True)
        if files is not None:
            from basic.files.disk import Disk

            disk = Disk(os.fspath(files), may_change_old_files=True)
            disk.folder.mount(listing.mount)
        self._seed = seed
        self._new_machine = partial(
            Machine,
            chosen,
            self._host,
            width=width,
            keep_case=keep_case,
            max_steps=max_steps,
            disk=disk,
            compile=compile,
        )
        self._switch_on(chosen)
        self._lines = listing.lines

    def start(self) -> str:
        """Runs to the first question, and gives what was printed. A second call starts the program again."""
        if self.ending:
            self._machine.devices.close_files()
            self._host.take_output()
            self._switch_on(self._machine.dialect)
        self._machine.load(self._lines)
        self._machine.run()
        return self._drive()

    def send(self, answer: str) -> str:
        """Answers the question and runs on to the next. What it gives begins with the answer's echo."""
        self._require("waiting", "the program is not waiting for an answer")
        self._host.supply(_lines(answer))
        self._machine.resume()
        return self._drive()

    def resume(self) -> str:
        """Goes on after the ending "limit", and gives what was printed meanwhile."""
        self._require("limit", "the program was not stopped by a limit")
        self._machine.resume()
        return self._drive()

    @property
    def variables(self) -> dict[str, Any]:
        """Each variable that has been set, as "Q" or "A$", and each array, as "H()", in nested lists."""
        variables, plain = self._machine.basic.variables, partial(_plain, self._machine.dialect.printing)
        scalars = {shown(key): plain(value) for key, value in variables.scalars.items() if not is_hidden(key)}
        arrays = (array for array in variables.arrays.values() if array.is_declared or array.is_assigned)
        return _Variables(scalars | {f"{shown(array.key)}()": _nested(array, plain) for array in arrays})

    @property
    def screen(self) -> tuple[str, ...] | None:
        """The screen's rows, without the blanks at their ends. It is None if the machine has no screen."""
        display = self._machine.display
        return tuple(display.screen.rows()) if display else None

    @property
    def picture(self) -> bytes | None:
        """The screen as the PNG file that --picture saves. It is None if the machine has no screen."""
        return self._machine.picture()

    def _switch_on(self, dialect: Dialect) -> None:
        fresh = dated_seed if dialect.computer else fresh_seed
        self.seed = fresh() if self._seed is None else self._seed
        """The seed of this game. Another session that is given it repeats the game."""
        self._machine = self._new_machine(seed=self.seed)

    def _require(self, ending: Ending, problem: str) -> None:
        if self.ending != ending:
            why = f'its ending is "{self.ending}"' if self.ending else "call start() first"
            raise RuntimeError(f"{problem}: {why}")

    def _drive(self) -> str:
        outcome = self._host.drive(self._machine)
        if outcome.ending in ("interrupted", "paused"):
            raise KeyboardInterrupt
        self.notes = tuple(dict.fromkeys([*self.notes, *self._host.notes]))
        self.ending, self.error = outcome.ending, outcome.error
        if self.ending not in ("waiting", "limit"):
            self._machine.devices.close_files()
        return self._host.take_output()


class Result:
    """A finished call of `run`. `output` is the transcript; the rest is as in a Session."""

    def __init__(self, session: Session, output: str) -> None:
        self._session = session
        self.output, self.error = output, session.error
        self.notes, self.dialect = session.notes, session.dialect
        assert session.ending
        self.ending, self.seed = session.ending, session.seed

    @property
    def variables(self) -> dict[str, Any]:
        return self._session.variables

    @property
    def screen(self) -> tuple[str, ...] | None:
        return self._session.screen

    @property
    def picture(self) -> bytes | None:
        return self._session.picture

    def __repr__(self) -> str:
        return f"Result(ending={self.ending!r}, output={self.output!r}, error={self.error!r})"


def run(
    source: str | bytes,
    answers: Iterable[str] = (),
    *,
    seed: int | None = None,
    max_steps: int | None = None,
    dialect: str | None = None,
    width: int | None = None,
    keep_case: bool = False,
    files: str | os.PathLike[str] | None = None,
    compile: bool = True,
    program: str | None = None,
) -> Result:
    """Runs a listing until it ends or its answers run out. The options are a Session's."""
    session = Session(
        source,
        seed=seed,
        max_steps=max_steps,
        dialect=dialect,
        width=width,
        keep_case=keep_case,
        files=files,
        compile=compile,
        program=program,
    )
    session._host.supply(
        line for answer in ([answers] if isinstance(answers, str) else answers) for line in _lines(answer)
    )
    output = session.start()
    if session.ending == "limit":  # this run cannot be resumed, so it ends as the command's would
        session._machine.finish_lines()
        session._machine.devices.close_files()
        output = (output + session._host.take_output())[:KEPT_OUTPUT]
    return Result(session, output)


def _refuse(*_arguments: object, **_keywords: object) -> NoReturn:
    raise TypeError("a program's variables can only be read; copy.deepcopy gives a copy that can be changed")


class _Variables(dict[str, Any]):
    """A dict that refuses changes, which would not reach the program. Its copies are plain dicts."""

    __setitem__ = __delitem__ = __ior__ = update = setdefault = pop = popitem = clear = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class _Elements(list[Any]):
    """A list of an array's elements that refuses assignment. Its copies are plain lists."""

    __setitem__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _lines(answer: object) -> list[str]:
    return NEWLINE.split(str(answer).removesuffix("\n").removesuffix("\r"))


def _nested(array: Array, convert: Callable[[Value], Any]) -> list[Any]:
    """The elements as a list for each subscript."""
    rows = list(map(convert, array.cells))
    for bound in reversed(array.bounds[1:]):
        size = bound + 1 - array.base
        rows = [_Elements(rows[start : start + size]) for start in range(0, len(rows), size)]
    return _Elements(rows)


def _plain(rules: PrintRules, value: Value) -> float | str:
    """CHR$(n) becomes Python's chr(n), however the dialect holds it."""
    if isinstance(value, str):
        return "".join(chr(rules.code_of(character)) for character in value)
    number = to_float(value) if isinstance(value, Double) else float(value)
    return int(number) if number.is_integer() else number
