"""Builds a node for each rule of grammar.lark, as the parser finishes the rule."""

from string import ascii_uppercase
from typing import Any

from basic.errors import Code
from basic.limits import LAST_LINE_NUMBER
from basic.syntax import nodes
from basic.syntax.lexer import Token
from basic.syntax.nodes import Expression, Fault, LineNumber, Statement, Target
from basic.syntax.signatures import SIGNATURES

TYPE_SUFFIXES = {"DEFINT": "%", "DEFSNG": "!", "DEFDBL": "#", "DEFSTR": "$"}
PUNCTUATION = ("COMMA", "HASH")


class Builder:
    # Expressions

    def number(self, token: Token) -> Expression:
        return nodes.Literal(token.value, token.start)

    def text(self, token: Token) -> Expression:
        return nodes.Text(token.value, token.start)

    def variable(self, name: Token) -> Expression:
        return nodes.Variable(name.value, name.start)

    def element(self, name: Token, subscripts: tuple[Expression, ...]) -> Expression:
        return nodes.Element(name.value, subscripts, name.start)

    def whole_array(self, name: Token) -> Expression:
        return self.element(name, ())

    def arguments(self, *items: Expression) -> tuple[Expression, ...]:
        return items

    targets = arguments

    def call(self, name: Token, arguments: tuple[Expression, ...] = ()) -> Expression:
        counts = sorted({len(letters) for letters in SIGNATURES[name.value]})
        if len(arguments) in counts:
            return nodes.Call(name.value, arguments, name.start)
        if arguments and isinstance(arguments[-1], Fault):
            return arguments[-1]._replace(before=arguments[:-1] + arguments[-1].before)
        wanted = " or ".join(map(str, counts)) + (" argument" if counts[-1] == 1 else " arguments")
        hint = f"{name.value} takes {wanted}, and here it has {len(arguments)}"
        return Fault(Code.SYNTAX, hint, name.start, arguments[: counts[-1]])

    def user_call(self, fn: Token, name: Token, arguments: tuple[Expression, ...] | None) -> Expression:
        return nodes.UserCall(name.value, arguments or (), fn.start)

    def binary(self, left: Expression, operator: Token, right: Expression) -> Expression:
        return nodes.Operation(operator.value, (left, right), operator.start)

    def prefixed(self, operator: Token, operand: Expression) -> Expression:
        return nodes.Operation(operator.value, (operand,), operator.start)

    def bracketed(self, inner: Expression) -> Expression:
        return inner._replace(is_bracketed=True) if isinstance(inner, nodes.Operation) else inner

    def fault(self, token: Token) -> Fault:
        code, _, hint = token.value.partition(" ")
        return Fault(int(code), hint, token.start)

    def fault_after(self, expression: Expression, fault: Fault) -> Fault:
        return fault._replace(before=(expression,))

    # Assignments and control

    def let(self, target: Target, value: Expression) -> Statement:
        return nodes.Let(target, value)

    def swap(self, *targets: Target) -> Statement:
        return nodes.Listed("SWAP", targets)

    def justified(self, keyword: Token, target: Target, *arguments: Expression | None) -> Statement:
        return nodes.Splice(keyword.value, target, tuple(filter(None, arguments)))

    overwrite = justified

    def if_(self, *parts: Any) -> Statement:
        return nodes.If(parts[-1])

    def else_(self) -> Statement:
        return nodes.Else()

    def line(self, token: Token) -> LineNumber:
        return LineNumber(int(token.value.lstrip("0")[:9] or 0) if token.value else None, token.start)

    def bare_line(self, line: LineNumber) -> Statement:
        return nodes.Jump("GOTO", line)

    def jump(self, keyword: Token, line: LineNumber | None) -> Statement:
        return nodes.Jump(keyword.value, line)

    def resume_next(self) -> Statement:
        return nodes.Jump("RESUME NEXT", None)

    def on_error(self, line: LineNumber) -> Statement:
        return nodes.Jump("ON ERROR", line)

    def on(self, selector: Expression, keyword: Token, *lines: LineNumber) -> Statement:
        return nodes.On(selector, keyword.value, lines)

    def for_(self, *parts: Any) -> Statement:
        return nodes.For(*parts)

    def next_(self, variable: Target | None) -> Statement:
        return nodes.Next(variable)

    def while_(self, condition: Expression) -> Statement:
        return nodes.While(condition)

    # Output and input

    def print_(self, file: Expression | None, *items: Any) -> Statement:
        return nodes.Print("PRINT", file, tuple(filter(None, items)))

    def lprint(self, *items: Any) -> Statement:
        return nodes.Print("LPRINT", None, tuple(filter(None, items)))

    def write(self, file: Expression | None, *items: Any) -> Statement:
        return nodes.Print("WRITE", file, tuple(filter(None, items[::2])))

    def separator(self, token: Token) -> nodes.Layout:
        return nodes.Layout(token.value)

    def layout(self, keyword: Token, amount: Expression) -> nodes.Layout:
        return nodes.Layout(keyword.value, amount)

    def using(self, template: Expression, *items: Any) -> nodes.Using:
        return nodes.Using(template, items[::2], ends_line=items[-1] is None)

    def simple_input(self, _: Token, prompt: Token | None, targets: tuple[Target, ...]) -> Statement:
        return nodes.Input(targets, prompt.value if prompt else "")

    def question(self, stay: Token | None, prompt: Token | None, separator: nodes.Layout | None) -> Statement:
        question_mark = separator is None or separator.keyword == ";"
        return nodes.Input((), prompt.value if prompt else "", question_mark, stay is not None)

    def file_question(self, file: Expression) -> Statement:
        return nodes.Input((), file=file)

    def input_(self, question: nodes.Input, targets: tuple[Target, ...]) -> Statement:
        return question._replace(targets=targets)

    def line_input(self, question: nodes.Input, target: Target) -> Statement:
        return question._replace(targets=(target,), question_mark=False, whole_line=True)

    def read(self, targets: tuple[Target, ...]) -> Statement:
        return nodes.Listed("READ", targets)

    # Declarations

    def data(self, text: Token) -> Statement:
        return nodes.Remark("DATA", text.value)

    def remark(self, text: Token) -> Statement:
        return nodes.Remark("REM", text.value)

    def dim(self, targets: tuple[Target, ...]) -> Statement:
        return nodes.Listed("DIM", targets)

    def define(self, *parts: Any) -> Statement:
        name, *parameters, body = parts[1:] if parts[0].type == "FN_8K" else parts
        return nodes.Define(name.value, tuple(parameters), body)

    def letters(self, first: Token, last: Token | None) -> str | Fault:
        start, end = (ascii_uppercase.find(token.value) for token in (first, last or first))
        if len(first.value) == len((last or first).value) == 1 and start <= end:
            return ascii_uppercase[start : end + 1]
        return Fault(Code.SYNTAX, "expected single letters, or ranges such as I-N", first.start)

    def define_type(self, keyword: Token, *ranges: Any) -> Statement:
        faults = (part for part in ranges if isinstance(part, Fault))
        return next(faults, None) or nodes.DefineType(TYPE_SUFFIXES[keyword.value], "".join(ranges))

    def erase(self, *names: nodes.Variable) -> Statement:
        return nodes.Listed("ERASE", tuple(nodes.Element(name, (), column) for name, column in names))

    def common(self, *targets: Target) -> Statement:
        return nodes.Listed("COMMON", targets)

    # Files and the rest

    def field(self, file: Expression, *parts: Any) -> Statement:
        return nodes.Field(file, tuple(zip(parts[::2], parts[1::2], strict=True)))

    def chain(self, merge: Token | None, name: Expression, *options: Any) -> Statement:
        line, keep_all, deletes = options
        return nodes.Chain(name, line, merge is not None, keep_all is not None, deletes)

    def range(self, first: LineNumber | None, dash: Token | None, last: LineNumber | None) -> Statement:
        last = last if dash else first
        return nodes.LineRange((first and first.number) or 0, (last and last.number) or LAST_LINE_NUMBER)

    def list_(self, _: Token, lines: nodes.LineRange) -> Statement:
        return lines

    def command(self, *parts: Any) -> Statement:
        words = (part.value for part in parts if isinstance(part, Token) and part.type not in PUNCTUATION)
        arguments = (part for part in parts if part is not None and not isinstance(part, Token))
        return nodes.Command(" ".join(words), tuple(arguments))
