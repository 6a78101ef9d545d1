"""Shows how time and memory grow with a listing's length and a run's: python -m tests.benchmarks.growth

Every figure is for a whole process.
"""

import tempfile
from pathlib import Path

from tests.benchmarks.compare import PYBASIC, measure

STATEMENTS = ('A=A+1:B$="LINE {0}"', "IF A<0 THEN {0}", "C(1)=A*2+{0}", 'PRINT "AT";{0}', "GOSUB 60000")
# It prints, makes strings, calls, and jumps out of a loop, as a game does.
ENDLESS = """10 FOR I=1 TO 9:GOSUB 40:IF RND(1)<.2 THEN 10
20 NEXT:PRINT A$:GOTO 10
40 A$=RIGHT$(A$+STR$(INT(RND(1)*52)),40):RETURN
"""


def long_listing(count):
    """Each line is run once, so each has to be parsed."""
    lines = [f"{n} {STATEMENTS[n % len(STATEMENTS)].format(n)}" for n in range(1, count - 1)]
    return [*lines, '59999 PRINT "DONE":END', "60000 RETURN"]


def run(folder, text, *options):
    path = Path(folder, "growth.bas")
    path.write_text(text)
    return measure([*PYBASIC, str(path), *options], folder)


def main():
    with tempfile.TemporaryDirectory() as folder:
        # The smallest come first, because on Linux a child's peak is never below its parent's.
        print("| Statements of an endless game | Peak MB |\n|---|---|")
        for steps in (100_000, 1_000_000, 10_000_000):
            print(f"| {steps:,} | {run(folder, ENDLESS, '--max-steps', str(steps))[1]:.1f} |")
        pairs = "".join(f"{line} A=A+{line}:B=A*2\n" for line in range(1, 20_001))
        print(f"\n20,000 lines of two assignments: {run(folder, pairs)[0]:.1f} s")
        print("\n| Lines | Clean | Flattened onto one line |\n|---|---|---|")
        for count in (5_000, 50_000):
            runs = [run(folder, joint.join(long_listing(count))) for joint in ("\n", " ")]
            assert all(output.endswith("DONE\n") for _, _, output in runs)
            print(f"| {count:,} | {' | '.join(f'{s:.1f} s, {peak:.0f} MB' for s, peak, _ in runs)} |")


if __name__ == "__main__":
    main()
