"""Where the program and its variables would lie in the real memory, for FRE and PEEK."""

import re

from basic.dialects.commodore.magazines import QUOTED
from basic.dialects.commodore.text import shifted_letters, text_codes
from basic.dialects.commodore.tokens import FORMAT, WORDS
from basic.dialects.microsoft6502.memory import Layout
from basic.dialects.microsoft6502.storage import memory_rules
from basic.patterns import lazy_pattern

ROM = 40960
SPELLED = dict(enumerate(WORDS, 128))
TEXT_OR_KEYWORD = lazy_pattern(
    rf'"[^"]*"?|(REM)(.*)|(DATA)((?:"[^"]*"?|[^:"])*)|(\?|{"|".join(map(re.escape, WORDS))})|\{{.*?\}}|.',
    re.IGNORECASE | re.DOTALL,
)


def tokenised(text: str) -> bytes:
    line, shifted = "", shifted_letters(text)
    for found in TEXT_OR_KEYWORD.finditer(text.lstrip(" ")):
        if word := found[1] or found[3] or found[5]:
            line += chr(128 + WORDS.index(word.upper().replace("?", "PRINT")))
        rest = found[2] or found[4] or ("" if word else found[0])
        line += text_codes(rest, shifted)
    return line.encode("latin-1")


LAYOUT = Layout(first_pointer=43, text_pointer=122, program_end=174, tokenise=tokenised, form=FORMAT)
MEMORY = memory_rules(ROM, {"GOSUB": 178, "FOR": 168}, tokenised)


def listed(text: str) -> str:
    """The PETSCII that LIST prints for a line."""
    parts = QUOTED.split(tokenised(text).decode("latin-1"))
    return "".join(part if index % 2 else part.translate(SPELLED) for index, part in enumerate(parts))
