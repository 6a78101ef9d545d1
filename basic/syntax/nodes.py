"""The syntax tree. Nodes are only data, and a `column` is an index into the line's text.

A line is a flat row of clauses, as it is to Microsoft's interpreters: `IF A THEN 10 ELSE END` is
If, Goto, Else, Command. Names are in capitals, whole, with the suffix that they were written with.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from basic.records import Record
from basic.syntax.vocabulary import Keyword


class Node(Record):
    """A part of the tree. Two nodes are equal only if they are the same place in the listing."""


class Number(Node):
    """A number as it was written, for each dialect reads numbers in its own way."""

    text: str
    column: int


class String(Node):
    value: str
    column: int


class Variable(Node):
    name: str
    column: int


class Element(Node):
    """An array's element. With no subscripts it is the whole array, in COMMON and ERASE."""

    name: str
    subscripts: tuple["Expression", ...]
    column: int


class Call(Node):
    """A built-in function, or NOT. An argument that is left out is None."""

    keyword: Keyword
    arguments: tuple["Expression | None", ...]
    column: int


class FnCall(Node):
    """A function made by DEF FN. The name is without its FN."""

    name: str
    arguments: tuple["Expression", ...]
    column: int


class Negation(Node):
    operand: "Expression"
    column: int


class Binary(Node):
    """An operator and its operands. Arithmetic and comparisons are signs, and AND or the like a keyword."""

    left: "Expression"
    operator: str | Keyword
    right: "Expression"
    column: int
    is_bracketed: bool = False


class Fault(Node):
    """Text that makes no sense. Reaching it evaluates `before`, and then raises the error."""

    code: int
    hint: str
    column: int
    before: tuple["Expression", ...] = ()


Target = Variable | Element | Fault
Expression = Number | String | Variable | Element | Call | FnCall | Negation | Binary | Fault


class LineNumber(Node):
    """A reference to a line. `number` is None where the digits are missing, as in a bare GOTO."""

    number: int | None
    column: int


class Command(Node):
    """A statement that its keyword's function runs. Also TAB, SPC and USING, inside PRINT."""

    keyword: Keyword
    arguments: tuple[Any, ...]


class Let(Node):
    target: Target
    value: Expression


class Comma(Node):
    """A comma in PRINT, which moves to the next zone."""


class Print(Node):
    items: tuple[Expression | Comma | Command, ...]
    ends_line: bool


class Question(Node):
    """What INPUT says before its variables. `prompt` is None if it has no string."""

    prompt: str | None
    has_question_mark: bool = True
    stays_on_line: bool = False


class Input(Node):
    question: Question
    targets: tuple[Target, ...]


class Read(Node):
    targets: tuple[Target, ...]


class Data(Node):
    text: str


class Restore(Node):
    line: LineNumber | None = None


class Remark(Node):
    """REM, and the empty statement."""

    text: str


class If(Node):
    """An IF. When it is false, the run goes on after its line's matching Else, or at the next line."""

    condition: Expression
    reach: int | None = None
    """How many clauses it skips when it is false, in a dialect that has another rule."""


class Else(Node):
    """An ELSE. Reached from the THEN part, it goes on at the next line."""


class Goto(Node):
    line: LineNumber


class Gosub(Node):
    line: LineNumber


class Return(Node):
    pass


class On(Node):
    """A choice of jumps. `ON X GOTO 10,20` chooses between Goto 10 and Goto 20."""

    selector: Expression
    choices: tuple[Goto | Gosub, ...]


class Run(Node):
    line: LineNumber | None


class For(Node):
    variable: Variable
    start: Expression
    limit: Expression
    step: Expression | None


class Next(Node):
    """The end of one loop. `NEXT J,I` is two nodes."""

    variable: Target | None


class While(Node):
    condition: Expression


class Wend(Node):
    pass


class OnError(Node):
    line: LineNumber


class Resume(Node):
    line: LineNumber | None
    is_next: bool = False


class Dim(Node):
    targets: tuple[Target, ...]


class DefFn(Node):
    name: str
    parameters: tuple[Variable, ...]
    body: Expression

    @cached_property
    def size(self) -> int:
        """The count of nodes in its body."""
        return sum(1 for _ in walk(self.body))


class DefType(Node):
    suffix: str
    letters: str


Statement = (
    Command | Let | Print | Input | Read | Data | Restore | Remark | If | Else | Goto | Gosub | Return | On
    | Run | For | Next | While | Wend | OnError | Resume | Dim | DefFn | DefType | Fault
)  # fmt: skip


class Jump(Node):
    """A jump to an address, which is taken unless there is a condition and that is false."""

    condition: Expression | None
    to: int


class Steps(Node):
    """A statement as assignments and jumps. No parser builds it: see `Interpreter.plans`."""

    steps: tuple[Let | Jump, ...]


class Clause(Node):
    """A statement in its line, from column `start` up to `end`.

    `keyword` is its first word, known even when the statement is a Fault. `junk` is text left over
    after a whole statement: an error only if the statement goes on to its end, as GOTO does not.
    """

    statement: Statement
    keyword: str
    start: int
    end: int
    junk: Fault | None = None


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, parents first. It does not recurse, for a long sum is a deep tree."""
    waiting: list[object] = [node]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
            waiting += reversed(vars(part).values())
        elif isinstance(part, tuple):
            waiting += reversed(part)
