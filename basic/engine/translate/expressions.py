"""Translates expressions, from left to right, so that errors and RND come in the real order."""

from collections.abc import Generator
from typing import cast

from basic.engine.memory import shown
from basic.engine.runtime import routine_name
from basic.engine.translate.writer import Value, Writer
from basic.errors import BasicError, Code, Overrun
from basic.numbers.system import Double
from basic.syntax import nodes
from basic.syntax.nodes import Expression
from basic.syntax.signatures import SIGNATURES, choose_signature

Evaluation = Generator[Expression, Value, Value]
"""Yields an operand to have it translated. This stands in for recursion, which Python limits."""

ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "^": "power"}
COMPARISONS = {"=": "==", "<>": "!=", "<": "<", ">": ">", "<=": "<=", ">=": ">="}
BITWISE = {
    "AND": "({} & {})",
    "OR": "({} | {})",
    "XOR": "({} ^ {})",
    "EQV": "(~({} ^ {}))",
    "IMP": "(~{} | {})",
}
INTEGER_DIVISION = {"\\": "quotient", "MOD": "remainder"}
RANGES = {"b": (0, 255), "p": (1, 255), "s": (0, 32767)}
INTEGERS = (-32768, 32767)
FILE_FUNCTIONS = ("EOF", "LOC", "LOF", "CVI", "CVS", "CVD", "MKI$", "MKS$", "MKD$")
MOST_EXPANDED_CALLS = 20_000


class Expressions(Writer):
    def evaluate(self, expression: Expression) -> Value:
        self._parameters: dict[str, Value] = {}
        self._open_calls: dict[str, None] = {}
        self._expanded_calls = 0
        under_way, value = [self._node(expression)], None
        while True:
            try:
                under_way.append(self._node(under_way[-1].send(value)))  # type: ignore[arg-type]
                value = None
            except StopIteration as finished:
                under_way.pop()
                value = finished.value
                if not under_way:
                    return cast(Value, value)

    def argument(self, expression: Expression, letter: str, what: str) -> Value:
        return self.convert(self.evaluate(expression), letter, what)

    def _point_at(self, column: int) -> None:
        """An error inside a function's body, which is on another line, is shown at the call."""
        if not self._open_calls:
            self.column = column

    def _node(self, node: Expression) -> Evaluation:
        self._point_at(node.column)
        match node:
            case nodes.Literal():
                return self._literal(node.text)
            case nodes.Text():
                return Value(self.constant(node.value), "$")
            case nodes.Variable():
                key = self.state.key(node.name)
                return self._parameters.get(key) or self.load(key)
            case nodes.Element():
                subscripts = yield from self._subscripts(node)
                return self.load_element(self.state.key(node.name), subscripts)
            case nodes.Operation():
                return (yield from self._operation(node))
            case nodes.Call():
                return (yield from self._call(node))
            case nodes.UserCall():
                return (yield from self._user_call(node))
            case nodes.Fault():
                for earlier in node.before:  # noqa: UP028  # a tuple could not be sent the values
                    yield earlier
                self._point_at(node.column)
                self.fail(node.code, node.hint + "".join(f" (in FN{shown(key)})" for key in self._open_calls))

    def _literal(self, text: str) -> Value:
        try:
            number = self.dialect.numbers.read(text)[0]
        except BasicError as error:
            if not (isinstance(error, Overrun) and self.dialect.survives_overrun):
                self.fail(error.code, error.hint)
            number = error.value[0]  # type: ignore[index]  # the real one warned when the line was typed
        if isinstance(number, Double):
            return Value(self.constant(number), "#")
        whole = int(number)
        return (
            Value(f"({whole})" if whole < 0 else str(whole), "!", (whole, whole))
            if whole == number
            else Value(repr(number))
        )

    # Variables

    def load(self, key: str) -> Value:
        return Value(self.state.memory.declare(key), key[-1].replace("%", "!"))

    def _subscripts(self, element: nodes.Element) -> Generator[Expression, Value, list[Value]]:
        subscripts = []
        for expression in element.subscripts:  # a comprehension cannot yield
            subscripts.append(self.subscript(element, (yield expression)))
        return subscripts

    def subscript(self, element: nodes.Element, value: Value) -> Value:
        self._point_at(element.column)
        what = f"a subscript of {element.name}"
        if value.kind == "$" and self.state.key(element.name) not in self.state.memory.arrays:
            near = f" (did you mean {element.name}$?)" * (f"{element.name}$" in self.dialect.lexicon.keywords)
            what = f"there is no function {element.name}{near}, so it is read as an array; a subscript"
        return self.convert(value, "s", what)

    def cell(self, key: str, subscripts: list[Value]) -> str:
        """Code for an element, which can be read or assigned."""
        cells, index = self.temporary(), self.temporary()
        self.emit(f"{cells}, {index} = locate({self.constant(key)}, {codes(subscripts)})")
        return f"{cells}[{index}]"

    def load_element(self, key: str, subscripts: list[Value]) -> Value:
        return Value(self.cell(key, subscripts), key[-1].replace("%", "!"))

    # Types

    def convert(self, value: Value, letter: str, what: str) -> Value:
        """Makes a value fit a letter of syntax.signatures, or `s` for a subscript."""
        if (letter == "$") != (value.kind == "$"):
            kinds = ("a string", "a number") if letter == "$" else ("a number", "a string")
            self.fail(Code.TYPE_MISMATCH, f"{what} must be {kinds[0]}, and this is {kinds[1]}")
        if value.kind == "?":
            value = self.inline(f"(-{value.code})", "!", (-1, 0))
        if letter in ("$", "n", value.kind):
            return value
        if letter == "#":
            return self.compute(f"widen({value.code})", "#")
        if value.kind == "#":
            value = self.compute(f"{'narrow' if letter in '!w' else 'double_to_integer'}({value.code})")
        if letter == "w":
            return self.compute(f"word({value.code})", "!", (0, 65535))
        span = RANGES.get(letter, INTEGERS)
        fits = letter == "!" or (value.span and span[0] <= value.span[0] and value.span[1] <= span[1])
        return value if fits else self.whole(value, span, what)

    def whole(self, value: Value, span: tuple[int, int], what: str) -> Value:
        return self.compute(f"within({value.code}, {span[0]}, {span[1]}, {self.constant(what)})", "!", span)

    def truth(self, value: Value, what: str) -> Value:
        if value.kind == "?":
            return value
        return self._comparison("<>", self.convert(value, "n", what), Value("0", "!", (0, 0)))

    # Operators

    def _operation(self, node: nodes.Operation) -> Evaluation:
        operator, what = node.operator, f"a value for {node.operator}"
        left = yield node.operands[0]
        self._point_at(node.column)
        if len(node.operands) == 1:
            return self.invert(left) if operator == "NOT" else self.negate(self.convert(left, "n", what))
        is_integer = operator in BITWISE or operator in INTEGER_DIVISION
        if left.kind != "?" and not (left.kind == "$" and operator in ("+", "<=>", *COMPARISONS)):
            letter = "%" if is_integer and self.dialect.checks_left_first else "!" if operator == "^" else "n"
            left = self.convert(left, letter, what)
        right = yield node.operands[1]
        self._point_at(node.column)
        if is_integer:
            return self.logic(operator, left, right)
        letter = "$" if left.kind == "$" else "!" if operator == "^" else "n"
        if operator in ("+", *COMPARISONS):
            what = f"{operator} has a {'string' if letter == '$' else 'number'} on its left, so its right"
        left, right = (self.convert(side, letter, what) for side in (left, right))
        if operator not in ARITHMETIC:
            if letter == "$" and (fault := self.dialect.string_comparison_fault(node)):
                self.fail(fault.code, fault.hint)
            return self._comparison(operator, left, right)
        if letter == "$":
            return self.concatenate(left, right)
        if "#" in (left.kind, right.kind):
            operands = [self.convert(side, "#", what) for side in (left, right)]
            return self.compute(f"{ARITHMETIC[operator]}_doubles({codes(operands)})", "#")
        result = self.arithmetic(operator, left, right)
        if operator == "/" and self.dialect.survives_overrun and self._has_minus_zero(*node.operands):
            return self.inline(f"({result.code} if {right.code} or {left.code} else -{result.code})")
        return result

    def _has_minus_zero(self, dividend: Expression, divisor: Expression) -> bool:
        """Whether 0/0 is negative here. Subtracting singles leaves a minus sign on a zero, and the
        integer 0, which has no sign, takes the divisor's."""
        match divisor if isinstance(dividend, nodes.Literal) and dividend.text == "0" else dividend:
            case nodes.Operation("-", (_, _) as sides):
                names = (side.name for side in sides if isinstance(side, nodes.Variable | nodes.Element))
                return any(self.state.key(name)[-1] == "!" for name in names)
        return False

    def arithmetic(self, operator: str, left: Value, right: Value) -> Value:
        return self.compute(f"{ARITHMETIC[operator]}({left.code}, {right.code})")

    def concatenate(self, left: Value, right: Value) -> Value:
        return self.compute(f"concatenate({left.code}, {right.code})", "$")

    def negate(self, value: Value) -> Value:
        if value.kind == "#":
            return self.compute(f"negate_double({value.code})", "#")
        return self.inline(f"(-{value.code})", "!", value.span and (-value.span[1], -value.span[0]))

    def invert(self, value: Value) -> Value:
        return self.inline(f"(~{self.convert(value, '%', 'a value for NOT').code})", "!", INTEGERS)

    def logic(self, operator: str, left: Value, right: Value) -> Value:
        operands = [self.convert(side, "%", f"a value for {operator}") for side in (left, right)]
        if operator in INTEGER_DIVISION:
            return self.compute(f"{INTEGER_DIVISION[operator]}({codes(operands)})", "!", (-32768, 32768))
        return self.inline(BITWISE[operator].format(*(side.code for side in operands)), "!", INTEGERS)

    def _comparison(self, operator: str, left: Value, right: Value) -> Value:
        if operator == "<=>":
            return Value("True", "?")
        if "#" in (left.kind, right.kind):
            left, right = (self.convert(side, "#", "") for side in (left, right))
        return self.compare(COMPARISONS[operator], left, right)

    def compare(self, operator: str, left: Value, right: Value) -> Value:
        return self.inline(f"({left.code} {operator} {right.code})", "?")

    # Functions

    def _call(self, node: nodes.Call) -> Evaluation:
        name, count = node.name, len(node.arguments)
        letters, arguments = "", list[Value]()
        for index, expression in enumerate(node.arguments):
            value = yield expression
            self._point_at(node.column)
            are_strings = [given.kind == "$" for given in (*arguments, value)]
            letters = choose_signature(name, are_strings + [False] * (count - index - 1))
            what = f"argument {index + 1} of {name}" if count > 1 else f"the argument of {name}"
            arguments.append(self.convert(value, letters[index], what))
        kind = SIGNATURES[name][letters]
        if letters == "n" and arguments[0].kind == "#" and (kind == "n" or name == "SGN"):
            return self.compute(f"{routine_name(name + '#')}({codes(arguments)})", kind.replace("n", "#"))
        return self.call(
            name, arguments, kind if kind == "$" or (kind == "#" and self.dialect.has_doubles) else "!"
        )

    def call(self, name: str, arguments: list[Value], kind: str) -> Value:
        if name in FILE_FUNCTIONS or (name == "INPUT$" and len(arguments) == 2):
            return self.compute(self.file_routine(name, arguments), kind)
        code = f"{routine_name(name)}({codes(arguments) or '1' * (name == 'RND')})"
        return self.compute(self.wait_for(code) if name in ("INKEY$", "INPUT$") else code, kind)

    def file_routine(self, keyword: str, arguments: list[Value]) -> str:
        """Code that calls a routine for files. They are loaded only for a program that has any."""
        from basic.engine.files import file_routines

        name = f"file_{routine_name(keyword)}"
        if name not in self.state.memory.runtime:
            self.state.memory.runtime[name] = file_routines(self.state)[keyword]
        return f"{name}({codes(arguments)})"

    def _user_call(self, node: nodes.UserCall) -> Evaluation:
        """A function's body is translated in place of the call, so one that calls itself is seen here."""
        key = self.state.key(node.name)
        name, definition = f"FN{shown(key)}", self.state.functions.get(key)
        self.state.functions_in_use.add(key)
        if not definition:
            if self.dialect.simple_functions:
                self.convert((yield node.arguments[0]), "!", f"the argument of {name}")
            self._point_at(node.column)
            self.fail(Code.UNDEFINED_FUNCTION, f"no DEF {name} has been run")
        outer = self._parameters
        inner = dict(outer) if self.dialect.simple_functions else {}
        for parameter, expression in zip(definition.parameters, node.arguments, strict=False):
            value = yield expression
            self._point_at(node.column)
            parameter_key = self.state.key(parameter.name)
            value = self.convert(value, parameter_key[-1], f"an argument of {name}")
            inner[parameter_key] = self.compute(value.code, value.kind, value.span)
        if len(definition.parameters) != len(node.arguments):
            counts = f"{len(definition.parameters)} in its DEF, and {len(node.arguments)} here"
            self.fail(Code.SYNTAX, f"the count of arguments of {name} is {counts}")
        if key in self._open_calls:
            self.fail(Code.OUT_OF_MEMORY, f"{name} calls itself, so it would never finish")
        self._expanded_calls += 1
        if self._expanded_calls > MOST_EXPANDED_CALLS:
            self.fail(
                Code.OUT_OF_MEMORY, f"an expression may lead to {MOST_EXPANDED_CALLS:,} calls of FN at most"
            )
        self._parameters, self._open_calls[key] = inner, None
        result = yield definition.body
        self._parameters = outer
        del self._open_calls[key]
        return self.convert(result, key[-1], f"the value of {name}")


def codes(values: list[Value]) -> str:
    return ", ".join(value.code for value in values)
