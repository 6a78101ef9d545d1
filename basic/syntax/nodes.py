"""The syntax tree. Nodes are only data, and a `column` is an index into the line's text.

A line is a flat row of clauses, as it is to Microsoft's interpreters: `IF A THEN 10 ELSE END` is
If, Jump, Else, Command. Names are in capitals, whole, with the suffix that they were written with.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Literal(NamedTuple):
    """A number as it was written, for each dialect reads it in its own way."""

    text: str
    column: int


class Text(NamedTuple):
    value: str
    column: int


class Variable(NamedTuple):
    name: str
    column: int


class Element(NamedTuple):
    """An array's element. With no subscripts it is the whole array, in COMMON and ERASE."""

    name: str
    subscripts: tuple["Expression", ...]
    column: int


class Call(NamedTuple):
    """A built-in function."""

    name: str
    arguments: tuple["Expression", ...]
    column: int


class UserCall(NamedTuple):
    """A function made by DEF FN. The name is without its FN."""

    name: str
    arguments: tuple["Expression", ...]
    column: int


class Operation(NamedTuple):
    """An operator, with one operand or two."""

    operator: str
    operands: tuple["Expression", ...]
    column: int
    is_bracketed: bool = False


class Fault(NamedTuple):
    """Text that makes no sense. Reaching it evaluates `before`, and then raises the error."""

    code: int
    hint: str
    column: int
    before: tuple["Expression", ...] = ()


Target = Variable | Element | Fault
Expression = Literal | Text | Variable | Element | Call | UserCall | Operation | Fault


class LineNumber(NamedTuple):
    """A reference to a line. `number` is None where the digits are missing, as in a bare GOTO."""

    number: int | None
    column: int


class Let(NamedTuple):
    target: Target
    value: Expression


class Splice(NamedTuple):
    """LSET, RSET and MID$, which write into a string. `arguments` end with the new text."""

    keyword: str
    target: Target
    arguments: tuple[Expression, ...]


class Layout(NamedTuple):
    """An item of PRINT that only moves the print head: `,` `;` `TAB(` or `SPC(`."""

    keyword: str
    amount: Expression | None = None


class Using(NamedTuple):
    template: Expression
    values: tuple[Expression, ...]
    ends_line: bool


class Print(NamedTuple):
    """PRINT, LPRINT and WRITE."""

    keyword: str
    file: Expression | None
    items: tuple[Expression | Layout | Using, ...]


class Input(NamedTuple):
    targets: tuple[Target, ...]
    prompt: str = ""
    question_mark: bool = True
    stays_on_line: bool = False
    whole_line: bool = False
    file: Expression | None = None


class Listed(NamedTuple):
    """READ, DIM, SWAP, ERASE and COMMON: a keyword and a list of variables."""

    keyword: str
    targets: tuple[Target, ...]


class Remark(NamedTuple):
    """REM, DATA and the empty statement, which do nothing when they are reached."""

    keyword: str
    text: str


class If(NamedTuple):
    """When false, goes on after the matching Else of its line, or at the next line."""

    condition: Expression


class Else(NamedTuple):
    """Reached from the THEN part, it goes on at the next line."""


class Jump(NamedTuple):
    """GOTO, GOSUB, RUN, RESTORE, RESUME, `RESUME NEXT` and `ON ERROR`."""

    keyword: str
    line: LineNumber | None


class On(NamedTuple):
    selector: Expression
    keyword: str
    lines: tuple[LineNumber, ...]


class For(NamedTuple):
    variable: Variable
    start: Expression
    limit: Expression
    step: Expression | None


class Next(NamedTuple):
    """`NEXT J,I` is two of these."""

    variable: Target | None


class While(NamedTuple):
    condition: Expression


class Define(NamedTuple):
    name: str
    parameters: tuple[Variable, ...]
    body: Expression


class DefineType(NamedTuple):
    suffix: str
    letters: str


class Field(NamedTuple):
    file: Expression
    parts: tuple[tuple[Expression, Target], ...]


class LineRange(NamedTuple):
    """LIST, and what CHAIN deletes."""

    first: int
    last: int


class Chain(NamedTuple):
    name: Expression
    line: Expression | None
    merges: bool
    keeps_all: bool
    deletes: LineRange | None


class Command(NamedTuple):
    """Any other statement. `keyword` has all of its words, such as `WIDTH LPRINT` or `LOAD R`."""

    keyword: str
    arguments: tuple[Expression, ...]


Statement = (
    Let | Splice | Print | Input | Listed | Remark | If | Else | Jump | On | For | Next | While
    | Define | DefineType | Field | LineRange | Chain | Command | Fault
)  # fmt: skip


class Clause(NamedTuple):
    """A statement in its line, from column `start` up to `end`.

    `keyword` is its first word, known even when the statement is a Fault. `junk` is text left over
    after a whole statement: an error only if the statement goes on to its end, as GOTO does not.
    """

    statement: Statement
    keyword: str
    start: int
    end: int
    junk: Fault | None = None


def walk(node: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The node and all below it, parents first. It does not recurse, for a tree can be 4,000 deep."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if type(node) is not tuple:
            yield node
        waiting += [part for part in reversed(node) if isinstance(part, tuple)]
