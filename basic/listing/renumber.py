"""RENUM: changes line numbers and the references to them, and reports the uses that it cannot follow."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from basic.errors import ListingError
from basic.interpreter.trap import DIRECT_LINE
from basic.limits import LAST_LINE_NUMBER, LINE_LENGTH
from basic.listing.rows import as_number
from basic.patterns import lazy_pattern
from basic.rules.dialect import Dialect
from basic.syntax.lexer import StoredText, Token

ARITHMETIC = ("+", "-", "*", "/", "\\", "^", "MOD")
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
RELATIONS = ("=", "<>", *MIRRORED)
EVENTS = ("ERROR", "KEY", "TIMER", "PEN", "STRIG", "PLAY", "COM")
"""ON with one of these and line 0 turns the trap off."""
COMMAND_IN_STRING = lazy_pattern(
    r"(?:GO ?TO|GOSUB|RUN|LIST) *([0-9]{1,5})|(?:GO ?TO|GOSUB) *$", re.IGNORECASE
)
"""A program may type such a string, through a function key or the keyboard's buffer."""


class Reference(NamedTuple):
    token: Token
    zero_after: str = ""
    """The words after which 0 means no line, if it stands after such."""
    relation: str = ""
    """How ERL is compared with it."""


def renumber(
    lines: Mapping[int, str], dialect: Dialect, new: int = 10, old: int = 0, step: int = 10
) -> tuple[dict[int, str], list[str]]:
    """Numbers the lines from `old` on as `new`, `new + step` and so on.

    Gives the new program, and a report for each line that may now do something else. Raises ListingError.
    """
    numbers = _new_numbers(sorted(lines), new, old, step)
    moved = {before for before, after in numbers.items() if before != after}
    taken = set(numbers.values())
    result, reports = {}, []
    for before, number in numbers.items():
        text = lines[before]
        tokens, edits = dialect.lexicon.tokenize(text), []
        for token, zero_after, relation in _references(tokens):
            target = as_number(token.value) if token.value else dialect.missing_line_number
            if target is None or (target == 0 and zero_after) or (target == DIRECT_LINE and relation):
                continue
            if (after := numbers.get(target, _new_bound(numbers, target, relation))) is None:
                clash = f", and now means another line numbered {target}" if target in taken else ""
                if token.value or clash:
                    reports.append(f"line {number} refers to line {target}, which was missing{clash}")
            elif after != target:
                if after == 0 and zero_after:
                    raise ListingError(f"line {target} cannot become 0, because {zero_after} 0 means no line")
                edits.append((token, str(after)))
        if moved:
            reports += [f"check line {number}, which {use}" for use in _other_uses(tokens, dialect, moved)]
        for token, digits in sorted(edits, key=lambda edit: -edit[0].start):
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


def _new_bound(numbers: dict[int, int], target: int, relation: str) -> int | None:
    """For a comparison such as ERL<=250 with no line 250, the new number that takes in the same lines."""
    if relation not in MIRRORED:
        return None
    olds = list(numbers)
    index = bisect_right(olds, target) - 1 if relation in ("<=", ">") else bisect_left(olds, target)
    if index < 0:
        return numbers[olds[0]] - 1 if numbers[olds[0]] else None
    return numbers[olds[index]] if index < len(olds) else numbers[olds[-1]] + 1


def _words(tokens: list[Token]) -> list[str]:
    """The value of each token that is code, and then blanks, which an index before the start finds too."""
    texts = ("STRING", "DATA_TEXT", "REMARK_TEXT")
    return [*("" if token.type in texts else token.value for token in tokens), "", "", "", ""]


def _references(tokens: list[Token]) -> Iterator[Reference]:
    """The line at which CHAIN starts is the other program's, so it is no LINE token; its DELETE range is."""
    words, start = _words(tokens), 0
    for index, token in enumerate(tokens):
        if token.type in ("COLON", "THEN", "ELSE"):
            start = index + 1
        elif token.type == "LINE" and words[index - 1] not in RELATIONS:
            is_trap = words[start] == "ON" and words[start + 1] in EVENTS and tokens[start + 1].type != "NAME"
            is_off = is_trap or words[index - 1] == "RESUME"
            zero_after = f"{words[start + 1]} {words[index - 1]}" if is_trap else words[index - 1]
            yield Reference(token, zero_after if is_off else "")
        elif token[:2] == ("BARE_FUNCTION", "ERL") and (compared := _compared_with_erl(tokens, index)):
            yield compared


def _compared_with_erl(tokens: list[Token], index: int) -> Reference | None:
    """The number in ERL=200 or 200=ERL, if it stands alone on its side."""
    words = _words(tokens)
    for way in (1, -1):
        sign, number = words[index + way], words[index + 2 * way]
        is_alone = words[index - way] not in ARITHMETIC and words[index + 3 * way] not in (*ARITHMETIC, ".")
        if sign in RELATIONS and number.isdigit() and is_alone:
            relation = sign if way > 0 else MIRRORED.get(sign, sign)
            return Reference(tokens[index + 2 * way], f"ERL {relation}", relation)
    return None


def _other_uses(tokens: list[Token], dialect: Dialect, moved: set[int]) -> Iterator[str]:
    """Each way in which a line depends on the numbers, and cannot be changed to suit the new ones."""
    words = _words(tokens)
    for index, token in enumerate(tokens):
        word, address = words[index], words[index + 2]
        if token[:2] == ("BARE_FUNCTION", "ERL") and not _compared_with_erl(tokens, index):
            yield "uses the value of ERL, a line's new number"
        elif word == "PEEK" and address.isdigit() and as_number(address) in dialect.line_number_addresses:
            yield "reads a line's new number with PEEK"
        elif token.type == "STRING" and dialect.computer and (found := COMMAND_IN_STRING.search(token.value)):
            if int(found[1]) in moved if found[1] else words[index + 1] not in ("", ":"):
                yield "has a command in a string, whose line number was not changed"
        elif word in ("TRON", "TRACE") and token.type != "NAME":
            yield f"has {word}, which prints the new numbers"
        elif word in ("MERGE", "DEL", "LLIST", "EDIT") and token.type != "NAME":
            yield f"has {word}, which depends on the old numbers"
