"""Undoes what a listing's own escape codes did to a terminal, such as hiding the cursor."""

import re

from basic.patterns import lazy_pattern

ESCAPE = "\x1b"
LONGEST_CODE = 40
PRIVATE_MODE = lazy_pattern(r"\x1b\[\?([0-9;]+)([hl])")
USUALLY_ON = ("7", "8", "12", "25")
"""Wrapping, key repeat, and the cursor with its blinking. Every other private mode is usually off."""
SAVE_TITLE = "\x1b[22;0t"
UNDOINGS = {
    r"\x1b\]": "\x1b[23;0t\x1b]104\a\x1b]110\a\x1b]111\a\x1b]112\a",  # the title and the palette
    r"\x1b\[[0-9;]*r": "\x1b7\x1b[r\x1b8",  # the scrolling region, whose reset moves the cursor
    r"\x1b\[[0-9;]*h": "\x1b[4l\x1b[20l",  # insertion, and the meaning of a line feed
    r"\x1b[()]|\x0e": "\x1b(B\x0f",  # the character set
    r"\x1b=": "\x1b>",  # the keypad
    r"\x1b\[[0-9]* q": "\x1b[0 q",  # the cursor's shape
    r"\x1b\[[0-9;:]*m": "\x1b[0m",  # colours and styles
}


class TerminalModes:
    def __init__(self) -> None:
        self._tail = ""  # the end of the last text, since a code may be split between two
        self._modes: dict[str, str] = {}
        self._changed: set[str] = set()
        self._has_saved_title = False

    def follow(self, text: str) -> str:
        """Notes the codes in a text, and returns what must be sent for it."""
        recent, self._tail = self._tail + text, (self._tail + text)[-LONGEST_CODE:]
        if ESCAPE not in recent and "\x0e" not in recent:
            return text
        for numbers, state in PRIVATE_MODE.findall(recent):
            self._modes |= dict.fromkeys(numbers.split(";"), state)
        self._changed |= {pattern for pattern in UNDOINGS if re.search(pattern, recent)}
        if not self._has_saved_title and (f"{ESCAPE}]" in text or text.endswith(ESCAPE)):
            self._has_saved_title = True
            start = text.find(f"{ESCAPE}]")  # or else -1, which is the last character
            return text[:start] + SAVE_TITLE + text[start:]
        return text

    def undoing(self) -> str:
        """Returns the codes that put the terminal back as it was, and forgets the changes."""
        usual = {mode: "h" if mode in USUALLY_ON else "l" for mode in self._modes}
        codes = [f"{ESCAPE}[?{mode}{state}" for mode, state in usual.items() if self._modes[mode] != state]
        codes += [code for pattern, code in UNDOINGS.items() if pattern in self._changed]
        self._tail, self._modes, self._changed, self._has_saved_title = "", {}, set(), False
        return "".join(codes)
