"""What Killer Sudoku and Calcudoku share: cages that cover the board, each with one clue in its corner."""

from __future__ import annotations

from typing import Any

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell, Shape, Text
from puzzlecore.logic import drawing
from puzzlecore.logic.language.clues import NO_CAGE, CageMap, CellClues

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def require_cover(cages: CageMap) -> None:
    if NO_CAGE in cages:
        raise PuzzleError(f"{cell_name(divmod(cages.index(NO_CAGE), cages.width))} is in no {cages.noun}")


def in_first_cells(cages: CageMap, clues: CellClues, noun: str) -> list[Any]:
    """The clues in reading order, each moved to the first cell of its cage."""
    require_cover(cages)
    moved: list[Any] = [None] * len(cages)
    groups, holders = cages.groups.numbers, []
    for cage, clue in zip(cages, clues, strict=True):
        if clue is not None:
            moved[groups[cage][0]] = clue
            holders.append(cage)
    if sorted(holders) != list(range(len(groups))):
        cage = next(cage for cage in range(len(groups)) if holders.count(cage) != 1)
        raise PuzzleError(f"{cages.groups.name(cage)} needs one {noun}, but has {holders.count(cage) or 'none'}")
    return moved


def in_corner(cell: Cell, clue: object) -> list[Shape]:
    """A terminal has it in raised digits, to tell it from the cell's own number."""
    pictured = [shape for shape in drawing.in_corner(cell, clue) if shape.medium == "picture"]
    return [*pictured, Text((cell[1] + 0.4, cell[0] + 0.5), str(clue).translate(_RAISED), medium="terminal")]
