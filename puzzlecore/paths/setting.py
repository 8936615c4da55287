"""Making a puzzle: find a tour, scramble it, and choose its clues."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from puzzlecore._native.path import hide
from puzzlecore._native.tour import scramble
from puzzlecore.core.errors import PuzzleError, PuzzleWarning
from puzzlecore.core.limits import whole_number
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.paths.board import Board, checked_board, unpacked
from puzzlecore.paths.kinds import DIFFICULTIES, KIND_OF_MOVE
from puzzlecore.paths.limits import MAX_GENERATED_CELLS
from puzzlecore.paths.obstacles import NoTour
from puzzlecore.paths.puzzle import PathPuzzle
from puzzlecore.paths.touring import find_tour

_BITES_PER_CELL = 16
# About one number in so many is shown before any is revealed, by level.
_SPACING = {"knight": (5, 8, 8, 8), "king": (5, 8, 8, 8), "orthogonal": (8, 12, 12, 12)}
_ATTEMPTS = 200
_NODES_PER_CELL = 2000


def make_puzzle(
    move: str, size: tuple[int, int], difficulty: str, holes: int | Iterable[Cell], random: Random, run: Run
) -> PathPuzzle:
    board = checked_board(*size, move, holes if isinstance(holes, Iterable) else (), MAX_GENERATED_CELLS)
    drops = 0 if isinstance(holes, Iterable) else whole_number(holes, "the number of holes", 0, board.total - 1)
    level, best, reached = DIFFICULTIES.index(difficulty), None, -1
    nodes = _NODES_PER_CELL * board.total
    for attempt in count(1):
        holed, order = _scrambled_tour(board, drops, random, run)
        found = hide(holed.for_kernel, order, level, _SPACING[move][level], nodes, random.next_word(), run)
        run.raise_if_stopped()
        if found is None:
            nodes += nodes // 2
        elif found[1] > reached:
            best, reached = PathPuzzle(holed, tuple(unpacked(found[0]))), found[1]
        if best is not None and (reached == level or attempt >= _ATTEMPTS):
            break
        run.check()
    if reached < level:
        what = f"{KIND_OF_MOVE[move]} on this {board.width}x{board.height} board"
        warnings.warn(f"no {difficulty} {what} turned up; this one is {DIFFICULTIES[reached]}", PuzzleWarning, 2)
    return best


def _scrambled_tour(board: Board, drops: int, random: Random, run: Run) -> tuple[Board, bytes]:
    """Holes are cells that the tour drops from its ends, so the board that is left always has a tour."""
    try:
        order = find_tour(board, None, False, random, run)
    except NoTour as reason:
        raise PuzzleError(
            f"this {board.width}x{board.height} board has no tour to make a puzzle of: {reason}"
        ) from None
    bites = _BITES_PER_CELL * board.total + 64 * drops
    order = scramble(board.for_kernel, order, bites, drops, random.next_word(), run)
    run.raise_if_stopped()
    if drops:
        kept = set(map(board.cell, unpacked(order)))
        board = replace(board, holes=frozenset(board.open_cells()) - kept)
    return board, order
