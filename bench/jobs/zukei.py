"""Zukei: finding figures.

`zukei.find` on dots scattered over a third of a square grid's points, to a list of figures. The method beside it tries
every four dots, with one comparison for each: once in Python loops, and once with NumPy doing the inner two. They must
agree. The last rows have five and twenty times the dots, so 25 and 400 times the pairs.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import isqrt

import numpy as np

from bench.harness import Row, best_time, require
from puzzlecore import zukei
from puzzlecore.core.randomness import Random
from puzzlecore.core.scene import Cell


def scattered(count: int) -> list[Cell]:
    side = range(isqrt(3 * count) + 1)
    return Random(count).shuffled(product(side, side))[:count]


def every_four_dots(dots: list[Cell], shape: str) -> set[frozenset[Cell]]:
    """For each first two dots, all later pairs at once. In reading order, the first and last end a diagonal."""
    dots = sorted(dots)
    codes = np.array([row << 16 | col for row, col in dots], np.int32)
    found = set()
    for second in range(1, len(dots) - 2):
        thirds, fourths = (later + second + 1 for later in np.triu_indices(len(dots) - second - 1, 1))
        third_codes, fourth_codes = codes[thirds], codes[fourths]
        for first in range(second):
            for at in np.flatnonzero(codes[first] + fourth_codes == codes[second] + third_codes).tolist():
                a, b, c = dots[first], dots[second], dots[thirds[at]]
                down, across, other_down, other_across = b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]
                is_flat = down * other_across == across * other_down
                is_right = down * other_down + across * other_across == 0
                is_even = down**2 + across**2 == other_down**2 + other_across**2
                if not is_flat and (shape == "parallelogram" or (is_right and is_even)):
                    found.add(frozenset((a, b, c, dots[fourths[at]])))
    return found


def every_four_dots_in_python(dots: list[Cell]) -> int:
    """The number of squares, by the four nested loops."""
    dots, found = sorted(dots), 0
    codes = [row << 16 | col for row, col in dots]
    for a, first in enumerate(codes):
        for b, second in enumerate(codes[a + 1 :], a + 1):
            for c, third in enumerate(codes[b + 1 :], b + 1):
                for fourth in codes[c + 1 :]:
                    if first + fourth == second + third:
                        down, across = dots[b][0] - dots[a][0], dots[b][1] - dots[a][1]
                        other = dots[c][0] - dots[a][0], dots[c][1] - dots[a][1]
                        found += other in ((across, -down), (-across, down))
    return found


def measure() -> Iterator[Row]:
    dots = scattered(200)
    ours, figures = best_time(partial(zukei.find, dots, "square"), 10)
    theirs, count = best_time(partial(every_four_dots_in_python, dots), 1)
    require(count == len(figures), "the two methods find as many squares")
    yield Row("200 dots, squares", ours, "every four dots, Python loops", theirs, note=f"{count:,} figures")
    for shape in ("square", "parallelogram"):
        ours, figures = best_time(partial(zukei.find, dots, shape, inclusive=True), 10)
        theirs, expected = best_time(partial(every_four_dots, dots, shape), 1)
        require(set(map(frozenset, figures)) == expected, f"the two methods find the same {shape}s")
        yield Row(f"200 dots, {shape}s", ours, "every four dots, NumPy", theirs, note=f"{len(figures):,} figures")
    for count, shape in ((1000, "square"), (1000, "kite"), (1000, "right-triangle"), (4000, "square")):
        ours, figures = best_time(partial(zukei.find, scattered(count), shape), 1)
        sample = figures[:: len(figures) // 500]
        require(all(zukei.classify(figure) == (shape,) for figure in sample), f"each sampled figure is a {shape}")
        yield Row(f"{count:,} dots, {shape.replace('-', ' ')}s", ours, note=f"{len(figures):,} figures")
