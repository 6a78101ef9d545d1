"""The record that each dialect fills in. The interpreter reads it, and never asks which dialect it has."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from basic.limits import LAST_LINE_NUMBER
from basic.numbers.system import NumberSystem
from basic.printhead import PrintRules
from basic.records import Record
from basic.rules.answers import Answer
from basic.syntax.lexer import Lexicon, Spelling
from basic.syntax.nodes import Binary, Fault
from basic.syntax.program import Program
from basic.syntax.vocabulary import TYPES, Keyword

if TYPE_CHECKING:
    from basic.devices.computer import Computer


class Messages(Record):
    errors: Mapping[int, str]
    """Each error's name. The key 0 has the name for any other number."""
    error_format: str
    break_word: str
    line_format: str

    def name(self, code: int) -> str:
        return self.errors.get(code, self.errors[0])

    def headline(self, code: int | None, line: int | None) -> str:
        """The classic one-line report of an error, or with no code, of a break."""
        what = self.break_word if code is None else self.error_format.format(self.name(code))
        return what if line is None else what + self.line_format.format(line)


class LoopRules(Record):
    sets_variable_first: bool
    """FOR assigns its variable before it evaluates the limit and the step."""
    looks_ahead: bool
    """FOR pairs with one NEXT in the text, and can skip to it. Otherwise loops pair by their variable."""
    for_hides_while: bool = True
    """WHILE and WEND cannot find their loop past a FOR that is still open."""
    zero_step_ends: bool = True
    """A loop with a step of 0 is over when it stands at its limit. Otherwise it never is."""


class ExpressionRules(Record):
    survives_overrun: bool = False
    """Overflow and division by zero print a warning, and go on with the largest number."""
    warns_with_line: bool = False
    """A warning names its line, and a number that is too large for an integer only warns too."""
    fn_takes_strings: bool = False
    fn_shares_parameter: bool = False
    """The parameter of an FN is seen by the FNs that it calls."""
    strings_are_conditions: bool = False
    """IF takes a string, which is true unless it is empty."""
    true: int = -1
    """The value of a comparison that holds."""
    string_order: Callable[[str], str] | None = None
    """What is compared in place of a string, where the machine's codes are not in Unicode's order."""
    string_comparison_fault: Callable[[Binary], Fault | None] = lambda _: None
    has_negative_zero: Callable[[Binary, Callable[[str], str]], bool] = lambda *_: False
    """Whether a division, if it turns out to be 0/0, is negative. It is also given the keys of names."""


class MemoryRules(Record):
    """The checks that raise the machine's out-of-memory error. pybasic's own limits hold too."""

    safe_depth: int
    """The stack needs no check while it has fewer frames than this."""
    check_stack: Callable[[Any, Any], None]
    """The check of a new frame, given the open frames and the new one."""
    check_array: Callable[[Any, str, tuple[int, ...]], None]
    """The check of a new array, given the interpreter and the array's key and bounds."""
    check_join: Callable[[Any, str, str], None] | None = None
    """The check of two strings that + joins, given the interpreter too. See Evaluator.safe_join."""


class Comments(Record):
    """The rows without a number that the machine's modern tools allow in a listing, as patterns."""

    row: str
    header: str
    """A first row that a tool writes."""
    directive: str
    """A comment that has the tool put in more lines."""
    shows_tool: Callable[[list[str]], bool]
    """Whether a file's rows could be for no other machine."""


class TextRules(Record):
    """How the machine's listings are written in text files."""

    code_page: str = "cp1252"
    """The encoding of a file that is not Unicode."""
    read: Callable[[Mapping[int, str]], dict[int, str]] = dict
    """Turns a file's spelling, such as `{clr}` for a control code, into the machine's own."""
    write: Callable[[Mapping[int, str]], dict[int, str]] = dict
    """Turns the machine's spelling into a file's, for SAVE and tidy."""
    expand: Callable[[str], str] = str
    """Spells out the abbreviated keywords of a line that is typed."""
    comments: Comments | None = None
    with_blanks: Callable[[Mapping[int, str], Lexicon], dict[int, str]] = lambda *_: {}
    """The lines of a file that an earlier version allowed to have no blanks round keywords, with them."""
    continues_rows: bool = False
    """A row with no number goes on with the line above it."""


PLAIN_TEXT = TextRules()


class ProgramFile(Record):
    """The machine's own file of a program, which SAVE writes for a name with this ending."""

    suffix: str
    write: Callable[[Mapping[int, str]], bytes]


class Dialect(Record):
    """All that sets one BASIC apart from the others."""

    name: str
    title: str
    keywords: tuple[Keyword, ...]
    spelling: Spelling
    significant_letters: int
    numbers: NumberSystem
    printing: PrintRules
    messages: Messages
    expressions: ExpressionRules
    loops: LoopRules
    answer: type[Answer]
    missing_line_number: int | None
    """Where a GOTO with no number goes, if it is not a syntax error."""
    explain_foreign: Callable[[str, Callable[[Keyword], bool]], str | None]
    """A hint for a word that only another dialect has, given a test of the records that fit its use."""
    traps_stray_resume: bool = True
    """A RESUME with no error to end goes to the ON ERROR handler, as any other error does."""
    memory: MemoryRules | None = None
    text: TextRules = PLAIN_TEXT
    program_file: ProgramFile | None = None
    line_number_addresses: tuple[int, ...] = ()
    """Where PEEK finds a byte of a line's number. RENUM reports the lines that look there."""
    computer: "Computer[Any] | None" = None
    """The screen, keyboard and memory of a machine that is not a teletype."""
    last_line_number: int = LAST_LINE_NUMBER
    declares_first: Callable[[Program], object] | None = None
    """Where DIM and DEF take effect before the run, this reads them, and raises any error that stops it."""
    new_lexicon: type[Lexicon] = Lexicon
    interpreter: Callable[..., Any] | None = None
    """A subclass of the interpreter, for a BASIC that is not Microsoft's and needs more than these rules."""

    def __repr__(self) -> str:
        return f"<Dialect {self.name}>"

    def extended(
        self, keywords: Iterable[Keyword] = (), without: Iterable[Keyword] = (), **rules: Any
    ) -> "Dialect":
        """Another dialect. Each of the `keywords` is added, or replaces the one of its name."""
        records = {(keyword.group, keyword.name): keyword for keyword in (*self.keywords, *keywords)}
        for keyword in without:
            del records[keyword.group, keyword.name]
        return self.but(keywords=tuple(records.values()), **rules)

    def variable_key(self, name: str, default_suffixes: Mapping[str, str]) -> str:
        """The variable that a name means: its significant letters and its type, such as `SP!` for SPEED.

        `default_suffixes` has the initial letters to which DEFINT and the like have given a type.
        """
        if name[-1] in TYPES:
            return name[:-1][: self.significant_letters] + name[-1]
        return name[: self.significant_letters] + default_suffixes.get(name[0], "!")

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.new_lexicon(self.spelling, self.keywords, self.explain_foreign)
