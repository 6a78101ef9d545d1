import re

import pytest

from basic.dialects import dialect_named
from basic.tools.analysis.graph import Graph


@pytest.fixture(scope="session")
def graph_of():
    """Makes the graph of a listing. In one without line breaks, ` / ` stands for them."""

    def build(text, dialect="altair"):
        rows = re.findall(r"^ *(\d+)(.*)", text if "\n" in text else text.replace(" / ", "\n"), re.MULTILINE)
        return Graph({int(number): rest for number, rest in rows}, dialect_named(dialect))

    return build
