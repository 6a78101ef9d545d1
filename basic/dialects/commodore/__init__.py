"""Commodore BASIC V2, on the Commodore 64."""

from basic.devices.computer import Computer
from basic.dialects import altair
from basic.dialects.commodore.answers import ScreenAnswer
from basic.dialects.commodore.dynamic_keyboard import obey_poked_keys
from basic.dialects.commodore.editor import Editor
from basic.dialects.commodore.errors import MESSAGES
from basic.dialects.commodore.files import FILE_KEYWORDS
from basic.dialects.commodore.keyboard import CommodoreKeyboard
from basic.dialects.commodore.keywords import KEYWORDS, NOT_KEYWORDS
from basic.dialects.commodore.memory import CommodoreMemory
from basic.dialects.commodore.prg import PRG
from basic.dialects.commodore.storage import MEMORY
from basic.dialects.commodore.text import TEXT
from basic.dialects.commodore.video import WIDTH
from basic.dialects.commodore.words import SPELLING
from basic.numbers.five_byte import COMMODORE
from basic.rules.dialect import ExpressionRules

DIALECT = altair.DIALECT.extended(
    name="commodore",
    title="Commodore 64 BASIC V2",
    keywords=(*KEYWORDS, *FILE_KEYWORDS),
    without=NOT_KEYWORDS,
    spelling=SPELLING,
    numbers=COMMODORE,
    printing=altair.DIALECT.printing.but(width=WIDTH, characters="".join(map(chr, range(256))), glyphs={}),
    messages=MESSAGES,
    expressions=ExpressionRules(fn_shares_parameter=True, strings_are_conditions=True),
    answer=ScreenAnswer,
    memory=MEMORY,
    text=TEXT,
    program_file=PRG,
    line_number_addresses=(57, 58, 59, 60, 63, 64),
    computer=Computer(Editor, CommodoreKeyboard, CommodoreMemory, after_run=obey_poked_keys),
)
