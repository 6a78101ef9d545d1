"""`pybasic check`: lists what is wrong with listings, without running them."""

import json
import textwrap
from typing import Any

from basic.cli.common import Status, load_program, new_parser, tell
from basic.dialects.altair import DIALECT as ALTAIR
from basic.dialects.detect import choose_dialect
from basic.errors import ListingError
from basic.listing.listing import Listing
from basic.syntax.program import line_of
from basic.tools.analysis.graph import Graph
from basic.tools.analysis.names import Names
from basic.tools.check.checker import check, collisions_in
from basic.tools.check.findings import Finding
from basic.tools.check.xref import Table, line_table, name_table
from basic.tools.wording import counted

EXAMPLES = """\
examples:
  pybasic check game.bas          errors and warnings; the status is 1 if there is an error
  pybasic check --json *.bas      the same for another program to read
  pybasic check --xref game.bas   also where each variable is used, and who jumps to each line
"""
PAGE_WIDTH = 100


def main(arguments: list[str]) -> int:
    parser = new_parser("check", "List what is wrong with a listing, without running it.", EXAMPLES)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a listing, or the name of a shipped game")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--xref", action="store_true", help="add a cross-reference of variables and lines")
    options = parser.parse_intermixed_args(arguments)

    report: dict[str, list[dict[str, Any]]] = {"findings": [], "xref": [], "unreadable": []}
    for file in options.files:
        try:
            listing, dialect = load_program(file, options.dialect)
        except ListingError as error:
            tell(f"pybasic: {error}")
            report["unreadable"].append({"file": file, "message": str(error)})
            continue
        graph = Graph(listing.lines, dialect)
        names = Names(graph)
        found = check(graph, names)
        if choose_dialect(listing.lines, options.dialect)[1]:  # only the names have made it MBASIC
            found = sorted(found + collisions_in(ALTAIR, listing.lines))
        findings = [_placed(finding, file, listing) for finding in found]
        report["findings"] += findings
        if options.xref:
            report["xref"].append({"file": file, "names": name_table(names), "lines": line_table(graph)})
        if not options.json:
            for finding in findings:
                print("{file}:{line}:{column}: {severity}: line {basic_line}: {message}".format(**finding))
            if options.xref:
                _print_table(f"Variables and functions of {file}", report["xref"][-1]["names"])
                _print_table(f"Lines referred to in {file}", report["xref"][-1]["lines"])

    errors = sum(finding["severity"] == "error" for finding in report["findings"])
    if options.json:
        print(json.dumps(report, indent=2))
    elif checked := len(options.files) - len(report["unreadable"]):
        warnings = len(report["findings"]) - errors
        print(end="", flush=True)  # the total comes last, even when both streams go to one file
        tell(f"{counted(errors, 'error')} and {counted(warnings, 'warning')} in {counted(checked, 'file')}")
    return Status.BAD_USAGE if report["unreadable"] else Status.BASIC_ERROR if errors else Status.OK


def _placed(finding: Finding, file: str, listing: Listing) -> dict[str, Any]:
    line, column = listing.position(line_of(finding.at), finding.column)
    return {
        "file": file,
        "line": line,
        "column": column,
        "basic_line": line_of(finding.at),
        "severity": finding.severity,
        "kind": finding.kind,
        "message": finding.message,
    }


def _print_table(title: str, table: Table) -> None:
    print(f"\n{title}" if table else f"\n{title}: none")
    width = min(max(map(len, table), default=0), PAGE_WIDTH // 2)
    for name, ways in table.items():
        for index, (way, lines) in enumerate(ways.items()):
            margin = f"  {'' if index else name:{width}}  {way:9} "
            rows = textwrap.wrap(" ".join(map(str, lines)), PAGE_WIDTH - width - 14)
            print(margin + f"\n{'':{len(margin)}}".join(rows))
