"""Translates one statement, as Interpreter.execute runs it. Every way through its lines ends in a jump."""

from collections.abc import Collection, Mapping

from basic.compiler.arithmetic import Arithmetic
from basic.compiler.expressions import Expressions
from basic.compiler.frames import Frames
from basic.compiler.keywords import is_same
from basic.compiler.passes import Pass
from basic.compiler.spans import INTEGERS
from basic.compiler.storage import KINDS, Place, Storage
from basic.compiler.writer import Facts, Line, Unsuitable, Value, Writer
from basic.errors import BasicError
from basic.interpreter.stack import Frame
from basic.keywords.variables import swap
from basic.syntax import nodes
from basic.syntax.program import line_of
from basic.syntax.vocabulary import ANY, BYTE, TYPES

ONE = Value("1", "!", (1, 1))
IS_PAST = "({value} > {limit} if {step} > 0 else {value} < {limit} if {step} < 0 else {at_limit})"


class Translator:
    def __init__(self, writer: Writer, partners: Mapping[int, Collection[int]]) -> None:
        self.writer, self._basic, self._program = writer, writer.basic, writer.basic.program
        self.storage, self._arithmetic = Storage(writer), Arithmetic(writer)
        self.expressions = Expressions(writer, self.storage, self._arithmetic)
        self._frames = Frames(writer, partners)
        self.loops: dict[int, str] = {}
        """The variable of each FOR whose frames the region uses, by the FOR's address."""
        self.resumptions: set[int] = set()
        """The statements that follow an INPUT."""

    def translate(self, at: int, facts: Facts) -> list[Line]:
        """The lines of Python for a statement. Raises Unsuitable for one that is left to the interpreter."""
        self.writer.begin(at, facts)
        self.expressions.begin()
        statement = self._program.clause(at).statement
        if self._basic.dialect.expressions.warns_with_line:
            self.writer.emit(f"control.at = {at}")
        try:
            self._statement(self._basic.plans.get(statement, statement))
        except BasicError:  # a missing line, or a number that is too large
            raise Unsuitable from None
        self.writer.has_slow_lines |= self.writer.may_be_slow
        check = (
            self.writer.giving_up_if("control.is_interrupted or control.is_pausing")
            if self.writer.may_be_slow
            else []
        )
        return check + self.writer.lines

    def _statement(self, statement: nodes.Statement | nodes.Steps) -> None:
        writer, program, at = self.writer, self._program, self.writer.at
        match statement:
            case nodes.If(condition):
                test = self.expressions.test(condition)
                with writer.block(f"if {test.code}", test.if_true):
                    self._go_on()
                with writer.block("else", test.if_false):
                    writer.goto(program.else_branch(at))
            case nodes.Else():
                writer.goto(program.next_line(at))
            case nodes.Goto(line):
                self._jump(self._basic.find(line))
            case nodes.Gosub(line):
                self._frames.push(Frame("GOSUB", at))
                writer.goto(self._basic.find(line))
            case nodes.Return():
                self._frames.find("GOSUB", None, "stack.find_gosub()", self._return)
            case nodes.On(selector, choices):
                chosen = writer.simple(self.expressions.value(selector, BYTE, "the value after ON"))
                for number, choice in enumerate(choices[: BYTE.highest], 1):
                    with writer.block(f"{'elif' if number > 1 else 'if'} {chosen.code} == {number}"):
                        self._statement(choice)
                with writer.block("else"):
                    self._go_on()
            case nodes.For():
                self._for(statement)
            case nodes.Next(nodes.Variable() | None as variable):
                key = self.expressions.place(variable).key if variable else None
                self._frames.find("FOR", key, f"stack.find_for({writer.constant(key)}, {at})", self._next)
            case nodes.While(condition):
                self._frames.open_loop(Frame("WHILE", at))
                self._skip_loop_if(self.expressions.test(condition).opposite())
            case nodes.Wend():
                search = f"stack.find_while({at})"
                self._frames.find("WHILE", None, search, lambda frame, _: writer.goto(frame.opener))
            case nodes.Input():
                self._input(statement)
            case nodes.Steps(steps):
                self._steps(*steps)
            case _:
                self._action(statement)
                self._go_on()

    def _steps(self, first: nodes.Let | nodes.Jump | None = None, *others: nodes.Let | nodes.Jump) -> None:
        match first:
            case None:
                self._go_on()
            case nodes.Let():
                self._action(first)
                self._steps(*others)
            case nodes.Jump(None, to):
                self._jump(to)
            case nodes.Jump(condition, to) if condition:
                test = self.expressions.test(condition)
                with self.writer.block(f"if {test.code}", test.if_true):
                    self._jump(to)
                with self.writer.block("else", test.if_false):
                    self._steps(*others)

    def _action(self, statement: nodes.Statement) -> None:
        writer, expressions = self.writer, self.expressions
        match statement:
            case nodes.Let(target, value):
                place = expressions.place(target)
                self.storage.store(place, expressions.value(value, TYPES[place.key[-1]]), is_last_use=True)
            case nodes.Print():
                self._print(statement)
            case nodes.Command(keyword, targets) if is_same(keyword, swap):
                self._swap(*map(expressions.place, targets))
            case nodes.Command():
                self._command(statement)
            case nodes.Read(targets):
                writer.may_be_slow = True
                writer.emit("basic.data.roll_back()")
                for target in targets:
                    place = expressions.place(target)
                    suffix = writer.constant(place.key[-1])
                    self.storage.store(place, Value(f"basic.data.item({suffix})", KINDS[place.key[-1]]))
                    writer.emit(f"basic.data.end_item({suffix})")
                writer.emit("basic.data.commit()")
            case nodes.Restore(line):
                writer.emit(f"basic.data.restore({line_of(self._basic.find(line)) if line else 0})")
            case nodes.Remark() | nodes.Data():
                pass
            case _:
                raise Unsuitable

    def _go_on(self) -> None:
        if self._program.clause(self.writer.at).junk:
            raise Unsuitable
        self.writer.goto(self._program.after(self.writer.at))

    def _jump(self, target: int) -> None:
        """Writes a jump. A delay loop that is to take its real time is left to the interpreter."""
        if target == self.writer.at and self._basic.control.on_empty_pass:
            raise Unsuitable
        self.writer.goto(target)

    def _command(self, command: nodes.Command, *first: Value) -> None:
        keyword, arguments = command.keyword, list[Value | None](first)
        if keyword.repeated or any(one.is_variable for one in keyword.parameters):
            raise Unsuitable
        what = f"an argument of {keyword.name.rstrip('(')}"
        for argument, parameter in keyword.pair(command.arguments):
            if argument and not parameter.is_evaluated:
                arguments.append(Value(self.writer.constant(argument)))
            else:
                arguments.append(self.expressions.value(argument, parameter, what) if argument else None)
        self.writer.column = None
        self.writer.emit(self.expressions.keywords.run(keyword, arguments))

    def _print(self, statement: nodes.Print) -> None:
        writer = self.writer
        if self._basic.devices.head.may_halt:  # only the interpreter can take a statement up again
            raise Unsuitable
        writer.may_be_slow = True
        for item in statement.items:
            if isinstance(item, nodes.Comma):
                writer.emit("head.comma()")
            elif isinstance(item, nodes.Command):
                self._command(item, Value("head"))
            elif (value := self.expressions.value(item, ANY)).kind == "$":
                writer.emit(f"head.string({value.code})")
            else:
                writer.emit(f"head.number({writer.call(self._basic.dialect.numbers.write, value.code)})")
        if statement.ends_line:
            writer.emit("head.new_line()")

    def _input(self, statement: nodes.Input) -> None:
        """Leaves INPUT to the interpreter, and makes the next statement an entry.

        An answer for a variable that has been whole is guessed to be whole. Every entry checks its facts.
        """
        writer = self.writer
        writer.lines += writer.giving_up_if("True")  # the lines after this only carry the facts on
        for target in statement.targets:
            if isinstance(target, nodes.Variable):
                name = self.expressions.place(target).code
                writer.used.add(name)
                if name in writer.spans:
                    writer.spans[name] = INTEGERS
        self.resumptions.add(self._program.after(writer.at))
        self._go_on()

    def _swap(self, first: Place, second: Place) -> None:
        if first.key[-1] != second.key[-1]:
            raise Unsuitable
        if second.array:  # the first assignment may change one of its subscripts
            index = self.writer.compute(second.code.removeprefix(second.array)[1:-1])
            second = second._replace(code=f"{second.array}[{index.code}]")
        values = [self.writer.compute(*self.storage.load(place)[:3]) for place in (first, second)]
        self.storage.store(first, values[1])
        self.storage.store(second, values[0])

    def _return(self, gosub: Frame, _is_known: bool) -> None:
        self._frames.pop()
        self.writer.goto(self._program.after(gosub.opener))

    # Loops

    def _for(self, loop: nodes.For) -> None:
        writer, rules, at = self.writer, self._basic.dialect.loops, self.writer.at
        place = self.expressions.place(loop.variable)
        if place.key[-1] not in "!%":
            raise Unsuitable
        self.loops[at], parameter = place.key, TYPES[place.key[-1]]
        start = writer.simple(self.expressions.value(loop.start, parameter))
        if rules.sets_variable_first:
            self.storage.store(place, start)
        limit = self._keep(f"limit{at}", self.expressions.value(loop.limit, parameter))
        step = self._keep(f"step{at}", self.expressions.value(loop.step, parameter) if loop.step else ONE)
        frame = Frame("FOR", at, place.key)
        if limit.span and step.span and limit.is_constant and step.is_constant:
            code = writer.constant(frame._replace(limit=limit.span[0], step=step.span[0]))
        else:  # this is twice as quick as calling Frame
            fields = f"('FOR', {at}, {writer.constant(place.key)}, {limit.code}, {step.code})"
            code = writer.call(tuple.__new__, writer.constant(Frame), fields)
        self._frames.open_loop(frame, code)
        if not rules.looks_ahead:
            self._go_on()
            return
        match self._program.clause(self._closer()).statement:
            case nodes.Next(nodes.Variable(name)) if self._basic.variables.key(name) != place.key:
                raise Unsuitable
        self.storage.store(place, start)
        self._skip_loop_if(self._is_past(self.storage.load(place), limit, step))

    def _keep(self, name: str, value: Value) -> Value:
        """Puts a limit or a step in its local."""
        lasting = self.storage.lasting
        lasting.include(name, value.span if Pass.WHOLE_NUMBERS in self.writer.passes else None)
        if not self._kept(name).is_constant:
            self.writer.emit(f"{name} = {value.code}")
        return self._kept(name) if self._kept(name).is_constant else self.writer.inline(name, "!", value.span)

    def _kept(self, name: str) -> Value:
        self.writer.used.add(name)
        # Until its FOR is translated any guess is safe, for the open frames are checked on the way in.
        guess = ONE.span if Pass.WHOLE_NUMBERS in self.writer.passes else None
        return self.writer.inline(name, "!", self.storage.lasting.spans.setdefault(name, guess))

    def _next(self, frame: Frame, is_known: bool) -> None:
        writer, storage, place = self.writer, self.storage, self.storage.variable(frame.key)
        self.loops[frame.opener] = frame.key
        limit, step = self._kept(f"limit{frame.opener}"), self._kept(f"step{frame.opener}")
        for field, value in (("limit", limit), ("step", step)):
            if not (is_known or value.is_constant):
                writer.emit(f"{value.code} = frames[-1].{field}")
        total = self._arithmetic.operate("+", storage.load(place), step, "stored")
        storage.store(place, self._arithmetic.convert(total, TYPES[frame.key[-1]]))
        test = self._is_past(storage.load(place), limit, step)
        with writer.block(f"if {test.code}", test.if_true):
            self._frames.pop()
            self._go_on()
        with writer.block("else", test.if_false):
            self._jump(self._program.after(frame.opener))

    def _is_past(self, value: Value, limit: Value, step: Value) -> Value:
        if not step.span or step.span[0] <= 0 <= step.span[1]:
            at_limit = f"{value.code} == {limit.code}" if self._basic.dialect.loops.zero_step_ends else False
            return Value(
                IS_PAST.format(value=value.code, limit=limit.code, step=step.code, at_limit=at_limit), "?"
            )
        rises = step.span[0] > 0
        test = self._arithmetic.compare(">" if rises else "<", value, limit)
        if not (value.span and limit.span and test.if_false):
            return test
        # The variable is going to visit the whole range, and saying so now saves rounds of the analysis.
        ends = (value.span[0], limit.span[1]) if rises else (limit.span[0], value.span[1])
        return test._replace(if_false={value.code: (min(ends), max(ends))})

    def _closer(self) -> int:
        if (closer := self._program.closer(self.writer.at)) is None:
            raise Unsuitable
        return closer

    def _skip_loop_if(self, test: Value) -> None:
        with self.writer.block(f"if {test.code}", test.if_true):
            self._frames.pop()
            self.writer.goto(self._program.after(self._closer()))
        with self.writer.block("else", test.if_false):
            self._go_on()
