"""The game IDs of Tatham's Solo, whose flags j, x and k bring regions, diagonals and cages."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.puzzle import cell_name
from puzzlecore.logic.exchange import walls
from puzzlecore.logic.extras import Cells, Extras, groups_of, typed_name
from puzzlecore.logic.formats import tatham
from puzzlecore.logic.language.clues import Cages

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.sudoku import Sudoku

MIXED = r"\d+(x\d+)?(jx|xj|jk|kj|xk|kx)"  # cages or regions alone are kinds of their own
_HELD = ("diagonals", "regions", "cages")


class Game(NamedTuple):
    """What an ID holds. Each list has an entry for every cell, or is empty."""

    size: int
    box: tuple[int, int] | None
    has_diagonals: bool
    givens: tuple[int, ...]
    regions: list[int]
    cages: list[int]
    sums: tuple[int, ...]


def game_in(params: str, body: str, max_side: int, only: str = "") -> Game:
    """`only` is the one flag of a kind that has no room for the others."""
    # An ID gives the box's rows first, where other games have the width.
    box_cols, box_rows, flags = tatham.read_params(params, max_side, r"(?:[xjka]|[rm]\d|md\d)*")
    if only and {*flags} & {*"jxk"} != {only}:
        raise PuzzleError(f"this kind's game IDs have the flag {only} alone; read {quoted(params)} as a sudoku")
    is_lone_side = "j" in flags and not params.lstrip("0123456789").removeprefix("x")[:1].isdigit()
    size = box_rows if is_lone_side else box_rows * box_cols
    if size > max_side:
        raise PuzzleError(f"the side is {size}; the limit is {max_side}")
    wanted = ["givens", *["region walls"] * ("j" in flags), *["cage walls", "sums"] * ("k" in flags)]
    parts = body.split(",") if wanted[1:] else [body]
    if len(parts) != len(wanted):
        raise PuzzleError(f"this game ID needs {len(wanted)} parts between commas: {', '.join(wanted)}")
    return Game(
        size,
        None if "j" in flags else (box_rows, box_cols),
        "x" in flags,
        tatham.read_numbers(parts[0], size * size),
        walls.read_walls(parts[1], size) if "j" in flags else [],
        walls.read_walls(parts[-2], size) if "k" in flags else [],
        tatham.read_numbers(parts[-1], size * size) if "k" in flags else (),
    )


def read(kind: type[Sudoku], params: str, body: str) -> Sudoku:
    game = game_in(params, body, kind.max_side)
    extras = Extras(
        diagonals="both" * game.has_diagonals,
        regions=groups_of(game.regions, game.size),
        cages=tuple((_sum_in(cells, game.sums, game.size), cells) for cells in groups_of(game.cages, game.size)),
    )
    return kind(game.size, game.givens, game.box, None, extras.used() or None)


def written(puzzle: Sudoku) -> str:
    extras, size = puzzle.extras or Extras(), puzzle.size
    if puzzle.candidates:
        raise tatham.cannot_hold("candidates")
    if 1 in puzzle.box:
        raise tatham.cannot_hold("boxes that are single lines")
    if lacking := [typed_name(name) for name in extras.used() if name not in _HELD]:
        raise tatham.cannot_hold(f"the extra rule {lacking[0]}")
    if extras.diagonals not in ("", "both"):
        raise tatham.cannot_hold("one diagonal without the other")
    parts = [tatham.write_numbers(puzzle.givens), *([_walls(extras.regions, size)] if extras.regions else [])]
    if extras.cages:
        totals, cages = zip(*extras.cages, strict=True)
        board = puzzle._frame.board.cells
        if None in totals or sorted(cell for cells in cages for cell in cells) != list(board):
            raise tatham.cannot_hold("cages unless they cover the board once and all have sums")
        sums = {cells[0]: total or 0 for total, cells in extras.cages}
        parts += _walls(cages, size), tatham.write_numbers(sums.get(cell, 0) for cell in board)
    shape = f"{size}j" if extras.regions else f"{puzzle.box[0]}x{puzzle.box[1]}"
    return f"{shape}{'x' * bool(extras.diagonals)}{'k' * bool(extras.cages)}:{','.join(parts)}"


def _sum_in(cells: Cells, sums: tuple[int, ...], size: int) -> int:
    found = [sums[row * size + col] for row, col in cells if sums[row * size + col]]
    if len(found) != 1:
        raise PuzzleError(f"the cage at {cell_name(cells[0])} has {len(found)} sums, not one")
    return found[0]


def _walls(groups: tuple[Cells, ...], size: int) -> str:
    return walls.write_walls(Cages("cage or region").settle(groups, size, size))
