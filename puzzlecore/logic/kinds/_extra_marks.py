"""How a Sudoku's extra rules look."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist
from textwrap import wrap

from puzzlecore.core.scene import INK, PAPER, Dot, Line, Point, Polygon, Shape, Text, centre_of, rectangle
from puzzlecore.logic import drawing
from puzzlecore.logic.extras import SWITCHES, Cells, Extras, typed_name
from puzzlecore.logic.formats import rule_lines

_GREY = "#d2d2d2"
_CIRCLE, _BARB = 0.38, 0.16
_LEGEND_WIDTH = 38


def notes(extras: Extras) -> list[str]:
    """The rules that leave no mark on the board."""
    return [typed_name(name) for name in SWITCHES if getattr(extras, name)]


def under_borders(extras: Extras, size: int) -> Iterator[Shape]:
    for name in extras.diagonal_cells(size):
        ends = ((0, 0), (size, size)) if name == "falling" else ((0, size), (size, 0))
        yield Line(ends, drawing.DIAGONAL_INK, 0.04, medium="picture")
    for row, col in extras.even:
        yield Polygon(rectangle(col + 0.14, row + 0.14, 0.72, 0.72), _GREY, medium="picture")
    for cell in extras.odd:
        yield Dot(centre_of(cell), _CIRCLE, _GREY, medium="picture")
    for cells in extras.thermometers:
        yield Line(tuple(map(centre_of, cells)), _GREY, 0.28, rounded=True, medium="picture")
        yield Dot(centre_of(cells[0]), _CIRCLE, _GREY, medium="picture")
    for cells in extras.arrows:
        yield from _arrow(cells)
    yield from (shape for shape in drawing.dashed_borders(c for _, c in extras.cages) if shape.medium == "picture")
    for total, cells in extras.cages:
        yield from (shape for shape in drawing.in_corner(cells[0], total) if total and shape.medium == "picture")


def over_borders(extras: Extras, size: int) -> Iterator[Shape]:
    for pairs, fill in ((extras.white_dots, PAPER), (extras.black_dots, INK)):
        for one, other in pairs:
            yield Dot(_towards(centre_of(one), centre_of(other), 0.5), 0.11, fill, INK, 0.025, medium="picture")
    # A terminal has no room for these marks, and lists them beside the board.
    listed = rule_lines.written(extras._replace(regions=(), anti_knight=False, anti_king=False))
    legend = (part for line in listed.splitlines() for part in wrap(line, _LEGEND_WIDTH, subsequent_indent="  "))
    for line, text in enumerate(legend, 2 * len(notes(extras)) + 1):
        yield Text((size + 1.5, line / 2), f"  {text:{_LEGEND_WIDTH}}", medium="terminal")


def _arrow(cells: Cells) -> Iterator[Shape]:
    centre, *shaft = map(centre_of, cells)
    tip = _towards(shaft[-1], centre_of(cells[-2]), -0.2)
    back_x, back_y = _towards(tip, shaft[-1], _BARB)
    across, down = tip[1] - back_y, back_x - tip[0]
    barbs = (back_x + across, back_y + down), tip, (back_x - across, back_y - down)
    yield Dot(centre, _CIRCLE, None, drawing.ARROW_INK, 0.04, medium="picture")
    for points in ((_towards(centre, shaft[0], _CIRCLE), *shaft, tip), barbs):
        yield Line(points, drawing.ARROW_INK, 0.04, rounded=True, medium="picture")


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / dist(start, end)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
