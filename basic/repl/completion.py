"""Tab: keywords, commands, variables and file names."""

import glob
import os
import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from basic.dialects import NAMES, dialect_named
from basic.listing.shipped import named_games
from basic.patterns import lazy_pattern
from basic.repl.choice import Choice, names_in
from basic.repl.command_parser import ARGUMENTS
from basic.repl.highlight import is_keyword, read_typed
from basic.repl.workspace import Workspace

FILE_NAME = lazy_pattern(r'\s*(LOAD|SAVE|MERGE|RUN|FILES)(?:\s*(")|\s+)([^"]*)', re.IGNORECASE)
LAST_WORD = lazy_pattern(r"(?:[A-Z][A-Z0-9.]*\$?)?\Z", re.IGNORECASE)


class BasicCompleter(Completer):
    def __init__(self, workspace: Workspace, choice: Choice) -> None:
        self._workspace, self._choice = workspace, choice

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        if found := FILE_NAME.fullmatch(line):
            for name in _file_names(found[3], with_games=found[1].upper() != "SAVE"):
                quote = found[2] if found[2] and not name.endswith(os.sep) else ""
                yield Completion(name + quote, -len(found[3]), display=name)
            return
        tokens, dialect = read_typed(line, self._choice)
        if tokens[-1].type in ("STRING", "REMARK_TEXT", "DATA_TEXT") and tokens[-1].end > tokens[-1].start:
            return
        start = LAST_WORD.findall(line)[0]
        found_words = self._matching(line, start)
        if not found_words and tokens[-1].type == "NAME" and tokens[1:] and is_keyword(tokens[-2], dialect):
            start = line[tokens[-1].start :]  # crunched, as in PRINTLEF
            found_words = self._matching(line, start)
        for word in found_words:
            yield Completion(word.lower() if start.islower() else word, -len(start))

    def _matching(self, line: str, start: str) -> list[str]:
        before = line.removesuffix(start).strip().upper()
        if not start and before not in ("DIALECT", "WATCH", "UNWATCH"):
            return []
        return sorted({word for word in self._words(before) if word.upper().startswith(start.upper())})

    def _words(self, before: str) -> Iterable[str]:
        workspace, choice = self._workspace, self._choice
        if before == "DIALECT":
            yield from (*NAMES, "auto")
            return
        if before in ("", "HELP"):
            yield from ARGUMENTS
        if before != "HELP":
            yield from names_in([*workspace.lines.values(), *choice.direct_lines], choice.dialect)
        if before not in ("WATCH", "UNWATCH"):
            for name in [workspace.dialect_name] if workspace.dialect_name else NAMES:
                words = dialect_named(name).lexicon.keywords
                yield from (word for word in words if not (word[-1] == "#" and word[:-1] in words))  # PRINT#


def _file_names(start: str, with_games: bool) -> list[str]:
    expanded = os.path.expanduser(start)
    names = [
        start + path[len(expanded) :] + os.sep * os.path.isdir(path)
        for path in glob.glob(f"{glob.escape(expanded)}*")
    ]
    games = [name for name in named_games() if with_games and name.startswith(start.lower())]
    return sorted(names) + games
