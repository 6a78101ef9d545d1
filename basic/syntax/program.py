"""A program as statements with addresses. A line is parsed when it is first needed."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import pairwise

from basic.errors import BasicError, Code
from basic.limits import LAST_LINE_NUMBER, LONG_LINE_NUMBER
from basic.syntax.lexer import Lexicon, Token
from basic.syntax.nodes import Clause, If
from basic.syntax.parser import parse_line

INDEX_BITS = 12
END = (1 << 30) - 1
"""The address after the last line."""
END_OF_COMMAND = END - 1
"""The address after a line that was typed without a number."""
CLOSERS = {"FOR": "NEXT", "WHILE": "WEND"}
NESTING = {"IF": 1, "ELSE": -1}


def address(line: int, index: int = 0) -> int:
    """A statement's address. A line's statements count from 0, and addresses rise through the program."""
    return line << INDEX_BITS | index


def line_of(at: int) -> int:
    return at >> INDEX_BITS


def index_of(at: int) -> int:
    return at & (1 << INDEX_BITS) - 1


def line_number(at: int) -> int | None:
    """The line of an address, or None outside the numbered lines."""
    return line_of(at) if line_of(at) <= LONG_LINE_NUMBER else None


class Program:
    def __init__(self, lines: Mapping[int, str], lexicon: Lexicon) -> None:
        self.lines = dict(sorted(lines.items()))
        self._numbers = list(self.lines)
        self.lexicon = lexicon
        self.start = address(next(iter(self.lines))) if self.lines else END
        self._following = {line: address(after) for line, after in pairwise(self.lines)}
        self._commands: dict[int, str] = {}
        self._clauses: dict[int, tuple[Clause, ...]] = {}
        self._closers: dict[int, int | None] = {}
        # The interpreter asks these at every step.
        self.clause, self.after = cache(self._clause), cache(self._after)
        self.else_branch = cache(self._else_branch)

    def add_command(self, text: str) -> int:
        """Gives a typed line an address past the program's own. It stays, for a RETURN may lead to it."""
        line = LONG_LINE_NUMBER + 1 + len(self._commands)
        self._commands[line], self._following[line] = text, END_OF_COMMAND
        return address(line)

    def edited(self, line: int, text: str) -> "Program":
        """Returns the program with a line changed during a run. Every address in this one stays valid."""
        program = Program(self.lines | {line: text}, self.lexicon)
        program._commands, program._following = self._commands, self._following
        clauses, nothing = parse_line(text, self.lexicon), parse_line("", self.lexicon)
        program._clauses = self._clauses | {
            line: clauses + nothing * (len(self.clauses(line)) - len(clauses))
        }
        return program

    def text(self, line: int) -> str:
        return self.lines[line] if line <= LONG_LINE_NUMBER else self._commands[line]

    def clauses(self, line: int) -> tuple[Clause, ...]:
        if line not in self._clauses:
            self._clauses[line] = parse_line(self.text(line), self.lexicon)
        return self._clauses[line]

    @property
    def parsed_count(self) -> int:
        """The number of lines that have been parsed so far."""
        return len(self._clauses)

    def _clause(self, at: int) -> Clause:
        return self.clauses(line_of(at))[index_of(at)]

    def _after(self, at: int) -> int:
        is_last = index_of(at) + 1 == len(self.clauses(line_of(at)))
        return self.next_line(at) if is_last else at + 1

    def next_line(self, at: int) -> int:
        return self._following.get(line_of(at), END)

    def addresses(self, start: int | None = None) -> Iterator[int]:
        at = self.start if start is None else start
        while at < END_OF_COMMAND:
            yield at
            at = self.after(at)

    def _else_branch(self, at: int) -> int:
        """Where the IF at this address goes when it is false."""
        if isinstance(statement := self.clause(at).statement, If) and statement.reach is not None:
            return self.after(at + statement.reach)
        open_ifs = 0
        for index, clause in enumerate(self.clauses(line_of(at))[index_of(at) :]):
            open_ifs += NESTING.get(clause.keyword, 0)
            if not open_ifs:
                return self.after(at + index)
        return self.next_line(at)

    def retry(self, at: int) -> int:
        """Where RESUME goes after an error here. An IF is one statement with the first of its branch."""
        while not self._starts_statement(at):
            at, open_elses = at - 1, 0
            while index_of(at) and (open_elses := open_elses - self._nesting(at)) > 0:
                at -= 1
        return at

    def skip(self, at: int) -> int:
        """Where RESUME NEXT goes: from the start of the statement to a colon, even one inside THEN."""
        at = self.after(self.retry(at))
        while at < END_OF_COMMAND and not self._starts_statement(at):
            at = self.after(at)
        return at

    def _nesting(self, at: int) -> int:
        return NESTING.get(self.clause(at).keyword, 0)

    def _starts_statement(self, at: int) -> bool:
        """Whether a clause starts its line or follows a colon. ELSE has an unseen one."""
        if not index_of(at):
            return True
        gap = self.text(line_of(at))[self.clause(at - 1).end : self.clause(at).start]
        return ":" in gap or self.clause(at).keyword == "ELSE"

    def closer(self, at: int) -> int | None:
        """The NEXT or WEND that belongs to a FOR or WHILE, by counting as brackets are counted."""
        if at not in self._closers:
            opener, open_loops = self.clause(at).keyword, []
            for later in self.addresses(at):
                keyword = self.clause(later).keyword
                if keyword == opener:
                    open_loops.append(later)
                elif keyword == CLOSERS[opener]:
                    self._closers[open_loops.pop()] = later
                    if not open_loops:
                        break
            self._closers.update(dict.fromkeys(open_loops))
        return self._closers[at]

    def address_of(self, line: int, column: int | None = None) -> int:
        """The address of a line that a statement names, at this column."""
        if line in self.lines:
            return address(line)
        if line > LAST_LINE_NUMBER:
            raise BasicError(Code.SYNTAX, f"line numbers go up to {LAST_LINE_NUMBER}", column)
        place = bisect(self._numbers, line)  # ON ERROR may bring a long program here again and again
        near = self._numbers[max(place - 1, 0) : place + 1]
        neighbours = ["the program is empty", "the nearest is {}", "the nearest are {} and {}"][len(near)]
        hint = f"there is no line {line}; {neighbours.format(*near)}"
        raise BasicError(Code.UNDEFINED_LINE, hint, column)

    @cached_property
    def data(self) -> list[tuple[int, Token]]:
        """The line and the text of each DATA statement that READ finds: one after THEN is hidden."""
        found = []
        for line, text in self.lines.items():
            tokens = self.lexicon.tokenize(text) if "DAT" in text.upper().replace(" ", "") else []
            for index, token in enumerate(tokens):
                if token.type == "DATA_TEXT" and (index == 1 or tokens[index - 2].type == "COLON"):
                    found.append((line, token))
        return found

    @cached_property
    def is_in_capitals(self) -> bool:
        """Whether at least 95% of the letters in the strings and DATA are capitals."""
        tokens = (token for text in self.lines.values() for token in self.lexicon.tokenize(text))
        text = "".join(token.value for token in tokens if token.type in ("STRING", "DATA_TEXT"))
        capitals, small = sum(map(str.isupper, text)), sum(map(str.islower, text))
        return capitals > 0 and capitals >= 19 * small
