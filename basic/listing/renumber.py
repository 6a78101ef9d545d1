"""RENUM: changes line numbers and the references to them, and nothing else."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from basic.errors import ListingError
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.rows import as_number
from basic.syntax.lexer import Lexicon, StoredText, Token

ZERO_IS_NO_LINE = (["ERROR", "GOTO"], ["RESUME"], ["ERL", "="], ["ERL", "<>"], ["ERL", ">"])
DIRECT_MODE = 65535
"""What ERL gives for an error at the prompt."""


def renumber(
    lines: Mapping[int, str], lexicon: Lexicon, new: int = 10, old: int = 0, step: int = 10
) -> tuple[dict[int, str], list[str]]:
    """Numbers the lines from `old` on as `new`, `new + step` and so on.

    Gives the new program, and a report of each reference to a missing line. Raises ListingError.
    """
    numbers = _new_numbers(sorted(lines), new, old, step)
    taken = set(numbers.values())
    result, reports = {}, []
    for before, number in numbers.items():
        text, edits = lines[before], []
        for token, role in _references(text, lexicon):
            target = as_number(token.value)
            if target not in numbers:
                report = f"line {number} refers to line {target}, which was missing"
                clash = f", and now means another line numbered {target}" if target in taken else ""
                reports.append(report + clash)
            elif numbers[target] != target:
                if numbers[target] == 0 and role:
                    raise ListingError(f"line {target} cannot become 0, because {role} 0 means no line")
                edits.append((token, str(numbers[target])))
        for token, digits in reversed(edits):
            text = _replace(text, token, digits)
        result[number] = text
        if len(f"{number}{result[number]}".rstrip()) > LINE_LENGTH:
            raise ListingError(f"line {before} would grow past {LINE_LENGTH:,} characters")
    return result, list(dict.fromkeys(reports))


def _replace(text: str, old: Token, digits: str) -> str:
    """A line of a tokenised file keeps its other stored tokens."""
    new_text = text[: old.start] + digits + text[old.end :]
    if not isinstance(text, StoredText):
        return new_text
    shift = len(new_text) - len(text)
    before = [token for token in text.tokens if token.end <= old.start]
    after = [token.moved(shift) for token in text.tokens if token.start >= old.end]
    return StoredText.of(new_text, text.dialect_name, text.lexicon, before + after)


def _new_numbers(numbers: list[int], new: int, old: int, step: int) -> dict[int, int]:
    if step < 1 or new < 0:
        raise ListingError("the step must be at least 1, and the first number at least 0")
    kept = {number: number for number in numbers if number < old}
    moved = {number: new + index * step for index, number in enumerate(numbers[len(kept) :])}
    if kept and moved and new <= max(kept):
        raise ListingError(f"that would reorder the lines: the new numbers must start above {max(kept)}")
    if (last := max(moved.values(), default=0)) > LAST_LINE_NUMBER:
        raise ListingError(
            f"the last line would be {last}, past {LAST_LINE_NUMBER}; use a smaller start or step"
        )
    return kept | moved


def _references(text: str, lexicon: Lexicon) -> Iterator[tuple[Token, str]]:
    """Each line number, with the words before it if 0 would mean something else after them.

    The line at which CHAIN starts is the other program's, so it is no LINE token; its DELETE range is.
    """
    tokens = lexicon.tokenize(text)
    for index, (previous, token) in enumerate(pairwise(tokens), 1):
        if token.type != "LINE" or not token.value:
            continue
        words = [token.value for token in tokens[max(0, index - 2) : index] if token.type != "STRING"]
        role = next((" ".join(start) for start in ZERO_IS_NO_LINE if words[-len(start) :] == start), "")
        target = as_number(token.value)
        if not (role and target == 0) and not (
            previous.type in ("EQUAL", "RELATION") and target == DIRECT_MODE
        ):
            yield token, role
