"""The line editor of a screen, which takes one key at a time."""

LONGEST_LINE = 255


class LineEditor:
    """A line that is being typed, in two parts: before the cursor, and after it."""

    def __init__(self, before: str = "") -> None:
        self.before, self.after = before, ""

    def press(self, key: str) -> str | None:
        """Obeys a character, or a name such as LEFT. Return gives the finished line."""
        before, after = self.before, self.after
        match key:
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
        self.before, self.after = before, after
        return None
