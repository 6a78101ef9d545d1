"""Finds the uses of a keyword that run here, but that were probably written for another machine."""

import re
from collections.abc import Iterable, Iterator, Mapping

from basic.syntax.lexer import Lexicon
from basic.syntax.vocabulary import Keyword


def code_only(text: str, lexicon: Lexicon) -> str:
    """The line in capitals and of the same length, with its strings, remarks and DATA blanked."""
    code = list(text.encode("ascii", "replace").decode().upper())
    for kind, _, start, end in lexicon.tokenize(text):
        if kind == "STRING":  # its quotes stay
            start, end = start + 1, end - text.endswith('"', start + 1, end)
        if kind in ("STRING", "DATA_TEXT", "REMARK_TEXT"):
            code[start:end] = " " * (end - start)
    return "".join(code)


def find_cautions(
    lines: Mapping[int, str], keywords: Iterable[Keyword], lexicon: Lexicon
) -> Iterator[tuple[int, int, str]]:
    """The line, column and message of the first use that each caution of the records applies to."""
    whole = "\n".join(lines.values()).upper()
    for keyword in keywords:
        for caution in keyword.cautions:
            if keyword.name not in whole or not re.search(caution.pattern, whole):
                continue
            users = sorted((line, text) for line, text in lines.items() if keyword.name in text.upper())
            if any(re.search(caution.unless, code_only(text, lexicon)) for _, text in users):
                continue
            for line, text in users:
                code = code_only(text, lexicon)
                if found := re.search(caution.pattern, code):
                    yield (
                        line,
                        code.index(keyword.name, found.start()),
                        caution.message.format(*found.groups()),
                    )
                    break
