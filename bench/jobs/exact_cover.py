"""Exact cover on its own.

Each solver gets the same list of options, and its time runs from that list to the number of solutions, on one thread.
xcover's compilation is done beforehand. The peers always list the solutions, so they stand beside the rows marked
"listed", in which puzzlecore builds every solution too. None of these problems uses the packing engine.

The bitmask counter is the classic recursion on three masks, in C at -O3 and with no symmetry. Release 0.1 is commit
371072d, and PUZZLECORE_RELEASE is the Python of an environment that has it.
"""

from __future__ import annotations

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

from bench.harness import ROOT, Row, best_time, require, run_process
from puzzlecore.exact_cover import Coloured, Problem

_PENTOMINOES = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#...",
    "N": "###./..##",
    "P": "###/##.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "###/#../#..",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": "####/.#..",
    "Z": "##./.#./.##",
}
_COUNT_IN_RELEASE = """
import json, sys, timeit
from puzzlecore.exact_cover import Problem
options, counts = json.load(open(sys.argv[1])), []
print(min(timeit.repeat(lambda: counts.append(Problem(options).count(threads=1)), number=1, repeat=2)), counts[0])
"""


class Case(NamedTuple):
    """Items are words, with "item:colour" for a colour, which is the form that all three solvers can take."""

    options: list[list[str]]
    secondary: list[str]

    @property
    def primary(self) -> list[str]:
        secondary = set(self.secondary)
        words = dict.fromkeys(word for option in self.options for word in option)
        return [word for word in words if word.partition(":")[0] not in secondary]

    def problem(self) -> Problem:
        if not self.is_coloured:
            return Problem(self.options, secondary=self.secondary)
        options = [[Coloured(*word.split(":")) if ":" in word else word for word in each] for each in self.options]
        return Problem(options, secondary=self.secondary)

    @property
    def is_coloured(self) -> bool:
        return ":" in self.options[0][-1]


def queens(n: int) -> Case:
    options = [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + n - 1}"] for r, c in product(range(n), repeat=2)]
    return Case(options, [f"{way}{k}" for way in "ab" for k in range(2 * n - 1)])


def langford(n: int) -> Case:
    """Up to reversal: the largest number whose pair cannot be central stays in the left half."""
    halved = n - 1 + n % 2
    places = [(k, at) for k in range(1, n + 1) for at in range(2 * n - k - 1)]
    kept = [(k, at) for k, at in places if k != halved or 2 * at + k + 1 < 2 * n - 1]
    return Case([[f"d{k}", f"s{at}", f"s{at + k + 1}"] for k, at in kept], [])


def pentominoes() -> Case:
    """The 10x6 board, with the X in one quarter of it."""
    options = []
    for letter, picture in _PENTOMINOES.items():
        cells = [(r, c) for r, row in enumerate(picture.split("/")) for c, mark in enumerate(row) if mark == "#"]
        shapes = set()
        for turn in range(8):
            cells = [(c, r) if turn % 2 else (-r, c) for r, c in cells]
            top, left = min(r for r, _ in cells), min(c for _, c in cells)
            shapes.add(tuple(sorted((r - top, c - left) for r, c in cells)))
        for shape, row, col in product(sorted(shapes), range(6), range(10)):
            if all(r + row < 6 and c + col < 10 for r, c in shape) and (letter != "X" or (row < 2 and col < 4)):
                options.append([letter, *(f"{r + row}-{c + col}" for r, c in shape)])
    return Case(options, [])


def pentominoes_in_box(sides: tuple[int, int, int]) -> Case:
    """Every packing, with no symmetry removed."""
    options = []
    for letter, picture in _PENTOMINOES.items():
        flat = [(r, c, 0) for r, row in enumerate(picture.split("/")) for c, mark in enumerate(row) if mark == "#"]
        places = set()
        for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
            turned = [[cell[axis] * sign for axis, sign in zip(axes, signs, strict=True)] for cell in flat]
            extents = zip(zip(*turned, strict=True), sides, strict=True)
            for x, y, z in product(*(range(-min(along), side - max(along)) for along, side in extents)):
                places.add(tuple(sorted(f"{a + x}-{b + y}-{c + z}" for a, b, c in turned)))
        options += [[letter, *place] for place in sorted(places)]
    return Case(options, [])


def dominoes(rows: int, cols: int) -> Case:
    steps = product(range(rows), range(cols), ((0, 1), (1, 0)))
    return Case([[f"{r}-{c}", f"{r + y}-{c + x}"] for r, c, (y, x) in steps if r + y < rows and c + x < cols], [])


def kings(n: int) -> Case:
    """Ways to put any number of kings on a board with none adjacent: each 2x2 block colours its cells 0 or 1."""
    options = []
    for r, c, king in product(range(n - 1), range(n - 1), range(5)):
        cells = enumerate(product((r, r + 1), (c, c + 1)))
        options.append([f"block{r}-{c}", *(f"{y}-{x}:{int(index == king)}" for index, (y, x) in cells)])
    return Case(options, [f"{r}-{c}" for r, c in product(range(n), repeat=2)])


def _xcover(case: Case, primary: list[str]) -> Iterator[object]:
    from xcover import covers

    yield from covers(case.options, primary, case.secondary, case.is_coloured)


def _miniexact(case: Case, primary: list[str]) -> Iterator[object]:
    import miniexact

    solver = miniexact.miniexacts_c() if case.is_coloured else miniexact.miniexacts_x()
    numbers = {item: solver.primary(item) for item in primary} | {i: solver.secondary(i) for i in case.secondary}
    for option in case.options:
        for word in option:
            item, _, colour = word.partition(":")
            solver.add(*([item, colour] if colour else [numbers[item]]))
        solver.add(0)
    while solver.solve() == 10:
        yield solver


def _peer_count(solutions: Callable[[Case, list[str]], Iterator[object]], case: Case, primary: list[str]) -> int:
    return sum(1 for _ in solutions(case, primary))


def installed_peers() -> dict[str, Callable[[Case, list[str]], Iterator[object]]]:
    peers: dict[str, Callable[[Case, list[str]], Iterator[object]]] = {}
    for name, solutions in (("xcover", _xcover), ("miniexact", _miniexact)):
        if find_spec(name) is None:
            print(f"not compared with {name}: install the bench extra", file=sys.stderr)
            continue
        require(_peer_count(solutions, queens(6), queens(6).primary) == 4, f"{name} on 6 queens")
        peers[name] = solutions
    return peers


def _count(case: Case, threads: int = 1) -> int:
    return case.problem().count(threads=threads)


def _list(case: Case, threads: int = 1) -> int:
    return sum(1 for _ in case.problem().solutions(threads=threads))


def _timed(work: Callable[[], int], expected: int, what: str, repeats: int = 3) -> float:
    seconds, found = best_time(work, repeats)
    require(found == expected, f"{what}: {found}, not {expected}")
    return seconds


def beside_bitmask_counter() -> Row:
    job, solutions = "15 queens, counted", 2_279_184
    ours = _timed(partial(_count, queens(15)), solutions, job)
    if (compiler := shutil.which("cc")) is None:
        print("not compared with a bitmask counter: there is no C compiler", file=sys.stderr)
        return Row(job, ours)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "queens")
        run_process([compiler, "-O3", ROOT / "bench" / "cover_peers" / "queens.c", "-o", program])
        results = [run_process([program, 15]).output.split() for _ in range(3)]
    require(all(int(found) == solutions for found, _ in results), "the bitmask counter")
    return Row(job, ours, "bitmask counter", min(float(seconds) for _, seconds in results))


def beside_release() -> Row:
    job, case, solutions = "Pentominoes 6x5x2, counted", pentominoes_in_box((6, 5, 2)), 8 * 264
    ours = _timed(partial(_count, case), solutions, job, 2)
    # Not `peer_path`: an environment's Python is a link, and leaves the environment if it is resolved.
    if not (release := os.environ.get("PUZZLECORE_RELEASE")):
        print("not compared with release 0.1: set PUZZLECORE_RELEASE to its Python", file=sys.stderr)
        return Row(job, ours)
    with tempfile.TemporaryDirectory() as folder:
        options = Path(folder, "options.json")
        options.write_text(json.dumps(case.options), encoding="utf-8")
        seconds, found = run_process([release, "-I", "-c", _COUNT_IN_RELEASE, options]).output.split()
    require(int(found) == solutions, "release 0.1")
    return Row(job, ours, "release 0.1", float(seconds))


def measure() -> Iterator[Row]:
    peers = installed_peers()
    for job, case, expected in (
        ("12 queens", queens(12), 14_200),
        ("Langford 11", langford(11), 17_792),
        ("Pentominoes 10x6", pentominoes(), 2_339),
        ("Dominoes 6x8", dominoes(6, 8), 167_089),
        ("Kings 6x6, with colours", kings(6), 202_841),
    ):
        times = {
            name: _timed(partial(_peer_count, each, case, case.primary), expected, name, 2)
            for name, each in peers.items()
        }
        peer, theirs = min(times.items(), key=lambda each: each[1], default=("", None))
        yield Row(f"{job}, counted", _timed(partial(_count, case), expected, job))
        yield Row(f"{job}, listed", _timed(partial(_list, case), expected, job), peer, theirs)
    yield beside_bitmask_counter()
    yield beside_release()
    for job, work, expected in (
        ("15 queens, counted", partial(_count, queens(15)), 2_279_184),
        ("15 queens, listed", partial(_list, queens(15)), 2_279_184),
    ):
        one, two = (_timed(partial(work, threads), expected, job, 2) for threads in (1, 2))
        yield Row(f"{job} on two threads", two, "one thread", one)
    tilings = 53_060_477_521_960_000
    yield Row("Dominoes 12x12, counted", _timed(partial(_count, dominoes(12, 12)), tilings, "12x12"), note="5.3e16")
    for rows in (100, 1000):
        case = dominoes(rows, 1000)
        seconds, solution = best_time(lambda case=case: case.problem().solve(threads=1) or (), 1)  # type: ignore[misc]
        require(sorted(cell for k in solution for cell in case.options[k]) == sorted(case.primary), "a tiling")
        yield Row(f"Dominoes {rows}x1000, one solution", seconds, note=f"{len(case.options):,} options")
