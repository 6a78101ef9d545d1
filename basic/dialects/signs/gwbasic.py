"""The signs of a listing for GW-BASIC."""

from basic.dialects.signs import Signs

SIGNS = Signs(
    statements=(
        r"\b(?:LOCATE|COLOR|KEY|SCREEN|BEEP|SOUND|PLAY|DEF +SEG|VIEW|PCOPY|PALETTE|TIMER|STRIG|PEN|SHELL"
        r"|ENVIRON|CHDIR|MKDIR|RMDIR|BLOAD|BSAVE|PSET|PRESET|CIRCLE|PAINT|DRAW|WINDOW)\b"
        r'|\b(?:LINE(?= *[-(])|CLS(?= +\d)|RETURN(?= +\d)|WIDTH(?= *["#])|OPEN(?=[^:]*\bAS))'
    ),
    functions=r"\b(?:TIMER\b(?<!RANDOMIZE TIMER)|CSRLIN\b|TIME\$|DATE\$)(?![.$%!#])",
    # A corner or a join next to a line, or a run of one line or shade. In Windows-1252 these are ÍÍÍ or ÉÍ.
    text=rb"([\xb0-\xb2\xc4\xcd\xdb\xdc\xdf])\1{3}|[\xc8\xc9\xcc]\xcd\xcd|[\xc0\xc3\xda]\xc4\xc4",
)
