"""Sets up what --teletype, --screens, --trace, --profile and --record ask for. Each is loaded only then."""

import argparse
import os
import shlex
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

from basic.cli.common import tell
from basic.devices.console import Console
from basic.devices.printhead import PrintHead
from basic.devices.streams import StreamConsole
from basic.listing.listing import Listing
from basic.machine import Machine, Outcome, fresh_seed
from basic.rules.dialect import Dialect
from basic.syntax.program import address

if TYPE_CHECKING:
    from basic.devices.snapshots import SnapshotConsole
    from basic.devices.teletype import Teletype
    from basic.tools.transcripts.recorder import Recorder


class Observers:
    """The machine prints on `console`, and is then given to `attach`. Reports come as `resources` closes."""

    def __init__(self, options: argparse.Namespace, streams: StreamConsole, resources: ExitStack) -> None:
        self._options, self._streams, self._resources = options, streams, resources
        self.console: Console = streams
        self._attachments: list[Callable[[Machine], object]] = []
        self.paper: PrintHead | None = None
        self._recorder: Recorder | None = None
        self._teletype: Teletype | None = None
        self._snapshots: SnapshotConsole | None = None
        if options.teletype:
            self._add_teletype()
        if options.screens:
            self._add_snapshots()
        if options.trace:
            self._add_tracer()
        if options.profile:
            self._attachments.append(self._add_profiler)

    def attach(self, machine: Machine) -> None:
        for attach in self._attachments:
            attach(machine)

    def conclude(self, outcome: Outcome, machine: Machine) -> Outcome:
        if outcome.ending == "end" and self._teletype and self._teletype.was_hurried:
            # Ctrl-C came as the last line was printing, which leaves no statement to break before.
            outcome = Outcome("interrupted", address(max(machine.basic.program.lines, default=0)))
        if self._snapshots and outcome.ending != "waiting":
            self._snapshots.print_screen()
        if self._recorder:
            self._recorder.finish(outcome)
        return outcome

    def _add_teletype(self) -> None:
        from basic.devices.teletype import Teletype

        def attach(machine: Machine) -> None:
            teletype.is_interrupted = lambda: machine.basic.control.is_interrupted

        self.console = self._teletype = teletype = Teletype(self._streams, self._options.teletype)
        self._attachments.append(attach)

    def _add_snapshots(self) -> None:
        from basic.devices.snapshots import SnapshotConsole

        def attach(machine: Machine) -> None:
            assert machine.display
            snapshots.screen = machine.display.screen

        self.console = self._snapshots = snapshots = SnapshotConsole(self.console)
        self._attachments.append(attach)

    def _add_tracer(self) -> None:
        from basic.tools.debug.trace import Tracer

        shares_screen = False
        with suppress(OSError):
            shares_screen = os.path.sameopenfile(1, 2)
        self.console = tracer = Tracer(self.console, partial(self._trace, shares_screen), shares_screen)
        self._attachments.append(tracer.attach)

    def _trace(self, shares_screen: bool, message: str) -> None:
        self._streams.flush()
        try:
            if sys.stderr:
                sys.stderr.write(message + "\n")
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            if shares_screen:  # nobody is reading the program's output either
                raise

    def _add_profiler(self, machine: Machine) -> None:
        from basic.tools.debug.profile import Profiler

        profiler = Profiler(machine)
        self._resources.callback(lambda: tell(profiler.report()))

    def record(self, listing: Listing, dialect: Dialect) -> None:
        """Chooses the seed, so this comes before the machine is made."""
        from basic.tools.transcripts.recorder import Recorder
        from basic.tools.transcripts.recording import Recording

        options, flags = self._options, _flags_for_replay(self._options)
        if options.seed is None:
            options.seed = fresh_seed()
        path, suffix = listing.path or options.file, ".screens" if dialect.computer else ".out"
        recording = Recording(options.record, path, dialect.name, options.seed, flags, suffix)
        recorder: Recorder
        if dialect.computer:
            from basic.tools.transcripts.screen_recorder import ScreenRecorder

            recorder = screen_recorder = ScreenRecorder(self.console, recording, dialect)
            self._attachments.append(screen_recorder.attach)
            flags = f"--screens {flags}"
        else:
            recorder = Recorder(self.console, recording, dialect, options.width)
            self.paper = recorder.paper
        self.console = self._recorder = recorder

        @self._resources.callback
        def save() -> None:
            recording.close()
            name = recording.name
            command = ["pybasic", options.file, "--dialect", dialect.name, "--seed", str(options.seed)]
            tell(f"pybasic: recorded {name}.in, {name}{suffix} and a row of {recording.table}. To replay it:")
            tell(f"  {shlex.join(command)} {flags}".rstrip() + f" < {shlex.quote(name + '.in')}")
            if recorder.has_timed_keys:
                tell("pybasic: the replay may differ, for the timing of INKEY$'s keys is not kept")


def _flags_for_replay(options: argparse.Namespace) -> str:
    """The flags that change what a program reads or prints."""
    words = ["--keep-case"] if options.keep_case else []
    for name in ("width", "files", "printer"):
        if (value := getattr(options, name)) is not None:
            words += [f"--{name}", str(value)]
    return shlex.join(words)
