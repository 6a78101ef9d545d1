"""DOS's EXEC: once the program has stopped, the rest of the file is typed at Applesoft's prompt."""

from contextlib import suppress

from basic.dialects.applesoft.dos import Dos
from basic.dialects.applesoft.dos_commands import parse
from basic.errors import BasicError, Halt
from basic.interpreter.interpreter import Interpreter
from basic.patterns import lazy_pattern
from basic.syntax.program import END, Program

NUMBERED = lazy_pattern(r" *([0-9]{1,5})(.*)")
DEL = lazy_pattern(r"(?i) *DEL *([0-9]{1,5}) *, *([0-9]{1,5}) *")
LAST_LINE = 63999
BASICS_OWN = lazy_pattern(r"(?i) *(?:RUN *[0-9]|READ)|.*[:=\"]")
"""A line that begins like a command of DOS's, and is not one."""


def obey_exec_file(basic: Interpreter, cause: Halt | BasicError) -> int | None:
    """Returns the address to go on at, or None if no file is being obeyed. An error or STOP ends it."""
    dos = basic.devices.part(Dos)
    if isinstance(cause, BasicError) or cause.ending in ("stop", "interrupted"):
        dos.end_exec_file()
    if not (dos.exec_file and isinstance(cause, Halt) and cause.ending == "end"):
        return None
    dos.end_of_run()
    lines, command = dict(basic.program.lines), ""
    while not command and (text := dos.read_exec_file(whole_line=True)) is not None:
        if (found := NUMBERED.match(text)) and int(found[1]) <= LAST_LINE:
            lines[int(found[1])] = found[2]
        elif found := DEL.fullmatch(text):
            lines = {n: line for n, line in lines.items() if not int(found[1]) <= n <= int(found[2])}
        elif text.strip().upper() in ("NEW", "FP"):
            lines = {}
        else:
            command = text.strip()
    if lines != basic.program.lines:
        basic.load(Program({n: line for n, line in lines.items() if line.strip()}, basic.dialect.lexicon))
    return basic.program.add_command(_as_statement(command)) if command else END


def _as_statement(command: str) -> str:
    """DOS takes its commands at the prompt without Ctrl-D."""
    with suppress(BasicError):
        if not BASICS_OWN.match(command) and parse(command):
            return f'PRINT CHR$(4);"{command}"'
    return command
