import io
import sys
from typing import NamedTuple

import pytest

from puzzlecore.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def puzzlecore(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder, with its output piped."""
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)

    def run(*words, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run
