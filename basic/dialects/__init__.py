"""Each dialect is one record, of all that differs between them."""

from importlib import import_module

from basic.dialects.record import Dialect

NAMES = ("altair", "mbasic")


def dialect_named(name: str) -> Dialect:
    """A dialect's module is imported only when it is wanted, to start quickly."""
    if name not in NAMES:
        raise ValueError(f"there is no dialect {name!r}; the dialects are {' and '.join(NAMES)}")
    dialect: Dialect = import_module(f"{__name__}.{name}").DIALECT
    return dialect
