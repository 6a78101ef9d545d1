"""A listing as text. It keeps its names for keys, such as {clr}, and the lexer turns them into codes.

Only the case of letters is in doubt. A shifted letter is a graphic character, until a program chooses the set
with small letters. petcat writes it as a capital, some other tools as a small letter, and people use either
case for the unshifted key. So words are read as words, and case means Shift only where a listing draws with
it, or where it is plainly petcat's. A line by itself has no shifts, unless it looks like petcat's.
"""

import re
from collections.abc import Iterable, Mapping
from string import ascii_lowercase, ascii_uppercase

from basic.dialects.commodore.key_names import SPELLINGS, codes_named
from basic.dialects.commodore.magazines import QUOTED, has_keys_in_brackets, with_braces
from basic.dialects.commodore.petscii import CODES, SHIFT
from basic.dialects.commodore.tokens import WORDS
from basic.patterns import lazy_pattern
from basic.rules.dialect import Comments, TextRules

BRACES = lazy_pattern(r"\{[^{}]*\}")
CHARACTER = lazy_pattern(r"\{([^{}]*)\}|.", re.DOTALL)
TEXT_OR_ABBREVIATION = lazy_pattern(
    r'"[^"]*"?|(?i:rem.*|(?:data|(?-i:dA))(?:"[^"]*"?|[^:"])*)|[a-z]{1,6}[A-Z]'
)
TEXT_OR_POWER = lazy_pattern(r'("[^"]*"?)|\{(?:up ?arrow|arrow ?up)\}|\uee1e', re.IGNORECASE)
TEXT_OR_NAME = lazy_pattern(r'"[^"]*"?|rem.*|data(?:"[^"]*"?|[^:"])*|\{([^{}]*)\}', re.IGNORECASE)
HEADER = r"\s*(?:;.*==[0-9a-f]{4}==|#(?:C64Studio|RetroDevStudio)\.MetaData\.BASIC:)"
"""The first row that petcat or C64 Studio writes."""
NEEDS_SHIFT = lazy_pattern(r"\}[^{]*([A-Z])\1{3}|\{swlc\}")
"""A row of one graphic character, or the set that has capitals."""
SMALL_LETTER_SET = lazy_pattern(
    r"\{(?:swlc|lower ?(?:case)?)\}|(?:CHR\$|cH) *\( *14 *\)|53272", re.IGNORECASE
)
DRAWING = lazy_pattern(r".*(.)\1\1.*|[^AEIOUY]+|.|U[B-H]*I|IU|O[WY]*P|[ASXZ]+", re.IGNORECASE)
"""Letters that are no word: a row of one, no vowel, one alone, the top of a box, or the suits of cards."""
UP_TO_REMARK = lazy_pattern(r'(?:"[^"]*"|data(?:"[^"]*"|[^:"])*|(?!rem)[^"])*+rem(?=[^"{]*$)', re.IGNORECASE)
SHIFTED_LETTER = lazy_pattern(r"\{SHIFT-([A-Z])\}")


def codes_of(text: str, shifted: str = "") -> str:
    """The PETSCII of a string. `shifted` has the letters that are. Raises KeyError with what has no code."""
    return "".join(_codes(found, shifted) for found in CHARACTER.finditer(text))


def text_codes(text: str, shifted: str) -> str:
    """The PETSCII of DATA or a remark, where only quoted letters are shifted and a stray character is `?`."""
    codes = ""
    for index, part in enumerate(QUOTED.split(text)):
        for found in CHARACTER.finditer(part):
            try:
                codes += _codes(found, shifted if index % 2 else "")
            except KeyError:
                codes += "?"
    return codes


def _codes(found: re.Match[str], shifted: str) -> str:
    if found[1] is None:
        return chr(CODES[found[0]] + (SHIFT if found[0] in shifted else 0))
    if (codes := codes_named(found[1])) is None:
        raise KeyError(found[0])
    return codes


def shifted_letters(line: str) -> str:
    """Returns the letters that are shifted in a line taken by itself, such as one that is typed."""
    parts = _split([line])
    is_petcat = _lead_of_small(parts[::2]) > 0 and _lead_of_small(parts[1::2]) > 0
    return ascii_uppercase if is_petcat else ""


def _split(lines: Iterable[str]) -> list[str]:
    """Code and strings in turn, without the names of keys."""
    return [part for line in lines for part in (*QUOTED.split(BRACES.sub("", line)), "")]


def _lead_of_small(parts: list[str]) -> int:
    text = "".join(parts)
    return len(re.findall("[a-z]", text)) - len(re.findall("[A-Z]", text))


def _with_plain_code(line: str) -> str:
    """Spells out the names in a line's code, such as the {$20} by which petcat keeps a blank."""
    plain = TEXT_OR_NAME.sub(_plain, line) if "{" in line else line
    return plain if plain.strip() or plain == line else ":"


def _plain(found: re.Match[str]) -> str:
    codes = ((found[1] and codes_named(found[1])) or "").replace("\xa0", " ")
    return codes.lower() if re.fullmatch(r"[ !#-Z^]+", codes) else found[0]


def _unabbreviated(found: re.Match[str]) -> str:
    """Spells out abbreviations. A shifted letter ends the first keyword that begins so: pO is POKE."""
    written = found[0]
    if written.startswith("dA"):
        return f"data{written[2:]}"
    if not re.fullmatch("[a-z]+[A-Z]", written) or written.lower().startswith(("rem", "data")):
        return written
    for start in range(len(written) - 1):
        if word := next((word for word in WORDS if word[:-1].startswith(written[start:].upper())), None):
            return written[:start] + word.lower()
    return written


def expand(line: str) -> str:
    return TEXT_OR_ABBREVIATION.sub(_unabbreviated, line)


def _shifted_in_lines(lines: Mapping[int, str]) -> dict[int, str]:
    """For each line of a file, the letters that are shifted in its strings."""
    text, parts = "\n".join(lines.values()), _split(lines.values())
    code, strings = "".join(parts[::2]), " ".join(parts[1::2])
    # A petcat listing may have more capitals than small letters, if it draws a great deal with them.
    draws_much = (
        code.islower() and strings != strings.upper() and any(map(NEEDS_SHIFT.search, lines.values()))
    )
    shifted = ascii_uppercase if draws_much or _lead_of_small([strings]) > 0 else ascii_lowercase
    names_keys, has_small_code = bool(BRACES.search(text)), _lead_of_small([code]) > 0
    if SMALL_LETTER_SET.search(text) or (names_keys and has_small_code and shifted == ascii_uppercase):
        return dict.fromkeys(lines, shifted)
    may_draw = names_keys or has_small_code or re.search(rf"([{shifted}])\1\1", strings)
    return {
        number: shifted if _has_own_shifts(line) or (may_draw and _draws(line, shifted)) else ""
        for number, line in lines.items()
    }


def _has_own_shifts(line: str) -> bool:
    """Whether the line looks like petcat's by itself, and has a capital in a string."""
    return bool(shifted_letters(line) and re.search("[A-Z]", "".join(_split([line])[1::2])))


def _draws(line: str, shifted: str) -> bool:
    """Whether none of these letters is part of a word in the line's strings."""
    runs = re.findall("[A-Za-z]+", " ".join(BRACES.sub(" ", line).split('"')[1::2]))
    return all(DRAWING.fullmatch(run) for run in runs if not set(shifted).isdisjoint(run))


def read(lines: Mapping[int, str]) -> dict[int, str]:
    """Rewrites each line so that it means by itself what it does in this file. Most stay as they are."""
    if has_keys_in_brackets(lines.values()):
        lines = with_braces(lines)
    lines = {number: _with_plain_code(line) for number, line in lines.items()}
    shifts = _shifted_in_lines(lines)
    has_abbreviations = _lead_of_small(_split(lines.values())[::2]) > 0
    result = {}
    for number, line in lines.items():
        line = (expand(line) if has_abbreviations else line).rstrip(" \t")  # as the screen editor would
        line = TEXT_OR_POWER.sub(lambda found: found[1] or "^", line)
        letters, shifted = set("".join(_split([line])[1::2])), shifts[number]
        is_read_right = letters & set(shifted) == letters & set(shifted_letters(line))
        result[number] = line if is_read_right else _in_petcat(line, shifted)
    return result


def write(lines: Mapping[int, str]) -> dict[int, str]:
    """petcat's form, which `read` leaves unchanged."""
    written = {number: _written(line) for number, line in lines.items()}
    if has_keys_in_brackets(written.values()):
        return {number: line.replace("[", "{$5b}") for number, line in written.items()}
    return written


def _written(line: str) -> str:
    """Writes one line. A blank at its end is named if it may be part of a string or of DATA."""
    text = _in_petcat(line, shifted_letters(line))
    is_needed = text.endswith(" ") and (text.count('"') % 2 or "data" in text.rpartition(":")[2])
    return f"{text[:-1]}{{space}}" if is_needed else text.rstrip(" ")


def _in_petcat(line: str, shifted: str) -> str:
    """Writes shifted letters as capitals, unless so many would make the line be read as unshifted."""
    remark = line[found.end() :] if (found := UP_TO_REMARK.match(line)) else ""
    prose = "" if remark in (remark.upper(), remark.lower()) else remark  # it keeps its author's capitals
    parts = enumerate(QUOTED.split(line.removesuffix(prose)))
    named = "".join(_respelled(part, shifted if index % 2 else "") for index, part in parts) + prose
    short = QUOTED.sub(lambda string: SHIFTED_LETTER.sub(r"\1", string[0]), named)
    return short if shifted_letters(short) else named


def _respelled(text: str, shifted: str) -> str:
    def respell(found: re.Match[str]) -> str:
        try:
            spellings = [SPELLINGS[ord(code)] for code in _codes(found, shifted)]
        except KeyError:
            return found[0]
        return "".join(each if each[0] == "{" else each.lower() for each in spellings)

    return CHARACTER.sub(respell, text)


def _shows_tool(rows: list[str]) -> bool:
    """Whether there is a tool's header, or petcat's comments among lines in its small letters."""
    is_line = [row.lstrip()[:1].isdigit() for row in rows]
    body = rows[is_line.index(True) :] if any(is_line) else []
    code = _split(row for row in body if row.lstrip()[:1].isdigit())[::2]
    is_petcat = any(row.startswith(";") for row in body) and _lead_of_small(code) > 0
    return is_petcat or bool(re.match(HEADER, rows[0]))


COMMENTS = Comments(
    row=r"\s*(?:[;#]|!-|//(?: |$))",  # petcat's, C64 Studio's, CBM prg Studio's and VS64's
    header=HEADER,
    directive=r'(?i)\s*#(?:INCLUDE|BINDATA(?:PRINT)?|CHARDATA|SPRITEDATA) *"',
    shows_tool=_shows_tool,
)
TEXT = TextRules(read=read, write=write, expand=expand, comments=COMMENTS)
