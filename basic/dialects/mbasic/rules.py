"""How MBASIC reads an answer, and the sign that it gives to 0/0."""

from collections.abc import Callable, Iterable

from basic.numbers.system import Value
from basic.rules.answers import Answer, Scanner
from basic.syntax.nodes import Binary, Element, Number, Variable


class TrimmingScanner(Scanner):
    """An unquoted item loses the blanks at its end."""

    def item(self, suffix: str) -> Value:
        is_quoted, item = self.peek() == '"', super().item(suffix)
        return item.rstrip(" ") if isinstance(item, str) and not is_quoted else item


class WholeAnswer(Answer):
    """An answer must have just the right items, and no variable is assigned until it has."""

    new_scanner = TrimmingScanner
    stops = ","
    redo_message = "?Redo from start"
    needs_line_number = False

    def take(self, line: str, suffixes: Iterable[str]) -> bool:
        trial, warnings = self.new_scanner(line, self.stops, self.converter), self.converter.warnings
        for index, suffix in enumerate(list(suffixes)):
            if index and not trial.pass_comma():
                raise self.refuse()
            trial.item(suffix.replace("%", "!"))
        if trial.peek() or self.converter.warnings > warnings:
            raise self.refuse()
        super().take(line, suffixes)
        return True


def has_negative_zero(division: Binary, key_of: Callable[[str], str]) -> bool:
    """Subtracting singles leaves a minus sign on a zero. The integer 0 has none, and takes the divisor's."""
    is_integer_zero = isinstance(division.left, Number) and division.left.text == "0"
    match division.right if is_integer_zero else division.left:
        case Binary(left, "-", right):
            names = (side.name for side in (left, right) if isinstance(side, Variable | Element))
            return any(key_of(name)[-1] == "!" for name in names)
    return False
