"""A Zukei grid as a scene. Point (row, col) stands at the centre of cell (row, col)."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from puzzlecore.core.scene import (
    ANSWER_INK,
    GRID_INK,
    PAPER,
    THICK,
    Cell,
    Dot,
    Line,
    Polygon,
    Scene,
    Shape,
    Text,
    centre_of,
    rectangle,
)
from puzzlecore.zukei.shapes import in_order, with_article

_FIGURE_FILL = "#dbe7f8"
_LONGEST_CAPTION = len("Find a right isosceles triangle")


def draw(rows: int, cols: int, dots: Sequence[Cell], shape: str | None, marked: Collection[Cell]) -> Scene:
    # One size for every caption, at which the longest fits the grid's width, keeps a mixed sheet even.
    size = 2 * max(cols - 1, 2) / _LONGEST_CAPTION
    caption = f"Find {with_article(shape)}" if shape else "Find the shapes"
    return Scene((*bare_grid(rows, cols, dots, marked).shapes, Text((cols / 2, rows + size / 2), caption, size)))


def bare_grid(rows: int, cols: int, dots: Sequence[Cell], marked: Collection[Cell] = ()) -> Scene:
    figure = in_order(list(marked))
    outline = tuple(map(centre_of, figure or ()))
    # The backing gives every board of a size the same bounds, wherever its dots lie.
    shapes: list[Shape] = [Polygon(rectangle(0.25, 0.25, cols - 0.5, rows - 0.5), PAPER, medium="picture")]
    if figure:
        shapes.append(Polygon(outline, _FIGURE_FILL, medium="picture"))
    lines = [((row, 0), (row, cols - 1)) for row in range(rows)] + [((0, col), (rows - 1, col)) for col in range(cols)]
    shapes += [Line((centre_of(start), centre_of(end)), GRID_INK, medium="picture") for start, end in lines]
    if figure:
        shapes.append(Polygon(outline, stroke=ANSWER_INK, width=THICK, medium="picture"))
    taken = set(dots)
    empty = [(row, col) for row in range(rows) for col in range(cols) if (row, col) not in taken]
    shapes += [Text(centre_of(point), "·", fill=GRID_INK, medium="terminal") for point in empty]
    for dot in dots:
        if dot in marked:
            shapes.append(Dot(centre_of(dot), 0.2, ANSWER_INK, medium="picture"))
            shapes.append(Text(centre_of(dot), "*", fill=ANSWER_INK, bold=True, medium="terminal"))
        else:
            shapes.append(Dot(centre_of(dot), 0.13, medium="picture"))
            shapes.append(Text(centre_of(dot), "o", medium="terminal"))
    return Scene(tuple(shapes))
