"""What the formats of Killer Sudoku, Jigsaw Sudoku and Calcudoku share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.margins import Extent, Fit
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange.base import Exchange, P
from puzzlecore.logic.exchange.two_grids import read_two_grids


class CagedExchange(Exchange[P]):
    """The kind's first layer is its cages, and its second the clues of the janko layout."""

    def fit(self, extent: Extent) -> Fit:
        return Fit.CERTAIN if extent.rows**2 == extent.cols**2 == extent.written.total() else Fit.IMPOSSIBLE

    def shows_in_json(self, data: Mapping[str, Any]) -> bool:
        return all(layer.key in data for layer in self.kind._clue_layers[:2]) and self.has_only_own_keys(data)

    def from_own_layout(self, source: Source) -> list[P]:
        layer: Any = self.kind._clue_layers[1]
        puzzles = []
        for grids in read_two_grids(source, layer.read, layer.typed()[0]):
            try:
                puzzles.append(self.kind(grids.side, grids.regions, grids.clues, title=grids.title))
            except PuzzleError as error:
                raise source.error(error.message, grids.line) from None
        return puzzles
