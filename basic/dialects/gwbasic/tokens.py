"""GW-BASIC's tokenised and protected files. They are MBASIC's, with other tokens and other keys."""

from functools import partial

from basic.dialects.mbasic import tokens as mbasic
from basic.rules.tokens import numbered

STATEMENTS = """
    END FOR NEXT DATA INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP PRINT CLEAR LIST NEW ON
    WAIT DEF POKE CONT _ _ OUT LPRINT LLIST _ WIDTH ELSE TRON TROFF SWAP ERASE EDIT ERROR RESUME DELETE AUTO
    RENUM DEFSTR DEFINT DEFSNG DEFDBL LINE WHILE WEND CALL _ _ _ WRITE OPTION RANDOMIZE OPEN CLOSE LOAD MERGE
    SAVE COLOR CLS MOTOR BSAVE BLOAD SOUND BEEP PSET PRESET SCREEN KEY LOCATE
"""
MORE_STATEMENTS = """
    FILES FIELD SYSTEM NAME LSET RSET KILL PUT GET RESET COMMON CHAIN DATE$ TIME$ PAINT COM CIRCLE DRAW PLAY
    TIMER ERDEV IOCTL CHDIR MKDIR RMDIR SHELL ENVIRON VIEW WINDOW PMAP PALETTE LCOPY CALLS _ _ NOISE PCOPY
    TERM LOCK UNLOCK
"""
"""Only the PCjr had NOISE and TERM. They are here so that its programs can be read."""
OTHER_WORDS = "TO THEN TAB( STEP USR FN SPC( NOT ERL ERR STRING$ USING INSTR ' VARPTR CSRLIN POINT OFF INKEY$"
KEYWORDS = {
    **numbered(0x81, STATEMENTS),
    **numbered(0xCC, OTHER_WORDS),
    **numbered(0xE6, mbasic.OPERATORS),
    **numbered(0x81, "CVI CVS CVD MKI$ MKS$ MKD$ _ _ _ _ EXTERR", prefix=b"\xfd"),
    **numbered(0x81, MORE_STATEMENTS, prefix=b"\xfe"),
    **numbered(0x81, f"{mbasic.FUNCTIONS} PEN STICK STRIG EOF LOC LOF", prefix=b"\xff"),
    # These are stored with a colon, a REM or a plus sign that LIST hides.
    b":\xa1": "ELSE",
    b":\x8f\xd9": "'",
    b"\xb1\xe9": "WHILE",
}
KEYS = bytes.fromhex("b7b46dde8f3e49ddf021d5"), bytes.fromhex("002d2464dc2aeaca8d2ab05e33")


def indent(number: int, text: str) -> str:
    """Line 0 is stored with the blank that was typed after its number."""
    return text if number == 0 and text.startswith(" ") else mbasic.indent(number, text)


FORMAT = mbasic.FORMAT._replace(
    keywords=KEYWORDS,
    unwrap=partial(mbasic.unwrap, keys=KEYS),
    characters=bytes(range(256)).decode("cp437"),
    indent=indent,
    record_size=1,
)
