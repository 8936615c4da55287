"""Counting loops.

`count()` of a blank Slitherlink on one thread, beside `ddpaths -t cycle -count` of TdZdd on the same grid of dots, also
on one thread; PUZZLECORE_TDZDD is the path of that program. Our time runs from the text to the count, in-process, and
TdZdd's is that of its whole process. TdZdd builds and reduces a diagram of all the loops before it counts them, which
we do not. Each time is the least of three, and the counts are checked against OEIS A140517. The peak is that of a whole
Python process. The last row lists solutions one by one, as counts of other kinds do.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import puzzlecore
from bench.harness import Row, best_time, peer_path, require, run_process
from puzzlecore.core.running import Run
from puzzlecore.logic.engine import searching
from puzzlecore.logic.geometry import all_cells, beside
from puzzlecore.logic.kinds.slitherlink import Slitherlink

_LOOPS = {6: 487150371, 10: 988808811046283595068099, 12: 36954917962039884953387868334644457}


def _blank(side: int) -> str:
    return ("." * side + "\n") * side


def _ours(side: int) -> int:
    return puzzlecore.parse(_blank(side), kind="slitherlink").count(threads=1)


def _tdzdd_time(program: Path, side: int) -> float:
    numbers = {dot: number for number, dot in enumerate(all_cells(side + 1, side + 1), 1)}
    lines = [" ".join(map(str, sorted(numbers[near] for near in beside(dot) if near in numbers))) for dot in numbers]
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder, "grid.dat")
        graph.write_text("\n".join(lines) + "\n")
        command = [str(program), "-t", "cycle", "-count", str(graph)]
        seconds, done = best_time(lambda: subprocess.run(command, check=True, capture_output=True, text=True))
    require(f"#solution = {_LOOPS[side]}\n" in done.stderr, f"TdZdd's count for {side}x{side}")
    return seconds


def measure() -> Iterator[Row]:
    program = peer_path("PUZZLECORE_TDZDD", "TdZdd")
    for side, published in _LOOPS.items():
        seconds, counted = best_time(partial(_ours, side))
        require(counted == published, f"the count for {side}x{side}")
        script = f"import puzzlecore; puzzlecore.parse({_blank(side)!r}, kind='slitherlink').count(threads=1)"
        peak = run_process([sys.executable, "-c", script]).megabytes
        theirs = _tdzdd_time(program, side) if program else None
        yield Row(f"Blank {side}x{side}", seconds, "TdZdd", theirs, peak, f"{counted:,} loops")
    blank = puzzlecore.parse(_blank(5), kind="slitherlink")
    assert isinstance(blank, Slitherlink)
    listing = partial(searching.count, blank._encoded().model, None)
    (one, count), (two, again) = (best_time(partial(listing, Run(threads=threads)), 1) for threads in (1, 2))
    require(count == again == 1_222_363, "the loops on a 5x5 board")
    yield Row("The search alone on a blank 5x5, two threads", two, "one thread", one, note=f"{count:,} loops")
