"""Data files: Disk BASIC's, and the cassettes, each of which is a file in the program's folder."""

from collections.abc import Iterator
from itertools import chain

from basic.devices.devices import Devices
from basic.dialects.trs80.errors import BAD_FILE_DATA
from basic.errors import BasicError, Code
from basic.files.dos_files import DosRandomFile
from basic.files.file_items import FileItems
from basic.files.paths import Path, Use, cpm_path
from basic.files.sequential import FileHead, InputFile, OutputFile, ending_of
from basic.interpreter.interpreter import Interpreter
from basic.interpreter.variables import Slot
from basic.keywords import directory, fields, files, loading
from basic.keywords.define import statement
from basic.patterns import lazy_pattern
from basic.rules.answers import Scanner
from basic.syntax import nodes
from basic.syntax.program import END
from basic.syntax.vocabulary import FILE, STRING, VARIABLE, Parameter, optional, unevaluated

RECORD = 256
CASSETTES = {-1: "CASSETTE.DAT", -2: "CASSETTE2.DAT"}
FILE_OR_CASSETTE = Parameter("integer", -2, 255)
FILE_NAME = lazy_pattern(r"(?s)([^/.:]*)(?:/([^.:]*))?(?:\.([^:]*))?(?::\d)?")


def path_of(written: str) -> Path:
    """NAME/EXT.PASSWORD:DRIVE is NAME.EXT here. Any drive was searched for a file, so they are all one."""
    found = FILE_NAME.fullmatch(written.strip())
    name = ".".join(filter(None, (found[1], found[2] or found[3]))) if found else written
    return cpm_path(name)._replace(written=written)


def _place(basic: Interpreter, name: str, use: Use) -> str:
    return files.paths_of(basic.devices).place(path_of(name), use)


class RecordFile(DosRandomFile):
    """A random file, whose length is counted in records."""

    code_page = "latin_1"

    def length(self) -> int:
        return -(-super().length() // self.size)


@statement("OPEN", STRING, FILE, STRING, optional(Parameter("integer", 1, RECORD)))
def open_(basic: Interpreter, mode: str, number: int, name: str, size: int | None) -> None:
    """OPEN mode$, file, name$ [, record length]

    Opens a file under a number. The mode is "I" to read, "O" to write anew, "E" to write at the end, or "R"
    for records, of 256 bytes unless given. NOTE/TXT is the file NOTE.TXT in the program's folder.
    > 10 OPEN "O",1,"NOTE/TXT": PRINT #1,"HELLO": CLOSE 1
    > 20 OPEN "I",1,"NOTE/TXT": INPUT #1,A$: PRINT A$
    HELLO
    """
    disk, rules, letter = basic.devices.require_disk(), basic.dialect.printing, mode[:1].upper()
    if letter not in tuple("IOER"):
        raise BasicError(Code.BAD_FILE_MODE, f'the mode must be "I", "O", "E" or "R", and it is "{mode}"')
    disk.require_free(number)
    place = _place(basic, name, {"I": Use.READ, "O": Use.CREATE}.get(letter, Use.UPDATE))
    if letter == "R":
        disk.files[number] = RecordFile(place, disk.folder, size or RECORD, disk.buffers[number], rules)
    elif letter == "I":
        disk.files[number] = InputFile(place, files.read_file(basic, place))
    elif letter == "E" and disk.folder.exists(place):
        ending = ending_of(files.read_file(basic, place), "latin_1")
        disk.files[number] = OutputFile(disk.folder.open(place, to_change=True), rules, ending)
    else:
        disk.files[number] = OutputFile(disk.folder.create(place), rules)
        disk.commit(number)


class RecordHead(FileHead):
    """The print head of a cassette, on which a comma between items is written as a comma."""

    def comma(self) -> None:
        self.text(",")


class Cassettes:
    """The two recorders. A tape is rewound by CLEAR or RUN, by a change of use, and when it has been read."""

    def __init__(self, devices: Devices) -> None:
        self._writing: dict[int, OutputFile] = {}
        self._reading: dict[int, InputFile] = {}
        devices.on_close_files.append(self._rewind)

    def _rewind(self) -> None:
        self._reading.clear()
        while self._writing:
            self._writing.popitem()[1].close()

    def write(self, basic: Interpreter, number: int, items: nodes.Print) -> None:
        self._reading.pop(number, None)
        if number not in self._writing:
            file = basic.devices.require_disk().folder.create(_place(basic, CASSETTES[number], Use.CREATE))
            self._writing[number] = OutputFile(file, basic.dialect.printing)
            files.paths_of(basic.devices).note(f"the cassette is the file {file.name}")
        tape = self._writing[number]
        basic.print(RecordHead(tape.head.text, basic.dialect.printing), items)
        if not items.ends_line:
            tape.head.new_line()
        tape.commit()

    def read(self, basic: Interpreter, number: int) -> str:
        """The next record, which one PRINT# wrote."""
        if written := self._writing.pop(number, None):
            written.close()
        if number not in self._reading or self._reading[number].is_at_end():
            place = _place(basic, CASSETTES[number], Use.READ)
            self._reading[number] = InputFile(place, files.read_file(basic, place))
        return FileItems(self._reading[number], lambda: files.pass_over(basic)).line()


def _print(basic: Interpreter, number: int, items: nodes.Print) -> None:
    if number in CASSETTES:
        basic.devices.part(Cassettes).write(basic, number, items)
    else:
        files.print_file.run(basic, number, items)


def _input(basic: Interpreter, number: int, first: Slot, others: Iterator[Slot]) -> None:
    if number not in CASSETTES:
        files.input_file.run(basic, number, first, others)
        return
    record = basic.journal.once(basic.devices.part(Cassettes).read, basic, number)
    items = Scanner(record, ",", basic.converter)
    for index, slot in enumerate(chain([first], others)):
        if index and not items.pass_comma():
            raise BasicError(Code.OUT_OF_DATA, f"this record of the cassette has only {index} of the items")
        basic.variables.assign(slot, items.item(slot.key[-1]))
        if not items.is_at_item_end():
            raise BasicError(
                BAD_FILE_DATA, f"item {index + 1} of this record of the cassette is not a number"
            )


def _kill(basic: Interpreter, name: str) -> None:
    files.paths_of(basic.devices).folder.delete(_place(basic, name, Use.REMOVE))


def _load(basic: Interpreter, name: str, keeps_files: bool | None, runs: bool = False) -> int:
    path, paths = path_of(name), files.paths_of(basic.devices)
    if "." not in path.name and not paths.folder.exists(paths.place(path, Use.READ)):
        path = path_of(f"{path.name}/BAS")
    first = loading.start(basic, path, bool(keeps_files))
    return first if runs or keeps_files else END


def _run(basic: Interpreter, name: str, keeps_files: bool | None) -> int:
    return _load(basic, name, keeps_files, runs=True)


KEYWORDS = (
    open_, files.close, files.line_input_file, files.lof,
    files.print_file.but(run=_print, parameters=(FILE_OR_CASSETTE, unevaluated())),
    files.input_file.but(run=_input, parameters=(FILE_OR_CASSETTE, VARIABLE)),
    directory.kill.but(run=_kill, help=directory.kill.help.replace("File not found in", "FILE NOT FOUND IN")),
    files.eof.but(
        help=files.eof.help.replace("WHILE NOT EOF(1):", "IF NOT EOF(1) THEN").replace("WEND", "GOTO 30")
    ),
    files.loc.but(
        help="""LOC(file)
        LOF(file)

        LOC is the record of a random file that was last read or written, and LOF is its last record.
        > 10 OPEN "R",1,"PETS/DAT": PUT 1,3
        > 20 PRINT LOC(1);LOF(1)
         3  3
        """
    ),
    fields.field, fields.get, fields.put, fields.lset, fields.rset, *fields.CONVERSIONS,
    loading.run.but(run=_run), loading.load.but(run=_load),
)  # fmt: skip
