"""What each built-in function takes and gives. The parser, the engine and the checker all read it."""

# A parameter is one of these letters:
#   $ a string           ! a single-precision number     # a double     n a number of either precision
#   % a 16-bit integer   w a word, signed or unsigned    b 0 to 255     p a position, 1 to 255
# A result is $, ! or #, or n for the precision of the argument.
SIGNATURES: dict[str, dict[str, str]] = {
    **{name: {"!": "!"} for name in ("SQR", "SIN", "COS", "TAN", "ATN", "LOG", "EXP", "CSNG", "USR")},
    **{name: {"n": "n"} for name in ("ABS", "INT", "FIX")},
    **{name: {"n": "!", "$": "!"} for name in ("FRE", "POS", "LPOS", "VARPTR")},
    **{name: {"$": "!"} for name in ("LEN", "ASC", "CVI", "CVS")},
    **{name: {"b": "!"} for name in ("INP", "EOF", "LOC", "LOF")},
    **{name: {"": "!"} for name in ("ERR", "ERL")},
    **{name: {"$b": "$"} for name in ("LEFT$", "RIGHT$")},
    **{name: {"b": "$"} for name in ("CHR$", "SPACE$")},
    **{name: {"w": "$"} for name in ("HEX$", "OCT$")},
    "SGN": {"n": "!"},
    "RND": {"!": "!", "": "!"},
    "PEEK": {"w": "!"},
    "CINT": {"%": "!"},
    "CDBL": {"#": "#"},
    "VAL": {"$": "#"},
    "CVD": {"$": "#"},
    "STR$": {"n": "$"},
    "MID$": {"$p": "$", "$pb": "$"},
    "INSTR": {"$$": "!", "p$$": "!"},
    "STRING$": {"bb": "$", "b$": "$"},
    "MKI$": {"%": "$"},
    "MKS$": {"!": "$"},
    "MKD$": {"#": "$"},
    "INKEY$": {"": "$"},
    "INPUT$": {"p": "$", "pb": "$"},
}

# The same for the statements that are a nodes.Command, at their longest.
COMMAND_PARAMETERS = {
    "NULL": "b",
    "ERROR": "p",
    "KILL": "$",
    "RUN": "$",
    "RUN R": "$",
    "LOAD": "$",
    "LOAD R": "$",
    "OPTION BASE": "b",
    "WIDTH": "b",
    "WIDTH LPRINT": "b",
    "RANDOMIZE": "%",
    "FILES": "$",
    "CLEAR": "!!!",
    "POKE": "wb",
    "OUT": "bb",
    "WAIT": "bbb",
    "OPEN": "$b$%",
    "CLOSE": "b" * 255,
    "GET": "b%",
    "PUT": "b%",
    "NAME AS": "$$",
}


def choose_signature(name: str, are_strings: list[bool]) -> str:
    """The parameters that fit the arguments best: the right count, and if possible the right types."""
    fitting = [letters for letters in SIGNATURES[name] if len(letters) == len(are_strings)]
    exact = (letters for letters in fitting if [letter == "$" for letter in letters] == are_strings)
    return next(exact, fitting[0])
