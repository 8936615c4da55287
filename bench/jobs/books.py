"""Books: from a plan to an interior for a press.

Whole runs of `puzzlecore book` on one thread, which make, grade, solve and lay out every puzzle. The two example plans
have their counts raised until each book has at least 300 pages.
"""

from __future__ import annotations

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pypdf import PdfReader

from bench.harness import Row, require, run_process

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def measure() -> Iterator[Row]:
    for name, count in (("sudoku-book", 60), ("mixed-book", 54)):
        plan, sections = re.subn(r"count = \d+", f"count = {count}", (EXAMPLES / f"{name}.toml").read_text())
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "plan.toml").write_text(plan)
            words = [sys.executable, "-m", "puzzlecore", "book", "plan.toml", "-o", "book.pdf", "--threads", 1]
            done = run_process(words, cwd=Path(folder), repeats=2)
            pages = len(PdfReader(Path(folder, "book.pdf")).pages)
        require(pages >= 300, f"{name} has only {pages} pages")
        note = f"{pages} pages, {sections * count} puzzles"
        yield Row(f"`{name}.toml`", done.seconds, megabytes=done.megabytes, note=note)
