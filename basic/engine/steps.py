"""The translated statements. Each is a function that does its work and gives the next one's address."""

from collections.abc import Callable, Generator
from functools import partial

from basic.engine.items import AskAgain
from basic.engine.state import Halt, State
from basic.engine.translate.control import Translator
from basic.engine.translate.writer import Place, define_function, failed_line

Step = Callable[[], int]
Dialogue = Generator[None, None, int]


class Steps(dict[int, Step]):
    """By address. A statement is translated when it is first looked up."""

    def __init__(self, state: State) -> None:
        self._state, self._translator = state, Translator(state)
        self._places: dict[int, tuple[Place, ...]] = {}
        self.dialogue: Dialogue | None = None
        """A statement that is part done, and waiting for the keyboard."""

    def __missing__(self, at: int) -> Step:
        lines = self._translator.translate(at)
        if assigned := self._translator.assigned:
            lines.insert(0, lines[0]._replace(text=f"global {', '.join(assigned)}"))
        function = define_function(self._state, "", lines)
        self._places[at] = tuple(line.place for line in lines)
        self[at] = partial(self._converse, function, at) if self._translator.waits else function
        return self[at]

    def place_of(self, error: BaseException, at: int) -> Place:
        """Which part of the statement at this address raised an error."""
        line = failed_line(error.__traceback__)
        return (at, self._state.program.clause(at).start) if line is None else self._places[at][line]

    def _converse(self, statement: Callable[[], Dialogue], at: int) -> int:
        dialogue, self.dialogue = self.dialogue or statement(), None
        try:
            next(dialogue)
        except StopIteration as finished:
            return int(finished.value)
        except AskAgain:
            return self._state.program.retry(at)
        self.dialogue = dialogue
        raise Halt("waiting")
