"""How many boards go on a page, and how large."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, gcd, inf
from typing import NamedTuple

from puzzlecore.core.scene import Dot, Scene, Text
from puzzlecore.render.boards import CAPTION_HEIGHT, FOOTNOTE_HEIGHT, NOTE_SIZE
from puzzlecore.render.page import Box, Picture, corners
from puzzlecore.render.preflight import least_scale_of
from puzzlecore.render.press import LEAST_TYPE

# Cell sizes in points. Under the first there is no room for a pencil; over the second a board looks like a poster.
_SMALLEST_CELL = 19
LARGEST_CELL = 42
GROWTH = 1.4  # how much larger than its neighbours a small board may be drawn
_SMALLEST_ANSWER_CELL, _LARGE_ANSWER_CELL = 9, 20
_SMALLEST_TEXT, _SMALLEST_ANSWER_TEXT, _LARGE_ANSWER_TEXT = 7.5, 5, 14
_FINE_PRINT = 0.25  # in cells; smaller text does not make its board any larger
_GAP = 2.8  # between boards, in font sizes
_SMALLEST_SLOT = 13  # likewise
_ROW_GAP = 0.5  # as a share of the gap, since a caption parts the rows too


class Arrangement(NamedTuple):
    """Boards in `rows` and `columns`, `gap` apart, drawn at up to `cell` points a unit and captioned in `type_size`.

    `words` is the height of what stands above and below each board.
    """

    rows: int
    columns: int
    cell: float
    gap: float
    type_size: float
    words: float

    @property
    def row_gap(self) -> float:
        return self.gap * _ROW_GAP

    @property
    def per_page(self) -> int:
        return self.rows * self.columns

    def slot(self, area: Box, column: float, top: float, height: float) -> Box:
        width = (area.width + self.gap) / self.columns - self.gap
        return Box(area.left + column * (width + self.gap), top, width, height)

    def pitch(self, area: Box) -> float:
        """From one row to the next, where they share all the height."""
        return (area.height + self.row_gap) / self.rows

    def height_of(self, board: Typical) -> float:
        """How high a board stands with its words."""
        return max(board.box.height * self.cell, board.least.height) + self.words


class _Measured(NamedTuple):
    width: float
    height: float
    text_size: float
    cell_side: int
    least: float


class Typical(NamedTuple):
    """What a section's boards are like: a box that holds most of them, their smallest text, and their cells' side.

    For a press, `least` is the room in points that lets every one of them be printed.
    """

    box: Box
    text_size: float
    cell_side: int
    least: Box

    @classmethod
    def of(cls, scenes: Iterable[Scene], letters: bool, press: bool, share: float = 0.75) -> Typical:
        """The box holds a `share` of the boards: the odd large one shrinks, rather than leave every page half empty."""
        measured = []
        for scene in scenes:
            picture = Picture.of(scene, letters, press)
            (_, _, width, height), least = picture.box, least_scale_of(picture) if press else 0
            text_size = min(picture.text_sizes(), default=inf)
            measured.append(_Measured(width, height, text_size, _cell_side(scene), least))
        rank = min(int(len(measured) * share), len(measured) - 1)
        width, height = sorted(it.width for it in measured)[rank], sorted(it.height for it in measured)[rank]
        texts = (it.text_size * max(1, min(width / it.width, height / it.height, GROWTH)) for it in measured)
        text_size = max(sorted(texts, reverse=True)[rank], _FINE_PRINT)
        room = Box(0, 0, max(it.width * it.least for it in measured), max(it.height * it.least for it in measured))
        return cls(Box(0, 0, width, height), text_size, min(it.cell_side for it in measured), room)

    def scale_for(self, cell: float, text: float) -> float:
        """The points to a unit at which cells and text are at least these sizes."""
        return max(cell / self.cell_side, text / self.text_size)


class Setting(NamedTuple):
    """The room on a page, and how its boards are set."""

    area: Box
    type_size: float
    press: bool = False
    large: bool = False
    footnotes: bool = False

    def arranged(self, board: Typical, rows: int, columns: int) -> Arrangement:
        size = min(self.type_size, self.area.width / columns / 11, self.area.height / rows / 8)
        size = max(size, LEAST_TYPE / NOTE_SIZE) if self.press else size
        words = (CAPTION_HEIGHT + FOOTNOTE_HEIGHT * self.footnotes) * size
        plain = Arrangement(rows, columns, 0, _GAP * size, size, words)
        width, height = self._room(plain)
        cell = min(inf if self.large else LARGEST_CELL, width / board.box.width, height / board.box.height)
        return plain._replace(cell=cell)

    def choices(self, board: Typical, down: Iterable[int], across: range) -> list[Arrangement]:
        """Those that a press can print. Where even one board a page is too many, that is the only choice."""
        every = [self.arranged(board, rows, columns) for rows in down for columns in across]
        return [choice for choice in every if self._suits(board, choice)] or [self.arranged(board, 1, 1)]

    def has_room_for(self, board: Typical) -> bool:
        return self._suits(board, self.arranged(board, 1, 1))

    def _suits(self, board: Typical, arrangement: Arrangement) -> bool:
        width, height = self._room(arrangement)
        return not self.press or (
            width >= max(board.least.width, 8 * arrangement.type_size) and height > board.least.height
        )

    def most(self, slot: float) -> tuple[int, int]:
        """The rows and columns that leave each board so many font sizes."""
        side = slot * self.type_size
        return max(int(self.area.height / (side * 0.85)), 1), max(int(self.area.width / side), 1)

    def _room(self, arrangement: Arrangement) -> tuple[float, float]:
        height = arrangement.pitch(self.area) - arrangement.row_gap - arrangement.words
        return arrangement.slot(self.area, 0, 0, 0).width, height


def arrange_puzzles(board: Typical, count: int, setting: Setting, rows: int | None, columns: int | None) -> Arrangement:
    """As few pages as leave room to write and read, then boards as large as those pages allow.

    `rows` and `columns` are kept to, unless a press needs fewer.
    """
    most_rows, most_columns = setting.most(_SMALLEST_SLOT)
    choices = setting.choices(board, range(1, (rows or most_rows) + 1), range(1, (columns or most_columns) + 1))
    nearest = max((choice.rows if rows else 1) * (choice.columns if columns else 1) for choice in choices)
    choices = [it for it in choices if (it.rows if rows else 1) * (it.columns if columns else 1) == nearest]
    return _fewest_pages(choices, count, inf if setting.large else board.scale_for(_SMALLEST_CELL, _SMALLEST_TEXT))


def arrange_answers(board: Typical, puzzles: Arrangement, setting: Setting) -> Arrangement:
    """As many answers to a page as stay readable, and smaller than their puzzles where they can be."""
    if setting.large:
        enough = min(board.scale_for(_LARGE_ANSWER_CELL, _LARGE_ANSWER_TEXT), puzzles.cell * 0.5)
    else:
        enough = min(board.scale_for(_SMALLEST_ANSWER_CELL, _SMALLEST_ANSWER_TEXT), puzzles.cell * 0.6)
    rows, columns = setting.most(_SMALLEST_SLOT * 0.8)
    down, across = range(1, max(rows, puzzles.rows) + 1), range(1, max(columns, puzzles.columns) + 1)
    chosen = _fewest_pages(setting.choices(board, down, across), 1 << 30, enough)
    return chosen._replace(cell=min(chosen.cell, puzzles.cell * (1 if setting.large else 0.75)))


def _fewest_pages(choices: list[Arrangement], count: int, enough: float) -> Arrangement:
    enough = min(enough, max(choice.cell for choice in choices) * 0.95)
    return min(
        (choice for choice in choices if choice.cell >= enough),
        key=lambda choice: (ceil(count / choice.per_page), -choice.cell, choice.rows, choice.columns),
    )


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
