"""Says in plain words why a statement could not be read."""

import re

from basic.patterns import lazy_pattern
from basic.syntax.cautions import code_only
from basic.syntax.foreign import Hint, explain_statement, table
from basic.syntax.lexer import Lexicon, Token
from basic.syntax.slips import AS_LETTERS, misread_bracket, misread_number, misread_sign, word_meant

FACTORS = ("NAME", "LPAR", "FUNCTION")
VALUE_ENDS = ("NAME", "NUMBER", "STRING", "RPAR", "BARE_FUNCTION")
# What to say was expected: the first of these that the parser would have taken.
EXPECTATIONS = {
    "NUMBER": "a value",
    "NAME": "a variable",
    "LINE": "a line number",
    "RPAR": ")",
    "THEN": "THEN",
    "TO": "TO",
    "GOSUB": "GOTO or GOSUB",
    "GOTO": "GOTO",
    "FN": "FN and a name",
    "FN_8K": "FN and a name",
    "AS": "AS",
    "SEMICOLON": ";",
    "COMMA": ",",
    "EQUAL": "=",
    "LPAR": "(",
}
WORD = lazy_pattern(r"[A-Z][A-Z0-9]*")

Words = dict[int, str]
"""The words of a statement as a person sees them, by column."""


def explain(tokens: list[Token], good: int, expected: set[str], text: str, lexicon: Lexicon) -> Hint:
    """A hint and its column, for a statement of which only the first `good` tokens make sense."""
    column = tokens[good].start if good < len(tokens) else tokens[-1].end
    start = tokens[0].start
    statement = code_only(text[start : tokens[-1].end], lexicon)
    if foreign := explain_statement(statement, column - start, lexicon):
        return foreign[0], start + foreign[1]
    code = " " * start + statement
    words = {found.start(): found[0] for found in WORD.finditer(code)}
    return (
        _habit(column, text)
        or _digit_in_keyword(words, text, lexicon)
        or misread_bracket(code, column, lexicon)
        or misread_sign(tokens, good, text, lexicon)
        or misread_number(text, code, column)
        or _misspelt_statement(tokens, good, words, text, lexicon)
        or _hidden_keyword(tokens, good, words, text, lexicon)
        or _misspelt_inner_word(expected, words, lexicon)
        or _run_together(tokens, good, text, lexicon)
        or _not_a_statement(tokens, good, words, text, lexicon)
        or (_unexpected(tokens, good, expected, text, lexicon), column)
    )


def _digit_in_keyword(words: Words, text: str, lexicon: Lexicon) -> Hint | None:
    for start, word in words.items():
        meant = word.translate(AS_LETTERS)
        if meant != word and meant in lexicon.keywords and not _is_assigned(text, start + len(word)):
            return f"{word} has a digit in it; did you mean {meant}?", start
    return None


def _is_assigned(text: str, end_of_name: int) -> bool:
    return bool(re.match(r"[$%!#]?\s*=", text[end_of_name:]))


def _statement_words(lexicon: Lexicon) -> list[str]:
    return [word for word in lexicon.keywords if word in lexicon.first_words]


def _habit(column: int, text: str) -> Hint | None:
    for start in (column, max(0, column - 1)):  # the first * of ** makes sense
        for sign, advice in table()["habits"].items():
            if text.startswith(sign, start) and start + len(sign) > column:
                return advice, start
    return None


def _misspelt_statement(
    tokens: list[Token], good: int, words: Words, text: str, lexicon: Lexicon
) -> Hint | None:
    """A hint for a misspelt statement. It precedes hidden keywords, for RETRUN has RUN in it."""
    start = tokens[0].start
    word = words.get(start, "")
    is_apart = re.match(r" +[A-Za-z]", text[start + len(word) :])  # the Altair reads FRO I=1 as FROI=1
    is_assignment = _is_assigned(text, start + len(word)) or (
        not is_apart and any(token.type == "EQUAL" for token in tokens[:good])
    )
    if is_assignment or len(word) < 2 or word in lexicon.keywords or tokens[0].value == f"{word}$":
        return None
    near = word_meant(word, _statement_words(lexicon))
    if not near or (word.startswith(near) and word != near + near[-1]):  # PRINTA only lacks a blank
        return None
    return f"{word} is not a statement; did you mean {near}?", start


def _misspelt_inner_word(expected: set[str], words: Words, lexicon: Lexicon) -> Hint | None:
    """A hint for a slip such as THEM for THEN. A shorter keyword is too like a name, as TO is like T."""
    wanted = [word for word in lexicon.keywords if word in expected and len(word) > 3]
    for column, word in reversed(list(words.items())[1:]):
        if word not in lexicon.keywords and (near := word_meant(word, wanted)):
            return f"{word} does not belong here; did you mean {near}?", column
    return None


def _hidden_keyword(tokens: list[Token], good: int, words: Words, text: str, lexicon: Lexicon) -> Hint | None:
    """A hint for a keyword inside a longer word that was meant as a name, or a keyword used as one."""
    at_fault = [token for token in tokens[max(0, good - 1) : good] if token.type == "FUNCTION"]  # COS in COST
    at_fault += tokens[good : good + 1]
    for token in [*at_fault, tokens[0]]:
        if token.type == "STRING" or token.value not in lexicon.keywords:
            continue
        if token in at_fault and " " in text[token.start : token.end] and token.value == "AT":
            return "the keyword AT is found across the blank; put brackets round what ends in A", token.start
        for column, word in words.items():
            if not column <= token.start < column + len(word) or (token.type == "LET" and token is tokens[0]):
                continue
            is_assigned = _is_assigned(text, column + len(word))
            if word == token.value and (is_assigned or text.startswith("$", token.end)):
                return f"{word} is a keyword, so it cannot be a variable's name", column
            if token.type == "FUNCTION" and text.startswith("(", token.end + 1) and word[:-1] == token.value:
                return f"there is no function {word}; did you mean {token.value}?", column
            if token.value in word and word != token.value and (is_assigned or token in at_fault):
                return f"the keyword {token.value} hides in the name {word}; choose another name", token.start
    return None


def _run_together(tokens: list[Token], good: int, text: str, lexicon: Lexicon) -> Hint | None:
    """A hint for two statements, or two lines, with nothing between them."""
    is_complete = tokens[0].value not in ("IF", "ON") and (good > 1 or tokens[0].type != "NAME")
    if not (0 < good < len(tokens) and is_complete and tokens[good - 1].type in VALUE_ENDS):
        return None
    stuck = tokens[good]
    rest = [token for token in tokens[good : good + 3] if token.type not in ("NUMBER", "COMMA", "SEMICOLON")]
    is_assignment = [token.type for token in rest[:2]] == ["NAME", "EQUAL"]
    starts = set(_statement_words(lexicon)) - {"ELSE"}
    if not (is_assignment or (rest and rest[0].type != "STRING" and rest[0].value in starts)):
        return None
    # Blanks do not end a number, so the 30 of `A=1 30 END` may be a part of the 1.
    if number := re.search(r'(?<=[\d)"$]) +(\d+) *$', text[: rest[0].start]):
        return f"if line {number[1]} begins here, put it on a line of its own", number.start(1)
    return "put a colon between two statements", stuck.start


def _not_a_statement(
    tokens: list[Token], good: int, words: Words, text: str, lexicon: Lexicon
) -> Hint | None:
    start = tokens[0].start
    word = words.get(start, "")
    if tokens[0].type != "NAME":
        return None
    types = [token.type for token in tokens]
    glued = [known for known in _statement_words(lexicon) if word.startswith(known)]
    if glued and ("EQUAL" not in types[:good] or word.startswith(("FOR", "IF"))):
        return f"{word} is read as one name; put a blank after {max(glued, key=len)}", start
    if good > 1 or types[1:2] == ["UNKNOWN"]:
        return None
    if "EQUAL" in types and len(word) < 3:
        return "only one variable can stand before the =", tokens[1].start
    if text.startswith(":", tokens[0].end) and len(word) > 2:
        return f"{word} is not a statement, and lines have numbers here, not labels", start
    return f"{word} is not a statement; to give it a value, write {word}=...", start


def _unexpected(tokens: list[Token], good: int, expected: set[str], text: str, lexicon: Lexicon) -> str:
    open_brackets = sum(
        (token.type in ("LPAR", "LAYOUT")) - (token.type == "RPAR") for token in tokens[:good]
    )
    stuck = tokens[good] if good < len(tokens) else None
    shown = text[stuck.start : stuck.end][:20] if stuck else ""
    if stuck and stuck.type == "UNKNOWN":
        return f"{shown if shown.isprintable() else repr(shown)} has no meaning here"
    if stuck and stuck.type == "RPAR" and not open_brackets:
        return "this ) has no ( to match it"
    if good == 0 and tokens[0].type == "FIRST_WORD":
        names = (name for name in lexicon.statements if name.startswith(f"{tokens[0].value} "))
        return f"expected {' or '.join(names)} here"
    if good == 0:
        return f"a statement cannot begin with {shown}"
    if stuck and stuck.type == "NUMBER" and tokens[0].type == "RESTORE_8K":
        elsewhere = lexicon.explain_foreign("RESTORE", lambda record: record.terminal == "RESTORE")
        return f"with a line number, {elsewhere}"
    wanted = next((words for terminal, words in EXPECTATIONS.items() if terminal in expected), "")
    if (stuck and stuck.type == "EXTRA") or ("$END" in expected and tokens[good - 1].type in VALUE_ENDS):
        wanted = ""
    if (
        stuck
        and wanted in ("", ")")
        and tokens[good - 1].type in ("NUMBER", "RPAR")
        and stuck.type in FACTORS
        and stuck.start == tokens[good - 1].end
    ):
        return f"to multiply, put a * before {shown}"
    if stuck:
        return f"expected {wanted} here, not {shown}" if wanted else f"{shown} does not belong here"
    return f"{wanted or 'something'} is missing here"
