"""Holds the terminal in raw mode, reads its keys on a thread, and always gives it back.

In raw mode Ctrl-C, Ctrl-Z and Ctrl-S are ordinary keys. The thread is there so that they still work
while a program is computing.
"""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from basic.patterns import lazy_pattern

ENTER = KeyPress(Keys.Enter, "\r")
ESCAPE_SECONDS = 0.05
"""An Escape that nothing follows for this long is a key, and not the start of a sequence."""
SIGNALS: dict[str, int] = {Keys.ControlC: signal.SIGINT}
if sys.platform != "win32":
    SIGNALS |= {Keys.ControlZ: signal.SIGTSTP, Keys.ControlBackslash: signal.SIGQUIT}
UNDECODED_BYTE = lazy_pattern("[\udc80-\udcff]")


class KeyReader:
    def __init__(self) -> None:
        self.keys: SimpleQueue[KeyPress | None] = SimpleQueue()
        """The keys that have been read. None only wakes whoever is waiting."""
        self.editor_callback: Callable[[], object] | None = None
        """Set while a line editor runs, which takes the control keys too."""
        self.on_stop: Callable[[], None] = lambda: None
        """The function that is called as the terminal is given back, at the end and at Ctrl-Z."""
        self.is_closed = self.is_output_paused = False
        self._defers_exit, self.exit_status = False, 0
        self._input = create_input()
        self._line_end = ""  # the last key, if it may be the first half of a CR LF or an LF CR
        self._running: ExitStack | None = None
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, self._suspend if number == signal.SIGTSTP else self._exit)
        if not _is_in_background():
            self.start()  # at once, so that keys typed early are not echoed

    def start(self) -> None:
        if self._running:
            return
        if _is_in_background():
            with suppress(OSError):
                os.read(self._input.fileno(), 0)  # the system stops this job until `fg`
        self._running = ExitStack()
        self._running.enter_context(self._input.raw_mode())
        stopped: Future[None] = Future()
        thread = threading.Thread(target=asyncio.run, args=[self._listen(stopped)], daemon=True)
        thread.start()
        self._running.callback(thread.join)
        self._running.callback(stopped.set_result, None)

    def stop(self) -> None:
        self.on_stop()
        if self._running:
            self._running.close()
        self._running, self.is_output_paused = None, False

    def wake(self) -> None:
        """Makes whoever is waiting for a key look again."""
        if callback := self.editor_callback:
            with suppress(RuntimeError):  # the editor has just ended
                callback()
        else:
            self.keys.put(None)

    @contextmanager
    def deferring_exit(self) -> Iterator[None]:
        """A signal to end the process only sets `exit_status` meanwhile. It would break an event loop."""
        self._defers_exit = True
        try:
            yield
        finally:
            self._defers_exit = False
            if status := self.exit_status:
                raise SystemExit(status)

    async def _listen(self, stopped: Future[None]) -> None:
        loop = asyncio.get_running_loop()
        timer: asyncio.Handle | None = None

        def read() -> None:
            nonlocal timer
            if timer:
                timer.cancel()
            timer = loop.call_later(ESCAPE_SECONDS, lambda: self._deliver(self._input.flush_keys()))
            self._deliver(self._input.read_keys())

        with self._input.attach(read):
            await asyncio.wrap_future(stopped)

    def _deliver(self, keys: list[KeyPress]) -> None:
        for key in keys:
            if key.key in (Keys.Enter, Keys.ControlJ):
                if self._line_end + key.data in ("\r\n", "\n\r"):
                    self._line_end = ""
                else:
                    self._line_end = key.data
                    self.keys.put(ENTER)
            elif self.editor_callback or not self._obey_control_key(key):
                self._line_end = ""
                self.keys.put(KeyPress(key.key, UNDECODED_BYTE.sub("\ufffd", key.data)))
        self._line_end = self._line_end.strip("\n")  # a Return that is typed later is another line
        self.is_closed = self._input.closed
        self.wake()

    def _obey_control_key(self, key: KeyPress) -> bool:
        """Does what the system does outside raw mode. False if this is an ordinary key."""
        if key.key in (Keys.ControlS, Keys.ControlQ):
            self.is_output_paused = key.key == Keys.ControlS
            return True
        if key.key not in SIGNALS:
            return False
        with suppress(Empty):
            while True:  # what was typed ahead is discarded
                self.keys.get_nowait()
        if sys.platform == "win32":
            signal.raise_signal(SIGNALS[key.key])
        else:
            os.kill(0 if key.key == Keys.ControlZ else os.getpid(), SIGNALS[key.key])  # 0 is the whole job
        self.is_output_paused = False
        return True

    def _exit(self, number: int, _frame: object) -> None:
        """Unwinds the stack, so that all that is open gets closed."""
        if not self._defers_exit:
            raise SystemExit(128 + number)
        self.exit_status = 128 + number
        self.wake()

    def _suspend(self, number: int, _frame: object) -> None:
        self.stop()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        signal.signal(number, self._suspend)
        if self.editor_callback or not _is_in_background():
            self.start()
        self.wake()  # after `bg`, a program that is waiting for a key has to stop again


def _is_in_background() -> bool:
    with suppress(OSError):  # it is not the terminal that controls this process
        return sys.platform != "win32" and os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    return False
