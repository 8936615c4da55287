"""What a page's marks are in terms of a puzzle's layers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import prod

from puzzlecore.core import play
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.scene import Cell
from puzzlecore.logic.geometry import UNDECIDED
from puzzlecore.logic.language.bridges import BoundBridges
from puzzlecore.logic.language.choices import EMPTY, BoundChoice
from puzzlecore.logic.language.frame import LAYER_JOINER, Frame
from puzzlecore.logic.language.lines import BoundLines

_MOST_COMBINED_VALUES = 100  # each has a button


def line_slot(layer: BoundLines, fact: int) -> play.Slot:
    return play.edge_between(*layer.space.places[abs(fact) - layer.first])


def bridge_slot(layer: BoundBridges, fact: int) -> play.Slot:
    """Just off the island that it starts from, and a hair further for the second bridge."""
    ((row, col),), (is_down, is_second) = layer.cells(fact), divmod((abs(fact) - layer.first) % 4, 2)
    reach = 0.75 + is_second / 100
    return play.slot((row + reach, col) if is_down else (row, col + reach))


class CellMarks:
    """A cell's mark has a token from each layer of choices, with colons between."""

    def __init__(self, frame: Frame, start: Grid) -> None:
        self._frame = frame
        self.layers = [layer for layer in frame.bound if isinstance(layer, BoundChoice)]
        if self.layers[1:] and (ways := prod(len(layer.tokens) for layer in self.layers)) > _MOST_COMBINED_VALUES:
            raise PuzzleError(
                f"this puzzle cannot be played on a page: its layers fill a cell in {ways:,} ways, "
                f"and the limit is {_MOST_COMBINED_VALUES}"
            )
        self._mark_of = cache(self._read)
        self._start = self._parts(start)
        self.open = [cell for cell, parts in self._start.items() if UNDECIDED in parts]
        self.givens = self.of(start, [cell for cell, parts in self._start.items() if UNDECIDED not in parts])
        self.values = self._completions([UNDECIDED] * len(self.layers))
        blank = LAYER_JOINER.join([EMPTY] * len(self.layers))
        self.blank = blank if blank in self.values else None
        for cell in self.open:
            if any(self.fixture(layer, cell) for layer in self.layers):
                self.values += (each for each in self._completions(self._start[cell]) if each not in self.values)

    def of(self, grid: Grid, cells: Sequence[Cell]) -> dict[play.Slot, str]:
        """The marks in those of the cells that the grid decides."""
        return {play.slot(cell): mark for cell in cells if (mark := self._mark_of(grid[cell[0]][cell[1]]))}

    def _read(self, token: str) -> str | None:
        bound = self._frame.bound
        pairs = zip(
            bound, (token.split(LAYER_JOINER) + [UNDECIDED] * len(bound)) if bound[1:] else [token], strict=False
        )
        parts = [UNDECIDED if layer.pencilled(part) else part for layer, part in pairs if layer in self.layers]
        return None if UNDECIDED in parts else LAYER_JOINER.join(parts)

    def pictured(self, mark: str) -> str:
        """A token that looks as the mark should: no lines, and no dot for "empty" on top of another layer's value."""
        parts = (UNDECIDED if part == EMPTY and mark != self.blank else part for part in mark.split(LAYER_JOINER))
        return LAYER_JOINER.join(next(parts) if layer in self.layers else UNDECIDED for layer in self._frame.bound)

    def fixture(self, layer: BoundChoice, cell: Cell) -> str | None:
        """A given that is none of the layer's tokens, such as a mirror."""
        token = self._start[cell][self.layers.index(layer)]
        return None if token == UNDECIDED or token in layer.tokens else token

    def making_true(self, layer: BoundChoice, fact: int) -> Sequence[str]:
        (cell,), tokens = layer.cells(fact), layer.values_at(fact)
        if fact < 0 and (fixture := self.fixture(layer, cell)):
            tokens += (fixture,)
        if not self.layers[1:]:
            return tokens
        part = self.layers.index(layer)
        marks = dict.fromkeys([*self.values, *self._completions(self._start[cell])])
        return [mark for mark in marks if mark.split(LAYER_JOINER)[part] in tokens]

    def partly_given(self) -> Iterator[tuple[Cell, list[str]]]:
        """The open cells that cannot take every value, and those that they can."""
        for cell in self.open if self.layers[1:] else ():
            if len(marks := self._completions(self._start[cell])) < len(self.values):
                yield cell, marks

    def _completions(self, parts: Sequence[str]) -> list[str]:
        pairs = zip(self.layers, parts, strict=True)
        return list(map(LAYER_JOINER.join, product(*(own.tokens if it == UNDECIDED else [it] for own, it in pairs))))

    def _parts(self, grid: Grid) -> dict[Cell, list[str]]:
        layers = zip(self._frame.bound, self._frame.split(grid), strict=True)
        grids = [own for layer, own in layers if layer in self.layers]
        return {(row, col): [own[row][col] for own in grids] for row, col in self._frame.board.cells}
