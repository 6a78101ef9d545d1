"""A console on a terminal, with line editing and single keys."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from basic.devices.streams import CLEAR_SCREEN, StreamConsole
from basic.limits import LINE_LENGTH
from basic.repl.keys import RETURN, Keys
from basic.repl.modes import RawKeys, ctrl_c_deferred

if TYPE_CHECKING:
    from basic.repl.editor import LineEditor

POLL_SECONDS = 0.001
"""The least time between two looks that find no key. The real machine was slower still."""
CTRL_C, CTRL_D, CTRL_U, ESCAPE = "\x03", "\x04", "\x15", "\x1b"
ERASE_KEYS = ("\b", "\x7f")
REST_OF_ESCAPE = re.compile(r"\[[0-9;]*[@-~]|O.|")


class TerminalConsole(StreamConsole):
    is_terminal = True

    def __init__(self) -> None:
        super().__init__()
        self.keys = Keys(RawKeys(lambda: self.is_reading))
        self.is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
        self._unfinished = ""  # all that has been written since the last newline
        self._last_poll = 0.0
        self._editor: LineEditor | None = None

    def write(self, text: str) -> None:
        super().write(text)
        if "\n" in text:
            self._unfinished = text.rpartition("\n")[2]
        elif len(self._unfinished) <= LINE_LENGTH:
            self._unfinished += text

    def finish_line(self) -> None:
        if self._unfinished.rpartition("\r")[2]:
            self.write("\n")

    def confirm(self, question: str) -> bool:
        """On a line of its own. The program's unfinished line is then shown again, to be carried on."""
        unfinished = self._unfinished
        self.finish_line()
        try:
            return super().confirm(question)
        finally:
            self.finish_line()
            self.write(unfinished)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.keys.raw.restore()

    def window_width(self) -> int | None:
        try:
            return os.get_terminal_size(self._output.fileno()).columns or None
        except OSError:
            return None

    def clear_screen(self) -> bool:
        if not self.is_dumb:
            self.write(CLEAR_SCREEN)
            self._unfinished = ""
        return not self.is_dumb

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            with super().reading():
                yield
        except KeyboardInterrupt:
            self.keys.take()
            raise

    def read_key(self, wait: bool) -> str | None:
        if wait:
            with self.reading():
                return self.keys.next_key()
        if not self.keys.waiting:
            self.flush()
            self.keys.gather(max(0, self._last_poll + POLL_SECONDS - time.monotonic()))
            self._last_poll = time.monotonic()
        return self.keys.take(1) or (None if self.keys.closed else "")

    def read_line(self, stays_on_line: bool = False) -> str | None:
        with self.reading():
            row = self._last_row()
            is_plain = row is None or self.is_dumb or self.keys.has_whole_line()
            answer = self.read_plainly() if is_plain else self._read_with_editor(row or "")
        if answer is not None and not stays_on_line:
            self.write("\n")
        return answer

    def _last_row(self) -> str | None:
        """The text to the left of the cursor, if that can be known. The editor has to draw it again."""
        text = self._unfinished.replace("\a", "").rpartition("\r")[2]
        if not text.isprintable() or len(text) > LINE_LENGTH or ESCAPE in self._unfinished:
            return None
        width = self.window_width() or 80
        if not text.isascii():
            return text if 2 * len(text) < width else None  # a character may take two columns
        if text and len(text) % width == 0:
            self.write("\n")  # terminals differ on where the cursor is after a full row
        return text[len(text) - len(text) % width :]

    def _read_with_editor(self, row: str) -> str | None:
        if not self._editor:
            with ctrl_c_deferred():
                from basic.repl.editor import LineEditor

                self._editor = LineEditor(self.keys, erase_when_done=True)
        self.write("\r")
        self.flush()
        try:
            answer = self._editor.read(row)
        finally:
            self.write(f"\r{row}")
        self.write(answer or "")
        return answer

    def read_plainly(self, text: str = "") -> str | None:
        """A line, without its newline, edited only in ways that need no knowledge of the screen."""
        self.write(text)
        while (key := self.keys.next_key()) != RETURN:
            if key is None or (key == CTRL_D and not text):
                return None
            if key == CTRL_C:
                raise KeyboardInterrupt
            if key in ERASE_KEYS or key == CTRL_U:
                kept = "" if key == CTRL_U else text[:-1]
                self.write("\b \b" * (len(text) - len(kept)))
                text = kept
            elif key == ESCAPE and (rest := REST_OF_ESCAPE.match(self.keys.waiting)):
                self.keys.take(rest.end())
            elif key >= " " or key == "\t":
                self.write(key)
                text += key
            if not self.keys.waiting:
                self.flush()
        return text
