"""A console on a terminal, with line editing and single keys."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from prompt_toolkit.keys import Keys
from prompt_toolkit.utils import is_dumb_terminal

from basic.devices.key_names import name_of
from basic.devices.key_queue import KeyQueue, is_text, keys_of
from basic.devices.key_reader import ENTER
from basic.devices.line_editor import LineEditor
from basic.devices.streams import CLEAR_SCREEN, FLUSH_SECONDS, StreamConsole
from basic.limits import LINE_LENGTH

if TYPE_CHECKING:
    from basic.devices.painter import Painter
    from basic.devices.screen import Screen

POLL_SECONDS = 0.001
"""The least time between two polls that find no key. The real machine was slower still."""


class TerminalConsole(StreamConsole):
    is_terminal = True

    def __init__(self) -> None:
        self.keys = KeyQueue()
        super().__init__()
        self.is_dumb = is_dumb_terminal()
        self._unfinished = ""  # all that has been written since the last newline
        self._last_poll = 0.0
        self._painter: Painter | None = None
        self._held_notes: list[str] = []
        self.keys.reader.on_start, self.keys.reader.on_stop = self._start_painting, self._stop_painting

    @cached_property
    def _editor(self) -> LineEditor:
        return LineEditor(self.keys, erase_when_done=True)

    def write(self, text: str) -> None:
        if self._painter:
            self._painter.wants_bell |= text == "\a"
            if self.keys.reader.is_output_paused:
                self.flush()
            return
        super().write(text)
        if "\n" in text:
            self._unfinished = text.rpartition("\n")[2]
        elif len(self._unfinished) <= LINE_LENGTH:
            self._unfinished += text

    def flush(self) -> None:
        while self.keys.reader.is_output_paused:
            time.sleep(FLUSH_SECONDS)
        super().flush()

    def finish_line(self) -> None:
        if self._unfinished.rpartition("\r")[2]:
            self.write("\n")

    def confirm(self, question: str) -> bool:
        """On a line of its own. The program's unfinished line is then shown again, to be carried on."""
        unfinished, screen = self._unfinished, self._painter.screen if self._painter else None
        self.draw(None)
        self.finish_line()
        self.flush()  # which may wait for Ctrl-Q
        try:
            with self.reading(), self.keys.setting_aside():  # those keys were not meant for this question
                return super().confirm(question)
        finally:
            self.finish_line()
            self.write(unfinished)
            self.draw(screen)

    def draw(self, screen: "Screen | None") -> None:
        if screen and not self._painter and not self.is_dumb:
            from prompt_toolkit.output import create_output

            from basic.devices.painter import Painter

            self.flush()
            self.keys.reader.start()
            self._painter, self._unfinished = Painter(create_output(self._output), screen), ""
            self._start_painting()
        elif not screen:
            self._stop_painting()
            self._painter = None
            while self._held_notes:
                self.note(self._held_notes.pop(0))

    def note(self, message: str) -> None:
        """One that would spoil the picture waits until the drawing ends."""
        if not self._painter:
            super().note(message)
        elif message not in self._held_notes:
            self._held_notes.append(message)

    def is_drawing(self) -> bool:
        return self._painter is not None

    def _start_painting(self) -> None:
        if self._painter:
            self._painter.start()

    def _stop_painting(self) -> None:
        if self._painter:
            self._painter.stop()

    def close(self) -> None:
        self.keys.reader.stop()
        super().close()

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
            self.keys.waiting.clear()
            raise

    def read_key(self, wait: bool) -> str | None:
        """A key that sends several characters, as an arrow does, gives them one at a time."""
        if wait:
            with self.reading():
                key = self.keys.next_key()
        else:
            if not self.keys.waiting:
                self.flush()
                self.keys.gather(max(0, self._last_poll + POLL_SECONDS - time.monotonic()))
                self._last_poll = time.monotonic()
            if not self.keys.waiting and not self.keys.reader.is_closed:
                return ""
            key = self.keys.next_key()
        if not key:
            return None
        self.keys.waiting.extendleft(reversed(keys_of(key.data[1:])))
        return key.data[:1] or self.read_key(wait)

    def read_named_key(self, wait: bool) -> str | None:
        while wait or self.keys.has_keys() or self.keys.reader.is_closed:
            with self.reading():
                key = self.keys.next_key()
            if not key or name_of(key):
                return name_of(key) if key else None
        return ""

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
        if not text.isprintable() or len(text) > LINE_LENGTH or "\x1b" in self._unfinished:
            return None
        width = self.window_width() or 80
        if not text.isascii():
            return text if 2 * len(text) < width else None  # a character may take two columns
        if text and len(text) % width == 0:
            self.write("\n")  # terminals differ on where the cursor is after a full row
        return text[len(text) - len(text) % width :]

    def _read_with_editor(self, row: str) -> str | None:
        self.write("\r")
        self.flush()
        try:
            answer = self._editor.read(row)
        finally:
            self.write(f"\r{row}")
        self.write(answer or "")
        return answer

    def read_plainly(self, text: str = "") -> str | None:
        """A line, without its newline, edited only in ways that need no cursor movement."""
        self.write(self.quoted(text))
        while (key := self.keys.next_key()) is not ENTER:
            if key is None or (key.key == Keys.ControlD and not text):
                return None
            if key.key == Keys.ControlC:
                raise KeyboardInterrupt
            if key.key in (Keys.Backspace, Keys.ControlU):
                kept = "" if key.key == Keys.ControlU else text[:-1]
                self.write("\b \b" * (len(text) - len(kept)))
                text = kept
            elif is_text(key):
                self.write(key.data)
                text += key.data
            if not self.keys.waiting:
                self.flush()
        return text
