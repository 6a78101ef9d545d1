"""The one queue of what has been typed or pasted and not yet used, whoever reads it next."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from queue import Empty

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from basic.hosts.terminal.key_reader import ENTER, KeyReader
from basic.patterns import lazy_pattern

LINE_END = lazy_pattern("\r\n?|\n\r?")
PASTE_GAP = 0.03
"""A paste comes in pieces, with fewer seconds than this between them."""


def is_text(key: KeyPress) -> bool:
    return key.data == "\t" or (len(key.data) == 1 and key.data >= " " and key.key != Keys.Backspace)


def keys_of(text: str) -> list[KeyPress]:
    return [ENTER if letter == "\r" else KeyPress(letter) for letter in LINE_END.sub("\r", text)]


class KeyQueue:
    """A key has a name, such as Keys.Up or Keys.F1, and as its `data` the characters that were sent."""

    def __init__(self) -> None:
        self.reader = KeyReader()
        self.waiting: deque[KeyPress] = deque()

    def gather(self, timeout: float | None = 0) -> None:
        """Takes in all that the reader has, waiting up to `timeout` seconds for the first key."""
        self.reader.start()
        with suppress(Empty):
            while True:
                key, timeout = self.reader.keys.get(timeout=timeout), 0
                if key:
                    self.waiting.extend(keys_of(key.data) if key.key == Keys.BracketedPaste else [key])

    def next_key(self) -> KeyPress | None:
        """Waits for a key, and returns None if the terminal has gone."""
        while not self.waiting and not self.reader.is_closed:
            self.gather(None)
        return self.waiting.popleft() if self.waiting else None

    def has_keys(self) -> bool:
        self.gather()
        return bool(self.waiting)

    def has_whole_line(self) -> bool:
        """Whether a line is waiting that is finished, and has no editing keys in it."""
        self.gather()
        return next((key for key in self.waiting if not is_text(key)), None) is ENTER

    def count_whole_lines(self) -> int:
        """Counts the finished lines that are waiting, once the rest of a paste has come."""
        self.gather()
        count = 0
        while count < len(self.waiting):
            count = len(self.waiting)
            time.sleep(PASTE_GAP)
            self.gather()
        return list(takewhile(lambda key: key is ENTER or is_text(key), self.waiting)).count(ENTER)

    @contextmanager
    def setting_aside(self) -> Iterator[None]:
        """Hides all that was typed or pasted before now, and then gives it back, unless Ctrl-C comes."""
        earlier: list[KeyPress] = []
        time.sleep(PASTE_GAP)
        while self.has_keys():
            earlier += self.waiting
            self.waiting.clear()
            time.sleep(PASTE_GAP)
        yield
        self.waiting.extendleft(reversed(earlier))

    def peek_lines(self) -> list[str]:
        return "".join(key.data for key in self.waiting).split("\r")[:-1]

    def drop_line(self) -> None:
        while self.waiting.popleft() is not ENTER:
            pass
