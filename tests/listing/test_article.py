"""A listing as a blog, a web page's source or a scanner gives it."""

import pytest

from basic.errors import ListingError
from basic.listing.listing import to_text
from basic.listing.loader import load_text

LISTING = """\
10 PRINT "DICE"
20 FOR I=1 TO 3
30 D=INT(RND(1)*6)+1
40 PRINT D
50 NEXT I
60 END
"""
BEFORE = """\
Old Machines
12 March 2021 | 3 comments

1982 was the year in which I got my first computer. If X=1 then it would PRINT "HI";A$ for hours.
The heart of it is this line:

30 D=RND(1)

Here is the whole program.

"""
AFTER = """
How it works

Line 30 throws the die, with INT(RND(1)*6)+1, and these two make the loop:

20 FOR I=1 TO 3
50 NEXT I

For a bigger die you might try

30 D=INT(RND(1)*20)+1

or type this at the prompt:

PRINT RND(1)

2 comments
10 for effort, but it is slow
"""


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize(("before", "after"), [(BEFORE, AFTER), (BEFORE, ""), ("", AFTER)])
def test_a_blog_post(before, after, gap):
    listing = load_text((before + LISTING + after).replace("\n\n", gap))
    assert to_text(listing.lines) == LISTING
    (note,) = map(str, listing.notes)
    assert "as not BASIC" in note and "where the text quotes the listing" in note


@pytest.mark.parametrize(
    "row",
    [
        "Line 30 does the work:",
        "Line 30",
        "Data from 1983.",
        "https://example.com/?p=12",
        "10 thoughts on “Dice”",
        "3 Responses to “Dice”",
        "4 comments:",
    ],
)
def test_a_short_row_of_the_page_is_not_code(row):
    for text in (f"My blog\n\n{row}\n\n{LISTING}", f"{LISTING}\n{row}\n\n40 PRINT D\n\nThe end.\n"):
        assert to_text(load_text(text).lines) == LISTING


def test_a_listing_in_sections_is_kept_whole():
    text = LISTING.replace("40 ", "\nIf D=6 then you have won, as the next part shows.\n\n40 ")
    assert to_text(load_text(BEFORE + text + AFTER).lines) == LISTING
    rows = LISTING.splitlines(keepends=True)
    backwards = "".join([*rows[2:], "\nAnd this is how it begins:\n\n", *rows[:2]])
    assert to_text(load_text(backwards).lines) == LISTING


@pytest.mark.parametrize(
    "text",
    [
        "10 IF N&lt;5 THEN PRINT &quot;A &amp; B&quot;",
        '10 IF N&#60;5 THEN PRINT "A &amp; B"<br>',
        "10&nbsp;IF N&amp;lt;5 THEN PRINT &amp;quot;A &amp;amp; B&amp;quot;",
    ],
)
def test_html_escapes(text):
    listing = load_text(text)
    assert listing.lines == {10: ' IF N<5 THEN PRINT "A & B"'}
    assert "HTML escapes" in str(listing.notes[0])


def test_html_that_a_program_prints_is_left_alone():
    text = '10 PRINT "&lt;P&gt;";&H10;"<BR>\n20 REM &amp;\n30 DATA &quot;\n'
    assert (to_text(load_text(text).lines), load_text(text).notes) == (text, ())
    assert load_text(to_text({10: " A=B&lt;C"})).lines == {10: " A=B&lt;C"}


@pytest.mark.parametrize("rest", ["D$(I);", "D$;X", "TAB(5);D", "D;E"])
def test_a_wrap_after_a_bare_print(rest):
    start = " IF A(I)=1 AND B(I)<>22 THEN PRINT"
    assert load_text(f"10 A=1\n120{start}\n{rest}\n130 END").lines[120] == f"{start} {rest}"


@pytest.mark.parametrize("gap", ["\n", " "])
def test_every_damaged_line_number_is_named(gap):
    rows = ["10 A=1", "15 B=1", "17 C=1", "2O LET D=7", "30 PRINT D", "4O PRINT A", "5l END"]
    with pytest.raises(ListingError, match=r"(?s)should 2O be 20.*should 4O be 40.*should 5l be 51"):
        load_text(gap.join(rows))


def test_no_break_spaces_stay_in_a_string_unless_every_blank_is_one():
    assert load_text('10\xa0PRINT\xa0"A\xa0B"').lines == {10: ' PRINT "A B"'}
    assert load_text('10 PRINT "A\xa0B"').lines == {10: ' PRINT "A\xa0B"'}


@pytest.mark.parametrize("text", ["1O A=1\n2O PRINT A", "1O A=1 15 B=1 17 C=1 2O PRINT A"])
def test_the_first_line_number_may_be_damaged_too(text):
    with pytest.raises(ListingError, match=r"(?s)should 1O be 10.*should 2O be 20"):
        load_text(text)
