"""The rules, checked in plain Python with nothing from the solver."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from puzzlecore.core.errors import quoted
from puzzlecore.core.puzzle import Grid, Violation, cell_name, require_shape
from puzzlecore.core.scene import Cell
from puzzlecore.paths.board import Board, move_name

HOLE = "#"
BLANKS = (".", "0", "-", "_", "")


def number_in(token: str) -> int | None:
    return int(token) or None if token.isascii() and token.isdigit() and len(token) < 10 else None


def marks_in(token: str) -> list[int]:
    """The numbers of pencil marks such as "?4+12", from the least; none for any other token."""
    numbers = {number_in(part) or 0 for part in token[1:].split("+")} if token.startswith("?") else {0}
    return [] if 0 in numbers else sorted(numbers)


def marks_token(numbers: Iterable[int]) -> str:
    return "?" + "+".join(map(str, numbers))


def is_blank(token: str) -> bool:
    return token in BLANKS or not token.strip("0") or not token.strip("_")


def violations(board: Board, clues: Mapping[Cell, int], grid: Grid) -> Iterator[Violation]:
    require_shape(grid, board.height, board.width)
    cells_of: dict[int, list[Cell]] = {}
    empty = []
    for row, tokens in enumerate(grid):
        for col, token in enumerate(tokens):
            cell, number = (row, col), number_in(token)
            if cell in board.holes:
                if token != HOLE and not is_blank(token):
                    yield Violation("hole", (cell,), f"{cell_name(cell)} is a hole, but holds {quoted(token)}")
            elif cell in clues and number != clues[cell]:
                yield Violation("clue", (cell,), f"{cell_name(cell)} must keep its clue, {clues[cell]}")
            elif is_blank(token) or 0 < max(marks_in(token), default=0) <= board.total:
                empty.append(cell)
            elif number is None or number > board.total:
                message = f"{cell_name(cell)} holds {quoted(token)}, which is not a number from 1 to {board.total}"
                yield Violation("range", (cell,), message)
            else:
                cells_of.setdefault(number, []).append(cell)
    for number, cells in sorted(cells_of.items()):
        following = cells_of.get(number + 1, [])
        if len(cells) > 1:
            yield Violation("repeat", tuple(cells), f"{number} is written {len(cells)} times")
        elif len(following) == 1 and not _is_move(board, cells[0], following[0]):
            message = f"{number} and {number + 1} are not one {move_name(board.move)} apart"
            yield Violation("move", (cells[0], following[0]), message)
    if empty:
        others = f" and {len(empty) - 1} more are" if len(empty) > 1 else " is"
        yield Violation("empty", tuple(empty), f"{cell_name(empty[0])}{others} empty")


def _is_move(board: Board, one: Cell, other: Cell) -> bool:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if board.move == "knight":
        return down * across == 2
    return max(down, across) == 1 if board.move == "king" else down + across == 1
