"""How many boards go on a page, and how large."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, gcd, inf
from typing import NamedTuple

from puzzlecore.core.scene import Dot, Scene, Text
from puzzlecore.render.boards import CAPTION_HEIGHT
from puzzlecore.render.page import Box, Picture, corners

# Cell sizes in points. Under the first there is no room for a pencil; over the second a board looks like a poster.
_SMALLEST_CELL = 19
LARGEST_CELL = 42
_SMALLEST_ANSWER_CELL = 9
_SMALLEST_TEXT, _SMALLEST_ANSWER_TEXT = 7.5, 4.4
_FINE_PRINT = 0.25  # in cells; smaller text does not make its board any larger
_GAP = 2.8  # between boards, in font sizes
_SMALLEST_SLOT = 13  # likewise
_ROW_GAP = 0.5  # as a share of the gap, since a caption parts the rows too


class Arrangement(NamedTuple):
    """Boards in `rows` and `columns`, `gap` apart, drawn at up to `cell` points a unit and captioned in `type_size`."""

    rows: int
    columns: int
    cell: float
    gap: float
    type_size: float

    @property
    def row_gap(self) -> float:
        return self.gap * _ROW_GAP

    def slot(self, area: Box, column: float, top: float, height: float) -> Box:
        width = (area.width + self.gap) / self.columns - self.gap
        return Box(area.left + column * (width + self.gap), top, width, height)

    def height_of(self, board: Box, area: Box) -> float:
        """How high a board stands with its caption."""
        cell = min(self.cell, self.slot(area, 0, 0, 0).width / board.width)
        return board.height * cell + CAPTION_HEIGHT * self.type_size


class Typical(NamedTuple):
    """What a section's boards are like: a box that holds most of them, their smallest text, and their cells' side."""

    box: Box
    text_size: float
    cell_side: int

    @classmethod
    def of(cls, scenes: Sequence[Scene], letters: bool) -> Typical:
        pictures = [Picture.of(scene, letters) for scene in scenes]
        # The odd large board shrinks, rather than leave every page half empty.
        rank = len(pictures) * 3 // 4
        width = sorted(picture.box.width for picture in pictures)[rank]
        height = sorted(picture.box.height for picture in pictures)[rank]
        text_size = sorted(map(_smallest_text, pictures), reverse=True)[rank]
        return cls(Box(0, 0, width, height), max(text_size, _FINE_PRINT), min(map(_cell_side, scenes)))

    def scale_for(self, cell: float, text: float) -> float:
        """The points to a unit at which cells and text are at least these sizes."""
        return max(cell / self.cell_side, text / self.text_size)


def arrange_puzzles(
    board: Typical, count: int, area: Box, type_size: float, rows: int | None, columns: int | None
) -> Arrangement:
    """As few pages as leave room to write and read, then boards as large as those pages allow."""
    down = [rows] if rows else range(1, int(area.height / (_SMALLEST_SLOT * 0.85 * type_size)) + 1)
    across = [columns] if columns else range(1, int(area.width / (_SMALLEST_SLOT * type_size)) + 1)
    choices = [_arranged(board.box, area, type_size, r, c) for r in down or [1] for c in across or [1]]
    enough = min(board.scale_for(_SMALLEST_CELL, _SMALLEST_TEXT), max(choice.cell for choice in choices) * 0.95)
    return min(
        (choice for choice in choices if choice.cell >= enough),
        key=lambda choice: (ceil(count / (choice.rows * choice.columns)), -choice.cell, choice.rows, choice.columns),
    )


def arrange_answers(board: Typical, puzzles: Arrangement, area: Box, type_size: float) -> Arrangement:
    """One row of answers: as many as stay readable, and never larger than their puzzles."""
    enough = min(board.scale_for(_SMALLEST_ANSWER_CELL, _SMALLEST_ANSWER_TEXT), puzzles.cell * 0.6)
    most = max(int(area.width / (_SMALLEST_SLOT * 0.8 * type_size)), puzzles.columns)
    choices = [_arranged(board.box, area, type_size, 1, columns) for columns in range(1, most + 1)]
    chosen = next((choice for choice in reversed(choices) if choice.cell >= enough), choices[0])
    return chosen._replace(cell=min(chosen.cell, puzzles.cell * 0.75))


def _arranged(board: Box, area: Box, type_size: float, rows: int, columns: int) -> Arrangement:
    type_size = min(type_size, area.width / columns / 11, area.height / rows / 8)
    gap = _GAP * type_size
    width = (area.width + gap) / columns - gap
    height = (area.height + gap * _ROW_GAP) / rows - gap * _ROW_GAP - CAPTION_HEIGHT * type_size
    return Arrangement(rows, columns, min(LARGEST_CELL, width / board.width, height / board.height), gap, type_size)


def _cell_side(scene: Scene) -> int:
    """The units across one cell: more than 1 where every corner lies on a coarser lattice."""
    side = 0
    for shape in scene.shapes:
        if shape.medium in ("any", "picture") and not isinstance(shape, Text):
            for x, y in (shape.centre,) if isinstance(shape, Dot) else corners(shape):
                side = gcd(side, int(x), int(y))
                if side == 1 or x % 1 or y % 1:
                    return 1
    return side or 1


def _smallest_text(picture: Picture) -> float:
    return min((shape.size for shape in picture.shapes if isinstance(shape, Text)), default=inf)
