"""Parses a line into clauses. It never fails: what makes no sense becomes a Fault, in its place.

The real interpreters read from left to right and stop at the first fault, so `PRINT "A";)` prints
the A. To do the same, a statement that fails is parsed again with a FAULT token where it failed.
"""

from collections.abc import Iterator
from itertools import accumulate

from basic.errors import Code
from basic.limits import NESTED_BRACKETS
from basic.syntax import nodes
from basic.syntax.lalr import Stuck, parse_statement
from basic.syntax.lexer import Lexicon, Token
from basic.syntax.nodes import Clause, Fault, Statement

BRACKET_DEPTH = {"LPAR": 1, "LAYOUT": 1, "RPAR": -1}
NEED_BRACKETS = {"FUNCTION": 1, "MID": 1, "USR": 1, "FN": 1, "FN_8K": 2}  # after so many tokens
TEXT_TYPES = ("NAME", "STRING", "NUMBER", "LINE", "UNKNOWN")
# Words that are not reserved, but have a meaning in one statement.
SOFT_KEYWORDS = {"FIELD": "AS", "NAME": "AS", "OPTION": "BASE", "CHAIN": "ALL"}
LAST_WORDS = {"RANDOMIZE": "TIMER", "RUN": "R", "LOAD": "R"}
# These look for the statement's end before they act, and these never read as far.
NOTHING_MAY_FOLLOW = ("RETURN", "END", "STOP", "WEND", "NEW", "RESUME")
ANYTHING_MAY_FOLLOW = (
    "DEF USR",
    "CALL",
    "CLOAD",
    "CSAVE",
    "DELETE",
    "MERGE",
    "SAVE",
    "EDIT",
    "RENUM",
    "AUTO",
)


def parse_line(text: str, lexicon: Lexicon) -> tuple[Clause, ...]:
    """The clauses, at least one, of a line that has no line number in front."""
    clauses = tuple(_parse_clause(tokens, text, lexicon) for tokens in _statements(lexicon.tokenize(text)))
    return clauses or (Clause(nodes.Remark("", ""), "", 0, 0),)


def find_faults(clauses: tuple[Clause, ...]) -> list[Fault]:
    """Every syntax error of a line, from left to right, whether or not a run can reach it."""
    return [node for clause in clauses for node in nodes.walk(clause) if isinstance(node, Fault)]


def _statements(tokens: list[Token]) -> Iterator[list[Token]]:
    statement: list[Token] = []
    for token in tokens:
        opener = _keyword(statement)
        another_next = opener == "NEXT" and token.type == "COMMA" and len(statement) == 2
        apostrophe = token.type == "REM" and token.end - token.start == 1
        if statement and (token.type in ("COLON", "ELSE") or another_next or apostrophe):
            yield statement
            statement = []
        if another_next:
            statement.append(token._replace(type="NEXT", value="NEXT"))
        elif token.type == "LINE" and statement and statement[-1].type in ("EQUAL", "RELATION"):
            statement.append(token._replace(type="NUMBER"))  # after ERL; only RENUM sees a line in it
        elif token.type != "COLON":
            statement.append(token)
        if token.type == "ELSE" or (opener == "IF" and token.type in ("THEN", "GOTO")):
            yield statement
            statement = []
    if statement:
        yield statement


def _keyword(tokens: list[Token]) -> str:
    return tokens[0].value if tokens and tokens[0].type not in TEXT_TYPES else ""


def _parse_clause(tokens: list[Token], text: str, lexicon: Lexicon) -> Clause:
    keyword, start, end = _keyword(tokens), tokens[0].start, tokens[-1].end
    tokens = _with_soft_keywords(tokens, keyword)
    if keyword == "PRINT" and lexicon.minus_starts_item:
        tokens = list(_with_minus_items(tokens))
    if len(tokens) > NESTED_BRACKETS and max(_depths(tokens)) > NESTED_BRACKETS:
        hint = f"brackets may nest {NESTED_BRACKETS} deep, and these go deeper"
        return Clause(Fault(Code.OUT_OF_MEMORY, hint, start), keyword, start, end)
    try:
        return Clause(parse_statement(tokens), keyword, start, end)
    except Stuck as stuck:
        statement, junk = _recover(
            tokens, stuck.good, _fault(tokens, stuck.good, stuck.expected, text, lexicon)
        )
        return Clause(statement, keyword, start, end, junk)


def _depths(tokens: list[Token]) -> Iterator[int]:
    return accumulate((BRACKET_DEPTH.get(token.type, 0) for token in tokens), initial=0)


def _with_soft_keywords(tokens: list[Token], keyword: str) -> list[Token]:
    def promote(token: Token, word: str | None) -> Token:
        return token._replace(type=token.value) if token[:2] == ("NAME", word) else token

    if len(tokens) == 1:
        return [promote(tokens[0], "CLS")]
    if keyword in SOFT_KEYWORDS:
        word, commas = SOFT_KEYWORDS[keyword], accumulate(token.type == "COMMA" for token in tokens)
        fewest = 2 if word == "ALL" else 0  # CHAIN "A",ALL goes to the line in the variable ALL
        return [
            promote(token, word) if seen >= fewest else token
            for token, seen in zip(tokens, commas, strict=True)
        ]
    if keyword in LAST_WORDS and tokens[-2].type in ("RANDOMIZE", "COMMA"):
        return [*tokens[:-1], promote(tokens[-1], LAST_WORDS[keyword])]
    return tokens


def _with_minus_items(tokens: list[Token]) -> Iterator[Token]:
    """Puts a semicolon between a string and a minus sign, outside brackets."""
    after_string = False
    for token, depth in zip(tokens, _depths(tokens), strict=False):
        if depth == 0 and token.type != "LPAR":
            if after_string and token.type == "MINUS":
                yield Token("SEMICOLON", ";", token.start, token.start)
            after_string = token.type == "STRING" or token.value.endswith("$")
        yield token


def _fault(tokens: list[Token], good: int, expected: set[str], text: str, lexicon: Lexicon) -> Fault:
    from basic.syntax.hints import explain  # only a program with a fault pays for it

    ends_early = good == len(tokens) and "NUMBER" in expected
    hint, column = explain(tokens, good, expected, text, lexicon)
    return Fault(Code.MISSING_OPERAND if ends_early else Code.SYNTAX, hint, column)


def _recover(tokens: list[Token], good: int, fault: Fault) -> tuple[Statement, Fault | None]:
    """As much as makes sense of a statement whose first `good` tokens do, and any junk after it."""
    before = tokens[:good]
    names = [index for index, token in enumerate(before) if token.type in NEED_BRACKETS]
    if names and names[-1] + NEED_BRACKETS[before[names[-1]].type] >= good:
        del before[names[-1] :]  # a function that lacks its bracket is itself the fault
    *_, open_brackets = _depths(before)
    faulty = [*before, Token("FAULT", f"{fault.code:d} {fault.hint}", fault.column, fault.column)]
    faulty += [Token("RPAR", ")", 0, 0)] * open_brackets
    for attempt in (faulty, [*faulty, Token("THEN", "THEN", 0, 0)], before):
        try:
            statement = parse_statement(attempt)
        except Stuck:
            continue
        if attempt is not before:
            return statement, None
        if isinstance(statement, nodes.Define):
            return statement._replace(body=fault._replace(before=(statement.body,))), None
        if isinstance(statement, nodes.Command) and statement.keyword in ANYTHING_MAY_FOLLOW:
            if good == 1 and tokens[1].type == "EQUAL":  # EDIT=3 was written for the Altair
                break
            return statement, None
        if _keyword(tokens) not in NOTHING_MAY_FOLLOW:
            return statement, fault
    return fault, None
