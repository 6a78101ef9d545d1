"""Edits a line that is being typed on a drawn screen. The cells change only when the line is entered."""

from collections.abc import Callable, Iterable

from basic.devices.screen import Screen

LONGEST_LINE = 255


def edit_line(screen: Screen, next_key: Callable[[], str], start: Iterable[str] = ()) -> str:
    """A key is a character, or a name such as LEFT."""
    before, after = "".join(start), ""
    try:
        while True:
            screen.typing = before, after
            match key := next_key():
                case "ENTER" | "\r":
                    return before + after
                case "BACKSPACE":
                    before = before[:-1]
                case "DEL":
                    after = after[1:]
                case "LEFT":
                    before, after = before[:-1], before[-1:] + after
                case "RIGHT":
                    before, after = before + after[:1], after[1:]
                case "HOME":
                    before, after = "", before + after
                case "END":
                    before, after = before + after, ""
                case "ESC" | "\x15":  # Ctrl-U
                    before = after = ""
                case _ if len(key) == 1 and key.isprintable() and len(before + after) < LONGEST_LINE:
                    before += key
    finally:
        screen.typing = None
