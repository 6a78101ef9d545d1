"""A console on the standard streams, whose output is a transcript."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

from basic.devices.console import Console
from basic.devices.line_reader import LineReader
from basic.encoding import without_controls

FLUSH_SECONDS = 0.03
MAX_PENDING_WRITES = 2000
CLEAR_SCREEN = "\x1b[2J\x1b[H"


class StreamConsole(Console):
    """Output is buffered for speed. A thread flushes it, so that it shows during a long computation."""

    def __init__(self) -> None:
        self._input = LineReader(sys.stdin or io.StringIO())
        self._output = _as_output(sys.stdout or open(os.devnull, "w"))  # noqa: SIM115
        self._resources = ExitStack()
        self.obeys_escapes = is_tty(self._output) and _turn_escapes_on(self._output, self._resources)
        self.is_reading = False
        """While this is true, Ctrl-C has to raise KeyboardInterrupt to be noticed."""
        self._pending: list[str] = []
        self._pending_limit = MAX_PENDING_WRITES
        self._failure: OSError | None = None
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._flusher = threading.Thread(target=self._flush_regularly, daemon=True)
        self._flusher.start()

    def write(self, text: str) -> None:
        self._pending.append(text)
        if len(self._pending) > self._pending_limit:
            self.flush()

    def flush(self) -> None:
        with self._lock:
            if self._failure:
                raise self._failure
            if count := len(self._pending):
                text = "".join(self._pending[:count])
                del self._pending[:count]
                self._output.write(text)
                self._output.flush()

    def _flush_regularly(self) -> None:
        while not (self._closing.is_set() or self._failure):
            try:
                self._closing.wait(FLUSH_SECONDS)
                self.flush()
            except MemoryError:
                continue  # the program is about to run out too, and that is reported
            except OSError as failure:
                self._failure, self._pending_limit = failure, 0  # the next write raises it

    def close(self) -> None:
        self._closing.set()
        self._flusher.join()
        with self._resources:
            self.flush()

    @contextmanager
    def reading(self) -> Iterator[None]:
        self.is_reading = True
        try:
            self.flush()
            yield
        finally:
            self.is_reading = False

    def read_line(self, stays_on_line: bool = False) -> str | None:
        with self.reading():
            return self._input.read_line()

    def note(self, message: str) -> None:
        self.flush()
        if sys.stderr:
            with suppress(OSError):
                print(f"pybasic: {without_controls(message)}", file=sys.stderr, flush=True)

    def confirm(self, question: str) -> bool:
        """Asks the user a question for pybasic, not for the program. Anything but yes is no."""
        self.write(f"{self.quoted(question)} (y/n) ")
        return (self.read_line() or "").strip().lower() in ("y", "yes")

    def clear_screen(self) -> bool:
        if self.obeys_escapes:
            self.write(CLEAR_SCREEN)
        return self.obeys_escapes


def is_tty(stream: TextIO | None) -> bool:
    if sys.platform == "win32":
        from basic.devices.windows import console_mode

        return bool(stream and stream.isatty() and console_mode(stream.fileno()) is not None)
    return bool(stream and stream.isatty())


def _turn_escapes_on(terminal: TextIO, resources: ExitStack) -> bool:
    if sys.platform == "win32":
        from basic.devices.windows import processing_escapes

        return resources.enter_context(processing_escapes(terminal.fileno()))
    return True


def _as_output(stream: TextIO) -> TextIO:
    """A transcript is UTF-8 with LF on every system, and a terminal keeps its own ways."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
        if not is_tty(stream):
            stream.reconfigure(encoding="utf-8", newline="\n")
    return stream
