"""Expressions for the compiler, each with the value of an operation once it has been stored.

Most results are stored at once, and then the rounding byte rarely matters. So each expression rounds
Python's own result, and the least and the greatest that the ROM could have made of it. Only if these
differ does it call the exact routine. single.py explains the method of rounding.
"""

from basic.numbers.five_byte.arithmetic import SPLIT, TIE_BREAKER

_ROUND = f"(y := (t := x * {SPLIT}) - x * {TIE_BREAKER})"
_IS_NO_TIE = f"t - x * {1 - 2.0**-50}"
_IN_RANGE = "(x < 1e35 if (x := %s) > 1e-30 else x < -1e-30 and x > -1e35)"

STORED = f"(t := {{a}} * {SPLIT}) - (t - {{a}} * {TIE_BREAKER}) if -1e38 < {{a}} < 1e38 else {{exact}}"

# The ROM's sum can be too large by the last bit of the larger operand's rounding byte. Python's sum can
# be trusted at a tie only if the operands are within a factor of 100, for then it is exact.
_SUM = (
    "t - y if (x := {a} %s {b}) and (s := {a} * {a} + {b} * {b}) > 1e-60 and s < 1e70"
    f" and {_ROUND} == t - (x + s / x * {2.0**-38})"
    f" and (y == {_IS_NO_TIE} or abs({{a}} * {{b}}) > s * 0.01) else {{exact}}"
)
# The sum of two stored numbers within a factor of 200 is exact, unless only the rounding byte is left.
_SUM_OF_STORED = (
    f"(t := x * {SPLIT}) - (t - x * {TIE_BREAKER}) if {_IN_RANGE % '{a} %s {b}'} and"
    " (y < 0.995 or (y > 1.005 and y < 1e9) if (y := {a} / x) > 0.005 else y < -0.005 and y > -1e9) else "
)
# A rough product is too large by under 2^-38 of itself, and the ROM's sum is out by under 2^-39 of the
# larger operand. Both ends of that margin are rounded on the grid of the smaller end, which is the finer.
_MARGIN = f"(s := x * (abs({{b}} / x) * {1.51 * 2.0**-38} + {0.51 * 2.0**-38}))"
_SUM_WITH_ROUGH = (
    f"t - y if {_IN_RANGE % '{a} %s {b}'}"
    f" and (y := (t := (y := x - {_MARGIN}) * {SPLIT}) - y) == t - (x + s)"
    " else {exact} if {b} else {a}"
)
# The fault of the two zero bytes needs a multiplier that is very near to one of 16 bits, but is not one.
_HAS_NO_FAULT = (
    f"((y := ((t := {{b}} * {2.0**37 + 1}) - (t - {{b}})) / {{b}}) > {1 + 2.0**-23}"
    f" or y < {1 - 2.0**-23} or y == 1.0)"
)
_DIVISOR = f"((t := {{b}} * {SPLIT}) - (t - {{b}} * {TIE_BREAKER}))"

RESULTS = {
    "+": _SUM % "+",
    "-": _SUM % "-",
    "*": f"t - y if {_IN_RANGE % '{a} * {b}'} and {_HAS_NO_FAULT} and {_ROUND} == {_IS_NO_TIE}"
    " else x and {exact}",
    "/": f"t - y if 0.0 < {{b}} * {{b}} < 1e70 and {_IN_RANGE % ('{a} / ' + _DIVISOR)}"
    f" and {_ROUND} == {_IS_NO_TIE} else {{exact}}",
}
RESULTS_OF_STORED = {sign: _SUM_OF_STORED % sign + RESULTS[sign] for sign in "+-"}
ROUGH_PRODUCT = f"x if {_IN_RANGE % '{a} * {b}'} and {_HAS_NO_FAULT} else x and {{exact}}"
RESULTS_WITH_ROUGH = {sign: _SUM_WITH_ROUGH % sign for sign in "+-"}
