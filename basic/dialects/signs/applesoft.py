"""The signs of a listing for the Apple II."""

from basic.dialects.signs import Signs

_START = r"(?:(?<![^:\s])|(?<=THEN))"
_ALONE = r"(?:HOME|TEXT|INVERSE|NORMAL|FLASH|POP|GR|HGR2?|NOTRACE)(?= *(?::|$))"
_WITH_ARGUMENTS = r"[HV]TAB|ONERR|H?PLOT|[HV]LIN|X?DRAW(?=[^:]*AT)|PR *#|IN *#|HIMEM|LOMEM|GET"

_SWITCHES = r"(?:- *16(?:384|368|336|30[0-4]|29[789]|28[67])|49168|49200|49249)(?![\d.])"
"""The keyboard, the speaker, the kinds of screen and the buttons."""
_ROM = r"(?:- *\d{3,5}|64(?:600|578|668)\b)"

_CONTROL_D = r"CHR\$ *\( *4 *\)"
_THEN_TEXT = r' *[;+]? *"'
_OPEN_FILE = r'OPEN (?=(?:" *[;+]? *\w+\$|[\w.]+")$)'
_TO_DOS = (
    rf"{_CONTROL_D}{_THEN_TEXT}(?:OPEN|READ|WRITE|APPEND|DELETE|RUN)"
    # D$ usually holds Ctrl-D, but may hold anything. So it counts only before what no sentence would say.
    rf'|(?:{_CONTROL_D}|D\$){_THEN_TEXT}(?:BLOAD|BRUN|CATALOG"|NOMON|PR#|{_OPEN_FILE})'
)

SIGNS = Signs(
    statements=rf"{_START}(?:{_ALONE}|{_WITH_ARGUMENTS})",
    marks=rf"(?:POKE|PEEK *\(|WAIT) *{_SWITCHES}|CALL *{_ROM}|\bONERR(?= *GOTO)",
    spellings=rf"(?:PRINT|\?) *(?:{_TO_DOS})",
)
