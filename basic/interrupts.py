"""Turns Ctrl-C into a break between two statements, where the state of a run is whole."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from basic.devices.streams import StreamConsole
from basic.machine import Machine


@contextmanager
def breaking_on_ctrl_c(machine: Machine, console: StreamConsole) -> Iterator[None]:
    def on_ctrl_c(*_details: object) -> None:
        machine.interrupt()
        if console.is_reading:
            raise KeyboardInterrupt

    previous = signal.getsignal(signal.SIGINT)
    if previous != signal.SIG_IGN:  # as a shell leaves it for a job in the background
        signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
