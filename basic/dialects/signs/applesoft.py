"""The signs of a listing for the Apple II."""

import re

from basic.dialects.signs import Signs

_START = r"(?:(?<![^:\s])|(?<=THEN))"
_ALONE = r"(?:HOME|TEXT|INVERSE|NORMAL|FLASH|POP|GR|HGR2?|NOTRACE)(?= *(?::|$))"
_WITH_ARGUMENTS = r"[HV]TAB|ONERR|H?PLOT|[HV]LIN|X?DRAW(?=[^:]*AT)|PR *#|IN *#|HIMEM|LOMEM|GET"

_SWITCHES = r"(?:- *16(?:384|368|336|30[0-4]|29[789]|28[67])|49168|49200|49249)(?![\d.])"
"""The keyboard, the speaker, the kinds of screen and the buttons."""
_ROM = r"(?:- *\d{3,5}|64(?:600|578|668)\b)"

_CONTROL_D = r"CHR\$ *\( *4 *\)"
_HOLDS_CONTROL_D = rf"(\w+\$) *= *(?:CHR\$ *\( *13 *\) *\+ *)?{_CONTROL_D}"
_DOS_WORDS = "OPEN|READ|WRITE|APPEND|CLOSE|DELETE|RUN|BLOAD|BRUN|CATALOG|NOMON|MAXFILES|EXEC|PR#"


def _commands_to_dos(code: str) -> str:
    """Ctrl-D, or a variable that holds it, and then one of DOS's words. Alone it is the PC's diamond."""
    names = map(re.escape, set(re.findall(_HOLDS_CONTROL_D, code)))
    control_d = "|".join([_CONTROL_D, *names])
    return rf'(?i)(?:(?:{control_d}) *[;+]? *"|"\x04)(?:{_DOS_WORDS})'


def _waiting_gets(code: str) -> list[str]:
    """The Commodore's GET does not wait, so there an IF or an ON tests what it gave."""
    names = map(re.escape, set(re.findall(rf"{_START}GET *([A-Z]\w?\$)(?= *(?::|$))", code)))
    tested = r"(?:IF|ON|VAL)[^:]*{0}|{0} *\+ *CHR"
    return [f"GET *{name}" for name in names if not re.search(tested.format(name), code)]


SIGNS = Signs(
    statements=rf"{_START}(?:{_ALONE}|{_WITH_ARGUMENTS})",
    functions=r"\bPDL(?= *\()",
    marks=rf"(?:POKE|WAIT) *{_SWITCHES}|PEEK *\( *{_SWITCHES} *\)?|CALL *{_ROM}|\bONERR(?= *GOTO)",
    spellings_for=lambda code: "|".join([_commands_to_dos(code), *_waiting_gets(code)]),
)
