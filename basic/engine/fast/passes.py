"""The optimisations. Any of them can be left out, and the tests do so to see that nothing changes."""

from basic.engine.fast.direct_arrays import DirectArrays
from basic.engine.fast.inline_functions import InlineFunctions
from basic.engine.fast.inline_rounding import InlineRounding
from basic.engine.fast.translator import RegionTranslator
from basic.engine.fast.whole_numbers import WholeNumbers
from basic.engine.state import State

# Each has its say in this order, and hands what it cannot improve to the next. All need the last.
PASSES: dict[str, type[RegionTranslator]] = {
    "inline functions": InlineFunctions,
    "direct arrays": DirectArrays,
    "whole numbers": WholeNumbers,
    "inline rounding": InlineRounding,
    "regions": RegionTranslator,
}


def translator_with(names: frozenset[str], state: State) -> RegionTranslator:
    chosen = tuple(one for name, one in PASSES.items() if name in names or one is RegionTranslator)
    translator: RegionTranslator = type("Optimiser", chosen, {})(state)
    return translator
