"""Translates a whole statement. Every way through its code ends by naming the next statement.

`IF A>B THEN 50`, for one, is two statements, and the first becomes

    if (single_A > single_B):
        return 40961
    else:
        return 81920
"""

from contextlib import AbstractContextManager, suppress

from basic.engine import stack
from basic.engine.memory import shown
from basic.engine.runtime import routine_name
from basic.engine.translate.assignments import Slot
from basic.engine.translate.expressions import codes
from basic.engine.translate.input_output import InputOutput
from basic.engine.translate.writer import Abandoned, Line, Value
from basic.errors import BasicError, Code
from basic.syntax import nodes
from basic.syntax.signatures import COMMAND_PARAMETERS

FILE_COMMANDS = ("OPEN", "CLOSE", "GET", "PUT", "KILL", "NAME AS", "RESET", "FILES")
LOADING_COMMANDS = ("RUN", "RUN R", "LOAD", "LOAD R")


class Translator(InputOutput):
    top = "state.top"
    """Code for the stack's newest frame."""

    def translate(self, at: int) -> list[Line]:
        self.program = self.state.program
        self.clause = self.program.clause(at)
        self.begin(at, self.clause.start)
        with suppress(Abandoned):
            if not self._control(self.clause.statement):
                self._act(self.clause.statement)
                self.go_on()
        return self.lines

    def _act(self, statement: nodes.Statement) -> None:
        """A statement after which comes the next."""
        match statement:
            case nodes.Let():
                self.let(statement)
            case nodes.Print():
                self.print(statement)
            case nodes.Input():
                self.input(statement)
            case nodes.Listed(keyword, targets) if keyword != "COMMON":
                {"READ": self.read, "DIM": self.dim, "SWAP": self.swap, "ERASE": self.erase}[keyword](targets)
            case nodes.Splice():
                self.splice(statement)
            case nodes.Field():
                self.field(statement)
            case nodes.Define():
                self.define(statement)
            case nodes.DefineType(suffix, letters):
                self.emit(f"state.define_type({self.constant(suffix)}, {self.constant(letters)})")
            case nodes.LineRange(first, last):
                self.emit(f"LIST({first}, {last})")
            case nodes.Jump("RESTORE", line):
                if line:
                    self._address(line)
                self.emit(f"state.data.restore({line.number if line else 0})")
            case nodes.Jump("ON ERROR", nodes.LineNumber(number) as line):
                self.emit(
                    "state.trap.turn_off()" if number == 0 else f"state.trap.handler = {self._address(line)}"
                )
            case nodes.Command("RANDOMIZE", ()):
                self.emit(self.wait_for("RANDOMIZE_ASK()"))
            case nodes.Command(keyword):
                arguments = self._arguments(statement)
                self.column = self.clause.start
                is_for_files = keyword in FILE_COMMANDS
                self.emit(
                    self.file_routine(keyword, arguments)
                    if is_for_files
                    else f"{routine_name(keyword)}({codes(arguments)})"
                )
            case nodes.Fault():
                self.evaluate(statement)

    def _arguments(self, command: nodes.Command) -> list[Value]:
        parameters = zip(command.arguments, COMMAND_PARAMETERS.get(command.keyword, ""), strict=False)
        return [
            self.argument(given, letter, f"an argument of {command.keyword}") for given, letter in parameters
        ]

    def _control(self, statement: nodes.Statement) -> bool:
        """Translates a statement that chooses what comes after it, if this is one."""
        match statement:
            case nodes.If(condition):
                test = self.truth(self.evaluate(condition), "the condition of IF")
                self.branch(test, self.program.after(self.at), self.program.else_branch(self.at))
            case nodes.Else():
                self.goto(self.program.next_line(self.at))
            case nodes.Jump("GOTO" | "GOSUB" as keyword, nodes.LineNumber() as line):
                self._transfer(keyword, self._address(line))
            case nodes.Jump("RUN", line):
                self.emit("state.clear()")
                self.goto(self._address(line) if line else self.program.start)
            case nodes.Jump("RESUME" | "RESUME NEXT" as keyword, line):
                failed = self.compute("state.trap.resume()").code
                if line and line.number:
                    self.goto(self._address(line))
                else:
                    self.emit(f"return state.program.{'retry' if keyword == 'RESUME' else 'skip'}({failed})")
            case nodes.On():
                self._on(statement)
            case nodes.For():
                self._for(statement)
            case nodes.Next(variable):
                slot = self.slot(variable) if variable else None
                self.next(slot and slot.key + "()" * bool(slot.subscripts))
            case nodes.While(condition):
                self._while(condition)
            case nodes.Command("RETURN"):
                self.return_()
            case nodes.Command("WEND"):
                self.wend()
            case nodes.Command("END" | "STOP" | "NEW" | "SYSTEM" as keyword):
                if keyword != "STOP":
                    self.emit("state.close_files()")
                self.emit(
                    f"raise Halt('{'stop' if keyword == 'STOP' else 'end'}', {self.program.after(self.at)})"
                )
            case nodes.Command(keyword) if keyword in LOADING_COMMANDS:
                self.emit(f"return {self.file_routine(keyword, self._arguments(statement))}")
            case nodes.Chain(name, line):
                arguments = [self.argument(name, "$", "a file's name"), Value(self.constant(statement))]
                arguments += [self.argument(line, "w", "CHAIN's line")] if line else []
                self.emit(f"return {self.file_routine('CHAIN', arguments)}")
            case _:
                return False
        return True

    # Going on

    def goto(self, target: int) -> None:
        self.emit(f"return {target}")

    def go_on(self) -> None:
        """The statement has run to its end, where any junk after it is found."""
        if junk := self.clause.junk:
            self.column = junk.column
            self.emit_raise(BasicError(junk.code, junk.hint))
        else:
            self.goto(self.program.after(self.at))

    def branch(self, test: Value, if_true: int, if_false: int) -> None:
        with self.when(test):
            self.goto(if_true)
        with self.otherwise(test):
            self.goto(if_false)

    def when(self, test: Value) -> AbstractContextManager[None]:
        return self.block(f"if {test.code}")

    def otherwise(self, test: Value) -> AbstractContextManager[None]:
        return self.block("else")

    def _find(self, line: nodes.LineNumber) -> int:
        self.column = line.column
        number = self.dialect.missing_line_number if line.number is None else line.number
        if number is None or (line.number is None and number not in self.program.lines):
            code = Code.SYNTAX if number is None else Code.UNDEFINED_LINE
            raise BasicError(code, "a line number is missing here")
        return self.program.require(number)

    def _address(self, line: nodes.LineNumber) -> int:
        try:
            return self._find(line)
        except BasicError as error:
            self.fail(error.code, error.hint)

    def _transfer(self, keyword: str, target: int) -> None:
        if keyword == "GOSUB":
            self.gosub()
        self.goto(target)

    def _on(self, statement: nodes.On) -> None:
        selector = self.argument(statement.selector, "b", "the value after ON")
        for choice, line in enumerate(statement.lines[:255], 1):
            with self.block(f"{'elif' if choice > 1 else 'if'} {selector.code} == {choice}"):
                try:
                    self._transfer(statement.keyword, self._find(line))
                except BasicError as error:
                    self.emit_raise(error)
        with self.block("else"):
            self.go_on()

    # Subroutines and loops

    def gosub(self) -> None:
        self.emit(f"{self.top} = open_gosub({self.top}, {self.at})")

    def return_(self) -> None:
        self.emit(f"return state.program.after(state.leave_subroutine({self.at}))")

    def _for(self, statement: nodes.For) -> None:
        is_paired, slot = self.dialect.loops_are_paired, self.slot(statement.variable)
        self.convert(self.content(slot), "n", "a loop's variable")
        start = self.value_for(slot, statement.start)
        if not is_paired:
            self.store(slot, start)
        if slot.key[-1] == "#":
            hint = f"FOR cannot count in double precision, as {shown(slot.key)} would"
            self.fail(Code.TYPE_MISMATCH, hint, statement.variable.column)
        limit = self.argument(statement.limit, slot.key[-1], "the limit of FOR")
        step = self.argument(
            statement.step or nodes.Literal("1", self.column), slot.key[-1], "the step of FOR"
        )
        self.column = self.clause.start
        if not is_paired or self.clause.junk:
            self.open_for(slot, limit, step)
            return self.go_on()
        closer = self._closer(Code.FOR_WITHOUT_NEXT, "no NEXT follows that belongs to this FOR")
        self._check_closer(closer, slot.key)
        limit, step = (self.compute(*value[:3]) for value in (limit, step))  # they may mention the variable
        self.open_for(slot, limit, step)
        self.store(slot, start)
        return self._skip_if(self.is_past(self.load(slot.key), limit, step), closer)

    def open_for(self, slot: Slot, limit: Value, step: Value) -> None:
        same = stack.OPENER if self.dialect.loops_are_paired else stack.KEY
        frame = f"{same}, {self.at}, {self.constant(slot.key)}, {limit.code}, {step.code}"
        self.emit(f"{self.top} = open_loop({self.top}, {frame})")

    def is_past(self, value: Value, limit: Value, step: Value) -> Value:
        return Value(f"is_past({value.code}, {limit.code}, {step.code})", "?")

    def _closer(self, code: Code, hint: str) -> int:
        closer = self.program.closer(self.at)
        return self.fail(code, hint) if closer is None else closer

    def _check_closer(self, closer: int, key: str) -> None:
        match self.program.clause(closer).statement:
            case nodes.Next(nodes.Variable(name, column)) if self.state.key(name) != key:
                self.at = closer
                self.fail(Code.NEXT_WITHOUT_FOR, f"this NEXT should close the loop of {shown(key)}", column)

    def _skip_if(self, test: Value, closer: int) -> None:
        with self.when(test):
            self.emit(f"{self.top} = {self.top}[{stack.BELOW}]")
            self.goto(self.program.after(closer))
        with self.otherwise(test):
            self.go_on()

    def next(self, key: str | None) -> None:
        opener = self.compute(f"state.step_loop({key and self.constant(key)}, {self.at})").code
        with self.block(f"if {opener} != {self.at}"):
            self.emit(f"return state.program.after({opener})")
        with self.block("else"):
            self.go_on()

    def _while(self, condition: nodes.Expression) -> None:
        closer = self._closer(Code.WHILE_WITHOUT_WEND, "no WEND follows that belongs to this WHILE")
        opening = f"open_loop({self.top}, {stack.OPENER}, {self.at}, '{stack.WHILE}')"
        self.emit(f"if {self.top}[{stack.OPENER}] != {self.at}: {self.top} = {opening}")
        test = self.truth(self.evaluate(condition), "the condition of WHILE")
        self._skip_if(Value(f"not {test.code}", "?", None, test.if_false, test.if_true), closer)

    def wend(self) -> None:
        self.emit(f"return state.repeat_while({self.at})")
