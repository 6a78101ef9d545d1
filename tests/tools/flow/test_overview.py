import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from basic.tools.flow.drawing import overview_to_dot, overview_to_mermaid
from basic.tools.flow.overview import make_overview
from tests.conformance.archives import listings

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
AWKWARD = '<b>A</b> &amp; ") \\N %%{x}%% `a` $$'


@pytest.fixture
def overview_of(graph_of):
    def build(text, dialect="altair", lines=range(65530), is_full=False):
        return make_overview(graph_of(text, dialect), lines, is_full)

    return build


def boxes(overview):
    return [box.rows for box in overview.boxes.values()]


def picture(overview):
    source = overview_to_dot(overview).encode()
    done = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True)
    assert not done.stderr
    return ElementTree.fromstring(done.stdout)


def test_a_box_has_its_remark_lines_and_variables(overview_of):
    overview = overview_of(
        "10 REM Game / 20 DIM H(9): INPUT N: GOSUB 50: GOSUB 50 / 30 PRINT H(1);A$: GOTO 80 / 40 REM Deal"
        " / 50 FOR I=1 TO N: READ H(I): NEXT I / 60 RETURN / 70 DATA 1 / 80 END / 90 X=1"
    )
    assert boxes(overview) == [
        ["Main program", "Game", "lines 10-30, 80", "reads A$, H()", "sets  N"],
        ["Subroutine 50", "Deal", "lines 50-60", "reads I, N", "sets  H(), I"],
        ["Never reached", "lines 90"],
    ]
    assert overview.arrows == [("main", "S50", "", False)]


def test_calls_jumps_and_handlers_have_arrows(overview_of):
    overview = overview_of(
        "10 ON ERROR GOTO 70: ON A GOSUB 30,50 / 20 END / 30 IF A THEN 20 / 40 IF B THEN GOSUB 30"
        " / 50 A=1 / 60 RETURN / 70 RESUME NEXT",
        "mbasic",
    )
    assert set(overview.arrows) == {
        ("main", "S30", "", False),
        ("main", "S50", "", False),
        ("main", "S70", "on error", False),
        ("S30", "main", "to 20", True),
        ("S30", "S30", "", False),
        ("S30", "S50", "to 50", True),
    }


def test_the_variables_of_a_function_are_read_by_its_caller(overview_of):
    main, caller = boxes(
        overview_of("10 DEF FNA(X)=X+K+FNB(1): DEF FNB(X)=M+FNA(1) / 20 GOSUB 30: END / 30 Y=FNA(2): RETURN")
    )
    assert main[2:] == []
    assert caller[2:] == ["reads K, M", "sets  Y"]


def test_two_spellings_of_a_variable_have_one_name(overview_of):
    assert boxes(overview_of("10 SUM=1: PRINT SU"))[0][2:] == ["reads SUM", "sets  SUM"]


def test_a_part_only_names_the_routines_outside_it(overview_of):
    overview = overview_of("10 GOSUB 20: END / 20 GOSUB 30: RETURN / 30 A=1: RETURN", lines=range(20, 21))
    assert boxes(overview) == [["Subroutine 20", "lines 20"], ["Subroutine 30"]]


def test_only_a_full_overview_has_all_of_a_long_remark(overview_of):
    remark = "word " * 30 + "end"
    assert boxes(overview_of(f"10 REM {remark}"))[0][-2].endswith("…")
    assert " ".join(boxes(overview_of(f"10 REM {remark}", is_full=True))[0][1:-1]) == remark


def test_a_remark_is_only_text_to_mermaid(overview_of):
    label = re.search(r'main\("(.*)"\)', overview_to_mermaid(overview_of(f"10 REM {AWKWARD}")))[1]
    assert not re.search(r'["<>&`\\%{}]|\$\$', label.replace("<br>", ""))


@needs_dot
def test_a_remark_is_only_text_to_dot(overview_of):
    assert AWKWARD in [text.text for text in picture(overview_of(f"10 REM {AWKWARD}")).findall(".//{*}text")]


@needs_dot
def test_super_star_trek_fits_a_page(overview_of):
    svg = picture(overview_of(listings("book")["superstartrek.bas"].read_text()))
    _, _, width, height = map(float, svg.get("viewBox").split())
    scale = min(785 / width, 538 / height)  # A4 on its side, with margins of 1 cm, in points
    assert scale * float(svg.find(".//{*}text").get("font-size")) >= 8
