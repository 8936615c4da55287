"""A picture as plain shapes: what a puzzle hands to any renderer.

Points are (x, y) in board units, y downwards; cell (row, col) spans (col, row) to (col + 1, row + 1). Colours are
"#rrggbb". Shapes are drawn in order, later ones on top.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from math import cos, radians, sin
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[float, float]
Cell: TypeAlias = tuple[int, int]
# "picture" marks finish that a terminal has no room for; "terminal" marks its plainer stand-in. A "label" is
# drawn in a picture only when `letters` are asked for.
Medium: TypeAlias = Literal["any", "picture", "terminal", "label"]

INK = "#1a1a1a"
ANSWER_INK = "#1f5fbf"
GRID_INK = "#a6a6a6"
SHADE = "#e4e4e4"
PAPER = "#ffffff"
THIN = 0.02
THICK = 0.07


@dataclass(frozen=True, slots=True)
class Polygon:
    """Filled even-odd, so `holes` may also hold further parts that lie outside `points`."""

    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = THIN
    holes: tuple[tuple[Point, ...], ...] = ()
    medium: Medium = "any"


@dataclass(frozen=True, slots=True)
class Dot:
    centre: Point
    radius: float
    fill: str | None = INK
    stroke: str | None = None
    width: float = THIN
    medium: Medium = "any"


@dataclass(frozen=True, slots=True)
class Line:
    """A path through its points. A terminal draws widths from THICK up as heavy lines."""

    points: tuple[Point, ...]
    stroke: str = INK
    width: float = THIN
    rounded: bool = False
    dashed: bool = False
    medium: Medium = "any"


@dataclass(frozen=True, slots=True)
class Text:
    """One line, centred on `centre` and always upright. `size` is the font's size."""

    centre: Point
    text: str
    size: float = 0.6
    fill: str = INK
    bold: bool = False
    medium: Medium = "any"


Shape: TypeAlias = Polygon | Dot | Line | Text


@dataclass(frozen=True, slots=True)
class Scene:
    """Shapes, which may lie anywhere: renderers fit their bounds. Pictures are turned clockwise by `turn` degrees.

    A terminal gives a `tight` scene one character to a unit, with no space between columns.

    A scene that needs more than grey ink to print well has `for_print`. That draws the versions which a press chooses
    from, all within the scene's bounds, from the fullest to the one that can be printed smallest.
    """

    shapes: tuple[Shape, ...]
    turn: float = 0
    tight: bool = False
    for_print: Callable[[], tuple[Scene, ...]] | None = field(default=None, compare=False, repr=False)

    def __reduce__(self) -> tuple[type[Scene], tuple[object, ...]]:
        """Only the shapes travel: `for_print` may hold a whole game."""
        return Scene, (self.shapes, self.turn, self.tight)


def centre_of(cell: Cell) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def rectangle(left: float, top: float, width: float = 1, height: float = 1) -> tuple[Point, ...]:
    return (left, top), (left + width, top), (left + width, top + height), (left, top + height)


def grid_lines(rows: int, cols: int, stroke: str = GRID_INK, width: float = THIN) -> list[Line]:
    across = [Line(((0, y), (cols, y)), stroke, width) for y in range(rows + 1)]
    return across + [Line(((x, 0), (x, rows)), stroke, width) for x in range(cols + 1)]


def moved(shapes: Iterable[Shape], *, turn: float = 0, scale: float = 1, by: Point = (0, 0)) -> list[Shape]:
    """Shapes turned clockwise about the origin, scaled, and then shifted. Text stays upright."""
    cosine, sine, (right, down) = cos(radians(turn)) * scale, sin(radians(turn)) * scale, by

    def move(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple([(x * cosine - y * sine + right, x * sine + y * cosine + down) for x, y in points])

    def one(shape: Shape) -> Shape:
        if isinstance(shape, Text):
            return replace(shape, centre=move((shape.centre,))[0], size=shape.size * scale)
        width = shape.width * scale
        if isinstance(shape, Dot):
            return replace(shape, centre=move((shape.centre,))[0], radius=shape.radius * scale, width=width)
        if isinstance(shape, Line):
            return replace(shape, points=move(shape.points), width=width)
        return replace(shape, points=move(shape.points), holes=tuple(map(move, shape.holes)), width=width)

    return [one(shape) for shape in shapes]


def outlines(faces: Iterable[tuple[Point, ...]]) -> list[tuple[Point, ...]]:
    """The boundary of clockwise faces that meet edge to edge, as rings of corners; a hole's runs anticlockwise."""
    edges = {(face[index - 1], point): None for face in faces for index, point in enumerate(face)}
    onward: dict[Point, list[Point]] = {}
    for start, end in edges:
        if (end, start) not in edges:
            onward.setdefault(start, []).append(end)
    rings = []
    for first in onward:
        while onward[first]:
            ring = [first, onward[first].pop()]
            while ring[-1] != first:
                # Where two parts touch at a corner, turning right keeps each its own ring.
                choices = onward[ring[-1]]
                choices.sort(key=lambda point, ring=ring: _turn(ring[-2], ring[-1], point))  # type: ignore[misc]
                ring.append(choices.pop())
            around = zip(ring, ring[1:], [*ring[2:], ring[1]], strict=False)
            rings.append(tuple(point for before, point, after in around if _turn(before, point, after)))
    return rings


def cell_outlines(cells: Iterable[Cell]) -> list[tuple[Point, ...]]:
    return outlines(rectangle(col, row) for row, col in cells)


def inset_outlines(cells: Iterable[Cell], by: float) -> list[tuple[Point, ...]]:
    """Rings that run just inside the cells' boundary."""
    return [
        tuple(
            (x - by * ((y_after > y_before) * 2 - 1), y + by * ((x_after > x_before) * 2 - 1))
            for (x_before, y_before), (x, y), (x_after, y_after) in zip(
                ring[-1:] + ring, ring, ring[1:] + ring[:1], strict=False
            )
        )
        for ring in cell_outlines(cells)
    ]


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive where the way from a through b to c turns right, zero where it runs straight."""
    bend = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    return bend if abs(bend) > 1e-9 else 0
