"""Reasons why a board has no tour that take no search to see."""

from __future__ import annotations

from math import gcd

from puzzlecore._native.tour import survey
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.paths.board import Board, colour_of, move_name


class NoTour(Exception):
    """There is no such tour; the message says why."""


def rule_out_by_counting(board: Board, start: Cell | None, closed: bool) -> None:
    """Raise NoTour where the move, the colours or a theorem about rectangles forbids a tour."""
    if closed and board.total < 3:
        raise NoTour("a closed tour needs at least 3 cells")
    if board.total == 1:
        return
    if not board.holes and not isinstance(board.move, str):
        _by_leap(board)
    if board.changes_colour:
        _by_colour(board, start, closed)
    if not board.holes and board.move == "knight":
        _by_schwenk(board, start, closed)


def rule_out_by_shape(board: Board, start: Cell | None, closed: bool, run: Run) -> Cell | None:
    """Raise NoTour where the board falls apart. Otherwise a cell in a part where an open tour must end, if any."""
    root = start or next(board.open_cells())
    pockets = _pockets(board, root, run)
    gates = [gate for _, gate in pockets if gate != root or len(pockets) > 1]
    if not gates:
        return None
    if closed:
        raise NoTour(f"{cell_name(gates[0])} is the only way into a part of the board, so a tour cannot come back")
    if start is None:
        root = pockets[0][0]
        pockets = _pockets(board, root, run)
    if len(pockets) > 1:
        ends = " and ".join(f"around {cell_name(inside)}" for inside, _ in pockets)
        first = "" if start else f"around {cell_name(root)}, "
        raise NoTour(f"the parts {first}{ends} each have one way in, and a tour cannot start or end in them all")
    return root


def _pockets(board: Board, root: Cell, run: Run) -> list[tuple[Cell, Cell]]:
    unreached, pockets = survey(board.for_kernel, board.index(root), run)
    run.raise_if_stopped()
    if unreached >= 0:
        moves = f"{move_name(board.move)}s"
        raise NoTour(f"no {moves} lead from {cell_name(root)} to {cell_name(board.cell(unreached))}")
    return [(board.cell(inside), board.cell(gate)) for inside, gate in pockets]


def _by_leap(board: Board) -> None:
    if (factor := gcd(*board.steps[0])) > 1:
        raise NoTour(f"a {move_name(board.move)} moves in multiples of {factor}, so it misses most cells")
    if not board.changes_colour:
        raise NoTour(f"a {move_name(board.move)} stays on one colour of the chessboard")


def _by_colour(board: Board, start: Cell | None, closed: bool) -> None:
    counts = board.colour_counts()
    surplus = abs(counts[0] - counts[1])
    facts = f"each move changes colour, and the board has {max(counts):,} cells of one and {min(counts):,} of the other"
    if surplus > 1:
        raise NoTour(facts)
    if surplus and closed:
        raise NoTour(f"{facts}, but a closed tour needs equally many")
    if surplus and start is not None and counts[colour_of(start)] < max(counts):
        raise NoTour(f"{facts}, so a tour starts on the commoner colour, and {cell_name(start)} is not on it")


def _by_schwenk(board: Board, start: Cell | None, closed: bool) -> None:
    short, long = sorted((board.width, board.height))
    if short < 3:
        raise NoTour("a knight cannot reach every cell of a board that is less than 3 wide")
    if closed and (4 in (short, long) or (short == 3 and long in (6, 8))):
        boards = "a board with a side of 4" if 4 in (short, long) else f"a 3x{long} board"
        raise NoTour(f"{boards} has no closed knight's tour (Schwenk's theorem)")
    if start is not None and is_inner_of_four(board, start):
        raise NoTour(
            "on a board with a side of 4, a knight's tour starts and ends in the two outer lines, "
            f"and {cell_name(start)} is in an inner one"
        )


def is_inner_of_four(board: Board, cell: Cell) -> bool:
    """Outer cells, half of all, lead only to inner ones. Alternating throughout would keep them to one colour."""
    return (board.height == 4 and cell[0] in (1, 2)) or (board.width == 4 and cell[1] in (1, 2))
