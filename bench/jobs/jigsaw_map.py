"""Jigsaws: what can be solved.

Square boards as `jigsaw.cut` makes them, from seeds 1 up, solved on one thread and checked. A row gives the median
time of three boards, or the time of one where that takes over a second or has a side of 500. The limit is 3 s, or
15 s for a side of 500. An unsolved row shows the limit, and how many pieces the best partial layout left out.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from statistics import median
from typing import cast

from bench.harness import Row, require
from puzzlecore import SearchTimeout, jigsaw
from puzzlecore.core.puzzle import Grid

# By edge: the sides on either side of the hard middle, and one or two within it.
SIDES = {
    3: (5, 30, 500),
    4: (5, 8, 10, 15, 20, 30, 100, 500),
    5: (5, 7, 15, 30, 40, 50, 100, 500),
    6: (12, 100, 250, 500),
    7: (5, 15, 20, 23, 30, 100, 500),
    8: (5, 20, 30, 44, 100),
    10: (160,),
    12: (500,),
}


def attempt(side: int, edge: int, seed: int) -> tuple[float, int]:
    """The seconds taken, and the pieces left out."""
    puzzle, limit = jigsaw.cut(side, side, edge, seed=seed).puzzle, 15 if side == 500 else 3
    began = time.perf_counter()
    try:
        solution = puzzle.solve(timeout=limit)
    except SearchTimeout as timeout:
        return limit, sum(row.count(".") for row in cast(Grid, timeout.found))
    seconds = time.perf_counter() - began
    require(solution is not None and not puzzle.check(solution), "the answer is valid")
    return seconds, 0


def measure() -> Iterator[Row]:
    for edge, sides in SIDES.items():
        for side in sides:
            results = [attempt(side, edge, 1)]
            if results[0][0] < 1 and side < 500:
                results += [attempt(side, edge, seed) for seed in (2, 3)]
            solved = sum(not left for _, left in results)
            note = f"solved {solved} of {len(results)}" if solved else f"unsolved: {results[0][1]:,} left out"
            yield Row(f"Edge {edge}, {side}x{side}", median(seconds for seconds, _ in results), note=note)
