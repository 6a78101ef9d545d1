"""The table of the listings of *BASIC Computer Games*, which `pybasic games --get` fetches."""

import csv
from pathlib import Path
from typing import NamedTuple

REPOSITORY = "coding-horror/basic-computer-games"
COMMIT = "5301155192d91d74d337899cecc59dbda59c4c17"


class BookGame(NamedTuple):
    name: str
    path: str  # in the repository
    sha256: str
    description: str


def book_catalogue() -> dict[str, BookGame]:
    with Path(__file__).with_name("book.tsv").open(encoding="utf-8") as table:
        return {row["name"]: BookGame(**row) for row in csv.DictReader(table, delimiter="\t")}
