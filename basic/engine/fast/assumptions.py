"""What a region takes for granted about the state of the run. It is guessed once, and checked on entry."""

from collections.abc import Sequence
from typing import Any

from basic.engine.fast import spans
from basic.engine.fast.spans import Facts
from basic.engine.fast.translator import Lasting, RegionTranslator
from basic.engine.stack import KEY, LIMIT, OPENER, STEP, frames
from basic.engine.state import State
from basic.engine.translate.writer import Span
from basic.syntax import nodes

MOST_FACTS = 200


def make_whole(values: list[Any]) -> Span | None:
    """If all are whole numbers, turns them into ints and gives their range."""
    types = set(map(type, values))
    if not types <= {int, float} or (float in types and any(value % 1 for value in values)):
        return None
    if float in types:
        values[:] = map(int, values)
    return min(values), max(values)


def fits(actual: Span | None, assumed: Span | None) -> bool:
    return not assumed or spans.join(actual, assumed) == assumed


class Guesser:
    """Guesses from the present values. It remembers, so that a guess that proved wrong is not made again."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._earlier: dict[object, Span | None] = {}

    def _guess(self, what: object, values: list[Any]) -> Span | None:
        actual = make_whole(values)
        span = actual and spans.rough(*actual)
        self._earlier[what] = spans.join(span, self._earlier.get(what, span))
        return self._earlier[what]

    def facts(self, variables: dict[str, str]) -> Facts:
        memory, facts = self._state.memory, {}
        limits = {frame[KEY]: frame[LIMIT] for frame in frames(self._state.top) if len(frame) > LIMIT}
        for name, key in list(variables.items())[:MOST_FACTS]:
            is_first = name not in self._earlier
            if span := self._guess(name, [memory.get(key)]):
                # A running loop's own range is worth a closer guess, as it proves its subscripts.
                ends = make_whole([0, memory.get(key), limits[key]]) if is_first and key in limits else None
                facts[name] = ends or span
        return facts

    def lasting(self, arrays: Sequence[str]) -> dict[Lasting, Span | None]:
        state = self._state
        lasting: dict[Lasting, Span | None] = {
            key: self._guess((key,), state.memory.arrays[key].cells) for key in arrays
        }
        for frame in frames(state.top):
            statement = state.program.clause(frame[OPENER]).statement
            if isinstance(statement, nodes.For):
                for field, source in ((LIMIT, statement.limit), (STEP, statement.step)):
                    what, value = (frame[OPENER], field), frame[field]
                    is_fixed = all(
                        isinstance(part, nodes.Literal | nodes.Operation) for part in nodes.walk(source or ())
                    )
                    span = (value, value) if is_fixed else self._guess(what, [value])
                    lasting[what] = span if type(value) is int and lasting.get(what, span) else None
        return lasting


class Assumptions:
    def __init__(self, state: State, translator: RegionTranslator) -> None:
        self._state, self._variables, self._lasting = state, translator.variables, translator.lasting
        arrays = [state.memory.arrays[key] for key in translator.arrays]
        self._shapes = {array.key: (array.base, array.bounds) for array in arrays}
        cells = sum(len(array.cells) for array in arrays if self._lasting.get(array.key))
        self.cost = 10 + len(self._variables) + cells // 10
        """Of a check, in the time that a plain statement takes."""

    def arguments(self, facts: Facts) -> list[Any] | None:
        """The variables and the arrays for a region's function, if all is as it assumes."""
        memory, arguments = self._state.memory, []
        for name, key in self._variables.items():
            value = memory.get(key)
            if span := facts.get(name):
                if value % 1 or not span[0] <= value <= span[1]:
                    return None
                value = int(value)
            arguments.append(value)
        for key, shape in self._shapes.items():
            array, span = memory.arrays.get(key), self._lasting.get(key)
            if (
                not array
                or (array.base, array.bounds) != shape
                or (span and not fits(make_whole(array.cells), span))
            ):
                return None
            arguments.append(array.cells)
        for frame in frames(self._state.top):
            for field in (LIMIT, STEP):
                span = self._lasting.get((frame[OPENER], field))
                if span and not (type(frame[field]) is int and span[0] <= frame[field] <= span[1]):
                    return None
        return arguments
