"""The help of the keywords that Applesoft shares, where it must differ. Numbers print with no blanks here."""

from collections.abc import Iterable, Iterator

from basic.syntax.vocabulary import Keyword

EXAMPLES = {
    "RETURN": "> 10 N=4: GOSUB 100: PRINT N\n> 20 END\n> 100 N=N*N: RETURN\n16",
    "FOR": '> 10 FOR I=10 TO 0 STEP -5\n> 20 PRINT I;" ";\n> 30 NEXT I\n10 5 0',
    "NEXT": '> 10 FOR I=1 TO 2: FOR J=1 TO 2\n> 20 PRINT I;J;" ";\n> 30 NEXT J,I\n11 12 21 22',
    "LET": '> 10 LET A=6: B$=" SEVENS: "\n> 20 PRINT A;B$;A*7\n6 SEVENS: 42',
    "DIM": '> 10 DIM A(20): A(20)=7\n> 20 PRINT A(0);" ";A(20)\n0 7',
    "DATA": '> 10 DATA 3,"PEARS, RIPE"\n> 20 READ N,A$: PRINT N;" ";A$\n3 PEARS, RIPE',
    "READ": "> 10 READ A,B: PRINT A+B\n> 20 DATA 40,2\n42",
    "RESTORE": "> 10 READ A: RESTORE: READ B\n> 20 PRINT A+B\n> 30 DATA 1,2\n2",
    "DEF": "> 10 DEF FNS(X)=X*X\n> 20 PRINT FNS(3)+FNS(4)\n25",
    "POS": '> PRINT "ABC";POS(0)\nABC3',
    "TAB(": '> PRINT "A";TAB(10);"B"\nA        B',
    "SQR": '> PRINT SQR(2);" ";LOG(10);" ";EXP(1)\n1.41421356 2.30258509 2.71828183',
    "SIN": '> PRINT SIN(1);" ";4*ATN(1)\n.841470985 3.14159266',
    "ABS": '> PRINT ABS(-3);" ";ABS(3)\n3 3',
    "INT": '> PRINT INT(2.7);" ";INT(-2.7)\n2 -3',
    "SGN": '> PRINT SGN(-8);" ";SGN(0);" ";SGN(8)\n-1 0 1',
    "RND": '> 10 X=RND(-1)\n> 20 FOR I=1 TO 5: PRINT INT(RND(1)*6)+1;" ";: NEXT\n5 2 2 4 6',
    "LEN": '> PRINT LEN("BASIC")\n5',
    "ASC": '> PRINT ASC("A")\n65',
    "VAL": '> PRINT VAL("12 EGGS");" ";VAL("EGGS")\n12 0',
}
NOTES = {
    "TAB(": "The margin is column 1. It prints blanks, and never moves left.",
    "POS": "Unlike TAB, it calls the margin 0.",
    "IF": "Keywords are found across blanks, so IF A THEN holds AT, and is an error.",
}
DOS_TOPICS = ("DOS", "OPEN", "CLOSE", "WRITE", "APPEND")
WHOLE = {
    "PRINT": """PRINT [item] [; item] [, item]...

    Prints numbers and strings, with no blanks round them. A semicolon keeps items together, a comma moves to
    the next zone of 16 columns, and either at the end stays on the line. ? is short for PRINT.
    A line that begins with CHR$(4) is a command to DOS, such as PRINT CHR$(4);"OPEN SCORES". After "WRITE
    SCORES", PRINT goes to the file, and after "READ SCORES", INPUT comes from it, until "CLOSE". There are
    also APPEND, POSITION, DELETE, RENAME, LOCK, UNLOCK, VERIFY, CATALOG and RUN.
    > PRINT "SUM ";2+3,"DONE"
    SUM 5           DONE
    """,
    "INPUT": """INPUT ["prompt";] variable [, variable]...

    Prints the prompt, or else a question mark, and waits for answers, separated by commas. It asks again if a
    number is wanted and something else, or nothing, is typed.
    > 10 INPUT "NAME AND AGE: ";N$,A
    > 20 PRINT N$;" WILL BE ";A+1
    < ADA,36
    NAME AND AGE: ADA,36
    ADA WILL BE 37
    """,
    "STR$": """STR$(number)

    The number as PRINT writes it.
    > PRINT "[";STR$(42);"]"
    [42]
    """,
}


def with_own_help(keywords: Iterable[Keyword]) -> Iterator[Keyword]:
    for keyword in keywords:
        text = WHOLE.get(keyword.name, keyword.help)
        if example := EXAMPLES.get(keyword.name):
            text = text.partition("\n    > ")[0] + f"\n{example}".replace("\n", "\n    ")
        also = (*keyword.also, *DOS_TOPICS) if keyword.name == "PRINT" else keyword.also
        yield keyword.but(help=text, note=NOTES.get(keyword.name, keyword.note), also=also)
