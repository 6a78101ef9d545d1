"""TIMER, TIME$ and DATE$. Setting them changes only the program's own clock."""

import re

from basic.devices.clock import Clock
from basic.errors import illegal
from basic.interpreter.interpreter import Interpreter
from basic.keywords.define import function, statement
from basic.numbers.system import Value
from basic.patterns import lazy_pattern
from basic.syntax.vocabulary import STRING

TICKS_A_SECOND = 1_193_182 / 65536
TIME = lazy_pattern(r"(\d+)(?:[:.](\d*)(?:[:.](\d*)(?:[:.]\d*)?)?)?", re.ASCII)
DATE = lazy_pattern(r"(\d+)[-/](\d+)[-/](\d+)", re.ASCII)
YEARS = range(1978, 2100)


def seconds_since_midnight(clock: Clock) -> float:
    now = clock.now()
    return now.hour * 3600 + now.minute * 60 + now.second + now.microsecond / 1e6


@function("TIMER")
def timer(basic: Interpreter) -> Value:
    """TIMER

    The seconds since midnight, to a hundredth.
    > 10 T=TIMER
    > 20 IF TIMER<T+2 THEN 20
    > 30 PRINT "TWO SECONDS LATER"
    TWO SECONDS LATER
    """
    hundredths = int(seconds_since_midnight(basic.devices.clock) * 100)
    return basic.dialect.numbers.single.divide(hundredths, 100)


@function("TIME$", gives=STRING)
def time(basic: Interpreter) -> str:
    """TIME$
    TIME$ = "hours[:minutes[:seconds]]"

    The time of day. Setting it changes only the program's own clock.
    > TIME$="8:30": PRINT TIME$
    08:30:00
    """
    return f"{basic.devices.clock.now():%H:%M:%S}"


@statement("TIME$ =", STRING)
def set_time(basic: Interpreter, text: str) -> None:
    clock, found = basic.devices.clock, TIME.fullmatch(text)
    hour, minute, second = (int(part or 0) for part in found.groups()) if found else (24, 0, 0)
    if hour > 23 or minute > 59 or second > 59:
        raise illegal('TIME$ needs a time of day, such as "17:30:00"')
    clock.set(clock.now().replace(hour=hour, minute=minute, second=second, microsecond=0))


@function("DATE$", gives=STRING)
def date(basic: Interpreter) -> str:
    """DATE$
    DATE$ = "month-day-year"

    The date. Setting it changes only the program's own clock.
    > DATE$="8/12/81": PRINT DATE$
    08-12-1981
    """
    return f"{basic.devices.clock.now():%m-%d-%Y}"


@statement("DATE$ =", STRING)
def set_date(basic: Interpreter, text: str) -> None:
    clock, found = basic.devices.clock, DATE.fullmatch(text)
    month, day, year = map(int, found.groups()) if found else (0, 0, 0)
    if year < 100:
        year += 1900 if year + 1900 in YEARS else 2000
    try:
        clock.set(clock.now().replace(year if year in YEARS else 0, month, day))
    except (ValueError, OverflowError):
        hint = 'DATE$ needs a month, a day and a year up to 2099, such as "12-31-1985"'
        raise illegal(hint) from None


TIME_KEYWORDS = (timer, time, set_time, date, set_date)
