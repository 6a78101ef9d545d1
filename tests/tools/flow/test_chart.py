import html
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from basic.tools.flow.chart import make_chart
from basic.tools.flow.drawing import to_dot, to_mermaid

EVERY_LINE = range(65530)
AWKWARD = [
    '10 PRINT "<b>A</b> &amp; & <br> #quot; #35;"',
    '20 PRINT "]) }} [/ | \\N \\l \\";"%%{x}%% é"',
    '30 PRINT "`a` *b* _c_ fa:fa-car direction LR"',
]


@pytest.fixture
def chart_of(graph_of):
    def build(text, dialect="altair", lines=EVERY_LINE, is_full=False):
        return make_chart(graph_of(text, dialect), lines, is_full)

    return build


def boxes(group):
    return [(box.shape.name, *box.rows) for box in group.boxes.values()]


def arrows(group):
    first_row = {name: box.rows[0] for name, box in group.boxes.items()}
    return {(first_row[arrow.source], arrow.label, first_row[arrow.target]) for arrow in group.arrows}


def test_straight_runs_share_a_box_and_talk_has_its_own(chart_of):
    (main,) = chart_of("10 A=1: B=2 / 15 REM / 20 C=3: PRINT / 30 PRINT A / 40 INPUT B / 50 END")
    assert boxes(main) == [
        ("TERMINAL", "start"),
        ("STEPS", "10 A=1: B=2", "20 C=3"),
        ("TALK", "30 PRINT A", "40 INPUT B"),
        ("TERMINAL", "50 END"),
    ]


def test_a_decision_has_yes_and_no_and_a_goto_is_only_an_arrow(chart_of):
    (main,) = chart_of("10 A=1 / 20 A=A+1 / 30 IF A<9 THEN 50 / 40 END / 50 GOTO 20")
    assert ("DECISION", "30", "A<9?") in boxes(main)
    assert arrows(main) == {
        ("start", "", "10 A=1"),
        ("10 A=1", "", "20 A=A+1"),
        ("20 A=A+1", "", "30"),
        ("30", "yes", "20 A=A+1"),
        ("30", "no", "40 END"),
    }


def test_on_goto_numbers_its_arrows(chart_of):
    (main,) = chart_of("10 ON A GOTO 30,99,30 / 20 END / 30 STOP")
    assert arrows(main) > {
        ("10", "1, 3", "30 STOP"),
        ("10", "2", "to 99 (no such line)"),
        ("10", "else", "20 END"),
    }


def test_a_plain_loop_is_one_box(chart_of):
    (main,) = chart_of("10 FOR I=1 TO N: FOR J=1 TO N / 20 A=1 / 30 NEXT J,I", "mbasic")
    assert ("STEPS", "10 FOR I=1 TO N: FOR J=1 TO N", "20 A=1", "30 NEXT J: NEXT I") in boxes(main)


@pytest.mark.parametrize(("dialect", "can_skip"), [("altair", False), ("mbasic", True)])
def test_a_loop_with_a_branch(chart_of, dialect, can_skip):
    (main,) = chart_of("10 FOR I=1 TO N / 20 IF I THEN PRINT I / 30 NEXT I / 40 END", dialect)
    assert arrows(main) > {("30 NEXT I", "again", "10 FOR I=1 TO N"), ("30 NEXT I", "done", "40 END")}
    assert (("10 FOR I=1 TO N", "no times", "40 END") in arrows(main)) == can_skip


def test_while_and_else(chart_of):
    (main,) = chart_of("10 WHILE A / 20 IF B THEN C=1 ELSE C=2 / 30 WEND", "mbasic")
    assert arrows(main) > {
        ("10", "no", "end"),
        ("20", "no", "20 C=2"),
        ("20 C=1", "", "10"),
        ("20 C=2", "", "10"),
    }


def test_an_endless_goto_is_drawn(chart_of):
    (main,) = chart_of("10 GOTO 10")
    assert ("10 GOTO 10", "", "10 GOTO 10") in arrows(main)


def test_groups(chart_of):
    listing = (
        "10 ON ERROR GOTO 60: GOSUB 30: IF A THEN 50 / 20 END: A=1 / 30 REM ** Deal ** / 40 A=2 / 50 RETURN"
    )
    main, deal, handler, dead = chart = chart_of(listing + " / 60 RESUME NEXT", "mbasic")
    assert [group.title for group in chart] == [
        "Main program",
        "Subroutine 30",
        "Error handler 60",
        "Never reached",
    ]
    assert ("CALL", "10 ON ERROR GOTO 60: GOSUB 30 — Deal") in boxes(main)
    assert ("10", "yes", "to 50") in arrows(main)
    assert arrows(deal) == {
        ("30 Deal", "", "40 A=2"),
        ("40 A=2", "", "50 RETURN"),
        ("from 10", "", "50 RETURN"),
    }
    assert ("TERMINAL", "60 RESUME NEXT") in boxes(handler)
    assert ("STEPS", "20 A=1") in boxes(dead)


def test_a_part_shows_the_ways_in_and_out(chart_of):
    (main,) = chart_of("10 A=1 / 20 GOTO 30 / 30 B=1 / 40 C=1", lines=range(30, 31))
    assert arrows(main) == {("from 20", "", "30 B=1"), ("30 B=1", "", "to 40")}


def test_long_text_and_long_runs_are_shortened(chart_of):
    (main,) = chart_of("".join(f'{line} PRINT "{"X" * 70}"\n' for line in range(1, 21)))
    _, *rows = boxes(main)[1]
    assert [row[:9] for row in rows[3:]] == ['4 PRINT "', "… 15 more", "20 PRINT "]
    assert rows[0].endswith("X…") and len(rows[0]) < 50


def unwrapped(rows):
    return "\n".join(rows).replace("\n    ", "").split("\n")


def test_a_full_chart_wraps_text_and_keeps_every_blank(chart_of):
    lines = [f'{line} PRINT "{"AB   C " * line}{"X" * 70}"' for line in range(1, 21)] + ["21 PRINT"]
    (main,) = chart_of("\n".join(lines), is_full=True)
    _, *rows = boxes(main)[1]
    assert unwrapped(rows) == lines
    assert max(map(len, rows)) < 50


def test_a_full_chart_cuts_no_question_choice_or_remark(chart_of):
    question, remark = " OR ".join(['A$="X  Y"'] * 12), "Deal the cards. " * 5 + "Then stop"
    listing = (
        f"10 IF {question} THEN GOSUB 40 / 20 ON A GOTO {'30,' * 30}30 / 30 END / 40 REM {remark} / 50 RETURN"
    )
    main, deal = chart = chart_of(listing, is_full=True)
    assert "".join(main.boxes["L10"].rows[1:]) == f"{question}?"
    assert unwrapped(deal.boxes["start40"].rows) == [f"40 {remark}"]
    assert "30, 31, else" in unwrapped(main.arrows[-1].label.splitlines())[0]
    assert "…" not in to_mermaid(chart) + to_dot(chart)


@pytest.mark.parametrize(
    "subroutine",
    [
        "30 REM Deal / 40 REM more / 50 A=1",
        "40 REM *** / 50 REM Deal",
        "50 A=1: REM Deal",
        "40 REM Above / 50 REM Deal",
    ],
)
def test_a_subroutine_is_named_by_a_remark_at_its_start_or_above_it(chart_of, subroutine):
    main, _ = chart_of(f"10 GOSUB 50 / 20 END: REM Stop / {subroutine} / 60 RETURN")
    assert ("CALL", "10 GOSUB 50 — Deal") in boxes(main)


def test_a_remark_is_cut_after_its_first_sentence(chart_of):
    main, _ = chart_of("10 GOSUB 30 / 20 END / 30 REM 1. Deal a card. Out: C / 40 RETURN")
    assert ("CALL", "10 GOSUB 30 — 1. Deal a card") in boxes(main)


def test_mermaid_keeps_a_run_of_blanks(chart_of):
    assert "A \xa0\xa0B" in to_mermaid(chart_of('10 PRINT "A   B"', is_full=True))


def test_mermaid_gets_only_harmless_characters(chart_of):
    label = re.search(r'L10\[/"(.*)"/\]', to_mermaid(chart_of("\n".join(AWKWARD))))[1]
    rows = label.split("<br>")
    assert not re.search(r'["<>&#`*_\\%|:\[\]{}]|direction ', re.sub(r"#\w+;", "", "".join(rows)))
    as_html = (re.sub(r"#(\d+;)|#(\w+;)", lambda m: f"&#{m[1]}" if m[1] else f"&{m[2]}", row) for row in rows)
    assert [html.unescape(row).replace("\N{WORD JOINER}", "") for row in as_html] == AWKWARD


def test_mermaid_sees_no_formula_icon_or_line_break(chart_of):
    assert "#92;\N{WORD JOINER}n" in to_mermaid(chart_of('10 PRINT "\\n"'))
    assert "fa#58;\N{WORD JOINER}fa-car" in to_mermaid(chart_of('10 PRINT "fa:fa-car"'))
    assert "$$" not in to_mermaid(chart_of('10 PRINT USING "$$#";1;"$$$"', "mbasic"))


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_dot_shows_text_as_it_is_and_keeps_every_label(chart_of):
    source = to_dot(chart_of("\n".join([*AWKWARD, "40 IF A THEN GOSUB 60", "50 END", "60 RETURN"])))
    done = subprocess.run(["dot", "-Tsvg"], input=source.encode(), capture_output=True, check=True)
    texts = {text.text.strip() for text in ElementTree.fromstring(done.stdout).findall(".//{*}text")}
    assert texts > {*AWKWARD, "yes", "no", "Subroutine 60"}
    assert not done.stderr
