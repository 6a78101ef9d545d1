"""The form that a dialect fills in."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from basic.dialects.features import ListingFeatures, Score
from basic.errors import Code
from basic.numbers.system import NumberSystem
from basic.syntax.lexer import Lexicon
from basic.syntax.nodes import Call, Element, Fault, Operation

SUFFIXES = "$%!#"


class PrintRules(NamedTuple):
    width: int
    """Of a transcript, and of a terminal for the purpose of counting print zones."""
    first_column: int
    """What TAB and POS call the left margin."""
    tab_wraps: bool
    """TAB and SPC count modulo the width, and a TAB to the left of the print head starts a new line."""
    items_stay_whole: bool
    """Any item that would not fit starts a new line. Otherwise only a number does."""
    obeys_tab_and_backspace: bool
    list_skips_line: bool
    characters: str
    """What CHR$ gives for each code."""
    glyphs: Mapping[int, str | None]
    """The characters that do not print as themselves."""

    def codes(self) -> dict[int, int]:
        """The reverse of `characters`, as a table for str.translate. Any other character is its own code."""
        return {ord(character): code for code, character in enumerate(self.characters)}


class InputRules(NamedTuple):
    redo_message: str
    answers_whole: bool
    """An answer must have just the right items. Otherwise `??` asks for more, and a blank one skips."""
    trims_items: bool
    """An unquoted item of DATA or an answer loses the blanks at its end."""
    needs_line_number: bool


class Dialect(NamedTuple):
    name: str
    title: str
    lexicon: Lexicon
    score: Callable[[ListingFeatures, "Dialect"], Score]
    """How well a listing suits the dialect. It is given this record, so that a copy can keep it."""
    numbers: NumberSystem
    printing: PrintRules
    input: InputRules

    messages: Mapping[int, str]
    """Each error's name. The key 0 has the name for any other number."""
    error_format: str
    break_message: str
    line_format: str
    """What follows an error or a break, to say where it was."""
    survives_overrun: bool
    """Overflow and division by zero print a warning, and go on with the largest number."""

    significant_letters: int
    has_doubles: bool
    loops_are_paired: bool
    """FOR looks ahead for its own NEXT, so it can skip an empty loop, and no other NEXT will do."""
    simple_functions: bool
    """DEF FN has only numbers, and its parameter is seen by the functions that it calls."""
    checks_left_first: bool
    """AND and OR refuse a left operand that is too large before they evaluate the right one."""
    compares_joined_strings: bool
    """Otherwise `A$=B$+C$`, as a comparison, is an error unless the sum is in brackets."""
    most_nulls: int
    missing_line_number: int | None
    """Where a GOTO with no number goes, if it is not a syntax error."""
    addresses_wrap: bool
    """PEEK and POKE take 32768 to 65535 as well as the negative numbers that mean the same."""

    def variable_key(self, name: str, default_suffixes: Mapping[str, str]) -> str:
        """The variable that a name means: its significant letters and its type, such as `SP!` for SPEED.

        `default_suffixes` has the initial letters that DEFINT and its kin have given a type.
        """
        if name[-1] in SUFFIXES:
            return name[:-1][: self.significant_letters] + name[-1]
        return name[: self.significant_letters] + default_suffixes.get(name[0], "!")

    def string_comparison_fault(self, comparison: Operation) -> Fault | None:
        """After a sum of strings the Altair loses its place, unless a subscript at the end puts it right."""
        match comparison.operands[1]:
            case Operation(_, (_, last), column, False) if not self.compares_joined_strings:
                hint = f"{self.title} needs brackets round strings that are joined after a comparison"
                code = Code.SYNTAX if isinstance(last, Call) else Code.TYPE_MISMATCH
                return None if isinstance(last, Element) else Fault(code, hint, column)
        return None

    def error_name(self, code: int) -> str:
        return self.messages.get(code, self.messages[0])

    def headline(self, code: int | None, line: int | None) -> str:
        """The classic one-line report of an error, or with no code, of a break."""
        what = self.break_message if code is None else self.error_format.format(self.error_name(code))
        return what if line is None else what + self.line_format.format(line)
