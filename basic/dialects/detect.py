"""Chooses the dialect that a listing was written for."""

from collections.abc import Mapping

from basic.dialects import dialect_named
from basic.dialects.record import Dialect


def choose_dialect(lines: Mapping[int, str], name: str | None = None) -> tuple[Dialect, str | None]:
    return dialect_named(name or "altair"), None
