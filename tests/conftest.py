import os
import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def signals_reach_child_processes():
    """Under nohup or in the background these are ignored, and a child inherits that but not a handler."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if os.name == "posix":
        for number in (signal.SIGHUP, signal.SIGQUIT):
            if signal.getsignal(number) == signal.SIG_IGN:
                signal.signal(number, lambda *_: None)
