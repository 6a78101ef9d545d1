"""Random programs for any dialect, of a few kinds. Each uses only the words that its dialect has."""

import random
import re

from basic.dialects import dialect_named
from tests.random_programs import Generator

KINDS = ("operations", "expressions", "layouts", "programs")
OPERATORS = "+ - * / + - * / ^ = < >= AND OR MOD XOR".split()
FUNCTIONS = "ABS ATN COS EXP INT LOG SGN SIN SQR TAN FIX CINT CSNG CDBL".split()
TEXT_FUNCTIONS = ["LEN(STR$({}))", "VAL(STR$({}))", "ASC(RIGHT$(STR$({}),1))"]
FORMATS = ["###", "#.##", "+##.#", "##.##-", "$$###.##", "**#,###.#", "##.##^^^^", ".###", "**$##.##"]


class Programs(Generator):
    def text(self, depth=1):
        """Never takes 0 characters, which the Altair refuses and pybasic allows on purpose."""
        text = super().text(depth)
        return f"{text[:-1]}+1)" if re.match(r"RIGHT\$.*\)$", text) else text


class Sampler:
    def __init__(self, dialect, seed):
        self.dialect, self.seed, self.random = dialect, seed, random.Random(seed)
        self.pick = self.random.choice
        self.keywords = dialect_named(dialect).lexicon.keywords
        self.functions = [name for name in FUNCTIONS if name in self.keywords]
        self.operators = [name for name in OPERATORS if not name.isalpha() or name in self.keywords]

    def number(self):
        digits = str(self.random.randrange(10 ** self.random.randint(1, 9)))
        point = self.random.randint(0, len(digits))
        return self.pick(["", "", "-"]) + self.pick(
            [
                str(self.random.randrange(12)),
                str(2 ** self.random.randrange(26) + self.pick([-1, 0, 1])),
                f"{digits[:point]}.{digits[point:]}",
                f"{digits[:2]}.{digits[2:6]}E{self.random.randint(-18, 18)}",
            ]
        )

    def formula(self, depth):
        if depth == 0:
            return self.pick(["A", "B", self.number(), str(self.random.randrange(10))])
        a, b, operator = self.formula(depth - 1), self.formula(depth - 1), self.pick(self.operators)
        forms = [f"({a} {operator} {b})", f"{a} {operator} {b}", f"{self.pick(self.functions)}({a})"]
        return self.pick([*forms, *forms, self.pick(TEXT_FUNCTIONS).format(a)])

    def showing(self, formula):
        """The second number that is printed shows the bits that the first one rounds away."""
        operands = f"A={self.number()}:B={self.number()}"
        return f"10 {operands}\n20 X={formula}\n30 PRINT X\n40 Y=VAL(STR$(X)):PRINT X-Y\n"

    def operations(self):
        function = self.pick(self.functions)
        return self.showing(self.pick([f"A{self.pick('+-*/^')}B", f"{function}(A)", f"{function}(ABS(A))"]))

    def expressions(self):
        return self.showing(self.formula(3))

    def layouts(self):
        """PRINT's items and separators, and PRINT USING."""
        lines = []
        for number in (10, 20, 30):
            column = self.random.randint(1, 30)
            items = [self.number(), self.number(), '"TEXT"', f"TAB({column})", f"SPC({column})"]
            text = "".join(self.pick(items) + self.pick(";;,") for _ in range(self.random.randint(1, 4)))
            if "USING" in self.keywords and self.random.random() < 0.5:
                text = f'USING "{self.pick(FORMATS)}";{self.number()};'
            lines.append(f"{number} PRINT {text[: self.pick([-1, None])]}\n")
        return "".join(lines) + '40 PRINT "."\n'

    def programs(self):
        """Loops, jumps, subroutines, arrays and strings."""
        return Programs(self.seed, "mbasic" if "WHILE" in self.keywords else "altair").program()


def sample(kind, dialect, seed):
    return getattr(Sampler(dialect, seed), kind)()
