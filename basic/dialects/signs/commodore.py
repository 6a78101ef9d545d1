"""The signs of a listing for the Commodore 64."""

from basic.dialects.signs import Signs

_START = r"(?:(?<![^:\s])|(?<=THEN))"
_CHIPS = r"5(?:32(?:6[59]|7[02]|8[0-7])|42[789]\d|5[2-9]\d\d|632[01])"
"""The picture, the sound, the colours and the joysticks. 53248 was a screen on many other machines too."""
_CELLS = r"19[89]|204|21[14]|646|649|650|657|78[128]|808"

SIGNS = Signs(
    statements=rf"{_START}(?:SYS(?!TEM)|CLR|CMD|GET(?= *[A-Z]))|Π",
    marks=(
        rf"POKE[ (]*(?:{_CHIPS}|{_CELLS})(?![\d.])|(?:PEEK *\(|WAIT) *(?:{_CHIPS}|19[78]|203|653)(?![\d.])"
        r"|(?<![\w.])(?:[A-Z]\w* *= *5(?:3269|328[01]|4272|4296|5296)|V(?:IC?)? *= *53248)(?= *(?::|$))"
        r"|CHR\$ *\( *147 *\)|CHR\$ *\([^:;]{0,20}?(?:205|109)\.5"
        rf"|{_START}(?:GET *(?:# *\d+ *, *)?[A-Z]\w*\$(?= *(?:[:,]|$))|SYS[ (]*\d+|OPEN *\d+ *, *\w+)"
        r"|(?:\b|(?<=IF)|(?<=PRINT))TI\b\$?+(?![.%!#]| *\()"
    ),
    spellings=(
        r"(?i)\{(?:\d+ ?)?(?:clr|clear|home|down|rght|rv[so]|reverse o|wht|white|blk|black|cbm-|cm |147"
        r'|space\*)[^{}"]{0,20}\}|\[(?:CLR|RVS[ A-Z]*|\d+ ?DOWN)\]'
        r'|TI(?:ME)?\$ *= *"000000"|(?-i:pO|pE\() *\d{3}|(?-i:cH)\((?:147\)|205\.5)'
    ),
)
