"""DEC's BASIC-PLUS under RSTS, on a teletype: the BASIC of *101 BASIC Computer Games*."""

from basic.dialects import altair
from basic.dialects.dec import functions, matrices, operators, refused, statements
from basic.dialects.dec.answers import DecAnswer
from basic.dialects.dec.errors import MESSAGES
from basic.dialects.dec.interpreter import DecInterpreter
from basic.dialects.dec.plans import Plans
from basic.dialects.dec.using import using
from basic.dialects.dec.words import SPELLING, DecLexicon
from basic.keywords import console, hardware, variables
from basic.limits import LONG_LINE_NUMBER
from basic.numbers.dec import NUMBERS
from basic.rules.dialect import ExpressionRules, LoopRules, TextRules

CONTROLS = {0: "", 11: "\n" * 4, 12: "\n" * 4, 27: "$"}
"""What RSTS sends to a teletype for NUL, a vertical tab, a form feed and ESC."""

DIALECT = altair.DIALECT.extended(
    name="dec",
    title="DEC BASIC-PLUS",
    keywords=(
        *statements.KEYWORDS, *functions.KEYWORDS, *operators.KEYWORDS, *matrices.KEYWORDS, *refused.KEYWORDS,
        using,
    ),
    without=(
        console.cls, console.null, console.spc, variables.clear, hardware.peek, hardware.poke, hardware.fre,
        hardware.inp, hardware.out, hardware.usr, hardware.cload, hardware.csave,
    ),
    spelling=SPELLING,
    new_lexicon=DecLexicon,
    interpreter=DecInterpreter,
    significant_letters=40,
    numbers=NUMBERS,
    printing=altair.DIALECT.printing.but(
        obeys_tab=True,
        splits_numbers=True,
        glyphs={},
        stand_ins=CONTROLS | {code: CONTROLS.get(code & 127, chr(code & 127)) for code in altair.HIGH_CODES},
    ),
    messages=MESSAGES,
    expressions=ExpressionRules(
        survives_overrun=True, warns_with_line=True, fn_takes_strings=True, fn_shares_parameter=True
    ),
    loops=LoopRules(sets_variable_first=True, looks_ahead=True),
    declares_first=Plans,
    answer=DecAnswer,
    last_line_number=LONG_LINE_NUMBER,
    text=TextRules(continues_rows=True),
    missing_line_number=None,
)  # fmt: skip
