"""`pybasic games`: the programs that come with pybasic."""

import argparse

from basic.cli.common import Status
from basic.listing.loader import load_file
from basic.listing.shipped import shipped_games


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="pybasic games", description="List the shipped programs.").parse_args(
        arguments
    )
    for name, path in sorted(shipped_games().items()):
        first_line = next(iter(load_file(path).lines.values()))  # REM TITLE: description
        print(f"{name:10}{first_line.partition(':')[2].strip()}")
    print("\nRun one by its name, from any folder: pybasic aceyducy")
    return Status.OK
