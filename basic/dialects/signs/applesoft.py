"""The signs of a listing for the Apple II."""

from basic.dialects.signs import Signs

_START = r"(?:(?<![^:\s])|(?<=THEN))"
_SWITCHES = r"(?:- *16(?:384|368|336|30[0-4]|29[789]|28[67])|49168|49200|49249)(?![\d.])"

SIGNS = Signs(
    statements=(
        rf"{_START}(?:(?:HOME|TEXT|INVERSE|NORMAL|FLASH|POP|GR|HGR2?|NOTRACE)(?= *(?::|$))"
        r"|[HV]TAB|ONERR|H?PLOT|[HV]LIN|X?DRAW(?=[^:]*AT)|PR *#|IN *#|HIMEM|LOMEM|GET)"
    ),
    marks=(
        rf"(?:POKE|PEEK *\(|WAIT) *{_SWITCHES}|CALL *- *\d{{3,5}}|CALL *64(?:600|578|668)\b|\bONERR(?= *GOTO)"
    ),
    spellings=(
        r'(?:PRINT|\?) *(?:CHR\$ *\( *4 *\) *[;+]? *"(?:OPEN|READ|WRITE|APPEND|DELETE|RUN)'
        r'|(?:CHR\$ *\( *4 *\)|D\$) *[;+]? *"(?:BLOAD|BRUN|CATALOG"|NOMON|PR#|OPEN (?=(?:" *[;+]? *\w+\$|[\w.]+")$)))'
    ),
)
