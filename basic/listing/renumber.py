"""RENUM: changes line numbers and the references to them, and nothing else."""

from collections.abc import Iterator, Mapping

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER
from basic.syntax.lexer import Lexicon, Token


def renumber(
    lines: Mapping[int, str], lexicon: Lexicon, new: int = 10, old: int = 0, step: int = 10
) -> tuple[dict[int, str], list[str]]:
    moved = [number for number in lines if number >= old]
    numbers = {number: number for number in lines} | {n: new + i * step for i, n in enumerate(moved)}
    order = list(numbers.values())
    if order != sorted(set(order)) or max(order, default=0) > LAST_LINE_NUMBER:
        raise ListingError("that numbering would reorder the lines or overflow")
    result, reports = {}, []
    for number, text in lines.items():
        for token in reversed(list(_references(text, lexicon))):
            if int(token.value) in numbers:
                text = f"{text[: token.start]}{numbers[int(token.value)]}{text[token.end :]}"
            else:
                reports.append(f"line {numbers[number]} refers to {token.value}, which is missing")
        result[numbers[number]] = text
    return result, reports


def _references(text: str, lexicon: Lexicon) -> Iterator[Token]:
    return (token for token in lexicon.tokenize(text) if token.type == "LINE" and token.value)
