"""--window: the page, served to the user's own browser."""

import threading
import webbrowser
from collections.abc import Mapping, Sequence

from basic.devices.console import Waiting
from basic.devices.keyboard import Typed
from basic.devices.line_editor import LineEditor
from basic.hosts.page.host import PageHost
from basic.hosts.page.server import PageServer
from basic.hosts.streams import StreamHost
from basic.machine import Machine, Outcome

WAKE_SECONDS = 0.25
"""Windows notices Ctrl-C only between two waits."""
CTRL_C, CTRL_D = "\x03", "\x04"
KEY_TEXTS = {"ENTER": "\n", "TAB": "\t"}


class WindowHost(PageHost, StreamHost):
    """The page has the output and the keys. Ctrl-C, notes and --teletype work as they do on the streams."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.obeys_escapes = True
        self._has_pasted = False
        self._has_event = threading.Event()
        self.server = PageServer(self.view, self._deliver)

    def _open_page(self) -> None:
        """Waits until the page is showing for the first time, so that nothing is missed."""
        if self.server.has_been_seen.is_set():
            return
        StreamHost.note(self, f"the window is at {self.server.address}")
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(self.server.address,), daemon=True).start()
        while not self.server.has_been_seen.wait(WAKE_SECONDS):
            pass

    def close(self) -> None:
        self.flush()
        self.server.close()

    def drive(self, machine: Machine) -> Outcome:
        self._open_page()
        machine.basic.control.is_interrupted = False  # a Ctrl-C may have come just as its last run ended
        return super().drive(machine)

    # Output

    def print_on_paper(self, text: str) -> None:
        StreamHost.write(self, text)

    def _keep(self, text: str) -> None:
        PageHost.print_on_paper(self, text)

    def show(self, machine: Machine) -> None:
        PageHost.show(self, machine)
        StreamHost.show(self, machine)

    def flush(self) -> None:
        super().flush()
        self.server.publish(self.view)

    def note(self, message: str) -> None:
        if message not in self.view.notes:
            PageHost.note(self, message)
            StreamHost.note(self, message)

    # Input

    def read(self, machine: Machine, wait: Waiting) -> Typed:
        while not (typed := self.typed(machine, wait)):
            self._wait_for_event()
        return typed

    def read_line(self, stays_on_line: bool = False) -> str | None:
        return self.edit_line()

    def edit_line(self, text: str = "", history: Sequence[str] = ()) -> str | None:
        """Reads a line for pybasic itself. Ctrl-C abandons it, and Ctrl-D on an empty line gives None."""
        editor, recalled = LineEditor(text), len(history)
        while True:
            self._wait_for_key(editor)
            if (key := self.next_key()) == CTRL_C:
                editor, recalled = LineEditor(), len(history)
            elif key == CTRL_D and not (editor.before or editor.after):
                return None
            elif key in ("UP", "DOWN"):
                recalled = min(max(recalled + (1 if key == "DOWN" else -1), 0), len(history))
                editor = LineEditor([*history, ""][recalled])
            elif (line := editor.press(key)) is not None:
                self.view = self.view._replace(typing=None)
                self.paper.write(f"{line}\n")
                return line

    def peek_paste(self) -> str:
        """Waits for a key. Returns all that is waiting to be read if it was pasted, and otherwise ""."""
        self._wait_for_key(LineEditor())
        keys = list(self._keys) if self._has_pasted else []
        return "".join(key if len(key) == 1 else KEY_TEXTS.get(key, "") for key in keys)

    def drop_line(self) -> None:
        self.view = self.view._replace(typing=None)
        while self.next_key() not in ("ENTER", ""):
            pass

    def _wait_for_key(self, editor: LineEditor) -> None:
        self._open_page()
        while not self._keys:
            self.view = self.view._replace(typing=(editor.before, editor.after))
            self._wait_for_event()

    def _deliver(self, event: Mapping[str, str]) -> None:
        """Runs in one of the server's threads."""
        self._has_pasted = len(event.get("text", "")) > 1 or (self._has_pasted and bool(self._keys))
        self.receive(event)
        if event.get("type") == "break" and self.view.state == "stopped":
            self.receive({"type": "text", "text": CTRL_C})
        self._has_event.set()

    def _wait_for_event(self) -> None:
        with self.reading():
            self._has_event.wait(WAKE_SECONDS)
            self._has_event.clear()
