"""Builds a node for each rule of the grammar, as Lark finishes the rule.

The value of a built-in's token is its Keyword, and that of a FAULT token is the Fault.
"""

from string import ascii_uppercase
from typing import Any

from lark import Token, Transformer, v_args

from basic.errors import Code
from basic.limits import LONG_LINE_NUMBER
from basic.syntax import nodes
from basic.syntax.arguments import fit_call, fit_command
from basic.syntax.nodes import Expression, Fault, LineNumber, Statement, Target

TYPE_SUFFIXES = {"DEFINT": "%", "DEFSNG": "!", "DEFDBL": "#", "DEFSTR": "$"}


def _column(token: Token) -> int:
    return token.start_pos or 0


@v_args(inline=True)
class Builder(Transformer[Token, Statement]):
    # The parts of these rules are just their nodes' fields.
    let = nodes.Let
    else_ = nodes.Else
    goto = nodes.Goto
    gosub = nodes.Gosub
    return_ = nodes.Return
    for_ = nodes.For
    next_ = nodes.Next
    while_ = nodes.While
    wend = nodes.Wend
    resume = nodes.Resume
    input_ = nodes.Input
    read = nodes.Read
    restore = nodes.Restore
    dim = nodes.Dim

    # Expressions

    def number(self, token: Token) -> Expression:
        return nodes.Number(token.value, _column(token))

    def string(self, token: Token) -> Expression:
        return nodes.String(token.value, _column(token))

    def variable(self, name: Token) -> Expression:
        return nodes.Variable(name.value, _column(name))

    def element(self, name: Token, subscripts: tuple[Expression, ...] = ()) -> Expression:
        return nodes.Element(name.value, subscripts, _column(name))

    def arguments(self, *items: Expression) -> tuple[Expression, ...]:
        return items

    array, targets = element, arguments

    def call(self, name: Token, arguments: tuple[Expression, ...] = ()) -> Expression:
        return fit_call(name.value, arguments, _column(name))

    def fn_call(self, fn: Token, name: Token, arguments: tuple[Expression, ...] = ()) -> Expression:
        return nodes.FnCall(name.value, arguments, _column(fn))

    def binary(self, left: Expression, operator: Token, right: Expression) -> Expression:
        return nodes.Binary(left, operator.value, right, _column(operator))

    def negation(self, sign: Token, operand: Expression) -> Expression:
        """Builds a negation. Three minus signs become one, so that a long run makes a shallow tree."""
        match operand:
            case nodes.Negation(nodes.Negation() as innermost):
                return innermost
        return nodes.Negation(operand, _column(sign))

    def not_(self, word: Token, operand: Expression) -> Expression:
        match operand:
            case nodes.Call(word.value, (nodes.Call(word.value) as innermost,)):
                return innermost
        return nodes.Call(word.value, (operand,), _column(word))

    def bracketed(self, inner: Expression) -> Expression:
        if isinstance(inner, nodes.Binary):
            return nodes.Binary(inner.left, inner.operator, inner.right, inner.column, is_bracketed=True)
        return inner

    def fault(self, token: Token) -> Any:
        return token.value

    def fault_after(self, expression: Expression, fault: Fault) -> Fault:
        return fault.but(before=(expression,))

    # Statements that their keywords' functions run

    def plain(self, word: Token, *parts: Any) -> Statement:
        starts = [_column(word) + len(word), *(_column(comma) + 1 for comma in parts[1::2])]
        return fit_command(word.value, parts[::2], starts)

    def command(self, word: Token, *parts: Any) -> Statement | Expression:
        given = tuple(part for part in parts if not isinstance(part, Token))
        if word.value.group == "statements" or word.type == "LAYOUT":
            return nodes.Command(word.value, given)
        return nodes.Call(word.value, given, _column(word))

    def present(self) -> bool:
        return True

    def word(self, word: Token) -> str:
        return str(word.value)

    def range(self, first: LineNumber | None, dash: Token | None, last: LineNumber | None) -> range:
        last = last if dash else first
        return range((first and first.number) or 0, ((last and last.number) or LONG_LINE_NUMBER) + 1)

    # Assignment and control

    def if_(self, *parts: Any) -> Statement:
        return nodes.If(parts[-1])

    def line(self, token: Token) -> LineNumber:
        return LineNumber(int(token.lstrip("0")[:9] or 0) if token.value else None, _column(token))

    def on_goto(self, selector: Expression, *lines: LineNumber) -> Statement:
        return nodes.On(selector, tuple(map(nodes.Goto, lines)))

    def on_gosub(self, selector: Expression, *lines: LineNumber) -> Statement:
        return nodes.On(selector, tuple(map(nodes.Gosub, lines)))

    def run(self, _: Token, line: LineNumber | None) -> Statement:
        return nodes.Run(line)

    def on_error(self, _: Token, line: LineNumber) -> Statement:
        return nodes.OnError(line)

    def resume_next(self) -> Statement:
        return nodes.Resume(None, is_next=True)

    # Input and output

    def print_list(self, *parts: Any) -> nodes.Print:
        items = tuple(nodes.Comma() if isinstance(part, Token) else part for part in parts if part != ";")
        return nodes.Print(items, not parts or isinstance(parts[-1], Expression))

    def print_using(self, *parts: Any) -> Statement:
        *written, using = parts
        return nodes.Print(self.print_list(*written).items + using.items, using.ends_line)

    def using(self, word: Token, *parts: Any) -> Statement:
        return nodes.Print((nodes.Command(word.value, parts[::2]),), not isinstance(parts[-1], Token))

    def question(self, stay: Token | None, prompt: Token | None, separator: Token | None) -> nodes.Question:
        return nodes.Question(None if prompt is None else prompt.value, separator != ",", stay is not None)

    def simple_input(self, _: Token, prompt: Token | None, targets: tuple[Target, ...]) -> Statement:
        return nodes.Input(nodes.Question(None if prompt is None else prompt.value), targets)

    def data(self, text: Token) -> Statement:
        return nodes.Data(text.value)

    def simple_restore(self, _: Token) -> Statement:
        return nodes.Restore()

    # Declarations

    def remark(self, text: Token) -> Statement:
        return nodes.Remark(text.value)

    def def_fn(self, name: Token, *parts: Any) -> Statement:
        return nodes.DefFn(name.value, parts[:-1], parts[-1])

    def simple_def_fn(self, _: Token, name: Token, parameter: nodes.Variable, body: Expression) -> Statement:
        return nodes.DefFn(name.value, (parameter,), body)

    def letters(self, first: Token, last: Token | None) -> str | Fault:
        start, end = ascii_uppercase.find(first), ascii_uppercase.find(last or first)
        if len(first) == len(last or first) == 1 and start <= end:
            return ascii_uppercase[start : end + 1]
        return Fault(Code.SYNTAX, "expected single letters, or ranges such as I-N", _column(first))

    def def_type(self, word: Token, *ranges: Any) -> Statement:
        faults = (part for part in ranges if isinstance(part, Fault))
        return next(faults, None) or nodes.DefType(TYPE_SUFFIXES[str(word)], "".join(ranges))
