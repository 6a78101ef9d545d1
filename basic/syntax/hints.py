"""Says in plain words why a statement could not be read."""

import re
from difflib import get_close_matches

from basic.syntax.lexer import Lexicon, Token
from basic.syntax.signatures import SIGNATURES

GW_BASIC_WORDS = """
    BEEP BLOAD BSAVE CHDIR CIRCLE COLOR DRAW ENVIRON KEY LCOPY LOCATE MKDIR MOTOR PAINT PALETTE PCOPY PEN PLAY
    PRESET PSET RMDIR SCREEN SHELL SOUND STRIG VIEW WINDOW
""".split()
# Those that a listing for the Altair is likely to hold by mistake.
MBASIC_WORDS = """
    CHAIN CLOSE COMMON DEFDBL DEFINT DEFSNG DEFSTR ELSE ERASE ERROR FIELD KILL LINE LPRINT LSET MOD OPEN
    OPTION RANDOMIZE RESUME RSET SWAP SYSTEM TROFF TRON USING WEND WHILE WIDTH WRITE XOR
""".split()
OPERATORS = ("AND", "OR", "NOT", "MOD", "XOR", "EQV", "IMP", "THEN", "TO", "STEP", "USING", "TAB(", "SPC(")
# What to say was expected: the first of these that the parser would have taken.
EXPECTATIONS = {
    "NUMBER": "a value",
    "NAME": "a variable",
    "LINE": "a line number",
    "THEN": "THEN",
    "TO": "TO",
    "GOTO": "GOTO or GOSUB",
    "FN": "FN and a name",
    "FN_8K": "FN and a name",
    "AS": "AS",
    "BASE": "BASE",
    "INPUT": "INPUT",
}
WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")


def explain(
    tokens: list[Token], good: int, expected: set[str], text: str, lexicon: Lexicon
) -> tuple[str, int]:
    """A hint and its column, for a statement of which only the first `good` tokens make sense."""
    column = tokens[good].start if good < len(tokens) else tokens[-1].end
    words = _words(tokens, text)
    return (
        _foreign_word(tokens, words, lexicon)
        or _hidden_keyword(tokens[good : good + 1] + tokens[:1], words, text, lexicon)
        or _misspelt_statement(tokens, good, words, lexicon)
        or (_unexpected(tokens, good, expected, text), column)
    )


def _words(tokens: list[Token], text: str) -> dict[int, str]:
    """The words of the statement as a person sees them, by column."""
    code = list(text[: tokens[-1].end])
    for token in tokens:
        if token.type in ("STRING", "DATA_TEXT", "REMARK_TEXT"):
            code[token.start : token.end] = " " * (token.end - token.start)
    return {found.start(): found[0].upper() for found in WORD.finditer("".join(code), tokens[0].start)}


def _foreign_word(tokens: list[Token], words: dict[int, str], lexicon: Lexicon) -> tuple[str, int] | None:
    start = tokens[0].start
    first = words.get(start, "")
    is_assigned = any(token.type == "EQUAL" and token.start <= start + len(first) + 1 for token in tokens)
    if (first in GW_BASIC_WORDS or (first == "LINE" and len(tokens) > 1 and tokens[1].type == "LPAR")) and (
        not is_assigned
    ):
        return f"{first} is a GW-BASIC statement, which pybasic does not have", start
    if first == "DEF" and "SEG" in words.values():
        return "DEF SEG is a GW-BASIC statement, which pybasic does not have", start
    for column, word in words.items():
        if word in MBASIC_WORDS and word not in lexicon.keywords and not (is_assigned and column == start):
            return f"{word} belongs to MBASIC, not to the Altair; try --dialect mbasic", column
    return None


def _hidden_keyword(
    suspects: list[Token], words: dict[int, str], text: str, lexicon: Lexicon
) -> tuple[str, int] | None:
    """A keyword inside a longer word that was meant as a name, or a keyword used as one."""
    for token in suspects:
        if token.type in ("STRING", "LET") or token.value not in lexicon.keywords:
            continue
        for column, word in words.items():
            is_assigned = re.match(r"[$%!#]?\s*=", text[column + len(word) :])
            if not column <= token.start < column + len(word):
                continue
            if word == token.value and is_assigned:
                return f"{word} is a keyword, so it cannot be a variable's name", column
            if token.value in word and word != token.value and (is_assigned or token is suspects[0]):
                return f"the keyword {token.value} hides in the name {word}; choose another name", token.start
    return None


def _misspelt_statement(
    tokens: list[Token], good: int, words: dict[int, str], lexicon: Lexicon
) -> tuple[str, int] | None:
    start = tokens[0].start
    word = words.get(start, "")
    if tokens[0].type != "NAME":
        return None
    statements = [known for known in lexicon.keywords if known not in SIGNATURES and known not in OPERATORS]
    is_assignment = any(token.type == "EQUAL" for token in tokens[:good])
    glued = [known for known in statements if word.startswith(known)]
    if glued and (not is_assignment or word.startswith(("FOR", "IF"))):
        return f"{word} is read as one name; put a blank after {max(glued, key=len)}", start
    if is_assignment:
        return None
    if len(word) > 1 and (near := get_close_matches(word, statements, n=1, cutoff=0.65)):
        return f"{word} is not a statement; did you mean {near[0]}?", start
    if good == 1:
        return f"{word} is not a statement, and no = follows it to make an assignment", start
    return None


def _unexpected(tokens: list[Token], good: int, expected: set[str], text: str) -> str:
    open_brackets = sum(
        (token.type in ("LPAR", "LAYOUT")) - (token.type == "RPAR") for token in tokens[:good]
    )
    stuck = tokens[good] if good < len(tokens) else None
    shown = text[stuck.start : stuck.end][:20] if stuck else ""
    if stuck and stuck.type == "UNKNOWN":
        return f"{shown if shown.isprintable() else repr(shown)} has no meaning here"
    if stuck and stuck.type == "RPAR" and not open_brackets:
        return "this ) has no ( to match it"
    if good == 0:
        return f"a statement cannot begin with {shown}"
    wanted = _wanted(tokens[:good], expected, open_brackets)
    if stuck:
        return f"expected {wanted} here, not {shown}" if wanted else f"{shown} does not belong here"
    return f"{wanted or 'something'} is missing here"


def _wanted(before: list[Token], expected: set[str], open_brackets: int) -> str:
    """Lark's set also has what may follow the last token in other statements, so it is narrowed here."""
    types = [token.type for token in before]
    after_value = types[-1] in ("NAME", "NUMBER", "STRING", "RPAR", "BARE_FUNCTION")
    if not after_value:
        return next(
            (words for kind, words in EXPECTATIONS.items() if kind in expected), "(" * ("LPAR" in expected)
        )
    if open_brackets:
        return ")"
    if types[0] in ("NAME", "LET", "FOR", "DEF") and "EQUAL" not in types:
        return "="
    if types[0] in ("INPUT", "INPUT_8K") and types[-1] == "STRING":
        return ";"
    needed = {"IF": "THEN", "IF_8K": "THEN", "FOR": "TO", "ON": "GOTO"}.get(types[0], "")
    return EXPECTATIONS[needed] if needed and needed not in types else ""
