"""GW-BASIC 3.23, the BASIC of the IBM PC and its like, in text mode."""

from basic.dialects import mbasic
from basic.dialects.gwbasic.keywords import KEYWORDS
from basic.rules.dialect import TextRules

DIALECT = mbasic.DIALECT.extended(
    name="gwbasic",
    title="GW-BASIC 3.23",
    keywords=KEYWORDS,
    text=TextRules(code_page="cp437"),
)
