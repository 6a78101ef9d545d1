"""Level II BASIC on the TRS-80 Model I, with the additions of Disk BASIC."""

from basic.devices.computer import Computer
from basic.dialects import altair
from basic.dialects.trs80 import files, keywords, screen_keywords
from basic.dialects.trs80.errors import MESSAGES
from basic.dialects.trs80.keyboard import TrsAnswer, TrsKeyboard
from basic.dialects.trs80.memory import LINE_NUMBERS, TrsMemory
from basic.dialects.trs80.screen import WIDTH
from basic.dialects.trs80.space import MEMORY
from basic.dialects.trs80.text import TEXT
from basic.dialects.trs80.video import Video
from basic.dialects.trs80.words import SPELLING
from basic.keywords import console, hardware
from basic.numbers.trs80 import NUMBERS

DIALECT = altair.DIALECT.extended(
    name="trs80",
    title="TRS-80 Level II BASIC",
    keywords=(*keywords.KEYWORDS, *screen_keywords.KEYWORDS, *files.KEYWORDS),
    without=(console.spc, console.null, hardware.wait),
    spelling=SPELLING,
    numbers=NUMBERS,
    printing=altair.DIALECT.printing.but(
        width=WIDTH, characters="".join(map(chr, range(256))), glyphs={0: None}
    ),
    messages=MESSAGES,
    expressions=altair.DIALECT.expressions.but(fn_takes_strings=True, fn_shares_parameter=False),
    answer=TrsAnswer,
    memory=MEMORY,
    text=TEXT,
    line_number_addresses=LINE_NUMBERS,
    computer=Computer(Video, TrsKeyboard, TrsMemory, slowness=2),
)
