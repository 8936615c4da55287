"""Sudoku for CaDiCaL, in the extended encoding over the candidates that the givens leave."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import isqrt

Candidate = tuple[int, int]  # a cell and a number


@cache
def needs(cell: int, number: int, side: int) -> list[tuple[str, int, int]]:
    (row, col), box = divmod(cell, side), isqrt(side)
    in_box = row // box * box + col // box
    return [("cell", cell, 0), ("row", row, number), ("column", col, number), ("box", in_box, number)]


def encoded(givens: Sequence[int]) -> tuple[list[Candidate], list[list[int]]]:
    """The candidates, which are the variables from 1 on, and clauses that meet each open need exactly once."""
    side = isqrt(len(givens))
    met = {need for cell, number in enumerate(givens) if number for need in needs(cell, number, side)}
    candidates = [
        (cell, number)
        for cell, given in enumerate(givens)
        for number in range(1, side + 1)
        if not given and met.isdisjoint(needs(cell, number, side))
    ]
    groups = defaultdict(list)
    for variable, candidate in enumerate(candidates, 1):
        for need in needs(*candidate, side):
            groups[need].append(variable)
    pairs = {pair for group in groups.values() for pair in combinations(group, 2)}
    return candidates, [*groups.values(), *([-one, -other] for one, other in sorted(pairs))]


def solved(givens: Sequence[int], version: str) -> tuple[float, list[int]]:
    """The CPU time of the search alone, and the filled grid."""
    from pysat.solvers import Solver

    candidates, clauses = encoded(givens)
    with Solver(name=version, bootstrap_with=clauses) as solver:
        began = time.process_time()
        solver.solve()
        seconds = time.process_time() - began
        placed = dict(candidates[literal - 1] for literal in solver.get_model() or () if literal > 0)
    return seconds, [placed.get(cell, given) for cell, given in enumerate(givens)]
