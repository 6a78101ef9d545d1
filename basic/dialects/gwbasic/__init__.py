"""GW-BASIC 3.23, the BASIC of the IBM PC and its like, in text mode."""

from basic.dialects import mbasic
from basic.dialects.gwbasic.keywords import KEYWORDS
from basic.dialects.gwbasic.pc import PC, PC_KEYWORDS
from basic.rules.dialect import TextRules

DIALECT = mbasic.DIALECT.extended(
    name="gwbasic",
    title="GW-BASIC 3.23",
    keywords=(*KEYWORDS, *PC_KEYWORDS),
    computer=PC,
    text=TextRules(code_page="cp437"),
)
