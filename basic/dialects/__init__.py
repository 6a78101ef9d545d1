"""Each dialect is one record, of all that differs between them."""

from importlib import import_module

from basic.rules.dialect import Dialect

NAMES = ("altair", "mbasic", "gwbasic")


def dialect_named(name: str) -> Dialect:
    """A dialect's module is imported only when it is wanted, to start quickly."""
    if name not in NAMES:
        raise ValueError(f"there is no dialect {name!r}; the dialects are {', '.join(NAMES)}")
    dialect: Dialect = import_module(f"{__name__}.{name}").DIALECT
    return dialect


def explain_foreign(word: str, starts_statement: bool) -> str | None:
    """For a word that the listing's own dialect lacks. In mid-statement, most words are only names."""
    for dialect in map(dialect_named, NAMES):
        terminal = dialect.lexicon.keywords.get(word)
        is_statement = word in dialect.lexicon.first_words
        if terminal and (
            terminal in ("ELSE", "USING", "MOD", "XOR")
            or word == "ERROR"
            or (starts_statement and is_statement)
        ):
            return f"{word} belongs to {dialect.title}; try --dialect {dialect.name}"
    return None
