"""Reads the strings of commands that DRAW and PLAY take: letters, numbers, variables and further strings."""

import re
from collections.abc import Iterator

from basic.dialects.gwbasic.display import display_of
from basic.dialects.mbasic.memory import DataSegment
from basic.errors import BasicError, Code, illegal
from basic.interpreter.interpreter import Interpreter
from basic.numbers.system import Value
from basic.patterns import lazy_pattern
from basic.syntax import nodes
from basic.syntax.parser import parse_line
from basic.syntax.vocabulary import INTEGER, STRING

DIGITS = lazy_pattern(r"((?: *[0-9])*) *(;?)")
POINTER = lazy_pattern(r"[\x00-\x08]..", re.DOTALL)
"""What VARPTR$ gives: the size of a value, and its address."""
VARIABLE = lazy_pattern(r" *([A-Za-z][^;]*);")
DEEPEST, MOST_STRINGS = 32, 20_000


class Macro:
    """The string of one statement. Blanks are passed over, and a semicolon may end a number."""

    def __init__(self, basic: Interpreter, statement: str, text: str) -> None:
        self._basic, self._statement = basic, statement
        self._text, self._position, self._start = text, 0, 0

    def commands(self) -> Iterator[str]:
        """Yields each command's letter, and follows X into other strings. The caller reads the rest."""
        callers: list[tuple[str, int]] = []
        strings = 0
        while not self._basic.control.is_interrupted:
            self._start = self._position
            if (letter := self.take()) == "X":
                text = self._basic.converter.convert(self._variable(), STRING, "the variable after X")
                callers.append((self._text, self._position))
                self._text, self._position, strings = text, 0, strings + 1
                self._basic.control.count_work(len(text))
                if len(callers) > DEEPEST or strings > MOST_STRINGS:
                    hint = f"the strings of this {self._statement} call each other too often"
                    raise BasicError(Code.OUT_OF_MEMORY, hint)
            elif letter:
                yield letter
            elif callers:
                self._text, self._position = callers.pop()
            else:
                return

    def peek(self) -> str:
        """Returns the next character as a capital, or "" at the end."""
        while self._text.startswith(" ", self._position):
            self._position += 1
        return self._text[self._position : self._position + 1].upper()

    def take(self) -> str:
        character = self.peek()
        self._position += len(character)
        return character

    def accept(self, characters: str) -> str:
        """Takes the next character if it is one of these."""
        return self.take() if self.peek() in characters else ""

    def argument(self) -> int | None:
        """Reads the number after a command, or gives None if a letter or the end comes first."""
        return self.number() if self.peek() and not self.peek().isalpha() else None

    def number(self) -> int:
        """Reads digits or `=variable;`, after any signs."""
        sign = 1
        while character := self.accept("+-"):
            sign = -sign if character == "-" else sign
        if not self.peek():
            raise self.fault()
        if not self.accept("="):
            return sign * self.digits()
        what = f"a number in {self._statement}"
        return sign * int(self._basic.converter.convert(self._variable(), INTEGER, what))

    def digits(self) -> int:
        """Reads a number of up to four digits, or five at the end of the string. With none it is 0."""
        found = DIGITS.match(self._text, self._position)
        assert found
        digits, self._position = found[1].replace(" ", ""), found.end()
        if len(digits) > (4 if found[2] or self.peek() else 5):
            raise self.fault()
        return int(digits or 0)

    def within(self, number: int | None, lowest: int, highest: int) -> int:
        if number is None or not lowest <= number <= highest:
            command = self._text[self._start : self._position].strip()
            raise illegal(f"in {self._statement}, {command!r} needs a number from {lowest} to {highest}")
        return number

    def fault(self) -> BasicError:
        return illegal(f"{self._statement} cannot read {self._text[self._start :].strip()[:8]!r}")

    def _variable(self) -> Value:
        basic = self._basic
        if found := POINTER.match(self._text, self._position):
            self._position = found.end()
            address = int.from_bytes(display_of(basic).codes_of(found[0][1:]), "little")
            if slot := basic.devices.part(DataSegment).storage.slot_at(address):
                return basic.variables.get(*slot)  # type: ignore[no-any-return]
        elif found := VARIABLE.match(self._text, self._position):
            self._position = found.end()
            match parse_line(f"{found[1].replace(' ', '')}=0", basic.dialect.lexicon)[0].statement:
                case nodes.Let(target):
                    try:
                        return basic.evaluator.evaluate(target)  # type: ignore[no-any-return]
                    except BasicError as error:
                        error.column = None  # it is a column of the string, and not of the line
                        raise
        raise self.fault()
