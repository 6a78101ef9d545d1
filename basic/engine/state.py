"""Everything that a run can change. With the address of the next statement, it is the whole of a run."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from basic.devices.console import Console
from basic.devices.keyboard import Keyboard
from basic.devices.printhead import ENDLESS, PrintHead
from basic.engine import stack
from basic.engine.items import Data
from basic.engine.memory import Datum, Memory
from basic.engine.numeric import Numeric
from basic.engine.program import Program, line_number
from basic.errors import BasicError, Code, Overrun
from basic.syntax.nodes import Define

if TYPE_CHECKING:
    from basic.devices.disk import Disk
    from basic.engine.fields import Binding

Ending = Literal["end", "stop", "error", "waiting", "limit", "interrupted", "paused"]
PRINTER_WIDTH = 132
DIRECT_LINE = 65535


class Halt(Exception):
    """Ends a run. `resume_at` is where CONT would go on, if not at the same statement."""

    def __init__(self, ending: Ending, resume_at: int | None = None) -> None:
        self.ending, self.resume_at = ending, resume_at


class Trap:
    """ON ERROR."""

    def __init__(self) -> None:
        self.handler: int | None = None
        self.caught: BasicError | None = None
        """The error that the handler is dealing with."""
        self.failed_at = 0
        self.code, self.line = 0, 0

    def note(self, error: BasicError, failed_at: int) -> int | None:
        """Where to go on after an error, if anywhere."""
        blamed = line_number(error.place[0] if error.place else failed_at)
        self.code, self.line = int(error.code), DIRECT_LINE if blamed is None else blamed
        if self.handler is None or self.caught:
            self.caught = None
            return None
        self.caught, self.failed_at = error, failed_at
        return self.handler

    def turn_off(self) -> None:
        """Inside the handler, this gives up on the error."""
        self.handler = None
        if self.caught:
            raise BasicError(self.caught.code, self.caught.hint, self.caught.place)

    def resume(self) -> int:
        if not self.caught:
            raise BasicError(Code.RESUME_WITHOUT_ERROR, "no error is being handled")
        self.caught, self.code = None, 0
        return self.failed_at


class State:
    def __init__(
        self,
        program: Program,
        console: Console,
        seed: int,
        width: int | None,
        keep_case: bool,
        disk: "Disk | None",
        printer: Callable[[str], object] | None,
    ) -> None:
        self.program, self.dialect, self.console, self.disk = program, program.dialect, console, disk
        rules = self.dialect.printing
        self.head = PrintHead(console.write, rules, rules.width if width is None else width or ENDLESS)
        self.follows_window = width is None
        self.printer = PrintHead(printer, rules, PRINTER_WIDTH) if printer else self.head
        self.keyboard = Keyboard(console, self.head, lambda: not keep_case and self.program.is_in_capitals)
        self.numeric = Numeric(self.dialect, self._warn)
        self.memory = Memory()
        self.ram = bytearray(1 << 16)
        self.is_tracing = False
        self.came_from_wend = False
        """TRON does not show a WHILE's line again when its WEND tests it."""
        self.on_assign: Callable[[str, tuple[int, ...], Datum], None] | None = None
        """Called with the key, the subscripts and the value, after each assignment."""
        self.on_change: Callable[[], None] = lambda: None
        """Called when something changes that translations take for granted."""
        self.partners: defaultdict[int, dict[int, str]] = defaultdict(dict)
        """For each RETURN, NEXT and WEND, the opener and the key of every frame that it has met."""
        self.suffixes: dict[str, str] = {}
        self.functions: dict[str, Define] = {}
        self.functions_in_use: set[str] = set()
        self.bindings: list[Binding] = []
        self.reseed(seed)
        self.reset()

    def reseed(self, seed: int) -> None:
        self.seed, self.random = seed, self.dialect.numbers.random(seed)
        self.memory.runtime["RND"] = self.random.next

    def clear(self) -> None:
        """CLEAR, and the start of RUN."""
        self.reset()
        self.close_files()

    def reset(self) -> None:
        """As `clear`, but files stay open."""
        self.memory.clear()
        self.random.restart()
        self.top = stack.BOTTOM
        self.trap = Trap()
        self.data = Data(self.program, self.numeric)
        self.bindings.clear()
        self.functions.clear()
        if self.suffixes or self.functions_in_use:
            self.suffixes.clear()
            self.on_change()

    def close_files(self) -> None:
        if self.disk:
            self.disk.close_all()

    def key(self, name: str) -> str:
        return self.dialect.variable_key(name, self.suffixes)

    def define_type(self, suffix: str, letters: str) -> None:
        if any(self.suffixes.get(letter, "!") != suffix for letter in letters):
            self.suffixes.update(dict.fromkeys(letters, suffix))
            self.on_change()

    def define_function(self, key: str, definition: Define) -> None:
        is_news = key in self.functions_in_use and self.functions.get(key) is not definition
        self.functions[key] = definition
        self.memory.named.update(self.key(parameter.name) for parameter in definition.parameters)
        if is_news:
            self.on_change()

    def step_loop(self, key: str | None, at: int) -> int:
        """NEXT. Gives the address of the FOR if the loop goes round again, and else its own."""
        frame = self.top = stack.find_for(self.top, key, at, self.program)
        opener, key, below, _, limit, step = frame
        self.partners[at][opener] = key
        value = self.numeric.add(self.memory.get(key), step)
        if key[-1] == "%":
            value = self.numeric.to_integer(value)
        self.memory.set(key, value)
        if self.on_assign:
            self.on_assign(key, (), value)
        if stack.is_past(value, limit, step):
            self.top = below
            return at
        return int(opener)

    def leave_subroutine(self, at: int) -> int:
        """RETURN. Gives the address of the GOSUB."""
        opener, _, self.top, _ = stack.find_gosub(self.top)
        self.partners[at][opener] = stack.GOSUB
        return int(opener)

    def repeat_while(self, at: int) -> int:
        """WEND. Gives the address of the WHILE."""
        self.top = stack.find_while(self.top, at, self.program)
        opener = self.top[stack.OPENER]
        self.partners[at][opener] = stack.WHILE
        self.came_from_wend = True
        return int(opener)

    def _warn(self, overrun: Overrun) -> None:
        if self.trap.handler is not None:
            raise overrun
        self.head.text(self.dialect.error_name(overrun.code))
        self.head.new_line()
