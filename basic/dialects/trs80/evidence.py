"""The signs of a listing for the TRS-80.

Level II parses much that was written for other machines, so it needs a sign of its own, or else words that
the Altair lacks.
"""

import re

from basic.syntax.features import LIKELY, MICROSOFT_STRINGS, SLIGHT, START, SURE, ListingFeatures, Sign

SCREEN = r"(?:15(?:3[6-9]|[4-9]\d)|16(?:[0-2]\d|3[0-7]))\d(?![\d.])"
OWN = (
    rf"(?:PRINT|\?)\s*@|{START}(?:(?:RE)?SET\s*\([^:=]*(?::|$)|CMD\s*\")|(?:PRINT|INPUT)\s*#\s*-\s*[12]"
    r"|PEEK\s*\(\s*(?:14400|14591|15350|1641[67]|1654[89]|1656[12]|1663[34]|17129)\s*\)|POKE\s*(?:16396|1652[67]|16553)\s*,"
)
LEVEL_II = r"CLS|ELSE|DEF(?:INT|STR|SNG|DBL)|INKEY\$|STRING\$|USING|LPRINT|CLEAR\s*\d|ERROR"
RANDOM = rf"{START}RANDOM\s*(?=:|$)"
WITH_LEVEL_II = (
    rf"{RANDOM}|CHR\$\s*\(\s*23\s*\)|(?:POKE|PEEK\s*\(|=|TO)\s*15360(?![\d.])|POKE\s*{SCREEN}"
    r"|ERR\s*/\s*2|(?:PRINT|IF)\s*MEM\s*(?:[;<>:]|$)"
)
"""The signs that count only in a listing that has a word of LEVEL_II."""
POWER = r"[\w)]\s*\[\s*[-\w(.]"
FIELDS = r'(?i)USING\s*"(?:(?:[^"\n]*[^#"\n])?% *%|[^"\n]*#\[{4})'
MBASIC_WORDS = r"[\w)%]\s*MOD\s*[\w(]|WHILE|SWAP|SPC\(|WIDTH|(?:SPACE|INPUT|HEX)\$|LOCATE|\\"
"""MBASIC's words, which Level II would take for variables."""
DRAW = r"RND\s*\(\s*(?:[2-9]|[1-9]\d{1,4})\s*\)"
DIE = rf"(?<![*/\s])\s*+({DRAW})(?!\s*[*/^])"
KEPT_DRAW = rf"(?:{START}|LET\s*)([A-Z]\w?)\s*=\s*{DRAW}\s*(?=:|$)"
AS_FRACTION = (
    r"INT\s*\(\s*(?:1\s*\+\s*)?(?:(?:[\w.]+|\([^()]*\))\s*\*\s*{0}|{0}\s*\*\s*\w)(?![^:]*[/.])"
    r"|INT\s*\(\s*{0}\s*\+\s*0?\.\d"
    r"|{0}\s*(?:[<=>]+|-)\s*0?\.\d|(?<!\d)0?\.\d+\s*[<=>]+\s*{0}"
)
"""The uses of a value that make sense only for a fraction: INT(6*X), INT(X+.5), X<.5 and X-.5."""
OTHER_DRAW = r"RND\s*+(?!\(\s*0\s*\))"
MICROSOFT_DRAW = r"RND\s*+(?:(?!\()|\(\s*(?:1\s*\)|-))|RANDOMIZE"


def evidence(listing: ListingFeatures) -> list[Sign]:
    code = listing.code
    has_words = re.search(LEVEL_II, code)
    signs = listing.signs(OWN) if re.search("@|SET|CMD|#|PEEK|POKE", code) else []
    if has_words and re.search(r"RANDOM|CHR\$|POKE|15360|ERR|MEM", code):
        signs += listing.signs(WITH_LEVEL_II, SLIGHT)[:1]
    signs += listing.signs(FIELDS, LIKELY, in_text=True)[:1] if "USING" in code else []
    signs += listing.signs(POWER, SLIGHT)[:1] if "[" in code and "]" not in code else []
    has_other_draws = "RND" in code and re.search(MICROSOFT_DRAW, code) and not re.search(RANDOM, code)
    if "RND" in code and not has_other_draws:
        signs += _draws(code, bool(has_words))
    if signs or not any(line.is_unusual for line in listing.lines):
        return [sign._replace(text=re.sub(f"^{START}|:$", "", sign.text)) for sign in signs]
    if has_words and not has_other_draws and not re.search(MBASIC_WORDS, code):
        return []
    return [Sign("", -SURE * SURE * len(listing.lines))]


def _has_fraction_draw(code: str) -> bool:
    """Whether the listing takes a draw such as RND(6), or a variable that it sets, for a fraction."""
    names = sorted(set(re.findall(KEPT_DRAW, code)))[:20]
    values = [DRAW, rf"\(\s*{DRAW}\s*\)", *(rf"(?<!\w){name}(?![\w$%(])" for name in names)]
    return bool(re.search(AS_FRACTION.format(f"(?:{'|'.join(values)})"), code))


def _draws(code: str, has_words: bool) -> list[Sign]:
    """RND(6) is a die only here. RND(0) never varies on the Altair, and DEC's BASIC has other words."""
    if (die := re.search(DIE, code)) and not _has_fraction_draw(code):
        return [Sign(die[1], LIKELY + SLIGHT, f"{die[1]} would be a fraction on the Altair")]
    if re.search(OTHER_DRAW, code) or not (has_words or re.search(MICROSOFT_STRINGS, code)):
        return []
    return [Sign("RND(0)", LIKELY, "RND(0) would give the same number every time on the Altair")]
