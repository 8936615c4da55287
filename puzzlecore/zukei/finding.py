"""Listing and counting figures with the kernel."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from puzzlecore._native import zukei as kernel
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.zukei.limits import MAX_LISTED_FIGURES
from puzzlecore.zukei.shapes import SHAPES, Figure, in_words, shape_named, sorted_dots

_ALL = (1 << 64) - 1
_FIRST_BATCH = 1 << 10
_LARGEST_BATCH = 1 << 20
_BYTES_BETWEEN_POLLS = 1 << 18


def find(
    points: Iterable[Sequence[int]], shape: str, inclusive: bool = False, *, timeout: float | None = None
) -> list[Figure]:
    """Every figure of `shape` among `(row, col)` points, sorted, its corners clockwise from the first in reading order.

    A figure has only its most specific name, unless `inclusive`: then a square is a rectangle too.
    """
    return list_figures(sorted_dots(points), shape_named(shape), inclusive, Run(timeout))


def list_figures(dots: tuple[Cell, ...], shape: str, inclusive: bool, run: Run) -> list[Figure]:
    found, words = _search(dots, shape, inclusive, 0, MAX_LISTED_FIGURES + 1, run)
    run.raise_if_stopped(found)
    if found > MAX_LISTED_FIGURES:
        raise PuzzleError(
            f"too many figures to list as a {in_words(shape)}; the limit is {MAX_LISTED_FIGURES:,}, "
            "but a puzzle's count() and solutions() have none"
        )
    figures = kernel.corners(words[:_BYTES_BETWEEN_POLLS], dots)
    for start in range(_BYTES_BETWEEN_POLLS, len(words), _BYTES_BETWEEN_POLLS):
        run.check(found)
        figures += kernel.corners(words[start : start + _BYTES_BETWEEN_POLLS], dots)
    return figures


def each_figure(dots: tuple[Cell, ...], shape: str, inclusive: bool, run: Run) -> Iterator[Figure]:
    """Figures in bounded memory. The kernel keeps no state, so each batch counts its way past the earlier ones."""
    first, size = 0, _FIRST_BATCH
    while True:
        found, words = _search(dots, shape, inclusive, first, first + size, run)
        run.raise_if_stopped()
        for start in range(0, len(words), _BYTES_BETWEEN_POLLS):
            yield from kernel.corners(words[start : start + _BYTES_BETWEEN_POLLS], dots)
        if found < first + size:
            return
        first, size = found, min(8 * size, _LARGEST_BATCH)


def count_figures(dots: tuple[Cell, ...], shape: str, inclusive: bool, limit: int | None, run: Run) -> int:
    """How many were found before the end, `limit`, or the run's being stopped, which the caller asks about."""
    return _search(dots, shape, inclusive, _ALL, _ALL if limit is None else min(limit, _ALL), run)[0]


def _search(dots: tuple[Cell, ...], shape: str, inclusive: bool, first: int, last: int, run: Run) -> tuple[int, bytes]:
    return kernel.search(array("i", chain.from_iterable(dots)), SHAPES.index(shape), inclusive, first, last, run)
