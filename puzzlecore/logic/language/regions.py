"""The answer layer that cuts the board into regions. A cell's token is any name for its region."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import Cell, Shape
from puzzlecore.logic import drawing
from puzzlecore.logic.geometry import UNDECIDED
from puzzlecore.logic.language.board import AnyGroups, Board, Groups, RulesError, grouped
from puzzlecore.logic.language.clues import CellClues, CellLayer, ClueLayer
from puzzlecore.logic.language.layers import AnswerLayer, Layer
from puzzlecore.logic.language.statements import HalfTurns, Pieces

HOLE = "@"
REGION_NAME = re.compile(r"[0-9]{1,6}|[A-Za-z]{1,2}")
_RECTANGLE_WORDS: dict[str, Any] = {
    "technique": ("last rectangle", "only reach"),
    "reason": ("{place} has room for no other", "no other rectangle can still reach {place}"),
    "breach": ("{place} would have no room for its rectangle", "no rectangle could reach {place}"),
    "fault": "the region at {cell} is not a rectangle with one number that is its area",
    "page": "Each region must be a rectangle with one number, which is its area.",
}


class Regions(AnswerLayer["BoundRegions"]):
    """It stands alone, and one statement says what its regions are. `holes` lists the cells that are in none."""

    def __init__(self, *, holes: ClueLayer[Any] | None = None) -> None:
        self.holes = holes

    def bind(self, board: Board, first: int) -> BoundRegions:
        return BoundRegions(self, board, first)


class Rectangles(Pieces):
    """Every region is a rectangle with one clue, which is its area if it is a number.

    The kernel lists the rectangles for itself, so `groups` is made only for checks and pages.
    """

    def __init__(self, board: Board, areas: CellClues) -> None:
        self.board, self.areas = board, areas

    def named(self, name: str, **words: Any) -> Self:
        return super().named(name, **{"place": self._place} | _RECTANGLE_WORDS | words)

    def _place(self, at: int) -> str:
        clue = self.areas[at]
        name = cell_name(self.board.cells[at])
        return name if clue == self.areas.blank else f"the {clue} at {name}"

    @cached_property
    def groups(self) -> Groups:  # type: ignore[override]
        taken = [0] * self.board.height  # a bit for each clue in a row
        for row, col in self.areas.cells:
            taken[row] |= 1 << col
        boxes = [box for cell, clue in self.areas.items() for box in self._round(cell, clue, taken)]
        return Groups(self.board.cell_space, boxes)

    def _round(self, cell: Cell, clue: object, taken: list[int]) -> Iterator[list[int]]:
        (row, col), cols, area = cell, self.board.width, clue if isinstance(clue, int) else 0
        for width in range(1, min(cols, area or cols) + 1):
            for left in range(max(0, col - width + 1), min(col, cols - width) + 1) if area % width == 0 else ():
                span = ((1 << width) - 1) << left
                if taken[row] & span != 1 << col:
                    continue
                first, last = row, row + 1
                while first and not taken[first - 1] & span:
                    first -= 1
                while last < len(taken) and not taken[last] & span:
                    last += 1
                for height in (area // width,) if area else range(1, last - first + 1):
                    for top in range(max(first, row - height + 1), min(row, last - height) + 1):
                        starts = range(top * cols + left, (top + height) * cols, cols)
                        yield [at for start in starts for at in range(start, start + width)]


class BoundRegions(Layer):
    """Its facts depend on the clues, so the compiler makes them: see readers/regions.py."""

    variables = ()
    tokens = ()

    def __init__(self, layer: Regions, board: Board, first: int) -> None:
        self.declared, self.board, self.first = layer, board, first

    def half_turns(self, centres: Iterable[tuple[int, int]]) -> HalfTurns:
        """A centre is (y, x) in half cells from the middle of the first cell."""
        return HalfTurns(tuple(centres))

    def pieces(self, shapes: AnyGroups, *, clues: Iterable[Cell] = ()) -> Pieces:
        """`shapes` lists every region that there may be, each as its cells."""
        return Pieces(grouped(self.board.cell_space, shapes), list(clues))

    def rectangles(self, areas: CellClues) -> Rectangles:
        if not isinstance(areas, CellClues) or self.declared.holes:
            raise RulesError("rectangles() takes a layer of numbers, on a board with no holes")
        return Rectangles(self.board, areas)

    def token(self, text: str) -> str | None:
        return text if text == HOLE or REGION_NAME.fullmatch(text) else None

    def holes(self, puzzle: Any) -> Sequence[Cell]:
        holes = getattr(puzzle, self.declared.holes.name) if self.declared.holes else ()
        return holes.cells if isinstance(holes, CellClues) else holes

    def start(self, puzzle: Any) -> Sequence[str]:
        holes = set(self.holes(puzzle))
        return [HOLE if cell in holes else UNDECIDED for cell in self.board.cells]

    def background(self, grid: Grid | None) -> list[Shape]:
        cells = self.board.cells if grid and any(UNDECIDED in row for row in grid) else ()
        named = [(row, col) for row, col in cells if grid and grid[row][col] not in (HOLE, UNDECIDED)]
        return drawing.shaded(named) + super().background(grid)

    def draw(self, grid: Grid | None, start: Grid) -> list[Shape]:
        lines: list[Shape] = [drawing.answer_line(drawing.side_between(*pair)) for pair in self._borders(grid or start)]
        if not isinstance(self.declared.holes, CellLayer):  # any other layer draws its own
            return lines
        return drawing.shaded((row, col) for row, col in self.board.cells if start[row][col] == HOLE) + lines

    def _borders(self, grid: Grid) -> Iterator[tuple[Cell, Cell]]:
        names = {(row, col): grid[row][col] for row, col in self.board.cells if grid[row][col] != UNDECIDED}
        for (row, col), name in names.items():
            for other in ((row, col + 1), (row + 1, col)):
                if names.get(other, name) != name:
                    yield (row, col), other


def touched(centre: tuple[int, int]) -> list[Cell]:
    y, x = centre
    return [(row, col) for row in range(y // 2, (y + 3) // 2) for col in range(x // 2, (x + 3) // 2)]


def cells_by_name(board: Board, grid: Grid, start: Grid) -> dict[str, list[Cell]]:
    """The cells that have each token, but for the holes."""
    regions: dict[str, list[Cell]] = {}
    for row, col in board.cells:
        if start[row][col] != HOLE:
            regions.setdefault(grid[row][col], []).append((row, col))
    return regions
