"""Reading a player's grid, and taking back what is wrong in it."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlecore.core.errors import quoted
from puzzlecore.core.puzzle import Grid, Hint, cell_name, require_shape
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.paths import solving
from puzzlecore.paths.board import Board, unpacked
from puzzlecore.paths.checking import HOLE, is_blank, marks_in, number_in
from puzzlecore.paths.clashes import unsolvable
from puzzlecore.paths.hints.position import Position


def read(board: Board, clues: Sequence[int], grid: Grid, run: Run) -> Hint | tuple[Position, bytes]:
    """The position and a solution that fits it, or else a mistake to take back."""
    require_shape(grid, board.height, board.width)
    for cell in sorted(board.holes):
        if (token := grid[cell[0]][cell[1]]) != HOLE and not is_blank(token):
            message = f"Take back {number_in(token) or quoted(token)} in {cell_name(cell)}, because that is a hole."
            return Hint(message, "mistake", _with_token(grid, cell, HOLE), (cell,), mistake=True)
    clue_at = {index: number for number, index in enumerate(clues, 1) if index >= 0}
    written = {(row, col): grid[row][col] for row, col in board.open_cells() if not is_blank(grid[row][col])}
    placed, is_legible, total = list(clues), True, board.total
    marks: dict[int, Sequence[int]] = {}
    for cell, token in list(written.items()):
        index, number = board.index(cell), number_in(token) or 0
        if (noted := marks_in(token)) and noted[-1] <= total and index not in clue_at:
            marks[index] = [each - 1 for each in noted]
            del written[cell]
        elif 1 <= number <= total and index not in clue_at and placed[number - 1] < 0:
            placed[number - 1] = index
        elif clue_at.get(index) != number:
            is_legible = False
    solution = next(solving.paths(board, placed, run), None)
    if solution is None or not is_legible:
        return _mistake(board, clues, grid, written, solution or _nearest_solution(board, clues, placed, run))
    kept: dict[int, Sequence[int]] = {}
    for index, numbers in marks.items():
        kept[index] = numbers
        if not solving.fits(solution, {index: numbers}) and not (
            solution := solving.path_within(board, placed, kept, run)
        ):
            cell = board.cell(index)
            message = f"Rub out the pencil marks in {cell_name(cell)}, because they rule out too much."
            return Hint(message, "mistake", _with_token(grid, cell, "."), (cell,), mistake=True)
    return Position(board, placed, marks), solution


def _nearest_solution(board: Board, clues: Sequence[int], placed: Sequence[int], run: Run) -> bytes:
    """A solution that keeps the player's numbers, from the least, as far as any can."""
    paths = solving.paths(board, clues, run)
    solution = next(paths, None)
    if solution is None:
        raise unsolvable(board, clues, run)
    if next(paths, None) is None:
        return solution
    kept = list(clues)
    for number, index in enumerate(placed):
        if index >= 0:
            kept[number] = index
            if unpacked(solution)[number] != index:
                if (other := next(solving.paths(board, kept, run), None)) is None:
                    break
                solution = other
    return solution


def _mistake(board: Board, clues: Sequence[int], grid: Grid, written: dict[Cell, str], solution: bytes) -> Hint:
    right = {board.cell(index): number for number, index in enumerate(unpacked(solution), 1)}
    wrong = (cell for cell, token in written.items() if number_in(token) != right[cell])
    cell = min(wrong, key=lambda cell: number_in(written[cell]) or 0)
    if clues[right[cell] - 1] >= 0:
        token, message = str(right[cell]), f"Put the clue {right[cell]} back in {cell_name(cell)}."
    else:
        entry = number_in(written[cell]) or quoted(written[cell])
        token, message = ".", f"Take back {entry} in {cell_name(cell)}, because it leads to no solution."
    return Hint(message, "mistake", _with_token(grid, cell, token), (cell,), mistake=True)


def _with_token(grid: Grid, cell: Cell, token: str) -> Grid:
    rows = [list(row) for row in grid]
    rows[cell[0]][cell[1]] = token
    return tuple(map(tuple, rows))
