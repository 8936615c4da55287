"""The marks that logic puzzles' scenes share. Givens are bold and black; answers are plain and blue."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from puzzlecore.core.errors import printable
from puzzlecore.core.scene import (
    ANSWER_INK,
    INK,
    PAPER,
    SHADE,
    THICK,
    Cell,
    Dot,
    Line,
    Point,
    Polygon,
    Shape,
    Text,
    cell_outlines,
    centre_of,
    grid_lines,
    inset_outlines,
    rectangle,
)
from puzzlecore.logic.geometry import Sides

# A terminal gives a column this wide a width of its own, where a narrower one would widen the cells to match.
_NOTE_WIDTH = 12
_INSET = 0.09
ARROW_INK, DIAGONAL_INK = "#858585", "#9db7d5"
_ANSWER_SHADE = "#8fadda"  # light enough for a clue to be read on it


def board(rows: int, cols: int) -> list[Shape]:
    return [*grid_lines(rows, cols), Polygon(rectangle(0, 0, cols, rows), stroke=INK, width=THICK)]


def fills_first(shapes: Iterable[Shape]) -> list[Shape]:
    """So that a shaded cell covers neither the grid nor its frame."""
    return sorted(shapes, key=lambda shape: not (isinstance(shape, Polygon) and shape.fill))


def borders(regions: Iterable[Iterable[Cell]]) -> list[Shape]:
    return [ring for cells in regions for ring in _border(tuple(cells))]


@lru_cache(maxsize=256)
def _border(cells: tuple[Cell, ...]) -> tuple[Shape, ...]:
    return tuple(Polygon(ring, stroke=INK, width=THICK) for ring in cell_outlines(cells))


def dashed_borders(regions: Iterable[Iterable[Cell]]) -> list[Shape]:
    """Just inside each region. A terminal has no room for that, and draws the borders themselves."""
    shapes: list[Shape] = []
    for cells in map(list, regions):
        for ring, inner in zip(cell_outlines(cells), inset_outlines(cells, _INSET), strict=True):
            shapes.append(Line((*inner, inner[0]), dashed=True, medium="picture"))
            shapes.append(Polygon(ring, stroke=INK, width=THICK, medium="terminal"))
    return shapes


def in_corner(cell: Cell, clue: object) -> list[Shape]:
    """Small, so that it leaves room to write in its cell."""
    (row, col), text = cell, printable(str(clue))
    size = min(0.3, 1.25 / len(text))
    width = 0.04 + 0.7 * size * len(text)
    return [
        Polygon(rectangle(col + 0.05, row + 0.05, width, 0.27), PAPER, medium="picture"),
        Text((col + 0.05 + width / 2, row + 0.18), text, size, bold=True, medium="picture"),
        Text(centre_of(cell), text, bold=True, medium="terminal"),
    ]


def along_top(cell: Cell, text: str) -> Iterator[Shape]:
    """Small, and in as many lines as keep it readable."""
    across = max(5, math.isqrt(2 * len(text)))
    size = 1.35 / across
    for line, first in enumerate(range(0, len(text), across)):
        place = cell[1] + 0.5, cell[0] + 0.06 + size * (line + 0.5)
        yield Text(place, text[first : first + across], size, medium="picture")


def shaded(cells: Iterable[Cell], fill: str = SHADE) -> list[Shape]:
    return [Polygon(rectangle(col, row), fill) for row, col in cells]


def entry(cell: Cell, token: str, given: bool) -> Text:
    size = min(0.6, 1.16 / max(1, len(token)))
    return Text(centre_of(cell), printable(token), size, INK if given else ANSWER_INK, bold=given)


def pencil_spot(cell: Cell, option: int, options: int) -> tuple[Point, float]:
    """The middle and the size of a pencil mark. Each value has its own place, clear of a clue in the corner."""
    across = math.isqrt(options - 1) + 1
    down, (line, place) = -(-options // across), divmod(option, across)
    pitch = 0.72 / across
    middle = cell[1] + 0.5 + pitch * (place - (across - 1) / 2), cell[0] + 0.56 + pitch * (line - (down - 1) / 2)
    return middle, min(0.28, pitch * (1 if options < 10 else 0.75))


def pencil_marks(cell: Cell, marks: Sequence[str], tokens: Sequence[str]) -> Iterator[Shape]:
    for mark in marks:
        middle, size = pencil_spot(cell, tokens.index(mark), len(tokens))
        yield Text(middle, printable(mark), size, ANSWER_INK, medium="picture")


def filled(cell: Cell, is_given: bool) -> list[Shape]:
    square = Polygon(rectangle(cell[1], cell[0]), INK if is_given else _ANSWER_SHADE, medium="picture")
    return [square, Text(centre_of(cell), "█", fill=INK if is_given else ANSWER_INK, medium="terminal")]


def dotted(cell: Cell, is_given: bool) -> list[Shape]:
    """A player's note that a cell stays empty. A finished answer leaves it out."""
    centre = centre_of(cell)
    return [Dot(centre, 0.06, ANSWER_INK, medium="picture"), Text(centre, "·", fill=ANSWER_INK, medium="terminal")]


def edge_clues(sides: Sides) -> list[Shape]:
    outside = (((row - down, col - across), count) for _, count, (row, col), (down, across) in sides.given())
    return [Text(centre_of(cell), str(count), 0.5, bold=True) for cell, count in outside]


def caption(rows: int, cols: int, notes: Sequence[str]) -> list[Shape]:
    """What the rules leave to each puzzle: under the board, or beside it in a terminal, where it widens no cell."""
    if not notes:
        return []
    text = ", ".join(notes)
    size = max(0.3, min(0.5 * max(1, cols / 14), 1.9 * (cols + 1) / len(text)))
    beside = (
        Text((cols + 1.5, row + 0.5), f"  {note:{_NOTE_WIDTH}}", medium="terminal") for row, note in enumerate(notes)
    )
    return [Text((cols / 2, rows + 0.5), text, size, medium="picture"), *beside]


def side_between(cell: Cell, other: Cell) -> tuple[Point, Point]:
    (top, left), (row, col) = sorted((cell, other))
    return (col, row), (left + 1, top + 1)


def answer_line(points: Iterable[Point], width: float = THICK) -> Line:
    return Line(tuple(points), ANSWER_INK, width, rounded=True)


def answer_borders(cells: Iterable[Cell]) -> list[Shape]:
    return [answer_line((*ring, ring[0])) for ring in cell_outlines(cells)]


def cross(centre: Point, ink: str = ANSWER_INK, width: float = 0.03) -> list[Shape]:
    """A note that there is no line."""
    x, y = centre
    return [Line(((x - 0.08, y - rise), (x + 0.08, y + rise)), ink, width, medium="picture") for rise in (0.08, -0.08)]
