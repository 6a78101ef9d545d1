"""Opens and closes the frames of GOSUB, FOR and WHILE, on the interpreter's own stack.

Where the top of the stack is known, the search for a frame is made here, and none is left for the run.
A region never has more fuel than pybasic's stack has room, so only a dialect's own limit needs a check.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from basic.compiler.writer import Unsuitable, Writer
from basic.interpreter.stack import Frame
from basic.syntax import nodes

FLOOR = Frame("GOSUB", -1)
"""The known frame that stands for any GOSUB or the bottom of the stack: a search for a loop ends at
either.
"""
MOST_KNOWN = 12


def common_top(first: Sequence[Frame], second: Sequence[Frame]) -> tuple[Frame, ...]:
    """The frames that are known to be on a stack that has one of these two tops."""
    if first == second:
        return tuple(first)
    common: list[Frame] = []
    for one, other in zip(reversed(first), reversed(second), strict=False):
        if one[:3] != other[:3]:
            common += [FLOOR] if one.kind == other.kind == "GOSUB" else []
            break
        common.append(one)
    return tuple(reversed(common))


class Frames:
    """The writer of code for the stack of GOSUBs and loops.

    `partners` has the openers of the frames that each RETURN, NEXT and WEND has been seen to meet.
    """

    def __init__(self, writer: Writer, partners: Mapping[int, Collection[int]]) -> None:
        self._writer, self._partners = writer, partners
        self._basic, self._program = writer.basic, writer.basic.program

    def push(self, frame: Frame, code: str = "") -> None:
        """Writes code that pushes a frame. `code` makes the whole frame, if that has a limit and a step."""
        writer = self._writer
        if memory := self._basic.dialect.memory:
            writer.column = None
            check = writer.call(memory.check_stack, "frames", writer.constant(frame))
            writer.emit(f"if len(frames) >= {memory.safe_depth}: {check}")
        writer.emit(f"frames.append({code or writer.constant(frame)})")
        # A FOR has one pair of locals for its limit and step, so an older frame of it has to be forgotten.
        start = writer.frames.index(frame) + 1 if frame in writer.frames else 0
        writer.frames = (*writer.frames[start:], frame)[-MOST_KNOWN:]

    def pop(self, count: int = 1) -> None:
        if count:
            self._writer.emit("frames.pop()" if count == 1 else f"del frames[-{count}:]")
            self._writer.frames = self._writer.frames[:-count]

    def open_loop(self, loop: Frame, code: str = "") -> None:
        """Writes code that opens a loop as Stack.open_loop does."""
        writer, rules = self._writer, self._basic.dialect.loops
        if loop.kind == "WHILE" and writer.frames[-1:] == (loop,):
            return
        for depth, frame in enumerate(reversed(writer.frames), 1):
            if frame.kind != "GOSUB" and (frame == loop if rules.looks_ahead else frame.key == loop.key):
                self.pop(depth)
                break
            if frame.kind == "GOSUB" or (
                rules.for_hides_while and (loop.kind, frame.kind) == ("WHILE", "FOR")
            ):
                break
        else:
            writer.emit(f"stack.open_loop({code or writer.constant(loop)})")
            writer.frames = (loop,)
            return
        self.push(loop, code)

    def find(self, kind: str, key: str | None, search: str, go_on: Callable[[Frame, bool], None]) -> None:
        """Leaves a RETURN's, NEXT's or WEND's frame on top, and calls `go_on` for each that it can be.

        `search` is code for the interpreter's search. `go_on` is also told whether the frame was known.
        """
        writer = self._writer
        for depth, frame in enumerate(reversed(writer.frames)):
            if frame.kind == kind and key in (None, frame.key):
                if not self._is_partner(frame):
                    break
                self.pop(depth)
                go_on(frame, True)
                return
            if frame.kind == "GOSUB" or kind == "WHILE":
                break
        met = map(self._frame_of, sorted(self._partners.get(writer.at, ())))
        partners = [frame for frame in met if key in (None, frame.key) and self._is_partner(frame)]
        if not partners:
            raise Unsuitable
        openers = {frame.opener for frame in partners}
        is_strange = f"not in {openers}" if len(openers) > 1 else f"!= {min(openers)}"
        with writer.block(f"if not frames or (opener := frames[-1].opener) {is_strange}"):
            writer.emit(f"opener = {search}.opener")
            writer.lines += writer.giving_up_if(f"opener {is_strange}")
        self._choose(partners, go_on)

    def _choose(self, partners: list[Frame], go_on: Callable[[Frame, bool], None]) -> None:
        if half := len(partners) // 2:
            with self._writer.block(f"if opener < {partners[half].opener}"):
                self._choose(partners[:half], go_on)
            with self._writer.block("else"):
                self._choose(partners[half:], go_on)
        else:
            self._writer.frames = (partners[0],)
            go_on(partners[0], False)

    def _is_partner(self, frame: Frame) -> bool:
        if frame.kind == "GOSUB":
            return frame != FLOOR
        is_paired = frame.kind == "WHILE" or self._basic.dialect.loops.looks_ahead
        return not is_paired or self._program.closer(frame.opener) == self._writer.at

    def _frame_of(self, opener: int) -> Frame:
        statement = self._program.clause(opener).statement
        if isinstance(statement, nodes.For):
            return Frame("FOR", opener, self._basic.variables.key(statement.variable.name))
        return Frame("WHILE" if isinstance(statement, nodes.While) else "GOSUB", opener)
