"""GW-BASIC 3.23, the BASIC of the IBM PC and its like."""

from collections.abc import Mapping
from unicodedata import is_normalized, normalize

from basic.dialects import mbasic
from basic.dialects.gwbasic.display import CHARACTERS, CODES, GLYPHS
from basic.dialects.gwbasic.errors import ERRORS
from basic.dialects.gwbasic.files import FILE_KEYWORDS
from basic.dialects.gwbasic.language import LANGUAGE_KEYWORDS, GwAnswer
from basic.dialects.gwbasic.outside import OUTSIDE_KEYWORDS
from basic.dialects.gwbasic.pc import PC, PC_KEYWORDS
from basic.dialects.gwbasic.words import SPELLING
from basic.files.dos_files import CODE_PAGE
from basic.keywords import console, maths
from basic.numbers.gwbasic import NUMBERS
from basic.rules.dialect import ExpressionRules, TextRules


def _as_codes(text: str) -> str:
    return text if text.isascii() else text.translate(CODES)


def _composed(lines: Mapping[int, str]) -> dict[int, str]:
    """Some systems write é as an e and an accent, and the code page has only the whole letter."""
    return {
        number: text if is_normalized("NFC", text) else normalize("NFC", text)
        for number, text in lines.items()
    }


DIALECT = mbasic.DIALECT.extended(
    name="gwbasic",
    title="GW-BASIC 3.23",
    keywords=(*PC_KEYWORDS, *LANGUAGE_KEYWORDS, *FILE_KEYWORDS, *OUTSIDE_KEYWORDS),
    without=(console.null, maths.randomize_timer),
    spelling=SPELLING,
    numbers=NUMBERS,
    printing=mbasic.DIALECT.printing.but(characters=CHARACTERS, pictures=GLYPHS),
    messages=mbasic.DIALECT.messages.but(errors=ERRORS),
    expressions=ExpressionRules(survives_overrun=True, fn_takes_strings=True, string_order=_as_codes),
    loops=mbasic.DIALECT.loops.but(for_hides_while=False, zero_step_ends=False),
    answer=GwAnswer,
    traps_stray_resume=False,
    line_number_addresses=(46, 47, 839, 840),
    computer=PC,
    text=TextRules(code_page=CODE_PAGE, read=_composed),
)
