"""The one queue of what has been typed or pasted and not yet used, whoever reads it next."""

import re

from basic.repl.modes import RawKeys

RETURN = "\r"
PASTE_END = "\x1b[201~"
PASTE_MARK = re.compile(r"\x1b\[20[01]~")
WHOLE_LINES = re.compile(r"(?:[^\0-\x08\n-\x1f\x7f]*+\r)*+")
"""Lines that are finished, and have no editing keys in them."""
PASTE_GAP = 0.03
"""A paste comes in pieces, with fewer seconds than this between them."""


class Keys:
    def __init__(self) -> None:
        self.raw = RawKeys()
        self.waiting = ""
        self._last_key = ""

    def gather(self, patience: float | None = 0) -> bool:
        """Whether more came. The patience is in seconds, and None is endless."""
        text = self.raw.read(patience)
        self.add(text)
        return bool(text)

    def add(self, text: str) -> None:
        if text:
            rest = text.removeprefix("\n") if self._last_key == RETURN else text
            self._last_key = text[-1]
            self.waiting = PASTE_MARK.sub("", self.waiting + re.sub("\r\n?|\n\r?", RETURN, rest))

    def put_back(self, text: str) -> None:
        self.waiting = text + self.waiting

    def take(self, count: int | None = None) -> str:
        taken = self.waiting[:count]
        self.waiting = self.waiting[len(taken) :]
        return taken

    def next_key(self) -> str | None:
        """Waits for one. There is none when the terminal has gone."""
        while not self.waiting and not self.raw.closed:
            self.gather(None)
        return self.take(1) or None

    def has_whole_line(self) -> bool:
        self.gather()
        first, end, _ = self.waiting.partition(RETURN)
        return bool(end and WHOLE_LINES.fullmatch(first + end))

    def take_whole_lines(self) -> list[str]:
        """The rest of a paste."""
        while self.waiting and self.gather(PASTE_GAP):
            pass
        found = WHOLE_LINES.match(self.waiting)
        return self.take(found.end() if found else 0).split(RETURN)[:-1]
