"""The host on the standard streams, whose output is a transcript."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from basic.devices.console import Waiting
from basic.devices.keyboard import Typed
from basic.encoding import without_controls
from basic.hosts.escapes import TerminalModes
from basic.hosts.host import Host
from basic.hosts.line_reader import LineReader
from basic.machine import Machine, Outcome
from basic.patterns import lazy_pattern

if TYPE_CHECKING:
    from basic.hosts.teletype import Teletype

if sys.platform == "win32":
    from basic.hosts.windows import console_mode, processing_escapes

CLEAR_SCREEN = "\x1b[2J\x1b[H"
PRINTER_CODES = lazy_pattern("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class StreamHost(Host):
    """What is written is kept back, and sent between two slices of a run."""

    def __init__(self) -> None:
        super().__init__()
        self._input = LineReader(sys.stdin or io.StringIO())
        self._output = _as_output(sys.stdout or open(os.devnull, "w"))  # noqa: SIM115
        self._resources = ExitStack()
        self.obeys_escapes = is_tty(self._output) and _turn_escapes_on(self._output, self._resources)
        self.teletype: Teletype | None = None
        self._machine: Machine | None = None  # while it runs
        self._pending: list[str] = []
        self._modes = TerminalModes()
        self._is_reading = False
        self._is_mid_line = False

    def drive(self, machine: Machine) -> Outcome:
        """Turns Ctrl-C into a break between two statements, where the state of a run is whole."""

        def on_ctrl_c(*_details: object) -> None:
            machine.interrupt()
            if self._is_reading:
                raise KeyboardInterrupt

        previous = signal.getsignal(signal.SIGINT)
        if previous != signal.SIG_IGN:  # as a shell leaves it for a job in the background
            signal.signal(signal.SIGINT, on_ctrl_c)
        self._machine = machine
        try:
            outcome = super().drive(machine)
            self.flush()
            self._undo_escapes()
            return outcome
        finally:
            self._machine = None
            signal.signal(signal.SIGINT, previous)

    # Output

    def write(self, text: str) -> None:
        if self.is_printing and self.obeys_escapes:
            text = PRINTER_CODES.sub("", text)
        if self.teletype and self._machine:
            self.teletype.waiting.extend(text)
            self._machine.basic.control.pause()
        else:
            self._keep(text)

    def _keep(self, text: str) -> None:
        self._pending.append(text)

    def show(self, machine: Machine) -> None:
        if self.teletype:
            for character in self.teletype.characters(lambda: machine.basic.control.is_interrupted):
                self._keep(character)
                self.flush()
        self.flush()

    def flush(self) -> None:
        text, self._pending = "".join(self._pending), []
        if text:
            self._is_mid_line = not text.endswith("\n")
            self._output.write(self._modes.follow(text) if self.obeys_escapes else text)
            self._output.flush()

    def clear_screen(self) -> bool:
        if self.obeys_escapes:
            self._keep(CLEAR_SCREEN)
        return self.obeys_escapes

    def note(self, message: str) -> None:
        self.tell(f"pybasic: {message}")

    def tell(self, message: str) -> None:
        """Writes a line to standard error, after all that was printed before it."""
        self.flush()
        if sys.stderr:
            with suppress(OSError):
                print(without_controls(message), file=sys.stderr, flush=True)

    def interject(self) -> str:
        """Sends all the output, and returns the newline that a message beside it must begin with, if any."""
        self.flush()
        was_mid_line, self._is_mid_line = self._is_mid_line, False
        return "\n" if was_mid_line else ""

    def close(self) -> None:
        with self._resources:
            self.flush()
            self._undo_escapes()

    def _undo_escapes(self) -> None:
        if codes := self._modes.undoing():
            self._output.write(codes)
            self._output.flush()

    # Input

    def read(self, machine: Machine, wait: Waiting) -> Typed | None:
        line = self.read_line()
        return None if line is None else Typed(line)

    def read_line(self, stays_on_line: bool = False) -> str | None:
        with self.reading():
            return self._input.read_line()

    def confirm(self, question: str) -> bool:
        self._keep(f"{self.quoted(question)} (y/n) ")
        return (self.read_line() or "").strip().lower() in ("y", "yes")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Marks a read that blocks, during which Ctrl-C has to raise KeyboardInterrupt to be noticed."""
        self.flush()
        was_reading, self._is_reading = self._is_reading, True
        try:
            if self._machine and self._machine.basic.control.is_interrupted:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_reading = was_reading


def is_tty(stream: TextIO | None) -> bool:
    if sys.platform == "win32":
        return bool(stream and stream.isatty() and console_mode(stream.fileno()) is not None)
    return bool(stream and stream.isatty())


def _turn_escapes_on(terminal: TextIO, resources: ExitStack) -> bool:
    if sys.platform == "win32":
        return resources.enter_context(processing_escapes(terminal.fileno()))
    return True


def _as_output(stream: TextIO) -> TextIO:
    """A transcript is UTF-8 with LF on every system, and a terminal keeps its own ways."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
        if not is_tty(stream):
            stream.reconfigure(encoding="utf-8", newline="\n")
    return stream
