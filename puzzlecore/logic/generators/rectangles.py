"""Shikakus: tile the board with rectangles, then move numbers and recut neighbours until one tiling fits."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from puzzlecore._native.logic import rectangle_tiling
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EXTREME
from puzzlecore.logic.generators.climbing import climbed
from puzzlecore.logic.generators.request import Request

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.shikaku import Shikaku

Kind = TypeVar("Kind", bound="Shikaku")
Tiling: TypeAlias = list[tuple[int, int, int, int]]  # each rectangle's first cell, last cell, clue's cell and area

_TRIES = 20


def drafts(cls: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random
    largest = min(18, max(4, (rows + cols) * 3 // 5)) + 6 * (request.level == EXTREME)

    def tiled(kept: Tiling) -> Tiling | None:
        tries = (rectangle_tiling(rows, cols, largest, kept, random.next_word()) for _ in range(_TRIES))
        return next(filter(None, tries), None)

    def changed(tiling: Tiling, cell: Cell) -> Tiling | None:
        """Cut the rectangles round one of the cell's corners again."""
        row, col = cell[0] - random.below(2), cell[1] - random.below(2)
        return tiled(
            [
                box
                for box in tiling
                if not (box[0] // cols - 1 <= row <= box[1] // cols and box[0] % cols - 1 <= col <= box[1] % cols)
            ]
        )

    def puzzle_of(tiling: Tiling) -> Kind:
        areas: list[int | None] = [None] * (rows * cols)
        for _, _, at, area in tiling:
            areas[at] = area
        return cls(rows, cols, areas)

    return climbed(request, lambda: tiled([]), changed, puzzle_of)
