"""Large Sudoku at its hardest share of givens.

Each puzzle is a random full grid with a share of its cells kept, so it may have many solutions, and the job is to find
one. Times are CPU time on one thread, added up over a set, and every answer is checked. Ours runs from a list of givens
to the solution. CaDiCaL, from python-sat, is timed on its search alone: writing and loading its clauses is left out.
It gets the extended encoding over only the candidates that the givens leave. Search times have a heavy tail, so the
note also gives the geometric mean of the ratios of single puzzles.

`PUZZLECORE_LARGE_SUDOKU` names a folder of more puzzles in the format of huwlloyd-mmu/sudoku_acs: the side of a box, a
number that is ignored, then the cells, with -1 for a blank.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from importlib.util import find_spec
from math import isqrt
from statistics import geometric_mean

from bench import sudoku_cadical
from bench.harness import Row, peer_path, require
from puzzlecore.core.randomness import Random
from puzzlecore.logic.kinds.sudoku import Sudoku

SETS = ((25, 45, 40), (36, 54, 30))  # side, percentage given, puzzles
PEERS = {"CaDiCaL 1.5.3": "cadical153", "CaDiCaL 1.9.5": "cadical195"}
SWITCHES_PER_CELL = 6


def switch_in_rows(rows: list[list[int]], box: int, random: Random) -> None:
    """Two rows of a band trade the numbers in a cycle of columns, which leaves every rule kept."""
    band = random.below(box) * box
    one, other = (rows[band + at] for at in random.shuffled(range(box))[:2])
    cycle = [random.below(len(rows))]
    while (col := one.index(other[cycle[-1]])) != cycle[0]:
        cycle.append(col)
    for col in cycle:
        one[col], other[col] = other[col], one[col]


def random_grid(side: int, random: Random) -> list[int]:
    """From a patterned grid by many random switches, so that neither solver has a hand in it."""
    box = isqrt(side)
    rows = [[(box * (row % box) + row // box + col) % side + 1 for col in range(side)] for row in range(side)]
    for _ in range(SWITCHES_PER_CELL * side):
        for _ in range(side):
            switch_in_rows(rows, box, random)
        rows = [list(column) for column in zip(*rows, strict=True)]
    return [number for row in rows for number in row]


def made_puzzle(side: int, percentage: int, random: Random) -> list[int]:
    kept = set(random.shuffled(range(side * side))[: round(side * side * percentage / 100)])
    return [number * (cell in kept) for cell, number in enumerate(random_grid(side, random))]


def check(givens: list[int], answer: list[int]) -> None:
    side = isqrt(len(givens))
    require(all(given in (0, number) for given, number in zip(givens, answer, strict=True)), "the givens are kept")
    met = {need for cell, number in enumerate(answer) for need in sudoku_cadical.needs(cell, number, side)}
    require(len(met) == 4 * len(givens) and 0 not in answer, "each row, column and box holds every number")


def our_seconds(givens: list[int]) -> float:
    began = time.process_time()
    solution = Sudoku(isqrt(len(givens)), givens=givens).solve()
    seconds = time.process_time() - began
    check(givens, [int(number) for row in solution.grid for number in row] if solution else givens)
    return seconds


def their_seconds(givens: list[int], version: str) -> float:
    seconds, answer = sudoku_cadical.solved(givens, version)
    check(givens, answer)
    return seconds


def compare(name: str, puzzles: list[list[int]]) -> Iterator[Row]:
    our_seconds(puzzles[0])  # the rules of a size are compiled once
    job, ours = f"{name}, {len(puzzles)} puzzles", [our_seconds(givens) for givens in puzzles]
    if not find_spec("pysat"):
        yield Row(job, sum(ours), note="install python-sat to compare with CaDiCaL")
        return
    for peer, version in PEERS.items():
        theirs = [their_seconds(givens, version) for givens in puzzles]
        usual = geometric_mean(their / our for their, our in zip(theirs, ours, strict=True))
        yield Row(job, sum(ours), peer, sum(theirs), note=f"geometric mean {usual:.1f}x")


def measure() -> Iterator[Row]:
    for side, percentage, count in SETS:
        puzzles = [made_puzzle(side, percentage, Random(seed)) for seed in range(count)]
        yield from compare(f"{side}x{side}, {percentage}% given", puzzles)
    if folder := peer_path("PUZZLECORE_LARGE_SUDOKU", "published large puzzles"):
        texts = [path.read_text() for path in sorted(folder.glob("*.txt"))]
        yield from compare(folder.name, [[max(0, int(word)) for word in text.split()[2:]] for text in texts])
