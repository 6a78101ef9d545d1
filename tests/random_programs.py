"""Seeded random programs that loop a good deal, and are meant to trip an optimiser."""

import random

NUMBERS = ["0", "1", "1", "2", "3", "5", "7", "10", "-1", ".5", ".1", "2.5", "255", "32767", "4097"]
EDGES = ["16777215", "16777216", "-16777214", "1E10", "1E37", "1E-37", "40000", "8388609"]
RELATIONS = ["=", "<>", "<", ">", "<=", ">="]
SUBROUTINES = (9000, 9100, 9200)


class Generator:
    def __init__(self, seed, dialect):
        self.random, self.is_mbasic = random.Random(seed), dialect in ("mbasic", "gwbasic")
        self.pick = self.random.choice
        self.variables = ["A", "B", "C", "I", "J", "K"] + ["N%", "M%", "D#"] * self.is_mbasic
        self.wildness = self.pick([0, 0, 0.02, 0.1])
        self.fractions = self.pick([0, 0.1, 0.5])

    def chance(self, probability):
        return self.random.random() < probability

    def number(self, depth=2):
        if depth == 0 or self.chance(0.2):
            if self.chance(self.wildness):
                return self.pick(EDGES)
            constants = [text for text in NUMBERS if "." not in text or self.chance(self.fractions)]
            return self.pick(self.variables if self.chance(0.6) else constants)
        a, b = self.number(depth - 1), self.number(depth - 1)
        forms = [
            f"({a}+{b})",
            f"({a}-{b})",
            f"{a}+{b}",
            f"{a}-1",
            f"({a}*{b})",
            f"-{a}",
            self.element(depth - 1),
        ]
        forms += [
            f"INT({a}/{self.pick(['2', '7', '-3', f'(ABS({b})+1)'])})",
            f"ABS({a})",
            f"SGN({a})",
            f"INT({a})",
        ]
        forms += [
            f"({self.condition(depth - 1)})",
            f"FNA({a})",
            f"LEN({self.text(depth - 1)})",
            "INT(RND(1)*9)",
        ]
        if self.chance(self.fractions):
            forms = [
                f"{a}/2",
                f"{a}*4",
                f"{a}/(ABS({b})+1)",
                f"SQR(ABS({a}))",
                f"{a}*.3",
                "RND(1)",
                f"SIN({a})",
            ]
        if self.chance(self.wildness + 0.03):
            forms = [
                f"{a}/{b}",
                f"INT({a}/{b})",
                f"({a} AND {b})",
                f"(NOT {a})",
                f"ASC({self.text(0)})",
                f"{a}^2",
            ]
            forms += [
                f"({a} MOD {b})",
                f"({a}\\{b})",
                f"({a} XOR 5)",
                f"FIX({a})",
                f"CINT({a})",
            ] * self.is_mbasic
        return self.pick(forms)

    def small(self, depth=1):
        """Nearly always from 0 to 5."""
        if self.chance(self.wildness + 0.02):
            return self.number(depth)
        return self.pick(["1", "3", "L", "L", "L+1", f"FNS({self.number(depth)})"])

    def element(self, depth=1):
        return self.pick([f"V({self.small(depth)})", f"W({self.small(0)},{self.small(0)})"])

    def condition(self, depth=1):
        test = f"{self.pick(self.variables)}{self.pick(RELATIONS)}{self.number(depth)}"
        if depth and self.chance(0.3):
            return f"{self.pick(['', 'NOT '])}{test} {self.pick(['AND', 'OR'])} {self.condition(depth - 1)}"
        return self.pick([test] * 6 + [f'S$<"{self.pick("AMZ")}"', self.number(depth)])

    def text(self, depth=1):
        if depth == 0:
            return self.pick(["S$", "T$", '"HELLO"', "U$(L)"])
        inner, count = self.text(depth - 1), self.small()
        forms = [
            f"LEFT$({inner}+S$,9)",
            f"MID$({inner},{count}+1,2)",
            f"MID$({inner},2)",
            f"RIGHT$({inner},{count})",
        ]
        return self.pick([*forms, f"CHR$(65+{count})", f"STR$({self.number(1)})", f"{inner}+T$"])

    def action(self):
        variable = self.pick(self.variables)
        forms = [f"{variable}={self.number()}", f"{variable}={variable}{self.pick('+-')}{self.number(0)}"] * 3
        forms += [f"{self.element()}={self.number()}", f"{self.pick(['S$', 'U$(L)'])}={self.text()}"]
        forms += [
            f"PRINT {self.number()};{self.text()}",
            f"L=FNS({self.number(1)})",
            f"RESTORE:READ {variable}",
        ]
        forms += [f"{variable}=FNS({variable})", f"PRINT {variable}"]
        if self.is_mbasic:
            forms += [self.pick(["SWAP A,B", "SWAP L,V(L)", "SWAP V(1),W(L,2)", 'MID$(T$,1)="Q"'])]
        return self.pick(forms)

    def block(self, depth, level):
        """Lines in which `@` stands for a line number that is chosen later."""
        lines = []
        for _ in range(self.random.randint(1, 5)):
            kind = self.random.random()
            if kind < 0.25 and depth:
                lines += self.loop(depth, level)
            elif kind < 0.4:
                otherwise = f" ELSE {self.action()}" * (self.is_mbasic and self.chance(0.5))
                lines.append(f"IF {self.condition()} THEN {self.action()}{otherwise}")
            elif kind < 0.5:
                lines.append(
                    self.pick([f"IF {self.condition()} THEN @"] * 3 + [f"ON {self.small()} GOTO @,@"])
                )
            elif kind < 0.6 and level < len(SUBROUTINES):
                first, second = (self.pick(SUBROUTINES[level:]) for _ in "12")
                lines.append(self.pick([f"GOSUB {first}", f"ON {self.small()} GOSUB {first},{second}"]))
            else:
                lines.append(":".join(self.action() for _ in range(self.pick([1, 1, 2]))))
        return lines

    def loop(self, depth, level):
        body, name = self.block(depth - 1, level), self.pick(["I", "J", "K", "L"] + ["N%"] * self.is_mbasic)
        if self.is_mbasic and self.chance(0.25):
            return [f"{name}=0:WHILE {name}<4", *body, f"{name}={name}+1:WEND"]
        ranges = ["0 TO 4", "1 TO 3", "4 TO 1 STEP -1", "0 TO 2 STEP .5", f"1 TO {self.small()}"]
        if name != "L":
            ranges += [
                "16777213 TO 16777222 STEP 3",
                f"{self.number(0)} TO 5 STEP {self.pick(['L+1', 'B', '2'])}",
            ]
        return [f"FOR {name}={self.pick(ranges)}", *body, self.pick([f"NEXT {name}", f"NEXT {name}", "NEXT"])]

    def numbered(self, lines, first):
        numbered = []
        for index, line in enumerate(lines):
            while "@" in line:
                near = index + self.pick([1, 2, 2, 3, 5, -1, -3])
                line = line.replace("@", str(first + min(max(near, 0), len(lines) - 1)), 1)
            numbered.append(f"{first + index} {line}")
        return numbered

    def program(self):
        lines = [
            '1 DIM V(7),W(6,6),U$(6):T$="AB":DEF FNA(X)=X*2+A:DATA 3',
            "2 DEF FNS(X)=INT(ABS(X)-INT(ABS(X)/5)*5)",
        ]
        if self.is_mbasic and self.chance(0.6):
            lines += ["3 ON ERROR GOTO 9900", "9900 PRINT ERR;ERL:RESUME NEXT"]
        main = [*self.block(3, 0), *self.block(2, 0), "R=R+1:IF R<25 THEN 100", "END"]
        lines += self.numbered(main, 100)
        for level, first in enumerate(SUBROUTINES, 1):
            lines += self.numbered([*self.block(1, level), "RETURN"], first)
        return "\n".join(sorted(lines, key=lambda line: int(line.split()[0]))) + "\n"


def random_program(seed, dialect):
    return Generator(seed, dialect).program()
