"""What Sudoku and Skyscrapers share: each of the numbers 1 to n once in every row and column."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.grids import TokenGrid
from puzzlecore.core.puzzle import Grid, Violation, cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic._board import UNDECIDED, Group, check_values, in_rows, lines_of
from puzzlecore.logic.base import LogicPuzzle
from puzzlecore.logic.limits import MAX_LATIN_SIDE, check_shape


@dataclass(frozen=True)
class LatinPuzzle(LogicPuzzle):
    size: int
    givens: tuple[int, ...]  # in reading order, 0 where blank

    max_side = MAX_LATIN_SIDE
    always_square = True

    def __post_init__(self) -> None:
        check_shape(self.size, self.size, self.max_side)
        check_values(self.givens, self.size, self.size, range(self.size + 1), f"1 to {self.size}")

    @property
    def shape(self) -> tuple[int, int]:
        return self.size, self.size

    @property
    def _values(self) -> range:
        return range(1, self.size + 1)

    def _tokens(self) -> frozenset[str]:
        return _numerals(self.size)

    def _token(self, text: str) -> str | None:
        return UNDECIDED if text == "0" else super()._token(text)

    def _start(self) -> Grid:
        return self._written(UNDECIDED)

    def _written(self, blank: str) -> Grid:
        return in_rows((str(value) if value else blank for value in self.givens), self.size)

    def _groups(self) -> list[Group]:
        return lines_of(self.size, self.size)

    def _broken_rules(self, grid: Grid) -> Iterator[Violation]:
        for name, cells in self._groups():
            holders: dict[str, list[Cell]] = {}
            for row, col in cells:
                holders.setdefault(grid[row][col], []).append((row, col))
            for token, alike in holders.items():
                if token != UNDECIDED and len(alike) > 1:
                    places = " and ".join(map(cell_name, alike[:2]))
                    yield Violation(name.split()[0], tuple(alike), f"{name} has more than one {token}: at {places}")

    @classmethod
    def _side_of(cls, grid: TokenGrid) -> int:
        rows, cols = len(grid.rows), len(grid.rows[0])
        if rows != cols:
            raise PuzzleError(f"a {cls.label} board is square, but this has {rows} rows of {cols} cells")
        return rows


@cache
def _numerals(size: int) -> frozenset[str]:
    return frozenset(map(str, range(1, size + 1)))
