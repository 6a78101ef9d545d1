"""Cuts DATA and typed answers into items, for READ and INPUT."""

import re
from bisect import bisect_left
from collections.abc import Callable

from basic.devices.keyboard import Keyboard, Waiting
from basic.devices.printhead import PrintHead
from basic.engine.memory import Datum
from basic.engine.numeric import Numeric
from basic.engine.program import Program, address
from basic.errors import BasicError, Code
from basic.syntax.nodes import Input

BLANKS = " \t\n"
QUOTED_OR_COMMA = re.compile(r'"[^"]*"?|,')


class AskAgain(Exception):
    """The answer will not do, and the INPUT statement starts again."""


class Scanner:
    """Reads the items of one piece of text. `stops` are the characters that end an item."""

    def __init__(self, text: str, stops: str, numeric: Numeric) -> None:
        self.text, self.position, self._stops, self._numeric = text, 0, stops, numeric

    @property
    def next_character(self) -> str:
        while self.position < len(self.text) and self.text[self.position] in BLANKS:
            self.position += 1
        return self.text[self.position : self.position + 1]

    def item(self, suffix: str) -> Datum:
        first, text = self.next_character, self.text
        if suffix != "$":
            number, self.position = self._numeric.read(text, self.position, suffix)
            return number
        start = self.position + (first == '"')
        ends = (text.find(stop, start) for stop in ('"' if first == '"' else self._stops))
        end = min((index for index in ends if index >= 0), default=len(text))
        self.position = min(end + (first == '"'), len(text))
        trims = first != '"' and self._numeric.dialect.input.trims_items
        return text[start:end].rstrip(" ") if trims else text[start:end]

    def at_item_end(self) -> bool:
        return self.next_character in self._stops

    def pass_comma(self) -> bool:
        found = self.next_character == ","
        self.position += found
        return found


class Data:
    """The place that READ has reached."""

    def __init__(self, program: Program, numeric: Numeric) -> None:
        self._program, self._numeric = program, numeric
        self._item_start = 0
        self.restore()

    def restore(self, line: int = 0) -> None:
        statements = self._program.data_lines() if line else []
        self._next_statement = bisect_left(statements, line, key=lambda statement: statement[0])
        self._scanner = Scanner("", ",", self._numeric)
        self.finish()

    def begin(self) -> None:
        """A READ that failed half way has used up no items."""
        self._next_statement, self._scanner, self._scanner.position = self._finished

    def finish(self) -> None:
        self._finished = self._next_statement, self._scanner, self._scanner.position

    def item(self, suffix: str) -> Datum:
        if not self._scanner.pass_comma():
            statements = self._program.data_lines()
            if self._next_statement == len(statements):
                raise BasicError(Code.OUT_OF_DATA, self._all_read())
            self._scanner = Scanner(statements[self._next_statement][1].value, ",", self._numeric)
            self._next_statement += 1
        self._item_start = self._scanner.position
        return self._scanner.item(suffix)

    def end_item(self, suffix: str) -> None:
        """The item has been assigned by now, as it is on the real machine."""
        if not self._scanner.at_item_end():
            line, token = self._program.data_lines()[self._next_statement - 1]
            rest = self._scanner.text[self._item_start :]
            wanted = "only a comma may follow the quotes of" if suffix == "$" else "READ wants a number, not"
            place = address(line), token.start + self._item_start + len(rest) - len(rest.lstrip())
            raise BasicError(Code.SYNTAX, f"{wanted} {rest.partition(',')[0].strip()[:30]}", place)

    def _all_read(self) -> str:
        texts = [token.value for _, token in self._program.data_lines()]
        count = sum(1 + QUOTED_OR_COMMA.findall(text).count(",") for text in texts)
        if not count:
            return "the program has no DATA"
        return f"the DATA has {count} item{'s' * (count > 1)}, and READ wants more"


class Answer:
    """One run of an INPUT statement at the keyboard."""

    def __init__(self, statement: Input, keyboard: Keyboard, head: PrintHead, numeric: Numeric) -> None:
        self._statement, self._keyboard, self._head, self._numeric = statement, keyboard, head, numeric
        self._rules = numeric.dialect.input
        self._scanner = self._scan("")

    def ask(self, suffixes: str) -> Waiting[bool]:
        """Whether to go on with the statement, whose variables have these types, if they are known."""
        if not (yield from self._ask(self._statement.prompt + "? " * self._statement.question_mark)):
            return False
        is_checked = self._rules.answers_whole and suffixes and not self._statement.whole_line
        if is_checked and not self._fits(suffixes):
            self._refuse()
        return True

    def more(self) -> Waiting[bool]:
        """Whether to go on to another variable."""
        return self._scanner.pass_comma() or (yield from self._ask("?? "))

    def item(self, suffix: str) -> Datum:
        return self._scanner.text if self._statement.whole_line else self._scanner.item(suffix)

    def end_item(self, suffix: str) -> None:
        if not self._statement.whole_line and not self._scanner.at_item_end():
            self._refuse()

    def finish(self) -> None:
        if not self._statement.whole_line and self._scanner.next_character:
            self._say("?EXTRA IGNORED")

    def _ask(self, prompt: str) -> Waiting[bool]:
        self._head.text(prompt)
        self._scanner = self._scan((yield from self._keyboard.line(self._statement.stays_on_line)))
        return self._rules.answers_whole or bool(self._scanner.text)

    def _scan(self, text: str) -> Scanner:
        return Scanner(text, "," if self._rules.answers_whole else ",:", self._numeric)

    def _fits(self, suffixes: str) -> bool:
        trial, warnings = self._scan(self._scanner.text), self._numeric.warnings
        for index, suffix in enumerate(suffixes):
            if index and not trial.pass_comma():
                return False
            trial.item(suffix.replace("%", "!"))
        return not trial.next_character and warnings == self._numeric.warnings

    def _refuse(self) -> None:
        self._say(self._rules.redo_message)
        raise AskAgain

    def _say(self, message: str) -> None:
        self._head.text(message)
        self._head.new_line()


def ask_for_seed(
    keyboard: Keyboard, head: PrintHead, numeric: Numeric, use: Callable[[int], None]
) -> Waiting[None]:
    """RANDOMIZE with no number."""
    while True:
        head.text("Random number seed (-32768 to 32767)? ")
        scanner = Scanner((yield from keyboard.line()), "", numeric)
        seed = scanner.item("!")
        if not scanner.next_character:
            assert isinstance(seed, int | float)
            return use(numeric.to_integer(seed))
