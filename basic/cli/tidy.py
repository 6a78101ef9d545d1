"""`pybasic tidy`: prints a listing as a clean file."""

from basic.cli.common import Status, load_program, new_parser, print_file, tell
from basic.listing.listing import changed_by_text, to_text
from basic.listing.renumber import renumber

EXAMPLES = """\
examples:
  pybasic tidy pasted.txt > game.bas
  pybasic tidy game.bas --renumber
"""


def main(arguments: list[str]) -> int:
    parser = new_parser("tidy", "Print a listing as a clean file: repaired, in order, in UTF-8.", EXAMPLES)
    parser.add_argument("file", metavar="FILE", help="a listing, or the name of a shipped game")
    parser.add_argument("--renumber", action="store_true", help="number the lines 10, 20, 30 and so on")
    options = parser.parse_args(arguments)
    listing, dialect = load_program(options.file, options.dialect)
    lines = listing.lines
    if options.renumber:
        lines, reports = renumber(lines, dialect.lexicon)
        for report in reports:
            tell(f"pybasic: {options.file}: {report}")
    if warning := changed_by_text(lines):
        tell(f"pybasic: {options.file}: {warning}")
    print_file(to_text(dialect.text.write(lines)))
    return Status.OK
