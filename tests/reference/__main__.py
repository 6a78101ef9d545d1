"""Runs a listing on the real interpreter, with its answers on standard input.

Without FILE, standard input is typed at the interpreter's own prompt.
With --screens, on a machine that has one, the screen is printed at each wait and at the end.
"""

import argparse
import sys
from pathlib import Path

from tests.reference import MACHINES, SCREEN_MACHINES, WAITING

options = argparse.ArgumentParser(prog="python -m tests.reference", description=__doc__)
options.add_argument("file", nargs="?", type=Path)
options.add_argument("--dialect", choices=MACHINES, default="altair")
options.add_argument("--seed", type=int, default=0)
options.add_argument("--screens", action="store_true")
options.add_argument("--keep-case", action="store_true", help="ignored: the real ones always do")
arguments = options.parse_args()
has_screen = arguments.dialect in SCREEN_MACHINES
if arguments.screens and not has_screen:
    options.error("a teletype has no screen")
machine = MACHINES[arguments.dialect]()


def show(printed: str) -> None:
    if arguments.screens:
        screen = (
            machine.last_screen if machine.state not in WAITING and machine.last_screen else machine.screen()
        )
        printed = "".join(row.rstrip(" ") + "\n" for row in getattr(screen, "rows", screen)) + "\f\n"
    elif machine.state == "ready" and not arguments.file:
        printed += machine.ready
    print(printed, end="", flush=True)


def answer(row: str) -> str:
    if machine.state in ("asking", "ready"):
        return machine.type(row)
    if arguments.dialect == "gwbasic":
        return machine.press([row.strip("{}").upper() if len(row) > 1 else row or "\r"])
    return machine.press(row or "\r")


machine.seed(arguments.seed)
if arguments.file:
    machine.load(arguments.file.read_bytes().decode("latin-1"))
    show(machine.run() if has_screen else machine.type("RUN").removeprefix("RUN\n"))
while machine.state in WAITING or (machine.state == "ready" and not arguments.file):
    if not (line := sys.stdin.readline()):
        break
    show(answer(line.rstrip("\r\n")))
ending = machine.ending if has_screen and machine.state not in WAITING else ""
print(f"[{machine.state}] {ending}".rstrip(), file=sys.stderr)
