"""--record: while a game is played in a window, writes down what a piped run of it would read and print."""

from collections.abc import Callable

from basic.devices.console import Console, ScriptedConsole
from basic.devices.keyboard import Keyboard
from basic.devices.printhead import PrintHead
from basic.devices.relay import Relay
from basic.engine.machine import Machine, Outcome
from basic.tools.recording import UNFINISHED, Recording

MOVES = ("write", "text", "string", "number", "comma", "spaces", "tab", "new_line", "obey_width")
"""What a program can have a print head do."""


class Recorder(Relay):
    """Paper and a window break lines differently, so a second print head copies the moves of the first."""

    def __init__(self, console: Console, recording: Recording) -> None:
        super().__init__(console)
        self._recording = recording
        self.has_timed_keys = False
        """INKEY$ found a key. When it came is not recorded."""
        self._is_moving = self._is_asking = self._has_loose_keys = False

    def attach(self, machine: Machine) -> None:
        self._dialect, head = machine.state.dialect, machine.state.head
        self._paper = PrintHead(self._recording.transcript.write, head.rules, head.width)
        self._typist = ScriptedConsole()
        self._echo = Keyboard(self._typist, self._paper, lambda: False)
        for move in MOVES:
            setattr(head, move, self._twinned(getattr(head, move), getattr(self._paper, move)))
        # Whether the paper's last line is finished depends on the ending. And what POS tells a program
        # can change its course, which has to be the replay's.
        head.finish_line = self._twinned(head.finish_line, lambda: None)  # type: ignore[method-assign]
        head.position = self._paper.position  # type: ignore[method-assign]

    def _twinned(
        self, on_screen: Callable[..., object], on_paper: Callable[..., object]
    ) -> Callable[..., None]:
        def move(*arguments: object) -> None:
            if self._is_moving:  # a part of a larger move, which the paper has made in its own way
                on_screen(*arguments)
                return
            self._is_moving = True
            try:
                on_paper(*arguments)
                on_screen(*arguments)
            finally:
                self._is_moving = False

        return move

    def read_line(self, stays_on_line: bool = False) -> str | None:
        self._recording.flush()
        self._is_asking = True
        if (answer := super().read_line(stays_on_line)) is not None:
            self._note(answer + "\n")
            if self.is_terminal:  # elsewhere the machine echoes it
                self._typist.supply([answer])
                next(self._echo.line(stays_on_line), None)
        return answer

    def read_key(self, wait: bool) -> str | None:
        """In a replay, INPUT$ takes the next characters of the answers, and INKEY$ a line with one key."""
        if wait:
            self._recording.flush()
            self._is_asking = True
        if key := super().read_key(wait):
            self.has_timed_keys |= not wait
            self._note("\n" if key in "\r\n" else key + "\n" * (not wait))
        return key

    def _note(self, keys: str) -> None:
        self._recording.answers.write(keys)
        self._is_asking, self._has_loose_keys = False, not keys.endswith("\n")

    def finish(self, outcome: Outcome) -> None:
        match outcome.ending:
            case "end":
                ending = "end"
            case "stop":
                ending = self._dialect.headline(None, outcome.line)
            case "error" if outcome.error:
                ending = outcome.error.headline
            case _:
                # A replay would read a Return after loose keys, and so might not stop at this question.
                ending = "waiting" if self._is_asking and not self._has_loose_keys else UNFINISHED
        if ending not in ("waiting", UNFINISHED):
            self._paper.finish_line()
        self._recording.flush()
        self._recording.set_ending(ending)
