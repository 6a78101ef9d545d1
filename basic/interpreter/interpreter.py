"""Runs a program, one statement after another. It can halt between any two, and go on later."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NoReturn, assert_never

from basic.devices.devices import Devices
from basic.errors import BasicError, Code, Diversion, Halt, Overrun, SliceOver, pointing_at
from basic.interpreter.control import Control
from basic.interpreter.data import DataPointer
from basic.interpreter.evaluator import Evaluator
from basic.interpreter.journal import Journal
from basic.interpreter.stack import Frame, Stack
from basic.interpreter.trap import Trap
from basic.interpreter.variables import Slot, Variables, scalar_slot, shown
from basic.printhead import PrintHead
from basic.rules.answers import Answer, AskAgain
from basic.rules.converter import Converter
from basic.rules.dialect import Dialect
from basic.syntax import nodes
from basic.syntax.program import END, END_OF_COMMAND, Program, address, line_number, line_of
from basic.syntax.vocabulary import BYTE, NUMBER, TYPES


class Interpreter:
    def __init__(self, dialect: Dialect, devices: Devices, seed: int) -> None:
        self.dialect, self.devices = dialect, devices
        self.control, self.journal = Control(), Journal()
        self.plans: dict[nodes.Statement, nodes.Statement | nodes.Steps] = {}
        """What a subclass runs in place of some statements, and what the compiler therefore translates."""
        self.seed_random(seed)
        self.variables = Variables(dialect, self.control, self)
        self.converter = Converter(
            dialect.numbers, self._warn if dialect.expressions.survives_overrun else None
        )
        self.evaluator = Evaluator(dialect, self.variables, self.converter, self.journal, self.control, self)
        self.load(Program({}, dialect.lexicon))

    def seed_random(self, seed: int) -> None:
        self.seed, self.random = seed, self.dialect.numbers.random(seed)

    def load(self, program: Program) -> None:
        """Takes a program, and forgets all that the last run left, apart from its open files."""
        self.program = program
        self.variables.clear()
        self.evaluator.functions.clear()
        self.random.restart()
        self.stack = Stack(program, self.dialect.loops, self.dialect.memory)
        self.data = DataPointer(
            program, lambda text: self.dialect.answer.new_scanner(text, ",", self.converter)
        )
        self.trap = Trap()

    def clear(self) -> None:
        """CLEAR, and the start of RUN."""
        self.load(self.program)
        self.devices.close_files()

    def run(self) -> NoReturn:
        """Goes on from `control.at`, until it raises SliceOver, Halt or an error that is not trapped."""
        control = self.control
        while True:
            if control.steps >= control.slice_end:
                control.check_slice()
            try:
                try:
                    at = control.at
                    control.at = self._step(at)
                    if control.at == at and control.on_empty_pass:
                        control.on_empty_pass()
                    elif (control.at <= at or control.at in control.entries) and control.on_loop:
                        control.on_loop()
                except Diversion as diversion:
                    jump = diversion.finish()
                    control.at = self.program.after(control.at) if jump is None else jump
            except BasicError as error:
                control.at = self.trap.catch(error, control.at)

    def _step(self, at: int) -> int:
        """Runs the statement at this address, and gives the address of the next."""
        control = self.control
        if at >= END_OF_COMMAND:
            self._finish()
        if not self.journal.is_waiting:
            control.check_breaks()
            for hook in control.before_statement:
                if (elsewhere := hook(at)) is not None:
                    return elsewhere
        control.begin_statement(self.journal.is_waiting)
        clause = self.program.clause(at)
        self.journal.begin_statement()
        try:
            jump = self.execute(clause.statement)
        except (Halt, SliceOver):
            self.journal.is_waiting = True
            raise
        except RecursionError:
            raise BasicError(Code.OUT_OF_MEMORY, "the expression is nested too deeply") from None
        if jump is None and clause.junk:
            self.evaluator.evaluate(clause.junk)
        return self.program.after(at) if jump is None else jump

    def _finish(self) -> NoReturn:
        if self.control.at == END:
            self.control.at = address(max(self.program.lines)) if self.program.lines else END  # for an error
            if self.trap.caught:
                raise BasicError(Code.NO_RESUME, "the program ended inside its ON ERROR handler")
            self.devices.close_files()
            self.control.at = END
        raise Halt("end")

    def execute(self, statement: nodes.Statement) -> int | None:
        """Gives the address to go on at, or None for the statement that follows."""
        at, program, evaluator = self.control.at, self.program, self.evaluator
        match statement:
            case nodes.Let():  # the commonest come first, and have no patterns inside, which are slow
                slot = evaluator.slot(statement.target)
                self.variables.assign(slot, self._value_for(slot, statement.value))
            case nodes.If():
                is_true = evaluator.is_true(statement.condition, "the condition of IF")
                return None if is_true else program.else_branch(at)
            case nodes.Next():
                return self._next(statement.variable)
            case nodes.Goto():
                return self.find(statement.line)
            case nodes.Else():
                return program.next_line(at)
            case nodes.Gosub(line):
                subroutine = self.find(line)
                self.stack.push(Frame("GOSUB", at))
                return subroutine
            case nodes.Return():
                self.stack.find_gosub()
                gosub = self.stack.frames.pop()
                # An event, which has a name as its key, came before its statement had run.
                return gosub.opener if gosub.key else program.after(gosub.opener)
            case nodes.On(selector, choices):
                choice = evaluator.value(selector, BYTE, "the value after ON")
                return self.execute(choices[choice - 1]) if 1 <= choice <= len(choices) else None
            case nodes.For():
                return self._for(statement)
            case nodes.While(condition):
                return self._while(condition)
            case nodes.Wend():
                return self.stack.find_while(at).opener
            case nodes.Print():
                self.print(self.devices.head, statement)
            case nodes.Input():
                return self._input(statement)
            case nodes.Command(keyword):
                jump: int | None = keyword.run(self, *self.arguments(statement))
                return jump
            case nodes.Remark() | nodes.Data():
                pass
            case nodes.Read(targets):
                self._read(targets)
            case nodes.Restore(line):
                self.data.restore(line_of(self.find(line)) if line else 0)
            case nodes.Dim(targets):
                for target in targets:
                    self.journal.once(self._dim, target)
            case nodes.DefFn():
                self._def_fn(statement)
            case nodes.DefType(suffix, letters):
                suffixes = self.variables.default_suffixes | dict.fromkeys(letters, suffix)
                self.variables.set_default_suffixes(suffixes)
            case nodes.Run(line):
                self.clear()
                return self.find(line) if line else program.start
            case nodes.OnError(nodes.LineNumber(0)):
                self.trap.turn_off()
            case nodes.OnError(line):
                self.trap.handler = self.find(line)
            case nodes.Resume(line, is_next):
                if not (self.trap.caught or self.dialect.traps_stray_resume):
                    self.trap.turn_off()
                failed = self.trap.resume()
                if line and line.number:
                    return self.find(line)
                return program.skip(failed) if is_next else program.retry(failed)
            case nodes.Fault():
                evaluator.evaluate(statement)
            case _:
                assert_never(statement)
        return None

    def find(self, line: nodes.LineNumber) -> int:
        """The address of a line that a statement names."""
        if line.number is not None:
            return self.program.address_of(line.number, line.column)
        number = self.dialect.missing_line_number
        if number is None or number not in self.program.lines:
            code = Code.SYNTAX if number is None else Code.UNDEFINED_LINE
            raise BasicError(code, "a line number is missing here", line.column)
        return address(number)

    def arguments(self, command: nodes.Command) -> list[Any]:
        """What the keyword's function takes."""
        values, keyword = self._each_argument(command), command.keyword
        fixed = list(islice(values, len(keyword.parameters)))
        return [*fixed, values] if keyword.repeated else fixed

    def _each_argument(self, command: nodes.Command) -> Iterator[Any]:
        name = command.keyword.name.rstrip("(")
        for argument, parameter in command.keyword.pair(command.arguments):
            if argument is None or not parameter.is_evaluated:
                yield argument
            elif parameter.is_variable:
                slot = self.evaluator.slot(argument)
                if parameter.kind == "string" and slot.key[-1] != "$":
                    hint = f"{name} needs a string variable, and {shown(slot.key)} is a number"
                    raise BasicError(Code.TYPE_MISMATCH, hint, argument.column)
                yield slot
            else:
                yield self.evaluator.value(argument, parameter, f"an argument of {name}")

    def _value_for(self, slot: Slot, value: nodes.Expression, what: str = "") -> Any:
        return self.evaluator.value(value, TYPES[slot.key[-1]], what or f"the value for {shown(slot.key)}")

    # Loops

    def _for(self, loop: nodes.For) -> int | None:
        at, rules, slot = self.control.at, self.dialect.loops, self.evaluator.slot(loop.variable)
        self.evaluator.value(loop.variable, NUMBER, "a loop's variable")
        start = self._value_for(slot, loop.start)
        if rules.sets_variable_first:
            self.journal.once(self.variables.assign, slot, start)
        if slot.key[-1] == "#":
            hint = f"FOR cannot count in double precision, as {shown(slot.key)} would"
            raise BasicError(Code.TYPE_MISMATCH, hint, loop.variable.column)
        limit = self._value_for(slot, loop.limit, "the limit of FOR")
        step = self._value_for(slot, loop.step, "the step of FOR") if loop.step else 1
        frame = Frame("FOR", at, slot.key, limit, step)
        if not rules.looks_ahead or self.program.clause(at).junk:
            self.stack.open_loop(frame)
            return None
        closer = self._closer(Code.FOR_WITHOUT_NEXT, "no NEXT follows that belongs to this FOR")
        match self.program.clause(closer).statement:
            case nodes.Next(nodes.Variable(name, column)) if self.variables.key(name) != slot.key:
                hint = f"this NEXT should close the loop of {shown(slot.key)}"
                raise BasicError(Code.NEXT_WITHOUT_FOR, hint, column, closer)
        self.stack.open_loop(frame)
        self.variables.assign(slot, start)
        return self._skip_loop(closer) if frame.is_past(start, rules) else None

    def _next(self, variable: nodes.Target | None) -> int | None:
        slot = self.evaluator.slot(variable) if variable else None
        try:
            frame = self.stack.find_for(
                slot and slot.key + ("()" if slot.subscripts else ""), self.control.at
            )
            value = self.converter.calculate(
                self.dialect.numbers.single.add, self.variables.get(frame.key), frame.step
            )
            value = self.converter.convert(value, TYPES[frame.key[-1]], "a loop's variable")
        except BasicError as error:
            error.column = variable.column if variable else None
            raise
        self.variables.assign(scalar_slot(frame.key), value)
        if not frame.is_past(value, self.dialect.loops):
            return self.program.after(frame.opener)
        self.stack.frames.pop()
        return None

    def _while(self, condition: nodes.Expression) -> int | None:
        closer = self._closer(Code.WHILE_WITHOUT_WEND, "no WEND follows that belongs to this WHILE")
        self.stack.open_loop(Frame("WHILE", self.control.at))
        return (
            None if self.evaluator.is_true(condition, "the condition of WHILE") else self._skip_loop(closer)
        )

    def _closer(self, code: Code, hint: str) -> int:
        if (closer := self.program.closer(self.control.at)) is None:
            raise BasicError(code, hint)
        return closer

    def _skip_loop(self, closer: int) -> int:
        self.stack.frames.pop()
        return self.program.after(closer)

    # Input and output

    def print(self, head: PrintHead, statement: nodes.Print) -> None:
        for item in statement.items:
            self.journal.once(self._print_item, head, item)
        if statement.ends_line and statement.items and isinstance(statement.items[-1], nodes.Command):
            head.end_fields()  # of the commands among the items, only USING ends a line
        elif statement.ends_line:
            head.new_line()

    def _print_item(self, head: PrintHead, item: nodes.Expression | nodes.Comma | nodes.Command) -> None:
        if isinstance(item, nodes.Comma):
            head.comma()
        elif isinstance(item, nodes.Command):
            item.keyword.run(self, head, *self.arguments(item))
        elif isinstance(value := self.evaluator.evaluate(item), str):
            head.string(value)
        else:
            head.number(self.dialect.numbers.write(value))

    def _input(self, statement: nodes.Input) -> int | None:
        once, at = self.journal.once, self.control.at
        if self.dialect.answer.needs_line_number:
            self.require_line_number("INPUT")
        answer = once(self.dialect.answer, statement.question, self.devices, self.converter)
        try:
            if not once(self._ask, answer, answer.prompt(), statement.targets):
                return self.program.after(at)
            for index, target in enumerate(statement.targets):
                if not once(self._input_item, answer, target, index):
                    return self.program.after(at)
        except AskAgain:
            return self.program.retry(at)
        answer.finish()
        return None

    def _ask(self, answer: Answer, prompt: str, targets: tuple[nodes.Target, ...]) -> bool:
        self.journal.once(self.devices.head.text, prompt)
        line = self.devices.keyboard.line(answer.question.stays_on_line)
        return answer.take(line, map(self._suffix_of, targets))

    def _suffix_of(self, target: nodes.Target) -> str:
        if isinstance(target, nodes.Fault):
            raise BasicError(target.code, target.hint, target.column)
        return self.variables.key(target.name)[-1]

    def _input_item(self, answer: Answer, target: nodes.Target, index: int) -> bool:
        slot = self.evaluator.slot(target)
        if index and not answer.scanner.pass_comma() and not self._ask(answer, answer.prompt_for_more(), ()):
            return False
        with pointing_at(target.column):
            self.variables.assign(slot, answer.scanner.item(slot.key[-1]))
        if not answer.scanner.is_at_item_end():
            raise answer.refuse()
        return True

    def _read(self, targets: tuple[nodes.Target, ...]) -> None:
        self.journal.once(self.data.roll_back)
        for target in targets:
            self.journal.once(self._read_item, target)
        self.data.commit()

    def _read_item(self, target: nodes.Target) -> None:
        slot = self.evaluator.slot(target)
        with pointing_at(target.column):
            self.variables.assign(slot, self.data.item(slot.key[-1]))
        self.data.end_item(slot.key[-1])

    def _warn(self, overrun: Overrun) -> None:
        if self.trap.handler is not None:
            raise overrun
        self.journal.once(self.devices.head.line, self.dialect.messages.name(overrun.code))

    # Declarations

    def _dim(self, target: nodes.Target) -> None:
        if not isinstance(target, nodes.Element):
            self.variables.declared.add(self.evaluator.slot(target).key)
            return
        with pointing_at(target.column):
            self.variables.dimension(self.variables.key(target.name), self.evaluator.subscripts(target))

    def _def_fn(self, definition: nodes.DefFn) -> None:
        self.require_line_number("DEF FN")
        key = self.variables.key(definition.name)
        parameters = [self.variables.key(parameter.name) for parameter in definition.parameters]
        if not self.dialect.expressions.fn_takes_strings and "$" in "".join([key, *parameters]):
            raise BasicError(Code.TYPE_MISMATCH, f"in {self.dialect.title}, DEF FN works only with numbers")
        self.evaluator.functions[key] = definition
        self.variables.declared.update(parameters)

    def require_line_number(self, keyword: str) -> None:
        if line_number(self.control.at) is None:
            raise BasicError(Code.ILLEGAL_DIRECT, f"{keyword} works only in a numbered line")
