"""What the formats of Killer Sudoku, Jigsaw Sudoku and Calcudoku share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.margins import Extent, Fit
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange.base import Exchange, P
from puzzlecore.logic.exchange.two_grids import read_two_grids
from puzzlecore.logic.formats import sheets
from puzzlecore.logic.geometry import all_cells, connected_parts


class CagedExchange(Exchange[P]):
    """The kind's first layer is its cages, and its second the clues of the janko layout."""

    def fit(self, extent: Extent) -> Fit:
        return Fit.CERTAIN if extent.rows**2 == extent.cols**2 == extent.written.total() else Fit.IMPOSSIBLE

    def shows_in_json(self, data: Mapping[str, Any]) -> bool:
        return all(layer.key in data for layer in self.kind._clue_layers[:2]) and self.has_only_own_keys(data)

    def prepared(self, source: Source) -> Source:
        """Less the lines that are drawn between boxes."""

        def plain(line: str) -> str:
            return "# rule" if sheets.is_rule(line) else line if sheets.is_words(line) else line.replace("|", " ")

        return source.excerpt([(number, plain(line)) for number, line in source.lines()])

    def from_typed(self, rows: int, cols: int, clues: dict[str, Any]) -> P:
        """There are more cages than letters, so a name may come again. A clue may stand in all its cage's cells."""
        cages: Any
        layer: Any
        cages, layer = self.kind._clue_layers[:2]
        names, values = list(clues[cages.name]), list(clues[layer.name])
        if layer.is_given or "." in names or len(values) - values.count(None) == len(set(names)):
            return super().from_typed(rows, cols, clues)
        for pieces in _pieces(names, rows, cols).values():
            for piece in pieces:
                if len({values[at] for at in piece}) == 1:
                    for at in piece[1:]:
                        values[at] = None
            if all(any(values[at] for at in piece) for piece in pieces):
                for piece in pieces:
                    for at in piece:
                        names[at] = piece[0]
        return super().from_typed(rows, cols, clues | {cages.name: names, layer.name: values})

    def from_own_layout(self, source: Source) -> list[P]:
        layer: Any = self.kind._clue_layers[1]
        puzzles = []
        for grids in read_two_grids(source, layer.read, layer.typed()[0]):
            try:
                puzzles.append(self.kind(grids.side, grids.regions, grids.clues, title=grids.title))
            except PuzzleError as error:
                raise source.error(error.message, grids.line) from None
        return puzzles


def _pieces(names: list[Any], rows: int, cols: int) -> dict[str, list[list[int]]]:
    """For each name, its connected sets of cells, by their places in reading order."""
    pieces: dict[str, list[list[int]]] = {}
    name_at = dict(zip(all_cells(rows, cols), names, strict=True))
    for piece in connected_parts(name_at, lambda one, other: name_at[one] == name_at.get(other)):
        pieces.setdefault(name_at[piece[0]], []).append([row * cols + col for row, col in piece])
    return pieces
