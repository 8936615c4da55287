"""Making a puzzle: find a tour, scramble it, and choose its clues."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from puzzlecore._native.path import hide
from puzzlecore._native.tour import scramble
from puzzlecore.core.errors import LevelNotFound, PuzzleError, PuzzleWarning
from puzzlecore.core.limits import whole_number
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.core.wishes import counts_named
from puzzlecore.paths.board import Board, checked_board, unpacked
from puzzlecore.paths.grading import grade
from puzzlecore.paths.limits import MAX_GENERATED_CELLS
from puzzlecore.paths.names import DIFFICULTIES, KIND_OF_MOVE, TECHNIQUES
from puzzlecore.paths.obstacles import NoTour
from puzzlecore.paths.puzzle import PathPuzzle
from puzzlecore.paths.touring import find_tour

# About one number in so many is shown before any is revealed, by level.
_SPACING = {"knight": (3, 8, 8, 8), "king": (3, 8, 8, 8), "orthogonal": (3, 10, 12, 12)}
_ATTEMPTS = 200
_CELLS_ATTEMPTED = 20_000
_WORK_PER_CLUE = 20_000_000  # nodes times cells
# Another tour may well settle every clue where this one left only a few in doubt.
_NEARLY_DECIDED = 8
_COSTLY_ATTEMPTS = 4


class Wish(NamedTuple):
    difficulty: str
    counts: range | None = None  # of clues
    technique: str | None = None


class _Draft(NamedTuple):
    """The least is the best."""

    levels_short: int
    clues_off: int
    lacks_technique: bool
    undecided: int
    puzzle: PathPuzzle


def make_puzzle(
    move: str, size: tuple[int, int], holes: int | Iterable[Cell], wish: Wish, random: Random, run: Run
) -> PathPuzzle:
    are_cells = hasattr(holes, "__iter__")
    board = checked_board(*size, move, holes if are_cells else (), MAX_GENERATED_CELLS)
    drops = 0 if are_cells else whole_number(holes, "the number of holes", 0, board.total - 1)
    what = f"{wish.difficulty} {KIND_OF_MOVE[move]} of size {board.width}x{board.height}"
    if wish.counts and wish.counts[0] > board.total - drops:
        raise PuzzleError(f"a board of {board.total - drops} cells has no room for {counts_named(wish.counts)}")
    if wish.technique and (needed := TECHNIQUES[wish.technique]) > DIFFICULTIES.index(wish.difficulty):
        raise PuzzleError(f"no {wish.difficulty} puzzle needs {wish.technique}, which is {DIFFICULTIES[needed]}")
    drafts, costly = [], 0
    for _ in range(min(_ATTEMPTS, _CELLS_ATTEMPTED // board.total)):
        drafts.append(draft := _draft(board, drops, wish, random, run))
        costly += draft.undecided > 0
        is_settled = draft.undecided == 0 or draft.undecided > _NEARLY_DECIDED or costly >= _COSTLY_ATTEMPTS
        if is_settled and not any(draft[:3]):
            break
    best = min(drafts, key=lambda draft: draft[:4])
    _refuse_if_short(best, wish, what)
    if best.undecided:
        message = f"this {what} has one solution, but it is too large to prove that it needs every clue"
        warnings.warn(message, PuzzleWarning, stacklevel=5)
    return best.puzzle


def _draft(board: Board, drops: int, wish: Wish, random: Random, run: Run) -> _Draft:
    level, nodes = DIFFICULTIES.index(wish.difficulty), _WORK_PER_CLUE // board.total
    fewest, most = (wish.counts[0], min(wish.counts[-1], board.total)) if wish.counts else (0, board.total)
    holed, order = _scrambled_tour(board, drops, random, run)
    spacing = _SPACING[str(board.move)][level]
    clues, needed, undecided = hide(
        holed.for_kernel, order, level, spacing, nodes, fewest, most, random.next_word(), run
    )
    run.check()
    placed = tuple(unpacked(clues))
    shown = len(placed) - placed.count(-1)
    off = max(fewest - shown, shown - most, 0)
    lacks = bool(wish.technique) and not off and wish.technique not in dict(grade(holed, placed, run).techniques)
    return _Draft(level - needed, off, lacks, undecided, PathPuzzle(holed, placed))


def _refuse_if_short(best: _Draft, wish: Wish, what: str) -> None:
    """LevelNotFound says that an easier level may do."""
    not_found = PuzzleError if wish.technique else LevelNotFound
    if best.levels_short:
        hardest = DIFFICULTIES[DIFFICULTIES.index(wish.difficulty) - best.levels_short]
        raise not_found(f"found no {what}; the hardest was {hardest}")
    if wish.counts and best.clues_off:
        shown, missed = len(best.puzzle.clues), f"found no {what} with {counts_named(wish.counts)}"
        if shown < wish.counts[0]:
            raise not_found(f"{missed}; the most was {shown}, and an easier level can have more")
        raise PuzzleError(
            f"{missed}; the fewest was {shown}"
            + ", and a harder level can have fewer" * (wish.difficulty != DIFFICULTIES[-1])
        )
    if best.lacks_technique:
        raise PuzzleError(f"found no {what} that needs {wish.technique}; choose a larger size or fewer clues")


def _scrambled_tour(board: Board, drops: int, random: Random, run: Run) -> tuple[Board, bytes]:
    """Holes are cells that the tour drops from its ends, so the board that is left always has a tour."""
    try:
        order = find_tour(board, None, False, random, run)
    except NoTour as reason:
        raise PuzzleError(
            f"this {board.width}x{board.height} board has no tour to make a puzzle of: {reason}"
        ) from None
    # An end wanders at random, so on a larger board it takes more moves for each cell to have been everywhere.
    bites = min(5 + board.total // 24, 32) * board.total + 64 * drops
    order = scramble(board.for_kernel, order, bites, drops, random.next_word(), run)
    run.raise_if_stopped()
    if drops:
        kept = set(map(board.cell, unpacked(order)))
        board = replace(board, holes=frozenset(board.open_cells()) - kept)
    return board, order
