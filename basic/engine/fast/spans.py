"""A span is the range of a number that is sure to be a Python int. None stands for any other value."""

from math import inf

from basic.engine.translate.writer import Span

EXACT = 1 << 24
"""Whole numbers up to this size never need rounding."""
ANY_WHOLE = (-inf, inf)
LOW_STOPS, HIGH_STOPS = (1, 0, -32768, -inf), (32767, inf)

Facts = dict[str, Span]
"""The spans of the variables that have one, by their Python names."""


def join(a: Span | None, b: Span | None) -> Span | None:
    return a and b and (min(a[0], b[0]), max(a[1], b[1]))


def meet(span: Span, bounds: Span) -> Span:
    """The part of a span within bounds. Where there is none, the code cannot run, so any span will do."""
    return min(max(span[0], bounds[0]), bounds[1]), max(min(span[1], bounds[1]), bounds[0])


def widen(old: Span, new: Span | None) -> Span | None:
    """A span that keeps growing jumps to the next of a few stops, so that the analysis ends."""
    return new and (
        old[0] if new[0] >= old[0] else next(stop for stop in LOW_STOPS if stop <= new[0]),
        old[1] if new[1] <= old[1] else next(stop for stop in HIGH_STOPS if stop >= new[1]),
    )


def rough(lowest: float, highest: float) -> Span:
    """A span round some values, wide enough that it is likely to hold next time too."""
    return next(
        span for span in ((0, 32767), (-32768, 32767), ANY_WHOLE) if span[0] <= lowest <= highest <= span[1]
    )


def of_result(operator: str, a: Span, b: Span) -> Span:
    """For + - and *, before rounding."""
    if operator == "+":
        return a[0] + b[0], a[1] + b[1]
    if operator == "-":
        return a[0] - b[1], a[1] - b[0]
    corners = [x and y and x * y for x in a for y in b]  # 0 times infinity is 0 here
    return min(corners), max(corners)


def after_rounding(span: Span) -> Span:
    """Rounding keeps numbers in order, and leaves the exact ones alone."""
    return -inf if span[0] < -EXACT else min(span[0], EXACT), inf if span[1] > EXACT else max(span[1], -EXACT)


def outside(code: str, span: Span, bounds: Span) -> str:
    """A test that a value is out of bounds, with only the halves that its span leaves in doubt."""
    tests = [f"{code} < {bounds[0]}"] * (span[0] < bounds[0]) + [f"{code} > {bounds[1]}"] * (
        span[1] > bounds[1]
    )
    return " or ".join(tests)
