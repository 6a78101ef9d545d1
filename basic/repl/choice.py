"""The dialect at the prompt, and how variables are carried from one dialect to another.

A stored program is judged by its own lines. A direct line is judged with the program and the others.
"""

import copy
from collections.abc import Iterable
from typing import Any

from basic.dialects import NAMES, dialect_named
from basic.dialects.detect import choose_dialect
from basic.interpreter.interpreter import Interpreter
from basic.numbers.system import Double
from basic.patterns import lazy_pattern
from basic.repl.workspace import Workspace
from basic.rules.dialect import Dialect
from basic.syntax.nodes import Fault
from basic.syntax.parser import find_faults, parse_line

MOST_DIRECT_LINES = 200
QUICK_TO_JUDGE = 300
"""With no more lines than this, the choice can be made again at every key."""
ENTERS_PROGRAM = ("LINE", "RUN", "RUN_8K", "RETURN")
"""A direct line with one of these terminals goes on in the stored program, so it has that one's dialect."""
WHOLE_NUMBER = lazy_pattern(r"\b[0-9]+\b")


def first_fault(text: str, dialect: Dialect) -> Fault | None:
    return next(iter(find_faults(parse_line(text, dialect.lexicon))), None)


def is_sound_in_any(text: str) -> bool:
    return any(not first_fault(text, dialect_named(name)) for name in NAMES)


class Choice:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.direct_lines: dict[str, None] = {}
        """The direct lines typed since the program was begun or loaded, each once."""
        self._note: str | None = None
        self.latest = dialect_named(workspace.dialect_name or NAMES[0])
        """The choice when it was last made, which costs nothing to look at."""
        self._judged: object = None
        self._typed = self._lines_judged = 0
        self._direct = self.latest
        self._direct_judged: object = None

    @property
    def dialect(self) -> Dialect:
        """The stored program's dialect or, if there is no program, that of the direct lines."""
        workspace = self._workspace
        basis = workspace.version, workspace.dialect_name, 0 if workspace.lines else self._typed
        if basis != self._judged:
            dialect, note = self._judge(*(() if workspace.lines else self.direct_lines))
            if dialect is not self.latest:
                self.latest, self._note = dialect, note
            self._judged, self._lines_judged = basis, len(self._workspace.lines)
        return self.latest

    def take_note(self) -> str:
        """Why the choice has changed, if the user should know and has not been told."""
        note, self._note = self.dialect and self._note, None
        return (note or "").replace("--dialect", "DIALECT")

    def count_direct_line(self, text: str) -> None:
        text = WHOLE_NUMBER.sub("1", text)  # judging takes time, and other numbers change nothing
        if text not in self.direct_lines and is_sound_in_any(text):
            self.direct_lines[text] = None
            self._typed += 1
            if len(self.direct_lines) > MOST_DIRECT_LINES:
                del self.direct_lines[next(iter(self.direct_lines))]

    def for_direct_line(self, text: str) -> Dialect:
        """A line that only one dialect reads as it was meant runs in that one, whatever the others need."""
        tokens = self.dialect.lexicon.tokenize(text)
        if self._workspace.lines and any(token.type in ENTERS_PROGRAM for token in tokens):
            return self.dialect
        usual = self._for_direct_lines()
        alone, note = choose_dialect({0: text}, self._workspace.dialect_name)
        speaks_for_itself = first_fault(text, usual) or (alone.name != NAMES[0] and not note)
        return alone if speaks_for_itself and not first_fault(text, alone) else usual

    def _for_direct_lines(self) -> Dialect:
        if not self._workspace.lines:
            return self.dialect
        basis = self._workspace.version, self._workspace.dialect_name, self._typed
        if basis != self._direct_judged:
            dialect, note = self._judge(*self.direct_lines)
            if dialect not in (self._direct, self.dialect):
                self._note = note
            self._direct, self._direct_judged = dialect, basis
        return self._direct

    def forget_direct_lines(self) -> None:
        self.direct_lines.clear()
        self._typed += 1

    def preview(self, text: str) -> Dialect:
        """What the choice would be if this line were entered."""
        if len(self._workspace.lines) + len(self.direct_lines) > QUICK_TO_JUDGE:
            return self.dialect
        return self._judge(*self.direct_lines, text)[0]

    def find_fault(self, text: str) -> tuple[Fault, Dialect] | None:
        """The fault in a stored line. The dialect is chosen again only if another might read the line.

        A long program that is being piped in is judged again only when it has grown by a twentieth.
        """
        fault, count = first_fault(text, self.latest), len(self._workspace.lines)
        is_fresh = count > QUICK_TO_JUDGE and 0 < count - self._lines_judged < count // 20
        if fault and not is_fresh and is_sound_in_any(text):
            fault = first_fault(text, self.dialect)
        return (fault, self.latest) if fault else None

    def _judge(self, *more: str) -> tuple[Dialect, str | None]:
        unnumbered = {-index: text for index, text in enumerate(more, 1)}
        return choose_dialect({**self._workspace.lines, **unnumbered}, self._workspace.dialect_name)


def carry_variables(old: Interpreter, new: Interpreter, texts: Iterable[str]) -> None:
    """Copies the variables that both dialects can name. `texts` show that SP was typed as SPEED."""
    for name in names_in(texts, old.dialect):
        if [token.type for token in new.dialect.lexicon.tokenize(name)] != ["NAME"]:
            continue
        old_key, new_key = old.variables.key(name), new.variables.key(name)
        if old_key[-1] != new_key[-1]:
            continue
        if old_key in old.variables.scalars:
            new.variables.scalars[new_key] = _portable(old.variables.scalars[old_key])
        if old_key in old.variables.arrays:
            array = new.variables.arrays[new_key] = copy.copy(old.variables.arrays[old_key])
            array.key, array.cells = new_key, list(map(_portable, array.cells))
    for key, definition in old.evaluator.functions.items() if type(old) is type(new) else ():
        new.evaluator.functions.setdefault(key, definition)


def _portable(value: Any) -> Any:
    """The value in a form that every dialect takes, which DEC's own numbers are not."""
    return value if isinstance(value, str | int | Double) else float(value)


def names_in(texts: Iterable[str], dialect: Dialect) -> list[str]:
    tokens = (token for text in texts for token in dialect.lexicon.tokenize(text))
    return list(dict.fromkeys(token.value for token in tokens if token.type == "NAME"))
