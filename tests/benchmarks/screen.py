"""Times printing on the screen: python tests/benchmarks/screen.py [path of pcbasic]"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import pexpect

LISTING = str(Path(__file__).with_name("screen.bas"))
PYBASIC = [sys.executable, "-m", "basic", LISTING, "--dialect", "gwbasic"]


def on_pipe(command):
    output = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    if b"DONE" not in output:
        sys.exit(f"the listing did not finish under {command[0]}")
    return output


def on_terminal(command):
    """Only the cells that changed are sent, so the last word may not come whole."""
    child = pexpect.spawn(command[0], command[1:], dimensions=(25, 80), timeout=600, maxread=1 << 16)
    output = child.read()
    if child.wait():
        sys.exit("the listing failed on a terminal")
    return output


def measure(label, run, command, rounds=5):
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        output = run(command)
        times.append(time.perf_counter() - started)
    print(f"| {label} | {statistics.median(times):.2f} | {len(output):,} |", flush=True)


if __name__ == "__main__":
    print("| Run | s | Bytes written |\n|---|---|---|")
    measure("On a pipe", on_pipe, PYBASIC)
    measure("On a terminal", on_terminal, PYBASIC)
    for peer in sys.argv[1:]:
        measure(
            "PC-BASIC, on a pipe",
            on_pipe,
            [peer, LISTING, "--interface=none", "--quit=True", "--output=/dev/stdout"],
            rounds=1,
        )
