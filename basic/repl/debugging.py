"""The debugger's commands."""

from basic.errors import ListingError
from basic.repl.dialogue import Dialogue
from basic.repl.runner import Runner
from basic.repl.workspace import Workspace
from basic.tools.debug.debugger import Watch, list_frames, list_variables


class DebuggingCommands:
    def __init__(self, workspace: Workspace, dialogue: Dialogue, runner: Runner) -> None:
        self._workspace, self._dialogue, self._runner = workspace, dialogue, runner
        self._debugger = runner.debugger

    def set_breakpoint(self, line: str | None) -> None:
        if line:
            self._workspace.require(int(line))
            self._debugger.breakpoints.add(int(line))
        else:
            lines = sorted(self._debugger.breakpoints & self._workspace.lines.keys())
            self._dialogue.say(f"breakpoints: {', '.join(map(str, lines)) or 'none'}")

    def remove_breakpoint(self, line: str | None) -> None:
        breakpoints = self._debugger.breakpoints
        if line and int(line) not in breakpoints:
            raise ListingError(f"line {line} has no breakpoint; BREAK lists them")
        breakpoints -= {int(line)} if line else set(breakpoints)

    def step(self, count: str | None) -> None:
        if not int(count or 1):
            raise ListingError("STEP runs at least 1 statement")
        self._runner.step(int(count or 1))

    def watch(self, name: str | None, subscripts: str | None) -> None:
        watches = self._debugger.watches
        if not name:
            self._dialogue.say(f"watching: {', '.join(map(str, watches)) or 'nothing'}")
            return
        dialect = self._runner.machine.dialect
        if [token.type for token in dialect.lexicon.tokenize(name)] != ["NAME"]:
            raise ListingError(f"{name.upper()} cannot be a variable in {dialect.title}")
        if (watch := _watch(name, subscripts)) not in watches:
            watches.append(watch)

    def unwatch(self, name: str | None, subscripts: str | None) -> None:
        watches = self._debugger.watches
        if not name:
            watches.clear()
        elif (watch := _watch(name, subscripts)) in watches:
            watches.remove(watch)
        else:
            raise ListingError(f"{watch} is not being watched; WATCH lists what is")

    def show_variables(self) -> None:
        self._dialogue.say(*list_variables(self._runner.machine.basic))

    def show_stack(self) -> None:
        self._dialogue.say(*list_frames(self._runner.stopped_machine.basic))


def _watch(name: str, subscripts: str | None) -> Watch:
    return Watch(name.upper(), tuple(map(int, subscripts.split(","))) if subscripts else ())
