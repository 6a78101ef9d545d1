"""A statement that waits half way through does everything once, as if it had never waited."""

import pytest

import basic


@pytest.mark.parametrize(
    ("source", "answers"),
    [
        ('10 PRINT "A";RND;INPUT$(1);1/0;RND;INPUT$(4);RND', ["X", "YZ"]),
        ('10 PRINT USING "<#.##> & !";RND;INPUT$(2);INPUT$(1);RND', ["X", "Y"]),
        ("10 DEF FNA$(X)=STR$(RND)+INPUT$(2):A$=FNA$(1)+FNA$(2):PRINT A$;RND", ["X", "Y"]),
        ("10 DATA 1,2,3\n20 READ I,A(I),B(ASC(INPUT$(1))-48):PRINT I;A(1);B(5)", ["5"]),
        ("10 DIM A(2),B(VAL(INPUT$(1))):WRITE RND,INPUT$(3)", ["5", "X"]),
        ("10 RANDOMIZE:LINE INPUT A$:PRINT A$;RND", ["X", "3", "Y"]),
        ("10 TRON\n20 INPUT A,B:PRINT A;B", ["1", "1,2"]),
        ("10 INPUTA(I),I,A(I),B:PRINTA(0);I;A(2);B", ["7", "2", "X", "8,3", "4,5"]),
    ],
)
def test_waiting_changes_nothing(source, answers):
    session = basic.Session(source, seed=1)
    output = session.start()
    for answer in answers:
        output += session.send(answer)
    whole = basic.run(source, answers, seed=1)
    assert (output, session.variables, session.ending) == (whole.output, whole.variables, "end")
