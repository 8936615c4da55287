"""How many boards go on a page, and how large."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from puzzlecore.render.boards import CAPTION_HEIGHT
from puzzlecore.render.page import Box

# Cell sizes in points. Under the first there is no room for a pencil; over the second a board looks like a poster.
SMALLEST_CELL = 19
LARGEST_CELL = 48
_SMALLEST_ANSWER_CELL = 10
_GAP = 2.2  # between boards, in font sizes
_SMALLEST_SLOT = 13  # likewise


class Arrangement(NamedTuple):
    """Boards in `rows` and `columns`, `gap` apart, drawn at up to `cell` points a unit and captioned in `type_size`."""

    rows: int
    columns: int
    cell: float
    gap: float
    type_size: float

    def slot(self, area: Box, column: int, top: float, height: float) -> Box:
        width = (area.width + self.gap) / self.columns - self.gap
        return Box(area.left + column * (width + self.gap), top, width, height)

    def height_of(self, board: Box) -> float:
        return board.height * self.cell + CAPTION_HEIGHT * self.type_size


def typical(boxes: Sequence[Box]) -> Box:
    """A box that holds three boards in four. The odd large one shrinks, rather than leave every page half empty."""
    rank = len(boxes) * 3 // 4
    return Box(0, 0, sorted(box.width for box in boxes)[rank], sorted(box.height for box in boxes)[rank])


def arrange_puzzles(
    board: Box, count: int, area: Box, type_size: float, rows: int | None, columns: int | None
) -> Arrangement:
    """As few pages as leave room to write, then boards as large as those pages allow."""
    down = [rows] if rows else range(1, int(area.height / (_SMALLEST_SLOT * 0.85 * type_size)) + 1)
    across = [columns] if columns else range(1, int(area.width / (_SMALLEST_SLOT * type_size)) + 1)
    choices = [_arranged(board, area, type_size, r, c) for r in down or [1] for c in across or [1]]
    enough = min(SMALLEST_CELL, max(choice.cell for choice in choices) * 0.95)
    return min(
        (choice for choice in choices if choice.cell >= enough),
        key=lambda choice: (ceil(count / (choice.rows * choice.columns)), -choice.cell, choice.rows, choice.columns),
    )


def arrange_answers(board: Box, puzzles: Arrangement, area: Box, type_size: float) -> Arrangement:
    """One row of answers: as many as stay readable, and never larger than their puzzles."""
    enough = min(_SMALLEST_ANSWER_CELL, puzzles.cell * 0.6)
    most = max(int(area.width / (_SMALLEST_SLOT * 0.8 * type_size)), puzzles.columns)
    choices = [_arranged(board, area, type_size, 1, columns) for columns in range(1, most + 1)]
    chosen = next((choice for choice in reversed(choices) if choice.cell >= enough), choices[0])
    return chosen._replace(cell=min(chosen.cell, puzzles.cell * 0.75))


def _arranged(board: Box, area: Box, type_size: float, rows: int, columns: int) -> Arrangement:
    type_size = min(type_size, area.width / columns / 11, area.height / rows / 8)
    gap = _GAP * type_size
    width = (area.width + gap) / columns - gap
    height = (area.height + gap * 0.6) / rows - gap * 0.6 - CAPTION_HEIGHT * type_size
    return Arrangement(rows, columns, min(LARGEST_CELL, width / board.width, height / board.height), gap, type_size)
