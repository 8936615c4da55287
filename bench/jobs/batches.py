"""Generating a batch on two cores

`generate_many` with `threads=2` beside `threads=1`, in-process, with the worker's start-up included. Each batch is
sized to take about three seconds on one core, and both runs must give the same list. The note gives the ratio that
plain threads reach, sharing the GIL.
"""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bench.harness import Row, best_time, require
from puzzlecore.core.generating import generate_many

KINDS = ("sudoku", "slitherlink", "hidato", "zukei")
SECONDS = 3.0
TRIAL = 40


def measure() -> Iterator[Row]:
    for kind in KINDS:
        trial, _ = best_time(partial(generate_many, kind, TRIAL, seed=0, threads=1), 2)
        count = max(round(SECONDS / trial * TRIAL), 2)
        batch = partial(generate_many, kind, count, seed=1)
        one, expected = best_time(partial(batch, threads=1), 1)
        two, puzzles = best_time(partial(batch, threads=2), 2)
        with ThreadPoolExecutor(2) as pool:
            threaded, same = best_time(partial(batch, executor=pool), 1)
        require(puzzles == same == expected and len(set(puzzles)) == count, f"the {kind} batches differ")
        yield Row(f"{count:,} {kind} puzzles", two, "our one thread", one, note=f"plain threads: {one / threaded:.1f}x")
