"""The record of a keyword. The lexer, the parser, the interpreter, the tools and HELP all read it."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Flag, auto
from itertools import chain, cycle
from pathlib import Path
from types import FunctionType
from typing import Any, Literal, NamedTuple, Self, TypeVar

from basic.patterns import lazy_pattern
from basic.records import Record

Argument = TypeVar("Argument")
GRAMMAR, EXTENDED_GRAMMAR = (
    re.sub("//.*", "", Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("grammar.lark", "extended.lark")
)
WORDS = lazy_pattern(r"\w+")
TERMINALS = set(WORDS.findall(GRAMMAR + EXTENDED_GRAMMAR))
EXTENDED_TERMINALS = TERMINALS - set(WORDS.findall(GRAMMAR))
COMMAND_TERMINALS = {
    word
    for grammar in (GRAMMAR, EXTENDED_GRAMMAR)
    for word in ["STATEMENT", *WORDS.findall(grammar.partition("irregular:")[2].partition("\n\n")[0])]
}
"""The terminals of the statements that a keyword's function runs. Any other has a node of its own."""


class Parameter(NamedTuple):
    """What an argument must be. It is checked and converted before the keyword's function is called."""

    kind: Literal["any", "string", "number", "single", "double", "integer", "word"]
    lowest: int = -32768
    highest: int = 32767
    role: Literal["read", "ignored", "set", "shared", "declared"] = "read"
    """What is done with the argument. In the last three it is a variable, whose Slot the function gets."""
    is_optional: bool = False
    """An argument that is left out is None."""
    is_evaluated: bool = True
    """Whether the function is given the argument's value, and not its node."""
    allows_hash: bool = False
    is_stored: bool = False
    """The number loses any extra bits that it had as a result."""

    @property
    def is_variable(self) -> bool:
        return self.role not in ("read", "ignored")


ANY = Parameter("any")
STRING = Parameter("string")
NUMBER = Parameter("number")
"""A number of either precision."""
SINGLE = Parameter("single")
DOUBLE = Parameter("double")
INTEGER = Parameter("integer")
BYTE = Parameter("integer", 0, 255)
POSITION = Parameter("integer", 1, 255)
SUBSCRIPT = Parameter("integer", 0, 32767)
WORD = Parameter("word", 0, 65535)
"""16 bits, which may be written as a signed or an unsigned number."""
FILE = Parameter("integer", 0, 255, allows_hash=True)
IGNORED = Parameter("any", role="ignored")
VARIABLE = Parameter("any", role="set")
STRING_VARIABLE = Parameter("string", role="set")
TYPES = {
    "$": STRING,
    "!": SINGLE._replace(is_stored=True),
    "#": DOUBLE,
    "%": INTEGER._replace(is_stored=True),
}
"""What a variable holds, by its suffix."""


def optional(parameter: Parameter) -> Parameter:
    return parameter._replace(is_optional=True)


def unevaluated(parameter: Parameter = ANY) -> Parameter:
    return parameter._replace(is_evaluated=False)


class Trait(Flag):
    NONE = 0
    SELF_CONTAINED = auto()
    """The keyword never waits, jumps or touches a variable, so compiled code may call it."""
    INPUT_OUTPUT = auto()
    """The statement is input or output, which a flowchart draws in its own shape."""
    ENDS = auto()
    """The run does not go on to the next statement."""
    CLEARS = auto()
    """The statement forgets the variables."""
    HAS_EFFECT = auto()
    """A program may call the function only for its effect."""
    NAMES_IN_STRING = auto()
    """Its string may name variables for it to read, as `=N;` and `XA$;`."""
    CHECKS_END = auto()
    """The statement looks for its end before it acts."""
    IGNORES_REST = auto()
    """The statement acts without reading past its keyword."""
    ALLOWS_LAST_COMMA = auto()
    ALLOWS_LAST_BRACKET = auto()
    """A `)` too many at the statement's end does no harm."""


SHOWS = Trait.INPUT_OUTPUT | Trait.SELF_CONTAINED
"""The traits of a statement that only changes the screen."""


class Caution(Record):
    """A use of a keyword that means something else on other machines. The patterns read code in capitals."""

    pattern: str
    unless: str
    """A pattern which shows, anywhere in the listing, that the author knew this machine."""
    message: str
    """The warning, in which `{0}` is the pattern's first group."""


class Keyword(Record):
    """A statement, a function or an operator."""

    name: str
    """A statement's name may be several words, such as `OPTION BASE`."""
    group: Literal["statements", "functions", "operators"]
    terminal: str
    """The keyword's name in the grammar. A keyword with a `syntax` needs none."""
    help: str
    run: Callable[..., Any] = NotImplemented
    """The function, of the interpreter and the arguments. A keyword with a node of its own has none."""
    parameters: tuple[Parameter, ...] = ()
    repeated: tuple[Parameter, ...] = ()
    """Parameters that follow any number of times. The function gets an iterator that evaluates them."""
    gives: Parameter = SINGLE
    """A function's result. NUMBER means the precision of its argument."""
    traits: Trait = Trait.NONE
    needs: str | Callable[..., str] = ""
    """How the keyword depends on the real machine, for `check` to warn of. A function takes each argument's
    number, or None if that is not a constant."""
    cautions: tuple[Caution, ...] = ()
    """The doubtful uses, which `check` and a note before a run warn of."""
    is_reserved: bool = True
    """Whether no variable may have the keyword's name."""
    reserves: tuple[str, ...] = ()
    """Other keywords that are part of it, such as FOR's TO. Each is its own terminal."""
    also: tuple[str, ...] = ()
    """Other topics that lead to its help."""
    usage: str = ""
    """One dialect's first paragraph of the help. Its `note` follows the second paragraph."""
    note: str = ""
    syntax: str = ""
    """What follows the keyword, in Lark's notation, unless that is just arguments with commas between.

    Each rule in it is one argument, which is None if it is in [] and left out. The line may end with `->` and
    a method of the dialect's builder. Any further lines are rules that the first one uses.
    """

    def __init__(self, *values: Any, **named: Any) -> None:
        super().__init__(*values, **named)
        if self.syntax and not self.terminal:
            spelled = re.sub("[^A-Z]", lambda sign: f"_{ord(sign[0])}", self.name)
            object.__setattr__(self, "terminal", f"{self.group.upper()}_{spelled}")
        if mistake := self._mistake():
            raise ValueError(f"the record of {self.name} {mistake}")

    def _mistake(self) -> str | None:
        """What is wrong with the record, of the things that would otherwise go unnoticed."""
        returns = getattr(getattr(self.run, "func", self.run), "__annotations__", {}).get("return", Any)
        if not self.syntax and self.terminal not in TERMINALS:
            return f"names the terminal {self.terminal}, which the grammar lacks; give it a syntax instead"
        if self.group != "statements":
            is_string = self.name.endswith("$") or returns is str
            return "needs gives=STRING" if is_string and self.gives.kind != "string" else None
        if self.run is not NotImplemented and not (self.syntax or self.terminal in COMMAND_TERMINALS):
            return "has a function that would never be called, for the interpreter runs it; give it a syntax"
        if Trait.SELF_CONTAINED in self.traits and (returns is not None or Trait.ENDS in self.traits):
            return "is SELF_CONTAINED, so it must not jump or end, and its function must be marked -> None"
        if _prints_before_waiting(self.run):
            return "prints and then may wait, so it would print twice; print through basic.journal.once"
        return None

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Keyword {self.name}>"

    def but(self, **changes: Any) -> Self:
        """The same keyword as another dialect has it."""
        changes.setdefault("terminal", "" if "syntax" in changes else self.terminal)
        return super().but(**changes)

    def pair(self, arguments: Sequence[Argument]) -> Iterator[tuple[Argument, Parameter]]:
        return zip(arguments, chain(self.parameters, cycle(self.repeated)), strict=False)


def _prints_before_waiting(run: Callable[..., Any]) -> bool:
    """Goes by the order of the names in the function, and in those of its module that it calls."""
    if not isinstance(run := getattr(run, "func", run), FunctionType):
        return False
    names: list[str] = []
    for name in run.__code__.co_names:
        helper: Any = run.__globals__.get(name)
        is_near = isinstance(helper, FunctionType) and helper.__module__ == run.__module__
        names += helper.__code__.co_names if is_near else [name]
    steps = [name for name in dict.fromkeys(names) if name in ("once", "head", "keyboard", "evaluator")]
    return "head" in steps[:-1] and "once" not in steps[: steps.index("head") + 2]
