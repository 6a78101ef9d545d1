"""Altair 8K BASIC 4.0, for which *BASIC Computer Games* was written."""

from basic.dialects.altair.score import score
from basic.dialects.record import Dialect, InputRules, PrintRules
from basic.errors import Code
from basic.numbers.altair import NUMBERS
from basic.syntax.lexer import Lexicon

# Keywords are found anywhere, even inside a name, and blanks count for nothing in names and numbers.
LEXICON = Lexicon(
    keywords="""
        END FOR NEXT DATA INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP OUT ON NULL WAIT DEF
        POKE PRINT CONT LIST CLEAR CLOAD CSAVE NEW TAB( TO FN SPC( THEN NOT STEP AND OR SGN INT ABS USR FRE
        INP POS SQR RND LOG EXP COS SIN TAN ATN PEEK LEN STR$ VAL ASC CHR$ LEFT$ RIGHT$ MID$
    """,
    terminals={
        **{word: f"{word}_8K" for word in ("CLEAR", "FN", "IF", "INPUT", "RUN")},
        "TAB(": "LAYOUT",
        "SPC(": "LAYOUT",
        "CONT": "PROMPT_COMMAND",
    },
    before_line="THEN RUN LIST",
    keyword_pattern=r"G_O_T_O|\?|{keyword}",
    name_pattern=r"[A-Z](?:_(?!{keyword})[A-Z0-9])*(?:_\$)?",
    number_pattern=r"(?:\d(?:_\d)*(?:_\.)?|\.)(?:_\d)*(?:_(?!END|EXP)E(?:_[-+])?(?:_\d)*)?",
    symbols="(),;:+-*/^",
    minus_starts_item=True,
)

# The teletype ignores the top bit of a code. CHR$ keeps such codes in a private-use block of Unicode,
# apart from the accented letters of a listing, which print as written.
HIGH_CODES = range(0xF780, 0xF800)

DIALECT = Dialect(
    name="altair",
    title="Altair 8K BASIC 4.0",
    lexicon=LEXICON,
    score=score,
    numbers=NUMBERS,
    printing=PrintRules(
        width=72,
        first_column=0,
        tab_wraps=False,
        items_stay_whole=False,
        obeys_tab_and_backspace=False,
        list_skips_line=True,
        characters="".join(map(chr, [*range(128), *HIGH_CODES])),
        glyphs={code: chr(code & 127) for code in HIGH_CODES} | {0: None, HIGH_CODES[0]: None},
    ),
    input=InputRules(
        redo_message="?REDO FROM START", answers_whole=False, trims_items=False, needs_line_number=True
    ),
    messages={
        0: "UNKNOWN",
        Code.NEXT_WITHOUT_FOR: "NEXT WITHOUT FOR",
        Code.SYNTAX: "SYNTAX",
        Code.RETURN_WITHOUT_GOSUB: "RETURN WITHOUT GOSUB",
        Code.OUT_OF_DATA: "OUT OF DATA",
        Code.ILLEGAL_FUNCTION_CALL: "ILLEGAL FUNCTION CALL",
        Code.OVERFLOW: "OVERFLOW",
        Code.OUT_OF_MEMORY: "OUT OF MEMORY",
        Code.UNDEFINED_LINE: "UNDEFINED LINE",
        Code.BAD_SUBSCRIPT: "BAD SUBSCRIPT",
        Code.REDIMENSIONED_ARRAY: "REDIMENSIONED ARRAY",
        Code.DIVISION_BY_ZERO: "DIVISION BY ZERO",
        Code.ILLEGAL_DIRECT: "ILLEGAL DIRECT",
        Code.TYPE_MISMATCH: "TYPE MISMATCH",
        Code.STRING_TOO_LONG: "STRING TOO LONG",
        Code.CANT_CONTINUE: "CAN'T CONTINUE",
        Code.UNDEFINED_FUNCTION: "UNDEFINED FUNCTION",
        Code.MISSING_OPERAND: "MISSING OPERAND",
        Code.LINE_BUFFER_OVERFLOW: "LINE TOO LONG",
    },
    error_format="?{} ERROR",
    break_message="BREAK",
    line_format=" IN {}",
    survives_overrun=False,
    significant_letters=2,
    has_doubles=False,
    loops_are_paired=False,
    simple_functions=True,
    checks_left_first=False,
    compares_joined_strings=False,
    most_nulls=70,
    missing_line_number=0,
    addresses_wrap=False,
)
