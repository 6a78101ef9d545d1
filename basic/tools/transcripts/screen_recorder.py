"""--record on a machine with a screen: writes down each answer, and the screen at each wait."""

from basic.devices.console import Console
from basic.devices.keyboard import or_wait
from basic.devices.line_on_screen import edit_line
from basic.devices.real_clock import RealClock
from basic.devices.screen import Screen
from basic.devices.snapshots import snapshot
from basic.machine import Machine, Outcome
from basic.rules.dialect import Dialect
from basic.tools.transcripts.recorder import Recorder
from basic.tools.transcripts.recording import Recording


class ScreenRecorder(Recorder):
    """The machine takes it for a pipe, so the clock is virtual and a key arrives only at a wait.

    That makes the game that is played exactly the one that will be replayed.
    """

    _machine: Machine
    _screen: Screen

    def __init__(self, console: Console, recording: Recording, dialect: Dialect) -> None:
        super().__init__(console, recording, dialect, None)
        self.is_terminal = False

    def attach(self, machine: Machine) -> None:
        assert machine.display
        self._machine, self._screen, control = machine, machine.display.screen, machine.basic.control
        self.draw(self._screen)
        if self._console.is_terminal and machine.speed != "full":  # or a message could not be read
            clock = RealClock(lambda: control.steps, None, lambda: control.is_interrupted, paced=True)
            control.on_empty_pass = clock.take_empty_pass

    def read_line(self, stays_on_line: bool = False) -> str | None:
        self._begin_wait()
        if self.is_drawing():
            return self._noted(edit_line(self._screen, self._next_key))
        return self._noted(self._console.read_line(stays_on_line))

    def read_key_row(self) -> str | None:
        self._begin_wait()
        if not self._console.is_terminal:
            return self._noted(self._console.read_key_row())
        key = self._next_key().replace(" ", "SPACE")
        return self._noted(key if len(key) == 1 else f"{{{key}}}")

    def finish(self, outcome: Outcome) -> None:
        if outcome.ending in ("end", "stop", "error"):
            self._recording.transcript.write(snapshot(self._screen))
        super().finish(outcome)

    def _next_key(self) -> str:
        return or_wait(self._console.read_named_key(wait=True))

    def _begin_wait(self) -> None:
        self._recording.transcript.write(snapshot(self._screen))
        self._recording.flush()
        self._is_asking = True

    def _noted(self, row: str | None) -> str | None:
        """Screens are replayed with --keep-case, so a row is kept as the program read it."""
        if row is not None:
            self._note(self._machine.devices.keyboard.as_understood(row) + "\n")
        return row
