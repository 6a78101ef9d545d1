import io
import sys

import pytest

from basic.cli.main import main


@pytest.fixture
def prompt(tmp_path, monkeypatch):
    """Pipes lines to the prompt, and gives the last one's reply: both streams, without the echo and OK."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))

    def converse(*lines, options=(), whole=False):
        paper = io.StringIO()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
            patch.setattr(sys, "stdout", paper)
            patch.setattr(sys, "stderr", paper)
            assert main(list(options)) == 0
        text = paper.getvalue()
        return text if whole else f"\n{text}".rpartition(f"\n{lines[-1]}\n")[2].removesuffix("OK\n")

    return converse
