"""The file statements. RECORDED has what the real MBASIC printed, and `|` parts a program's lines."""

import pytest

from basic.library import run

RECORDED = [
    ("PRINT#1,1", "Bad file mode in 10"),
    ("GET 1", "Bad file mode in 10"),
    ("FIELD 1,1 AS A$", "Bad file number in 10"),
    ("?EOF(1)", "Bad file number in 10"),
    ("?INPUT$(1,1)", "Input past end in 10"),
    ("CLOSE 16", "Bad file number in 10"),
    ('OPEN "A",1,"A"', "Bad file mode in 10"),
    ('OPEN "O",0,"A"', "Bad file number in 10"),
    ('OPEN "I",1,"A"', "File not found in 10"),
    ('OPEN "R",1,"A",129', "Illegal function call in 10"),
    ('OPEN "O",1,"A":OPEN "O",1,"A":', "File already open in 10"),
    ('OPEN "O",1,"A":?EOF(1)', "Bad file mode in 10"),
    ('OPEN "O",1,"A":INPUT#1,A', "Bad file mode in 10"),
    ('OPEN "O",1,"A":GET 1', "Bad file mode in 10"),
    ('KILL "A"', "File not found in 10"),
    ('OPEN "O",1,"A":CLOSE:NAME "A:A" AS "B"', "Illegal function call in 10"),
    ('OPEN "O",1,"B:A.":CLOSE:OPEN "I",1,"A":?EOF(1):INPUT#1,A', "-1 \nInput past end in 10"),
    (
        'OPEN "O",1,"A":PRINT#1," a b , 1 2X,3":CLOSE:OPEN "I",1,"A":INPUT#1,A$,A,B,C:WRITE A$,A,B,C,EOF(1)',
        '"a b",1,2,3,-1',
    ),
    (
        'OPEN "O",1,"A":WRITE#1,"a,b ",1#/3:CLOSE:OPEN "I",1,"A":INPUT#1,A$,A#:WRITE A$,A#',
        '"a,b ",.3333333333333333',
    ),
    ('OPEN "O",1,"A":PRINT#1,"a";CHR$(10);CHR$(13);"b":CLOSE:OPEN "I",1,"A":INPUT#1,A$:?A$', "ab"),
    ('OPEN "O",1,"A":PRINT#1,"a";CHR$(10);CHR$(13);"b":CLOSE:OPEN "I",1,"A":LINE INPUT#1,A$:?LEN(A$)', " 4 "),
    (
        'OPEN "O",1,"A":PRINT#1,SPC(255);"ab":CLOSE:OPEN "I",1,"A":LINE INPUT#1,A$:?LEN(A$);INPUT$(2,1)',
        " 255 ab",
    ),
    (
        'OPEN "O",1,"A":PRINT#1,SPC(128);:?LOC(1):PRINT#1,1:?LOC(1):'
        'CLOSE:OPEN "I",1,"A":A$=INPUT$(128,1):?LOC(1);EOF(1);LOC(1)',
        " 0 \n 1 \n 1  0  2 ",
    ),
    ('OPEN "O",1,"A":PRINT#1,TAB(90);1,2;TAB(3);3:CLOSE:OPEN "I",1,"A":LINE INPUT#1,A$:?LEN(A$)', " 101 "),
    ('OPEN "R",1,"A",10:GET 1,0', "Bad record number in 10"),
    ('OPEN "R",1,"A",10:GET 1,-1', "Illegal function call in 10"),
    ('OPEN "R",1,"A",10:FIELD 1,6 AS A$,5 AS B$', "FIELD overflow in 10"),
    ('OPEN "R",1,"A",10:PRINT#1,"123456789"', "FIELD overflow in 10"),
    ('OPEN "R",1,"A",10:WRITE#1,12345678', "FIELD overflow in 10"),
    ('OPEN "R",1,"A",10:WRITE#1,1,"a":PUT 1,13:GET 1,1:GET 1,13:INPUT#1,A,A$:?A;A$;LOC(1)', " 1 a 13 "),
    ('OPEN "R",1,"A",10:?EOF(1):PUT 1:?EOF(1):GET 1,20:?EOF(1):GET 1,1:?EOF(1)', "-1 \n-1 \n-1 \n 0 "),
    (
        'OPEN "R",1,"A",10:FIELD 1,4 AS A$:FIELD 1,2 AS B$,2 AS C$(1):'
        'LSET A$="abcd":RSET C$(1)="x":MID$(B$,2)="y":?A$',
        "ay x",
    ),
    ('OPEN "R",1,"A",10:FIELD 1,2 AS A$:LSET A$="XY":B$=A$:LSET B$="Q":?A$;B$', "XYQ "),
    ('OPEN "R",1,"A",10:FIELD 1,1 AS A$,0 AS E$:FIELD 1,1 AS B$:LSET A$="X":A$="X":LSET A$="Y":?A$;B$', "YX"),
    ('OPEN "R",1,"A",10:FIELD 1,2 AS A$:LSET A$="XY":CLOSE:OPEN "R",1,"B":?A$:GET 1:?ASC(A$)', "XY\n 0 "),
    (
        'OPEN "R",1,"A",10:FIELD 1,4 AS A$|FOR I=1 TO 3000:LSET A$=MKS$(I):'
        "PUT 1,I:NEXT|FOR I=1 TO 3000:GET 1,I:S=S+CVS(A$):NEXT:?S",
        " 4.5015E+06 ",
    ),
    ('A$="ABCDEF":MID$(A$,3)=A$:?A$', "ABABAB"),
    ('A$="AB":MID$(A$,3,0)="X":?A$:MID$(A$,3)="X"', "AB\nIllegal function call in 10"),
    ('A$="ABC":RSET A$="X":?A$:LSET A$="12345":?A$', "  X\n123"),
    ('A=1:B=2:C$(1)="c":CHAIN "T"|COMMON A,C$()', " 1  0 c\nBad file mode in 110"),
    ('A=1:B=2:CHAIN "T",,ALL', " 1  2 \nBad file mode in 110"),
    ('CHAIN "T",110', "Bad file mode in 110"),
    ('CHAIN "T"|COMMON A', "Illegal function call in 20"),
    ('DIM A:CHAIN "T"|COMMON A', " 0  0 \nBad file mode in 110"),
    ('A=1:IF 0 THEN COMMON A|CHAIN "T"', " 0  0 \nBad file mode in 110"),
    ('OPEN "O",1,"A":CHAIN "T"', " 0  0 \nBad file mode in 110"),
    ('OPEN "O",1,"A":A=1:RUN "T",R', " 0  0 \nBad file mode in 110"),
    ('OPEN "O",1,"A":LOAD "T",R', " 0  0 \nBad file mode in 110"),
    ('LOAD "T"', ""),
    ('RUN "NONE"', "File not found in 10"),
    ('OPEN "O",1,"A":DEFINT A:A=2:CHAIN MERGE "T",20,ALL,DELETE 30-40|?2|?3|?4|?5', " 2 \n 5 \n 2  0 "),
    ('CHAIN MERGE "T",100,DELETE 10-15', "Illegal function call in 10"),
    ('DEF FNA(X)=X+1|CHAIN MERGE "T",30,ALL|?FNA(1):END', " 2 "),
    ('ON ERROR GOTO 20:CHAIN MERGE "T",110|?"HANDLED"', "Bad file mode in 110"),
    (
        'OPEN "R",1,"A",10:FIELD 1,2 AS A$,2 AS B$:CHAIN MERGE "T",20:COMMON A$|PRINT#1,"abcd":?A$;B$:END',
        "ab",
    ),
]
ECHO = 'OPEN "I",1,"A":WHILE NOT EOF(1):LINE INPUT#1,A$:PRINT A$;LEN(A$):WEND'


def basic(text, folder):
    source = "".join(f"{10 * number} {line}\n" for number, line in enumerate(text.split("|"), 1))
    return run(source, dialect="mbasic", files=folder)


@pytest.mark.parametrize(("text", "expected"), RECORDED)
def test_as_the_real_one(tmp_path, text, expected):
    (tmp_path / "t.bas").write_text("100 PRINT A;B;C$(1)\n110 PRINT#1,1\n")
    result = basic(text, tmp_path)
    assert (result.output + (result.error.headline if result.error else "")).rstrip("\n") == expected


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ('OPEN "O",15,"A":WRITE#15,1,"b":PRINT#15,CHR$(9);CHR$(0);CHR$(200)', b'1,"b"\r\n\t\0\xc8\r\n\x1a'),
        ('OPEN "O",1,"A":PRINT#1,"é":PRINT#1,"Ж"', "\ufeffé\r\nЖ\r\n\x1a".encode()),
        ('OPEN "R",1,"A",3:FIELD 1,3 AS A$:LSET A$="éЖ":PUT 1,2', b"\0\0\0\xe9? ".ljust(128, b"\0")),
    ],
)
def test_the_stored_format(tmp_path, text, data):
    assert basic(text, tmp_path).ending == "end"
    assert (tmp_path / "A").read_bytes() == data


@pytest.mark.parametrize(
    ("data", "printed"),
    [
        (b"a\r\nb\r\n\x1aleft over", "a 1 \nb 1 \n"),
        (b"a\n\nb", "a 1 \n 0 \nb 1 \n"),
        (b"a\nb\r\n\x1a", "a\nb 3 \n"),
        (b"a\n\0b", "a\nb 3 \n"),
        ("Жé\n".encode(), "Жé 2 \n"),
        ("\ufeffЖé\r\n\x1a".encode(), "Жé 2 \n"),
        (b"\xe9\n", "é 1 \n"),
        (b"\xc3\xa9\r\n\x1a", "Ã© 2 \n"),
        (b"", ""),
    ],
)
def test_files_from_anywhere_are_read(tmp_path, data, printed):
    (tmp_path / "a").write_bytes(data)
    assert basic(ECHO, tmp_path).output == printed


def test_lof_counts_the_sectors_of_the_extent_in_use(tmp_path):
    text = 'OPEN "R",1,"A":?LOF(1);:PUT 1,3:?LOF(1);:PUT 1,130:?LOF(1);:GET 1,1:?LOF(1)'
    assert basic(text, tmp_path).output.split() == ["0", "3", "2", "128"]


def test_files_lists_what_matches(tmp_path):
    for name in ("b.bas", "ab.bas", "A", ".hidden"):
        (tmp_path / name).touch()
    assert basic('FILES:?:FILES "?.B*"', tmp_path).output == (
        "A             AB      .BAS  B       .BAS  \nB       .BAS  \n"
    )


@pytest.mark.parametrize("text", ['OPEN "O",1,"A"', 'KILL "A"', 'RUN "A"', "FILES", "PRINT#1,1"])
def test_the_library_has_no_files_unless_asked(text):
    assert "files=" in basic(text, None).error.hint


def test_strings_need_no_disk():
    assert basic('A$="ab":LSET A$=MKI$(7):CLOSE:CLOSE 1:RESET:?CVI(A$)', None).output == " 7 \n"


@pytest.mark.parametrize(
    ("listing", "name", "source"),
    [
        ("500 GOTO 7\n", "Undefined line number", "500 GOTO 7"),
        ("400 END\n", "Undefined line number", '10 CHAIN "T",500'),
        ("PRINT 1\n", "Direct statement in file", '10 CHAIN "T",500'),
    ],
)
def test_an_error_around_chain_shows_the_right_line(tmp_path, listing, name, source):
    (tmp_path / "T.BAS").write_text(listing)
    error = basic('CHAIN "T",500', tmp_path).error
    assert (error.name, error.source) == (name, source)
