"""Holds a terminal in the mode that gives single keys without echo, and always gives it back."""

import codecs
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

if sys.platform == "win32":
    import msvcrt
    import time

    class RawKeys:
        """Windows gives single keys in any mode, so there is nothing to restore."""

        def __init__(self, is_reading: Callable[[], bool]) -> None:
            self.closed = False

        def read(self, patience: float | None = 0) -> str:
            started = time.monotonic()
            while not msvcrt.kbhit() and (patience is None or time.monotonic() - started < patience):
                time.sleep(0.001)
            return "".join(msvcrt.getwch() for _ in iter(msvcrt.kbhit, False))

        def restore(self) -> None:
            pass

else:
    import select
    import termios

    INPUT_FLAGS, LOCAL_FLAGS, CHARACTERS = 0, 3, 6

    class RawKeys:
        """The mode is held from the start, so that keys typed early are neither echoed nor lost."""

        def __init__(self, is_reading: Callable[[], bool]) -> None:
            self.closed, self._is_reading = False, is_reading
            self._terminal = sys.stdin.fileno()
            self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")
            self._usual_mode: list[Any] | None = None
            for number in (signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, self._suspend if number == signal.SIGTSTP else _leave)
            if not self._is_in_background():
                self._hold()

        def read(self, patience: float | None = 0) -> str:
            """What has been typed, after waiting that many seconds for some, or with None for ever."""
            self._hold()
            if self.closed or not select.select([self._terminal], [], [], patience)[0]:
                return ""
            try:
                data = os.read(self._terminal, 1 << 16)
            except OSError:
                data = b""
            self.closed = not data
            return self._decoder.decode(data)

        def restore(self) -> None:
            mode, self._usual_mode = self._usual_mode, None
            if mode:
                with suppress(termios.error):
                    termios.tcsetattr(self._terminal, termios.TCSANOW, mode)

        def _hold(self) -> None:
            if self._usual_mode:
                return
            with suppress(termios.error):
                if self._is_in_background():
                    termios.tcdrain(self._terminal)  # stops this job until `fg`, as a read would
                self._usual_mode, mode = (termios.tcgetattr(self._terminal) for _ in range(2))
                mode[INPUT_FLAGS] &= ~termios.ICRNL
                mode[LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
                mode[CHARACTERS][termios.VMIN], mode[CHARACTERS][termios.VTIME] = 1, 0
                termios.tcsetattr(self._terminal, termios.TCSANOW, mode)

        def _is_in_background(self) -> bool:
            try:
                return os.tcgetpgrp(self._terminal) != os.getpgrp()
            except OSError:  # it is not the terminal that controls this process
                return False

        def _suspend(self, *_details: object) -> None:
            self.restore()
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, self._suspend)
            if self._is_reading() or not self._is_in_background():
                self._hold()


@contextmanager
def ctrl_c_deferred(notice: Callable[[], None] = lambda: None) -> Iterator[None]:
    """For an import or an event loop, which KeyboardInterrupt would leave broken. It comes at the end."""
    was_pressed = False

    def on_ctrl_c(*_details: object) -> None:
        nonlocal was_pressed
        was_pressed = True
        notice()

    previous = signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if was_pressed:
        raise KeyboardInterrupt


def _leave(number: int, _frame: object) -> NoReturn:
    """Unwinds the stack, so that all that is open gets closed."""
    raise SystemExit(128 + number)
