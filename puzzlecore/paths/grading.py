"""A grade, from the steps that the kernel takes as a person would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from puzzlecore._native import path as kernel
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grade
from puzzlecore.core.running import Run
from puzzlecore.paths import solving
from puzzlecore.paths.board import Board, packed
from puzzlecore.paths.clashes import unsolvable
from puzzlecore.paths.names import DIFFICULTIES, TECHNIQUES

_TECHNIQUES = tuple(TECHNIQUES.items())
_EFFORT = (1, 4, 12, 40)


def grade(board: Board, placed: Sequence[int], run: Run) -> Grade:
    """The level of the hardest step. The score's whole part is that level, from 1; its fraction grows with effort."""
    paths = solving.paths(board, placed, run)
    solution = next(paths, None)
    if solution is None:
        raise unsolvable(board, placed, run)
    if next(paths, None) is not None:
        raise PuzzleError("the puzzle has more than one solution, so it has no grade")
    steps = kernel.steps(board.for_kernel, packed(placed), solution, board.total, True, run)
    run.raise_if_stopped()
    used = sorted(Counter(technique for technique, _, _ in steps).items())
    level = _TECHNIQUES[used[-1][0]][1] if used else 0
    effort = sum(times * _EFFORT[_TECHNIQUES[technique][1]] for technique, times in used)
    techniques = tuple((_TECHNIQUES[technique][0], times) for technique, times in used)
    return Grade(DIFFICULTIES[level], round(1 + level + min(effort / (effort + 200), 0.999), 3), techniques)
