"""Names that collide, that hide a keyword, or that are one."""

import pytest

import basic


@pytest.mark.parametrize(
    ("text", "output"),
    [
        (
            '10 DIM STABLE$(3): STABLE$(1)="MARE"\n20 CARGO$="HAY"\n30 PRINT ST$(1);" EATS ";CA$',
            "MARE EATS HAY",
        ),
        ("10 READ SPEED\n20 PRINT SPD\n30 DATA 4", "4"),
        ("10 SPEED=2:SPEED=SPEED*2\n20 PRINT SP", "4"),
        ("10 DIM GRID(20)\n20 GR(15)=4:PRINT GR(15)", "4"),
    ],
)
def test_names_that_were_meant_as_one(text, output):
    result = basic.run(text)
    assert (result.output.strip(), result.dialect, result.notes) == (output, "altair", ())


@pytest.mark.parametrize("text", ["NUM1=1:NUM2=2:PRINT NUM1", "NUM1=1:PRINT NUM1+NUM2"])
def test_names_that_were_meant_as_two(text):
    result = basic.run(f"10 {text}")
    assert (result.output, result.dialect) == (" 1 \n", "mbasic")


def test_a_statements_keyword_with_a_dollar_is_a_variable():
    result = basic.run('10 input "Your name";name$\n20 score=0\n30 print name$;score', ["Ann"])
    assert result.output == "Your name? Ann\nAnn 0 \n"
    text = '10 LINE$="A":REM$=(\n20 READ END$:DATA$5\n30 PRINT LINE$;END$;INPUT$(1)'
    assert basic.run(text, ["X"], dialect="mbasic").output.startswith("A$5X")


def test_the_keyword_is_blamed_and_not_the_name_that_hides_one():
    error = basic.run("10 length=5: width=3\n20 print length*width").error
    assert error.hint == "WIDTH is a keyword, so it cannot be a variable's name"
