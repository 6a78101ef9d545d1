"""The keyboard: its buffer of ten keys, and the key that is down now, which PEEK(197) gives."""

from basic.devices.screen_keyboard import PATIENCE, ScreenKeyboard
from basic.dialects.commodore.editor import Editor
from basic.dialects.commodore.key_names import codes_named
from basic.dialects.commodore.petscii import CODES, NO_KEY, PLAIN_KEYS, RETURN, SHIFT_KEYS

BUFFER_SIZE = 10
HELD_SECONDS = 0.12
"""A terminal does not say when a key is let go, so it counts as down for this long."""
TERMINAL_KEYS = {"ESC": "\x03", "END": "\x93", "TAB": "\t"}


class CommodoreKeyboard(ScreenKeyboard):
    display: Editor
    was_poked = False
    """Whether the program put the keys in the buffer itself."""
    _held, _pressed_at = "", 0.0

    def character(self, typed: str) -> str:
        """A letter of either case is the unshifted key."""
        return chr(CODES[typed]) if typed in CODES else typed if typed < " " else ""

    def press(self, key: str) -> None:
        """A key may have any name that a listing could give it."""
        codes = self.character(key) if len(key) == 1 else TERMINAL_KEYS.get(key) or codes_named(key)
        if codes:
            self.was_poked = False
            self.buffer.extend(codes[: max(BUFFER_SIZE - len(self.buffer), 0)])
            self._held, self._pressed_at = codes[-1], self._clock.elapsed()

    def line(self, stays_on_line: bool = False) -> str:
        """Keys in the buffer are typed before it waits."""
        self.display.type("")
        while self.buffer and self.buffer[0] != RETURN:
            self.display.type(self.buffer.popleft())
        self._held = ""
        return super().line(stays_on_line)

    def key_down(self) -> str:
        """Off a terminal, a key that was pressed is seen once."""
        if self._console.is_terminal:
            return self.key_down_on_terminal()
        if not self._held:
            self.count_look()
        held, self._held = self._held, ""
        return held

    def key_down_on_terminal(self) -> str:
        if not self._console.is_terminal:
            return ""
        self._clock.idle()
        self.gather_all()
        return self._held if self._clock.elapsed() - self._pressed_at <= HELD_SECONDS else ""

    def count_look(self) -> None:
        """A look that does not depend on the buffer counts towards a wait too."""
        self._empty_polls += 1
        if self._empty_polls >= PATIENCE and not self._console.is_terminal:
            self._take_row()


def matrix_code(key: str) -> int:
    """Shift makes no difference to it."""
    places = (keys.find(ord(key)) for keys in (PLAIN_KEYS, SHIFT_KEYS) if key)
    return next((place for place in places if place >= 0), NO_KEY)
