"""Microsoft BASIC-80 5.21, the MBASIC of CP/M."""

from basic.dialects.mbasic.score import score
from basic.dialects.record import Dialect, InputRules, PrintRules
from basic.errors import Code
from basic.numbers.mbasic import NUMBERS
from basic.syntax.lexer import Lexicon

# A keyword is a whole word, apart from FN and USR, which a name or a digit follows.
LEXICON = Lexicon(
    keywords="""
        ABS AND ASC ATN AUTO CALL CDBL CHAIN CHR$ CINT CLEAR CLOSE COMMON CONT COS CSNG CVD CVI CVS DATA DEF
        DEFDBL DEFINT DEFSNG DEFSTR DELETE DIM EDIT ELSE END EOF EQV ERASE ERL ERR ERROR EXP FIELD FILES FIX
        FN FOR FRE GET GOSUB GOTO HEX$ IF IMP INKEY$ INP INPUT$ INPUT INSTR INT KILL LEFT$ LEN LET LINE LIST
        LLIST LOAD LOC LOF LOG LPOS LPRINT LSET MERGE MID$ MKD$ MKI$ MKS$ MOD NAME NEW NEXT NOT NULL OCT$ ON
        OPEN OPTION OR OUT PEEK POKE POS PRINT PUT RANDOMIZE READ REM RENUM RESET RESTORE RESUME RETURN
        RIGHT$ RND RSET RUN SAVE SGN SIN SPACE$ SPC( SQR STEP STOP STR$ STRING$ SWAP SYSTEM TAB( TAN THEN TO
        TROFF TRON USING USR VAL VARPTR WAIT WEND WHILE WIDTH WRITE XOR
    """,
    terminals={
        **dict.fromkeys(("DEFDBL", "DEFINT", "DEFSNG", "DEFSTR"), "DEFTYPE"),
        **dict.fromkeys(("ERL", "ERR", "INKEY$", "RND"), "BARE_FUNCTION"),
        **dict.fromkeys(("AUTO", "CONT", "EDIT", "LLIST", "RENUM", "SAVE"), "PROMPT_COMMAND"),
        **dict.fromkeys(("TAB(", "SPC("), "LAYOUT"),
        "MID$": "MID",
        "USR": "USR",
        "NAME": "NAME_FILE",
        "LINE": "LINE_WORD",
    },
    before_line="THEN ELSE RUN RESTORE RESUME LIST DELETE",
    keyword_pattern=r"FN|USR\d?|TAB\(|SPC\(|[?']|(?:GO _TO|GO _SUB|INPUT_\$|{keyword})(?![A-Z0-9.])",
    name_pattern=r"[A-Z][A-Z0-9.]{0,39}(?![A-Z0-9.])[$%!#]?",
    number_pattern=(
        r"(?:\d(?:_\d)*(?:_\.)?|\.)(?:_\d)*(?:_(?:E(?![LQ])|D)(?:_[-+])?(?:_\d)*|_[%!#])?"
        r"|&_H[0-9A-F]*|&(?:_O)?(?:_\d)*"
    ),
    symbols="()[],;:+-*/^\\#",
    minus_starts_item=False,
)

DIALECT = Dialect(
    name="mbasic",
    title="MBASIC 5.21",
    lexicon=LEXICON,
    score=score,
    numbers=NUMBERS,
    printing=PrintRules(
        width=80,
        first_column=1,
        tab_wraps=True,
        items_stay_whole=True,
        obeys_tab_and_backspace=True,
        list_skips_line=False,
        characters="".join(map(chr, range(256))),
        glyphs={0: None},
    ),
    input=InputRules(
        redo_message="?Redo from start", answers_whole=True, trims_items=True, needs_line_number=False
    ),
    messages={
        0: "Unprintable error",
        Code.NEXT_WITHOUT_FOR: "NEXT without FOR",
        Code.SYNTAX: "Syntax error",
        Code.RETURN_WITHOUT_GOSUB: "RETURN without GOSUB",
        Code.OUT_OF_DATA: "Out of DATA",
        Code.ILLEGAL_FUNCTION_CALL: "Illegal function call",
        Code.OVERFLOW: "Overflow",
        Code.OUT_OF_MEMORY: "Out of memory",
        Code.UNDEFINED_LINE: "Undefined line number",
        Code.BAD_SUBSCRIPT: "Subscript out of range",
        Code.REDIMENSIONED_ARRAY: "Duplicate Definition",
        Code.DIVISION_BY_ZERO: "Division by zero",
        Code.ILLEGAL_DIRECT: "Illegal direct",
        Code.TYPE_MISMATCH: "Type mismatch",
        Code.OUT_OF_STRING_SPACE: "Out of string space",
        Code.STRING_TOO_LONG: "String too long",
        Code.FORMULA_TOO_COMPLEX: "String formula too complex",
        Code.CANT_CONTINUE: "Can't continue",
        Code.UNDEFINED_FUNCTION: "Undefined user function",
        Code.NO_RESUME: "No RESUME",
        Code.RESUME_WITHOUT_ERROR: "RESUME without error",
        Code.MISSING_OPERAND: "Missing operand",
        Code.LINE_BUFFER_OVERFLOW: "Line buffer overflow",
        Code.FOR_WITHOUT_NEXT: "FOR Without NEXT",
        Code.WHILE_WITHOUT_WEND: "WHILE without WEND",
        Code.WEND_WITHOUT_WHILE: "WEND without WHILE",
        Code.FIELD_OVERFLOW: "FIELD overflow",
        Code.INTERNAL: "Internal error",
        Code.BAD_FILE_NUMBER: "Bad file number",
        Code.FILE_NOT_FOUND: "File not found",
        Code.BAD_FILE_MODE: "Bad file mode",
        Code.FILE_ALREADY_OPEN: "File already open",
        Code.DISK_IO: "Disk I/O error",
        Code.FILE_ALREADY_EXISTS: "File already exists",
        Code.DISK_FULL: "Disk full",
        Code.INPUT_PAST_END: "Input past end",
        Code.BAD_RECORD_NUMBER: "Bad record number",
        Code.BAD_FILE_NAME: "Bad file name",
        Code.DIRECT_STATEMENT_IN_FILE: "Direct statement in file",
        Code.TOO_MANY_FILES: "Too many files",
    },
    error_format="{}",
    break_message="Break",
    line_format=" in {}",
    survives_overrun=True,
    significant_letters=40,
    has_doubles=True,
    loops_are_paired=True,
    simple_functions=False,
    checks_left_first=True,
    compares_joined_strings=True,
    most_nulls=255,
    missing_line_number=None,
    addresses_wrap=True,
)
