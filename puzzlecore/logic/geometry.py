"""Cells, lines and edge clues. A board's values are kept flat, in reading order."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias, TypeVar

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.puzzle import Grid, cell_name, in_rows
from puzzlecore.core.scene import Cell

T = TypeVar("T")
Group: TypeAlias = tuple[str, tuple[Cell, ...]]  # a row, column, box or cage: its name for players, and its cells
EdgeClues: TypeAlias = tuple[int | None, ...]

UNDECIDED = "?"
_INWARD = {"top": (1, 0), "bottom": (-1, 0), "left": (0, 1), "right": (0, -1)}


class Sight(NamedTuple):
    """An edge clue: its place for players, its number, the first cell that it sees and the way that it looks."""

    name: str
    count: int  # type: ignore[assignment]
    cell: Cell
    step: tuple[int, int]


class Sides(NamedTuple):
    """Clues round the board, left to right and downwards. None is no clue."""

    top: EdgeClues
    bottom: EdgeClues
    left: EdgeClues
    right: EdgeClues

    def check(self, rows: int, cols: int, least: int, most: int) -> None:
        for side, clues, length in zip(self._fields, self, (cols, cols, rows, rows), strict=True):
            if len(clues) != length:
                raise PuzzleError(f"the {side} side has {len(clues)} clues, but the board needs {length}")
            for index, clue in enumerate(clues):
                if clue is not None and not least <= clue <= most:
                    raise PuzzleError(f"{_clue_name(side, index)} must be {least} to {most}, not {quoted(clue)}")

    def given(self) -> Iterator[Sight]:
        last_row, last_col = len(self.left) - 1, len(self.top) - 1
        for side, clues in zip(self._fields, self, strict=True):
            for at, clue in enumerate(clues):
                if clue is not None:
                    cell = {"top": (0, at), "bottom": (last_row, at), "left": (at, 0), "right": (at, last_col)}[side]
                    yield Sight(_clue_name(side, at), clue, cell, _INWARD[side])

    def flat(self, blank: T) -> list[int | T]:
        return [blank if clue is None else clue for side in self for clue in side]

    @classmethod
    def from_flat(cls, clues: Sequence[int | None], rows: int, cols: int) -> Sides:
        cuts = 0, cols, 2 * cols, 2 * cols + rows, 2 * (cols + rows)
        return cls(*(tuple(clues[start:end]) for start, end in pairwise(cuts)))

    def round(self, values: Iterable[int]) -> list[tuple[int, ...]]:
        """A board's rows with these clues round them, and -1 for none."""
        top, bottom, left, right = ([-1 if clue is None else clue for clue in side] for side in self)
        rows = zip(left, in_rows(values, len(top)), right, strict=True)
        return [(-1, *top, -1), *((first, *row, last) for first, row, last in rows), (-1, *bottom, -1)]

    def to_json(self) -> dict[str, list[int | None]]:
        return {side: list(clues) for side, clues in zip(self._fields, self, strict=True)}


def _clue_name(side: str, index: int) -> str:
    return f"the {side} clue of {'column' if side in ('top', 'bottom') else 'row'} {index + 1}"


def check_values(values: Sequence[T], rows: int, cols: int, allowed: Collection[T], expected: str) -> None:
    if len(values) != rows * cols:
        raise PuzzleError(f"the board has {rows * cols} cells, but {len(values)} are given")
    if strangers := set(values).difference(allowed):
        index = next(index for index, value in enumerate(values) if value in strangers)
        raise PuzzleError(f"{cell_name(divmod(index, cols))} must hold {expected}, not {quoted(values[index])}")


def check_on_board(cells: Iterable[Cell], rows: int, cols: int, what: str) -> None:
    for row, col in cells:
        if not (0 <= row < rows and 0 <= col < cols):
            raise PuzzleError(f"{what} at {cell_name((row, col))} is off the board")


def all_cells(rows: int, cols: int) -> list[Cell]:
    return [(row, col) for row in range(rows) for col in range(cols)]


def rows_of(rows: int, cols: int) -> list[Group]:
    return [(f"row {row + 1}", tuple((row, col) for col in range(cols))) for row in range(rows)]


def columns_of(rows: int, cols: int) -> list[Group]:
    return [(f"column {col + 1}", tuple((row, col) for row in range(rows))) for col in range(cols)]


def lines_of(rows: int, cols: int) -> list[Group]:
    return rows_of(rows, cols) + columns_of(rows, cols)


def beside(cell: Cell) -> tuple[Cell, ...]:
    """The cells above, right of, below and left of `cell`, on the board or not."""
    row, col = cell
    return (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)


def connected_parts(
    cells: Iterable[Cell], are_linked: Callable[[Cell, Cell], bool] | None = None
) -> list[tuple[Cell, ...]]:
    unseen = dict.fromkeys(cells, True)
    parts = []
    for first in list(unseen):
        if unseen.pop(first, False):
            part = [first]
            for cell in part:
                joined = (other for other in beside(cell) if not are_linked or are_linked(cell, other))
                part.extend(other for other in joined if unseen.pop(other, False))
            parts.append(tuple(sorted(part)))
    return parts


def with_tokens(grid: Grid, tokens: dict[Cell, str]) -> Grid:
    rows = list(map(tuple, grid))  # those that stay as they are, are shared
    for (row, col), token in tokens.items():
        line = list(rows[row])
        line[col] = token
        rows[row] = tuple(line)
    return tuple(rows)


def changed_cells(before: Grid, after: Grid) -> list[Cell]:
    rows = ((row, old, new) for row, (old, new) in enumerate(zip(before, after, strict=True)) if old != new)
    return [(row, col) for row, old, new in rows for col, token in enumerate(new) if token != old[col]]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Sequence[object], last: str = "and", between: str = ", ") -> str:
    """As in "2, 3 and 5"."""
    *most, final = [str(item) for item in items] or [""]
    return f"{between.join(most)}{'' if between == ', ' else ','} {last} {final}" if most else final


def cells_name(cells: Iterable[Cell]) -> str:
    """As in "row 1, columns 2 and 5, and row 2, column 3"."""
    cells = sorted(set(cells))
    if len(cells) > 1 and len({col for _, col in cells}) == 1:
        return f"column {cells[0][1] + 1}, rows {listed([row + 1 for row, _ in cells])}"
    by_row: dict[int, list[int]] = {}
    for row, col in cells:
        by_row.setdefault(row + 1, []).append(col + 1)
    names = [f"row {row}, column{'s' * (len(cols) > 1)} {listed(cols)}" for row, cols in by_row.items()]
    return listed(names, "and", "; ")
