"""A console on the standard streams, whose output is a transcript."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from basic.devices.console import Console
from basic.limits import LINE_LENGTH

FLUSH_SECONDS = 0.03
MAX_PENDING_WRITES = 2000
CLEAR_SCREEN = "\x1b[2J\x1b[H"


class StreamConsole(Console):
    """Output is buffered for speed. A thread flushes it, so that it shows during a long computation."""

    def __init__(self) -> None:
        self._input = _replacing_bad_characters(sys.stdin or io.StringIO(), "utf-8-sig")
        self._output = _replacing_bad_characters(sys.stdout or open(os.devnull, "w"), "utf-8")  # noqa: SIM115
        self.obeys_escapes = self._output.isatty()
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
        """A line over the limit is shortened, but stays over the limit so that the caller refuses it."""
        with self.reading():
            try:
                line = rest = self._input.readline(LINE_LENGTH + 2)
                for _ in range(LINE_LENGTH):  # an endless line is not read to its end
                    if rest.endswith("\n") or not rest or len(line) <= LINE_LENGTH:
                        break
                    rest = self._input.readline(LINE_LENGTH)
            except OSError:
                return None
        return line.removesuffix("\n") if line else None

    def note(self, message: str) -> None:
        self.flush()
        if sys.stderr:
            with suppress(OSError):
                print(f"pybasic: {message}", file=sys.stderr, flush=True)

    def confirm(self, question: str) -> bool:
        """Asks the user a question for pybasic, not for the program. Anything but yes is no."""
        self.write(f"{question} (y/n) ")
        return (self.read_line() or "").strip().lower() in ("y", "yes")

    def clear_screen(self) -> bool:
        if self.obeys_escapes:
            self.write(CLEAR_SCREEN)
        return self.obeys_escapes


def _replacing_bad_characters(stream: TextIO, encoding: str) -> TextIO:
    """Files and pipes are UTF-8, and a terminal keeps its own encoding."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else encoding, errors="replace")
        if stream.readable():
            stream.reconfigure(newline=None)
    return stream
