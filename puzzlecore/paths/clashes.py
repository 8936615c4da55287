"""Why clues have no solution, where that is plain."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.paths.board import Board, colour_of, move_name
from puzzlecore.paths.obstacles import NoTour, rule_out_by_counting, rule_out_by_shape


def plain_reason(board: Board, placed: Sequence[int], run: Run) -> str | None:
    clues = {board.cell(index): number for number, index in enumerate(placed, 1) if index >= 0}
    return board_reason(board, placed, run) or _too_far(board, clues, run) or _shut_in(board, clues)


def board_reason(board: Board, placed: Sequence[int], run: Run) -> str | None:
    """What rules out every tour, or every tour with the ends that are given."""
    ends: list[Cell | None] = [board.cell(index) for index in (placed[0], placed[-1]) if index >= 0]
    try:
        for end in ends or [None]:
            rule_out_by_counting(board, end, False)
            rule_out_by_shape(board, end, False, run)
    except NoTour as reason:
        return str(reason)
    return None


def _too_far(board: Board, clues: dict[Cell, int], run: Run) -> str | None:
    move = move_name(board.move)
    for (here, low), (there, high) in pairwise(clues.items()):
        pair = f"{low} in {cell_name(here)} and {high} in {cell_name(there)}"
        if not _can_reach(board, clues, here, there, high - low, run):
            if high - low == 1:
                return f"{pair} are not one {move} apart"
            return f"{pair} cannot be joined in {high - low} {move}s through empty cells"
        if board.changes_colour and (colour_of(here) + colour_of(there) + high - low) % 2:
            colours = "the same colour" if colour_of(here) == colour_of(there) else "different colours"
            return f"{pair} are on {colours} of a chessboard, but each of the {high - low} {move}s changes colour"
    return None


def _can_reach(board: Board, clues: dict[Cell, int], start: Cell, goal: Cell, moves: int, run: Run) -> bool:
    seen, ring = {start}, {start}
    while moves and ring:
        run.check()
        ring = {other for cell in ring for other in board.neighbours(cell)} - seen
        if goal in ring:
            return True
        ring = {cell for cell in ring if cell not in clues}
        seen |= ring
        moves -= 1
    return False


def _shut_in(board: Board, clues: dict[Cell, int]) -> str | None:
    shown = set(clues.values())

    def lacks(number: int) -> list[int]:
        return [other for other in (number - 1, number + 1) if 1 <= other <= board.total and other not in shown]

    for cell in board.open_cells():
        beside = board.neighbours(cell)
        if cell in clues:
            wanted = lacks(clues[cell])
            if len(wanted) > sum(other not in clues for other in beside):
                numbers = " and ".join(map(str, wanted))
                return f"{clues[cell]} in {cell_name(cell)} has too few empty cells beside it for {numbers}"
        elif board.total > 1:
            ways = sum(other not in clues or bool(lacks(clues[other])) for other in beside)
            if ways < (2 if {1, board.total} <= shown else 1):
                return f"{cell_name(cell)} is a dead end: the path cannot both enter and leave it"
    return None


def unsolvable(board: Board, placed: Sequence[int], run: Run) -> PuzzleError:
    reason = plain_reason(board, placed, run)
    return PuzzleError("the puzzle has no solution" + (f": {reason}" if reason else ""))
