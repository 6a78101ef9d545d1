"""The place that READ has reached in the DATA statements."""

from bisect import bisect_left
from collections.abc import Callable

from basic.errors import BasicError, Code
from basic.numbers.system import Value
from basic.patterns import lazy_pattern
from basic.rules.answers import Scanner
from basic.syntax.program import Program, address

QUOTED_OR_COMMA = lazy_pattern(r'"[^"]*"?|,')


class DataPointer:
    def __init__(self, program: Program, scan: Callable[[str], Scanner]) -> None:
        self._program, self._scan = program, scan
        self.restore()

    def restore(self, line: int = 0) -> None:
        self._next_statement = bisect_left(self._program.data, line, key=lambda data: data[0]) if line else 0
        self._scanner, self._item_start = self._scan(""), 0
        self.commit()

    def place(self) -> tuple[int, int]:
        """Returns how many DATA statements READ has begun, and how many characters the latest has left."""
        return self._next_statement, len(self._scanner.text) - self._scanner.position

    def move(self, program: Program, begun: int, left: int) -> None:
        """Goes to such a place, in a program that may have been edited."""
        self._program, self._next_statement = program, min(begun, len(program.data))
        text = program.data[self._next_statement - 1][1].value if self._next_statement else ""
        self._scanner = self._scan(text)
        self._scanner.position = max(len(text) - left, 0)
        self.commit()

    def commit(self) -> None:
        self._committed = self._next_statement, self._scanner, self._scanner.position

    def roll_back(self) -> None:
        """A READ that failed half way has used up no items."""
        self._next_statement, self._scanner, self._scanner.position = self._committed

    def item(self, suffix: str) -> Value:
        if not self._scanner.pass_comma():
            if self._next_statement == len(self._program.data):
                raise BasicError(Code.OUT_OF_DATA, self._all_read())
            self._scanner = self._scan(self._program.data[self._next_statement][1].value)
            self._next_statement += 1
        self._item_start = self._scanner.position
        return self._scanner.item(suffix)

    def end_item(self, suffix: str) -> None:
        """The item has been assigned by now, as it is on the real machine."""
        if not self._scanner.is_at_item_end():
            line, token = self._program.data[self._next_statement - 1]
            rest = self._scanner.text[self._item_start :].lstrip()
            wanted = "only a comma may follow the quotes of" if suffix == "$" else "READ wants a number, not"
            hint = f"{wanted} {rest.partition(',')[0].strip()[:30]}"
            raise BasicError(Code.SYNTAX, hint, token.end - len(rest), address(line))

    def _all_read(self) -> str:
        count = sum(1 + QUOTED_OR_COMMA.findall(token.value).count(",") for _, token in self._program.data)
        if not count:
            return "the program has no DATA"
        return f"the DATA has {count} item{'s' if count > 1 else ''}, and READ wants more"
