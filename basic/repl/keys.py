"""The one queue of what has been typed or pasted and not yet used, whoever reads it next."""

import re

from basic.repl.modes import RawKeys

RETURN = "\r"
LINE_END = re.compile("\r\n?|\n\r?")
PASTE_END = "\x1b[201~"
PASTE_MARK = re.compile(r"\x1b\[20[01]~")
WHOLE_LINES = re.compile(r"(?:[^\0-\x08\n-\x1f\x7f]*+\r)*+")
"""Lines that are finished, and have no editing keys in them."""
PASTE_GAP = 0.03
"""A paste comes in pieces, with fewer seconds than this between them."""


class Keys:
    def __init__(self, raw: RawKeys) -> None:
        self.raw = raw
        self.waiting = ""
        self._last_key = ""

    @property
    def closed(self) -> bool:
        return self.raw.closed

    def read(self, patience: float | None = 0) -> str:
        """New keys, past the queue, with every kind of line end as one Return."""
        text = self.raw.read(patience)
        rest = text.removeprefix("\n") if self._last_key == RETURN else text
        self._last_key = text[-1:] or self._last_key
        return LINE_END.sub(RETURN, rest)

    def gather(self, patience: float | None = 0) -> bool:
        """Whether more came. The patience is in seconds, and None is endless."""
        if text := self.read(patience):
            self.add(text)
        return bool(text)

    def add(self, text: str) -> None:
        self.waiting = PASTE_MARK.sub("", self.waiting + text)

    def take(self, count: int | None = None) -> str:
        taken = self.waiting[:count]
        self.waiting = self.waiting[len(taken) :]
        return taken

    def next_key(self) -> str | None:
        """Waits for one. There is none when the terminal has gone."""
        while not self.waiting and not self.closed:
            self.gather(None)
        return self.take(1) or None

    def has_whole_line(self) -> bool:
        self.gather()
        first, end, _ = self.waiting.partition(RETURN)
        return bool(end and WHOLE_LINES.fullmatch(first + end))

    def count_whole_lines(self) -> int:
        """How many are waiting, once the rest of a paste has come."""
        while self.waiting and self.gather(PASTE_GAP):
            pass
        found = WHOLE_LINES.match(self.waiting)
        return found[0].count(RETURN) if found else 0
