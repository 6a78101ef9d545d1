"""Writes a flowchart as Mermaid or as Graphviz's DOT. In both, a listing's text stays mere text."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from basic.patterns import lazy_pattern
from basic.tools.flow.chart import Box, Chart, Group
from basic.tools.flow.steps import Shape
from basic.tools.flow.text import MAIN_TITLE


class Style(NamedTuple):
    fill: str
    mermaid_brackets: tuple[str, str]
    dot_outline: str


INK, BACK_INK, FRAME, PAPER = "#333333", "#2b6cb0", "#999999", "#fafafa"
FONT_POINTS, COLUMN_BOXES = 11, 12
STYLES = {
    Shape.STEPS: Style("#ffffff", ("[", "]"), "shape=box"),
    Shape.TALK: Style("#dcecfb", ("[/", "/]"), "shape=polygon, sides=4"),
    Shape.DECISION: Style("#fff3c4", ("{", "}"), "shape=diamond"),
    Shape.LOOP: Style("#ffe2c6", ("{{", "}}"), "shape=hexagon"),
    Shape.CALL: Style("#e9e0f8", ("[[", "]]"), "shape=box, peripheries=2"),
    Shape.TERMINAL: Style("#d9f2d9", ("([", "])"), 'shape=box, style="filled,rounded"'),
    Shape.ELSEWHERE: Style("#eeeeee", (">", "]"), 'shape=box, style="filled,rounded,dashed"'),
    Shape.MAIN: Style("#d9f2d9", ("(", ")"), 'shape=box, style="filled,rounded"'),
    Shape.ROUTINE: Style("#e9e0f8", ("(", ")"), 'shape=box, style="filled,rounded"'),
}
LEFT_ALIGNED = (Shape.STEPS, Shape.TALK, Shape.CALL, Shape.MAIN, Shape.ROUTINE)
# Mermaid finds HTML, Markdown, formulas, icons and its own directives inside a label, so only what is
# known to be harmless goes as it is.
MERMAID_SPECIAL = lazy_pattern(r"[^A-Za-z0-9 ,.;=+\-/()?!'$…—\xa0\u2060]|(?<=direction) |(?<=www)\.")
# Even as entities, $$ begins a formula, fa:fa- an icon and \n a row, unless something invisible parts them.
MERMAID_MARKUP = lazy_pattern(r"(?<=\$)(?=\$)|(?<=:)(?=fa-)|(?<=\\)(?=n)")
MERMAID_NAMES = {'"': "quot", "<": "lt", ">": "gt", "&": "amp"}
INVISIBLE, HARD_BLANK = "\N{WORD JOINER}", "\N{NO-BREAK SPACE}"
# HTML drops a blank at the start of a row, and all but one of a run.
DROPPED_BLANK = lazy_pattern(r"(?<![^ \u2060]) ")


def to_mermaid(chart: Chart) -> str:
    """A chart as Mermaid's text.

    The main program stands on the left, and invisible links put the other groups in a column beside it.
    """
    rows = [_mermaid_settings(rankSpacing=30)]
    if len(chart) == 1 and chart[0].title == MAIN_TITLE:
        rows += ["flowchart TD", *(f"  {row}" for row in _mermaid_group(chart[0]))]
    else:
        rows.append("flowchart LR")
        for index, group in enumerate(chart):
            rows += [f'  subgraph group{index}["{group.title}"]', "    direction TB"]
            rows += [*(f"    {row}" for row in _mermaid_group(group)), "  end"]
            rows.append(f"  style group{index} fill:{PAPER},stroke:{FRAME},color:{INK}")
        rows += [f"  group0 ~~~ group{index}" for index in range(1, len(chart))]
    return "\n".join([*rows, *_mermaid_classes(chart)]) + "\n"


def overview_to_mermaid(overview: Group) -> str:
    rows = [
        _mermaid_settings(nodeSpacing=20),
        "flowchart LR",
        *(f"  {row}" for row in _mermaid_group(overview)),
    ]
    return "\n".join([*rows, *_mermaid_classes([overview])]) + "\n"


def _mermaid_settings(**spacing: int) -> str:
    settings = {"fontFamily": "monospace", "flowchart": {"wrappingWidth": 500, **spacing}}
    return f"%%{{init: {json.dumps(settings)}}}%%"


def _mermaid_classes(chart: Chart) -> Iterator[str]:
    used = {box.shape for group in chart for box in group.boxes.values()}
    for shape in filter(used.__contains__, Shape):
        yield f"  classDef {_class(shape)} fill:{STYLES[shape].fill},stroke:{INK},color:#000"


def _mermaid_group(group: Group) -> Iterator[str]:
    yield from map(_mermaid_box, group.boxes.values())
    for source, target, label, is_dashed in group.arrows:
        words = f'|"{_mermaid_rows(label.splitlines())}"|' if label else ""
        yield f"{source} {'-.->' if is_dashed else '-->'}{words} {target}"


def _class(shape: Shape) -> str:
    return shape.name.title()  # Mermaid reserves `call`


def _mermaid_box(box: Box) -> str:
    opening, closing = STYLES[box.shape].mermaid_brackets
    is_indented = box.shape in LEFT_ALIGNED and any(row.startswith(" ") for row in box.rows)
    rows = _padded(box.rows) if is_indented or box.shape in (Shape.MAIN, Shape.ROUTINE) else box.rows
    return f'{box.name}{opening}"{_mermaid_rows(rows)}"{closing}:::{_class(box.shape)}'


def _padded(rows: list[str]) -> list[str]:
    """The rows padded to one length, with something at each end, since Mermaid centres and trims each row."""
    width = max(map(len, rows))
    return [f"{INVISIBLE}{row.ljust(width, HARD_BLANK)}{INVISIBLE}" for row in rows]


def _mermaid_rows(rows: list[str]) -> str:
    return "<br>".join(map(_mermaid_text, rows))


def _mermaid_text(text: str) -> str:
    text = DROPPED_BLANK.sub(HARD_BLANK, text)
    text = MERMAID_MARKUP.sub(INVISIBLE, text)
    return MERMAID_SPECIAL.sub(lambda found: f"#{MERMAID_NAMES.get(found[0], ord(found[0]))};", text)


def overview_to_dot(overview: Group) -> str:
    rows = _dot_heading("rankdir=LR, ranksep=0.55, nodesep=0.2")
    rows += [f"  {_dot_box(box)}" for box in overview.boxes.values()]
    for source, target, label, is_dashed in overview.arrows:
        style = f', style=dashed, color="{BACK_INK}"' if is_dashed else ""
        rows.append(f'  {source} -> {target} [label="{_dot_text(label)}"{style}]')
    return "\n".join([*rows, "}"]) + "\n"


def _dot_heading(layout: str) -> list[str]:
    font = f'fontname="Courier", fontsize={FONT_POINTS}'
    return [
        "digraph flowchart {",
        f"  graph [{font}, {layout}, pad=0.2, labeljust=l]",
        f'  node [{font}, style=filled, color="{INK}", height=0.3]',
        f'  edge [{font}, color="{INK}", arrowsize=0.7]',
    ]


def to_dot(chart: Chart) -> str:
    rows = _dot_heading("ranksep=0.25, nodesep=0.35")
    for index, group in enumerate(chart):
        rows.append(f"  subgraph cluster{index} {{")
        rows.append(
            f'    graph [label="{group.title}", style=rounded, margin=16, color="{FRAME}", bgcolor="{PAPER}"]'
        )
        rows += [*(f"    {row}" for row in _dot_group(group)), "  }"]
    return "\n".join([*rows, *_dot_columns(chart), "}"]) + "\n"


def _dot_columns(chart: Chart) -> Iterator[str]:
    """Invisible arrows that stack small groups, which dot would put side by side in one long row."""
    tallest = max((len(group.boxes) for group in chart), default=0)
    height = len(chart[0].boxes) if chart else 0
    for above, below in pairwise(chart):
        height += len(below.boxes)
        if height > max(tallest, COLUMN_BOXES) or above.title == MAIN_TITLE:
            height = len(below.boxes)
            continue
        going_on = {arrow.source for arrow in above.arrows if not arrow.is_dashed}
        for name in above.boxes:
            if name not in going_on:
                yield f"  {name} -> {next(iter(below.boxes))} [style=invis, minlen=2]"


def _dot_group(group: Group) -> Iterator[str]:
    yield from map(_dot_box, group.boxes.values())
    pairs = {(arrow.source, arrow.target) for arrow in group.arrows}
    for source, target, label, is_dashed in group.arrows:
        words = f'label=" {_dot_text(label)} ", ' if label else ""
        if is_dashed:  # given from its far end, so that the chart runs down the page as the listing does
            side = ":e" if (target, source) in pairs else ""
            yield f'{target}{side} -> {source}{side} [{words}dir=back, style=dashed, color="{BACK_INK}"]'
        else:
            yield f"{source} -> {target} [{words}weight=4]"


def _dot_box(box: Box) -> str:
    ending = "\\l" if box.shape in LEFT_ALIGNED else "\\n"
    label = "".join(_dot_text(row) + ending for row in box.rows)
    outline = STYLES[box.shape].dot_outline + _dot_size(box)
    return f'{box.name} [label="{label}", {outline}, fillcolor="{STYLES[box.shape].fill}"]'


def _dot_size(box: Box) -> str:
    """A box's size for dot, which would make a slanted shape far too wide and a diamond too flat."""
    width = max(map(len, box.rows)) * 0.61 * FONT_POINTS / 72
    height = len(box.rows) * 1.15 * FONT_POINTS / 72
    match box.shape:
        case Shape.TALK:
            width, height = width + 0.45, height + 0.16
            slant = f", skew={0.2 / width:.2f}, margin=0.2"
        case Shape.DECISION:
            width, height, slant = width * 1.5 + 0.4, height * 2 + 0.05, ""
        case Shape.LOOP:
            width, height, slant = width * 1.25 + 0.3, height + 0.25, ""
        case _:
            return ""
    return f"{slant}, fixedsize=shape, width={width:.2f}, height={height:.2f}"


def _dot_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;").replace("\n", "\\n")
