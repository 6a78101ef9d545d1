"""HELP. Its text is the table in keywords.toml, and `python -m basic.repl.help` prints docs/keywords.md."""

import textwrap
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from basic.dialects import NAMES, dialect_named
from basic.dialects.record import Dialect

WIDTH = 78
COMMANDS = "commands"
WELCOME = """\
This is {title}.
A line with a number is stored in the program. Any other runs at once. Try:

  10 FOR I=1 TO 3
  20 PRINT "HELLO";I
  30 NEXT I
  RUN

To change a line, type it again or EDIT 20. To delete it, type its number.

  LIST         show the program          NEW     start another
  SAVE "name"  keep it in a file         UNDO    take back a change
  LOAD "name"  read a file or a game     FILES   see what there is to load
  Ctrl-C       stop a running program    CONT    go on from there
  STEP         run one statement         VARS    show the variables
  BYE          leave

To play a game: RUN "ACEYDUCY"

HELP KEYWORDS lists every keyword and command.
HELP PRINT, or HELP and any other of them, explains one with an example."""
PAGE_TOP = """\
# Keywords

Every statement, function, operator and prompt command, as `HELP` gives it at the prompt.
[language.md](language.md) has the rules that they share. Square brackets mark what may be left out.

<!-- Made from basic/repl/keywords.toml by: python -m basic.repl.help > docs/keywords.md -->"""


class Entry(NamedTuple):
    """A row of the table, as it applies to one dialect. keywords.toml explains the fields."""

    group: str
    words: tuple[str, ...]
    syntax: str
    about: str
    example: str
    output: str = ""
    answers: tuple[str, ...] = ()
    note: str = ""


def help_text(topic: str | None, dialect: Dialect) -> str:
    """What HELP prints, with no newline at the end."""
    topic = " ".join((topic or "").upper().split()).strip('"')
    if not topic:
        return WELCOME.format(title=dialect.title)
    if topic in ("KEYWORDS", *map(str.upper, _table())):
        return _index(dialect)
    for word in _spellings(topic):
        if found := _entries_for(word, dialect):
            return "\n\n".join(map(_explain, found))
        for other in map(dialect_named, NAMES):
            if found := _entries_for(word, other):
                warning = f"{word} belongs to {other.title}, not to {dialect.title}."
                return "\n\n".join(
                    [f"{warning}\nDIALECT {other.name} switches to it.", *map(_explain, found)]
                )
    words = sorted({word for name in NAMES for entry in entries(name) for word in entry.words})
    near = [word for word in words if word.startswith(topic)] or get_close_matches(topic[:40], words)
    suggestion = f" Did you mean {' or '.join(near[:4])}?" if near else ""
    return f"There is no help on {topic[:40]!r}.{suggestion}\nHELP KEYWORDS lists all that there is."


def signature(word: str, dialect: Dialect) -> str | None:
    """One short line for the status bar, if the dialect has this keyword."""
    word = word.upper().removesuffix("(")
    forms = [form for entry in _entries_for(word, dialect) for form in entry.syntax.splitlines()]
    return min(forms, key=lambda form: not form.startswith(word), default=None)


@cache
def entries(dialect_name: str) -> tuple[Entry, ...]:
    """The rows for a dialect's own keywords, and for the prompt's commands."""
    keywords = {word.removesuffix("(") for word in dialect_named(dialect_name).lexicon.keywords}
    found = []
    for group, rows in _table().items():
        for word, row in rows.items():
            if word in keywords or group == COMMANDS or row.get("everywhere"):
                fields = row | row.get(dialect_name, {})
                fields = {name: _plain(value) for name, value in fields.items() if name in Entry._fields}
                also = row.get(dialect_name, {}).get("also", row.get("also", ()))
                found.append(Entry(group, (word, *also), **fields))
    return tuple(found)


def _plain(value: str | list[str]) -> Any:
    return value.rstrip("\n") if isinstance(value, str) else tuple(value)


@cache
def _table() -> dict[str, dict[str, dict[str, Any]]]:
    return tomllib.loads(Path(__file__).with_name("keywords.toml").read_text(encoding="utf-8"))


def _spellings(topic: str) -> list[str]:
    """What a person may mean by `LEFT`, `LEFT$(A$,1)`, `GO TO` or `PRINT USING`, the likeliest first."""
    words = topic.partition("(")[0].replace("#", " ").split()
    guesses = [" ".join(words), "".join(words), *words[:1]]
    return [spelling for word in guesses for spelling in (word, f"{word}$", word.removesuffix("$"))]


def _entries_for(word: str, dialect: Dialect) -> list[Entry]:
    return [entry for entry in entries(dialect.name) if word in entry.words]


def _explain(entry: Entry) -> str:
    parts = [entry.syntax, textwrap.fill(f"{entry.about} {entry.note}", WIDTH, break_on_hyphens=False), ""]
    parts += ["Example:", textwrap.indent(entry.example, "  ")]
    return "\n".join([*parts, "It prints:", textwrap.indent(entry.output, "  ")] if entry.output else parts)


def _index(dialect: Dialect) -> str:
    lines = [f"The keywords of {dialect.title}. HELP and any of them explains it."]
    for group in _table():
        words = {word for entry in entries(dialect.name) if entry.group == group for word in entry.words}
        listed = " ".join(sorted(word for word in words if " " not in word))
        lines += [
            f"{group.capitalize()}:",
            *textwrap.wrap(listed, WIDTH, initial_indent="  ", subsequent_indent="  "),
        ]
    others = " or ".join(name for name in NAMES if name != dialect.name)
    return "\n".join([*lines, f"DIALECT {others} has another set."])


def reference_page() -> str:
    """The whole table in Markdown."""
    parts = [PAGE_TOP]
    for group, rows in _table().items():
        parts.append(f"## {group.capitalize()}")
        for word in sorted(rows):
            by_title = {
                dialect_named(name).title: entry
                for name in NAMES
                for entry in entries(name)
                if (entry.group, entry.words[0]) == (group, word)
            }
            parts += _section(by_title)
    return "\n\n".join(parts)


def _section(by_title: dict[str, Entry]) -> Iterator[str]:
    first = next(iter(by_title.values()))
    words = dict.fromkeys(word for entry in by_title.values() for word in entry.words if " " not in word)
    yield "### " + ", ".join(f"`{word}`" for word in words)
    only = f"*Only in {' and '.join(by_title)}.* " * (len(by_title) < len(NAMES))
    yield from _variants({title: entry.syntax for title, entry in by_title.items()})
    notes = [f"*{title}:* {_escaped(entry.note)}" for title, entry in by_title.items() if entry.note]
    yield textwrap.fill(" ".join([only + _escaped(first.about), *notes]), 110, break_on_hyphens=False)
    yield from _variants({title: f"{entry.example}\n\n{entry.output}" for title, entry in by_title.items()})


def _variants(by_title: dict[str, str]) -> Iterator[str]:
    """One block of code, or one for each dialect where they differ."""
    blocks = {title: f"```text\n{text.rstrip()}\n```" for title, text in by_title.items()}
    if len(set(blocks.values())) == 1:
        yield next(iter(blocks.values()))
    else:
        yield from (f"{title}:\n\n{block}" for title, block in blocks.items())


def _escaped(prose: str) -> str:
    return "".join("\\" * (character in "\\*$<_") + character for character in prose)


if __name__ == "__main__":
    print(reference_page())
