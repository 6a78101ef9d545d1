import pytest

import basic


@pytest.fixture
def play(tmp_path):
    """Runs lines that are separated by ` | `, and numbered from 10 unless they have numbers."""

    def run(source, *answers):
        lines = source.split(" | ")
        text = "\n".join(line if line[0].isdigit() else f"{10 * n} {line}" for n, line in enumerate(lines, 1))
        return basic.run(text, answers, dialect="commodore", seed=0, files=tmp_path, max_steps=200_000)

    return run
