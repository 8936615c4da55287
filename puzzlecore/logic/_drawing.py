"""The marks that logic puzzles' scenes share. Givens are bold and black; answers are plain and blue."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from puzzlecore.core.errors import printable
from puzzlecore.core.scene import (
    ANSWER_INK,
    INK,
    SHADE,
    THICK,
    Cell,
    Line,
    Point,
    Polygon,
    Shape,
    Text,
    cell_outlines,
    centre_of,
    grid_lines,
    rectangle,
)
from puzzlecore.logic._board import Sides

# A terminal gives a column this wide a width of its own, where a narrower one would widen the cells to match.
_NOTE_WIDTH = 12


def board(rows: int, cols: int) -> list[Shape]:
    return [*grid_lines(rows, cols), Polygon(rectangle(0, 0, cols, rows), stroke=INK, width=THICK)]


def borders(regions: Iterable[Iterable[Cell]]) -> list[Shape]:
    return [Polygon(ring, stroke=INK, width=THICK) for cells in regions for ring in cell_outlines(cells)]


def shaded(cells: Iterable[Cell], fill: str = SHADE) -> list[Shape]:
    return [Polygon(rectangle(col, row), fill) for row, col in cells]


def entry(cell: Cell, token: str, given: bool) -> Text:
    size = 0.6 if len(token) < 2 else 0.5
    return Text(centre_of(cell), printable(token), size, INK if given else ANSWER_INK, bold=given)


def entries(marks: Iterable[tuple[Cell, str, bool]]) -> list[Shape]:
    return [entry(*mark) for mark in marks]


def edge_clues(sides: Sides) -> list[Shape]:
    outside = (((row - down, col - across), count) for _, count, (row, col), (down, across) in sides.given())
    return [Text(centre_of(cell), str(count), 0.5, bold=True) for cell, count in outside]


def caption(rows: int, cols: int, notes: Sequence[str]) -> list[Shape]:
    """What the rules leave to each puzzle: under the board, or beside it in a terminal, where it widens no cell."""
    if not notes:
        return []
    text = ", ".join(notes)
    size = max(0.3, min(0.36 * max(1, cols / 10), 1.9 * (cols + 1) / len(text)))
    beside = (
        Text((cols + 1.5, row + 0.5), f"  {note:{_NOTE_WIDTH}}", medium="terminal") for row, note in enumerate(notes)
    )
    return [Text((cols / 2, rows + 0.5), text, size, medium="picture"), *beside]


def side_between(cell: Cell, other: Cell) -> tuple[Point, Point]:
    (top, left), (row, col) = sorted((cell, other))
    return (col, row), (left + 1, top + 1)


def answer_line(points: Iterable[Point], width: float = THICK) -> Line:
    return Line(tuple(points), ANSWER_INK, width, rounded=True)
