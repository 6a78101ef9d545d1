"""Translates PRINT, INPUT, READ and their relatives."""

from basic.engine.translate.assignments import Assignments, Slot
from basic.engine.translate.writer import Value
from basic.syntax import nodes


class InputOutput(Assignments):
    def file_number(self, expression: nodes.Expression) -> Value:
        return self.argument(expression, "b", "a file number")

    def print(self, statement: nodes.Print) -> None:
        head = "state.printer" if statement.keyword == "LPRINT" else "head"
        if statement.file:
            file = self.file_number(statement.file)
            head = self.compute(self.file_routine("PRINT", [file])).code
        if statement.keyword == "WRITE":
            self._write(head, statement)
        else:
            for item in statement.items:
                self._print_item(head, item)
        last = statement.items[-1] if statement.items else None
        if statement.file and statement.keyword == "WRITE":
            self.emit(self.file_routine("WRITE", [file]))
        if not isinstance(last, nodes.Layout) and (not isinstance(last, nodes.Using) or last.ends_line):
            self.emit(f"{head}.new_line()")
        if statement.file:
            self.emit(self.file_routine("PRINTED", [file]))

    def _print_item(self, head: str, item: nodes.Expression | nodes.Layout | nodes.Using) -> None:
        if isinstance(item, nodes.Using):
            self._using(head, item)
        elif not isinstance(item, nodes.Layout):
            value = self._printable(item)
            self.emit(
                f"{head}.string({value.code})"
                if value.kind == "$"
                else f"{head}.number(digits({value.code}))"
            )
        elif item.amount:
            letter = "%" if self.dialect.printing.tab_wraps else "b"
            amount = self.argument(item.amount, letter, f"the argument of {item.keyword[:3]}")
            self.emit(f"{head}.{'tab' if item.keyword == 'TAB(' else 'spaces'}({amount.code})")
        elif item.keyword == ",":
            self.emit(f"{head}.comma()")

    def _printable(self, expression: nodes.Expression) -> Value:
        value = self.evaluate(expression)
        return value if value.kind == "$" else self.convert(value, "n", "")

    def _using(self, head: str, using: nodes.Using) -> None:
        text = self.argument(using.template, "$", "the format of PRINT USING")
        template = self.compute(f"template({text.code})").code
        for expression in using.values:
            self.emit(f"for piece in {template}.lead(): {head}.text(piece)")
            self.emit(
                f"for piece in {template}.format({self._printable(expression).code}): {head}.text(piece)"
            )
        self.emit(f"for piece in {template}.finish(): {head}.text(piece)")

    def _write(self, head: str, statement: nodes.Print) -> None:
        for index, item in enumerate(statement.items):
            assert not isinstance(item, nodes.Layout | nodes.Using)
            if index:
                self.emit(f"{head}.text(',')")
            value = self._printable(item)
            text = f"""'"' + {value.code} + '"'""" if value.kind == "$" else f"digits({value.code}).lstrip()"
            self.emit(f"{head}.text({text})")

    def read(self, targets: tuple[nodes.Target, ...]) -> None:
        self.emit("state.data.begin()")
        for target in targets:
            self._take_item("state.data", self.slot(target))
        self.emit("state.data.finish()")

    def _take_item(self, source: str, slot: Slot) -> None:
        suffix = slot.key[-1]
        self.store(slot, self.compute(f"{source}.item('{suffix}')", self.content(slot).kind))
        self.emit(f"{source}.end_item('{suffix}')")

    def input(self, statement: nodes.Input) -> None:
        suffixes = "".join(map(self._suffix, statement.targets))
        if statement.whole_line and suffixes != "$":
            self.string_slot(statement.targets[0], "LINE INPUT")
        if statement.file:
            keyword = "LINE INPUT" if statement.whole_line else "INPUT"
            source = self.compute(self.file_routine(keyword, [self.file_number(statement.file)])).code
            for target in statement.targets:
                self._take_item(source, self.slot(target))
            return
        if self.dialect.input.needs_line_number:
            self.need_line_number("INPUT")
        answer = self.compute(f"answer_to({self.constant(statement)})").code
        self._unless_blank(f"{answer}.ask({self.constant(suffixes if '?' not in suffixes else '')})")
        if "?" in suffixes and self.dialect.input.answers_whole:
            self.slot(statement.targets[suffixes.index("?")])
        for index, target in enumerate(statement.targets):
            slot = self.slot(target)
            if index:
                self._unless_blank(f"{answer}.more()")
            self._take_item(answer, slot)
        self.emit(f"{answer}.finish()")

    def _suffix(self, target: nodes.Target) -> str:
        return "?" if isinstance(target, nodes.Fault) else self.state.key(target.name)[-1]

    def _unless_blank(self, question: str) -> None:
        """A blank answer can end the statement, and leaves the remaining variables as they were."""
        self.emit(f"if not {self.wait_for(question)}: return {self.state.program.after(self.at)}")

    def field(self, statement: nodes.Field) -> None:
        layout = self.compute(self.file_routine("FIELD", [self.file_number(statement.file)])).code
        for width, target in statement.parts:
            size = self.argument(width, "b", "a field's width")
            self.emit(f"{layout}.bind({size.code}, {self.holder(self.string_slot(target, 'FIELD')).code})")
