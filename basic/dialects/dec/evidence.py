"""The signs of a listing for DEC's BASICs.

BASIC-PLUS can parse much that was written for Microsoft's, and would run it by other rules. So it is
chosen only for a listing that has a sign of its own.
"""

import re

from basic.syntax.features import LIKELY, MICROSOFT_STRINGS, SURE, ListingFeatures, Sign

START = r"(?:^|[:\\]|THEN|ELSE)\s*+"
NAME = r"[A-Z]\d?[$%]?\s*+(?:\([^:=]*?\)\s*+)?"
STATEMENTS = r"PRI|INP|GO ?[TS]|LET|IF|FOR|NEX|RE[TAMS]|STOP|END|DIM|ON|RAN|&"
OWN_SYNTAX = (
    rf"{START}(?:[&!]\s*(?:[\"#:\\]|$)|!|MAT\s*(?:READ|PRINT|INPUT|{NAME}=)|{NAME}(?:,\s*{NAME})+=|FNEND"
    rf"|CHANGE\b[^:=]+TO|SLEEP\s*[\d(]|CHAIN\$|INPUT\s*(?:LINE\s*#?\w|\$[A-Z]|\"\s*[A-Z])|RANDOM\s*(?=[:\\]|$)"
    r"|(?:PRI|INP)\s*\"|(?:GOT|GOS)\s*\d|GO ?TO[^:]+\bOF\s*\d)"
    rf"|\\\s*(?:{STATEMENTS}|{NAME}=)|#\"|AS\s*FILE\s*\d"
    r"|USING\s*(?:\"|[A-Z]\d?\$)\s*,|[\w\")$;] +(?:UNLESS|UNTIL|WHILE) +[A-Z(]"
    r"|(?<!THEN)(?<!ELSE)(?<=[\w\")$%;]) +(?:IF\s(?![^:]*(?:THEN|GOTO))|FOR\s*[A-Z]\d?%?\s*=)"
    r"|(?<![A-Z])(?:(?:LEFT|RIGHT|MID)\s*\(\s*[A-Z]\d?\$|ASCII\s*\(|NUM\$\s*\()"
)
WEAK_SIGNS = {
    "RANDOMIZE with no seed": rf"{START}RANDOMIZE\s*(?=[:\\!]|$)",
    "** for a power": r"\*\*",
    "== for a comparison": "==",
    "PI or LOG10": r"^(?!.*PI\s*=).*(?<![A-Z])(?:PI(?![A-Z\d])|LOG10)",
    "square brackets": r"\w\[",
    "# for <>": r"IF[^:]*[\w)\]$]\s*#\s*[\w\"]",
    "! for a remark": r"[\w)\"] +!",
    "single quotes": r"PRINT\s*'",
    "RND with no argument": r"^(?=.*RND(?!\s*\()).*\"\s*[A-Z]\d?\$?\s*(?:[\":]|$)",
}
"""Signs that may be slips, or MBASIC's, so it takes two. The last also needs a PRINT with no ;."""
DEC_IN_REMARK = (
    r"(?m)^\s*(?:REM|!).*?\b(RSTS|EDUSYSTEM|BASIC-PLUS|TSS/8|PDP-?(?:8|1[01])|DEC|DIGITAL(?! +RES))\b"
)
MICROSOFT_WORDS = (
    r"(?<![A-Z])(?:CLS|CLEAR|POKE|PEEK|DEF(?:INT|STR|SNG|DBL)|INKEY\$|LPRINT|WIDTH|LOCATE|HOME|WEND)"
)
DRAW = r"RND\s*(?:\(\s*([^()]*?)\s*\)|(\()?)"


def evidence(listing: ListingFeatures) -> list[Sign]:
    if not any(line.is_unusual for line in listing.lines) and listing.last_line != 99999:
        return _repeating_draws(listing)
    signs = [] if re.search(MICROSOFT_WORDS, listing.code) else _own_signs(listing)
    return signs or [Sign("", -SURE * SURE * len(listing.lines))]


def _own_signs(listing: ListingFeatures) -> list[Sign]:
    signs = _repeating_draws(listing) or listing.signs(OWN_SYNTAX, LIKELY)[:1]
    if listing.last_line == 99999:
        signs.append(Sign("99999", SURE))
    if signs or re.search(MICROSOFT_STRINGS, listing.code):
        return signs
    weak = [name for name, pattern in WEAK_SIGNS.items() if re.search(pattern, listing.code)]
    weak[1:1] = [f"{name} in a remark" for name in _names_of_dec(listing)[:1]]
    return [Sign("", LIKELY, f"it has {weak[0]}, and {weak[1]}")] if weak[1:] else []


def _names_of_dec(listing: ListingFeatures) -> list[str]:
    return re.findall(DEC_IN_REMARK, listing.text.upper())


def _repeating_draws(listing: ListingFeatures) -> list[Sign]:
    """Microsoft's RND(0) repeats the last number, so a game that has no other draw could never vary there."""
    code = listing.numbered_code
    if "RND" not in code or re.search(f"{MICROSOFT_WORDS}|{MICROSOFT_STRINGS}", code):
        return []
    arguments = {argument or bracket for argument, bracket in re.findall(DRAW, code)}
    variables = {each for each in arguments if re.fullmatch(r"[A-Z]\d?", each)}
    unset = variables - listing.assigned
    if variables and _names_of_dec(listing):  # with this sign, one draw that repeats is enough
        unset |= {name for name in variables if _is_drawn_first(name, code)}
    if arguments - unset - {"0"} or code.count("FOR") < code.count("NEXT"):
        return []
    text = f"RND({min(arguments)})"
    return [Sign(text, LIKELY, f"{text} would give the same number every time on the Altair")]


def _is_drawn_first(name: str, code: str) -> bool:
    """Whether a variable is RND's argument before any jump or other use, and so is still 0."""
    first = re.search(rf"(RND\s*\(\s*{name}\s*\))|{name}(?![A-Z\d$])|GO\s*(?:TO|SUB)|THEN", code)
    return bool(first and first[1])
