"""Cutting a new jigsaw."""

from __future__ import annotations

from puzzlecore._native import jigsaw_cut as kernel
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Solution
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.jigsaw.answers import grid_of
from puzzlecore.jigsaw.limits import MAX_EDGE, checked_edge, checked_size
from puzzlecore.jigsaw.pieces import Layout, numbered_name
from puzzlecore.jigsaw.puzzle import Jigsaw

DEFAULT_SIZE = (10, 10)
DEFAULT_EDGE = 7


def cut(
    width: int, height: int, edge: int = DEFAULT_EDGE, *, seed: int | None = None, unique: bool = False
) -> Solution:
    """A new jigsaw as it was cut. The result's `puzzle` is the pieces, shuffled and turned.

    With `unique`, every seam is different, so that there is no other solution.
    """
    puzzle, layout = cut_pieces(width, height, edge, unique, Random(seed), Run())
    return Solution(puzzle, grid_of(layout, puzzle.names, puzzle.width))


def cut_pieces(width: int, height: int, edge: int, unique: bool, random: Random, run: Run) -> tuple[Jigsaw, Layout]:
    (width, height), edge = checked_size(width, height), checked_edge(edge)
    seams = 2 * width * height - width - height
    if unique and seams > (available := kernel.different_seams(edge)):
        enough = next(larger for larger in range(edge, MAX_EDGE + 1) if kernel.different_seams(larger) >= seams)
        raise PuzzleError(
            f"an edge of {edge} is too small for every seam to differ: it allows {available:,}, and "
            f"{width}x{height} has {seams:,}; use an edge of {enough} or more"
        )
    rims, layout = kernel.cut(width, height, edge, unique, random.next_word(), run)
    run.raise_if_stopped()
    names = tuple(map(numbered_name, range(width * height)))
    return Jigsaw(width, height, edge, names, rims), memoryview(layout).cast("i")
