"""The PC itself: its devices, and the keywords that reach them."""

from basic.devices.computer import Computer
from basic.dialects.gwbasic.display import PcDisplay
from basic.dialects.gwbasic.events import EVENT_KEYWORDS
from basic.dialects.gwbasic.function_keys import FUNCTION_KEY_KEYWORDS
from basic.dialects.gwbasic.keyboard import PcKeyboard
from basic.dialects.gwbasic.memory import MEMORY_KEYWORDS, PcMemory
from basic.dialects.gwbasic.modes import MODE_KEYWORDS
from basic.dialects.gwbasic.screen import SCREEN_KEYWORDS
from basic.dialects.gwbasic.sound import SOUND_KEYWORDS
from basic.dialects.gwbasic.time_of_day import TIME_KEYWORDS

PC = Computer(PcDisplay, PcKeyboard, PcMemory)
PC_KEYWORDS = (
    *SCREEN_KEYWORDS,
    *MODE_KEYWORDS,
    *FUNCTION_KEY_KEYWORDS,
    *MEMORY_KEYWORDS,
    *SOUND_KEYWORDS,
    *TIME_KEYWORDS,
    *EVENT_KEYWORDS,
)
