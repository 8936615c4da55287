"""Unique starts and the image.

Whole processes on the same file of 301,350 lines, beside `iqfit.py` in PUZZLECORE_IQFIT_ORIGINAL, which runs once. Both
must write the same set of starts. Ours is the best of three, on all cores. The image has 500 columns.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Row, require, run_process
from bench.jobs.iqfit import original_folder
from puzzlecore import iqfit


def measure() -> Iterator[Row]:
    folder = original_folder()
    with tempfile.TemporaryDirectory() as name:
        solutions, ours, theirs = (Path(name, file) for file in ("solutions.txt", "ours", "theirs"))
        iqfit.write_solutions(solutions)
        for job, script, flags, count in (
            ("Two-piece starts", "iqfit_starts.py", ["--two"], 27_578),
            ("Three-piece starts", "iqfit_starts.py", ["--three"], 2_418_624),
            ("The image", "iqfit_images.py", ["--image", "--columns", "500"], 0),
        ):
            flags += ["--input", str(solutions), "--output"]
            done = run_process([sys.executable, ROOT / "scripts" / script, *flags, ours], repeats=3)
            lines = set(ours.read_bytes().splitlines()) if count else set()
            require(len(lines) == count, f"{count} starts")
            require(count or ours.read_bytes()[16:24] == (5501).to_bytes(4) + (3619).to_bytes(4), "the image's size")
            if folder is None:
                yield Row(job, done.seconds, megabytes=done.megabytes)
                continue
            helper = run_process([sys.executable, folder / "iqfit.py", *flags, theirs], cwd=Path(name))
            require(not count or lines == set(theirs.read_bytes().splitlines()), "the helper's starts")
            note = f"its peak: {helper.megabytes:,.0f} MB" if helper.megabytes else ""
            yield Row(job, done.seconds, "its Python helper", helper.seconds, done.megabytes, note)
