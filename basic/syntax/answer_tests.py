"""The strings with which a program compares what was typed, such as the "y" of IF A$="y".

A keyboard that has one letter case uses them to give an answer in the case that the author meant.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from math import inf
from typing import NamedTuple

from basic.patterns import lazy_pattern
from basic.syntax.lexer import Token
from basic.syntax.program import Program

READS = {"INPUT", "GET", "INKEY$", "INPUT$", "LINE"}
CUTS = {"LEFT$", "MID$"}
DATA_ITEM = lazy_pattern(r' *"([^"]*)"?|([^,]+)')
SEPARATORS = {":", "THEN", "ELSE", "AND", "OR"}


class Operand(NamedTuple):
    """A string, or a variable that is given strings, with which an answer is compared."""

    text: str
    is_variable: bool
    is_cut: bool
    """The answer is compared with one of its characters."""
    is_of_start: bool
    """Only the start of the answer is compared."""


class AnswerTests:
    """`significant` is the number of letters that tell two variables apart."""

    def __init__(self, program: Program, significant: int) -> None:
        parts = [
            (line, part)
            for line, text in program.lines.items()
            for part in _parts([_shortened(token, significant) for token in program.lexicon.tokenize(text)])
        ]
        self._reads = [line for line, part in parts if READS & _words(part)]
        self._constants = _constant_variables([part for _, part in parts])
        typed = _typed_variables([part for _, part in parts])
        self._tests = [(line, operand) for line, part in parts for operand in _operands(part, typed)]

    def spelling(self, answer: str, line: int, fold: Callable[[str], str]) -> str:
        """The answer in the letter case that is tested for, unless its own case is tested for too.

        `fold` gives what the keyboard makes of a text. The tests from `line` to the next read come first.
        """
        end = min((each for each in self._reads if each > line), default=inf)
        matches = {
            operand: [
                text
                for text in self._texts(operand)
                if text and fold(text) == (answer[: len(text)] if operand.is_of_start else answer)
            ]
            for operand in {operand for _, operand in self._tests}
        }
        near = [text for at, operand in self._tests if line <= at < end for text in matches[operand]]
        texts = near or [text for _, operand in self._tests for text in matches[operand]]
        if not texts or any(map(answer.startswith, texts)):
            return answer
        return texts[0] + answer[len(texts[0]) :]

    def _texts(self, operand: Operand) -> Iterable[str]:
        texts = self._constants.get(operand.text, []) if operand.is_variable else [operand.text]
        return dict.fromkeys("".join(texts) if operand.is_cut else texts)


def _operands(part: list[Token], typed: dict[str, bool]) -> Iterator[Operand]:
    """The other sides of a comparison that has an answer on one side."""
    words, answers = _words(part), READS | typed.keys()
    if _compares(part) and words & answers:
        cut = {argument.value for word, argument in zip(part, part[2:], strict=False) if word.value in CUTS}
        is_of_start = bool(cut & answers) or any(typed.get(word) for word in words)
        for token in part:
            if token.type == "STRING" or (token.type == "NAME" and token.value not in typed):
                yield Operand(token.value, token.type == "NAME", token.value in cut, is_of_start)


def _shortened(token: Token, significant: int) -> Token:
    is_string = token.type == "NAME" and token.value.endswith("$")
    return token._replace(value=f"{token.value[:-1][:significant]}$") if is_string else token


def _typed_variables(parts: list[list[Token]]) -> dict[str, bool]:
    """Each variable that holds an answer, and whether it holds only the answer's start."""
    typed: dict[str, bool] = {}
    for part in parts:
        words, names = _words(part), [token.value for token in part if token.type == "NAME"]
        if part[0].value in READS and "#" not in words:
            typed |= {name: typed.get(name, False) for name in names if name.endswith("$")}
        elif part[0].type != "NAME" or _compares(part):
            continue
        elif words & (READS | typed.keys() - {names[0]}):
            typed[names[0]] = bool(words & CUTS) or typed.get(names[0], False)
        elif names[0] in typed and words & CUTS:
            typed[names[0]] = True
    return typed


def _constant_variables(parts: list[list[Token]]) -> dict[str, list[str]]:
    """The strings of the listing that each variable may be given, by an assignment or by READ."""
    data = (token.value for part in parts for token in part if token.type == "DATA_TEXT")
    items = [quoted or bare.strip() for text in data for quoted, bare in DATA_ITEM.findall(text)]
    words = [item for item in dict.fromkeys(items) if item.lower() != item.upper() or not item.isascii()]
    assigned: dict[str, list[str]] = {}
    read: set[str] = set()
    for part in parts:
        names = [token.value for token in part if token.type == "NAME"]
        if part[0].value == "READ":
            read.update(name for name in names if name.endswith("$"))
        elif (
            names and part[0].value in ("LET", names[0]) and part[-1].type == "STRING" and not _compares(part)
        ):
            assigned.setdefault(names[0], []).append(part[-1].value)
    return assigned | {name: assigned.get(name, []) + words for name in read}


def _compares(part: list[Token]) -> bool:
    """Whether a part has a relation, apart from the = of an assignment."""
    is_assignment = part[0].type == "NAME" or part[0].value in ("LET", "FOR", "MID$", "LSET", "RSET")
    return sum(token.type in ("EQUAL", "RELATION") for token in part) > is_assignment


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """A line's statements, with a condition cut into its comparisons. Each of those begins with the IF."""
    opener: list[Token] = []
    for is_separator, group in groupby(
        tokens, lambda token: token.type != "STRING" and token.value in SEPARATORS
    ):
        part = list(group)
        if is_separator:
            opener = opener if part[-1].value in ("AND", "OR") else []
        else:
            yield opener + part
            opener = opener or part[:1] * (part[0].value == "IF")


def _words(tokens: list[Token]) -> set[str]:
    return {token.value for token in tokens if token.type not in ("STRING", "DATA_TEXT", "REMARK_TEXT")}
