"""What the picture formats draw: pages of placed pictures and labels, measured from the top left."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import chain
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from puzzlecore.core.scene import INK, Dot, Line, Point, Polygon, Scene, Shape, Text, moved
from puzzlecore.render.lettering import estimate

Align: TypeAlias = Literal["left", "centre", "right"]

# Text is centred on the height of its digits and capitals; this is half of that, in font sizes.
HALF_CAPITAL = 0.365
DASH = (0.14, 0.1)
MITRE_LIMIT = 2  # squares the corners of a frame, and blunts spikes
ALIGN_SHIFT = {"left": 0, "centre": 0.5, "right": 1}


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


@dataclass(frozen=True)
class Picture:
    """The shapes of a scene that a picture shows, already turned, and the box that holds them."""

    shapes: tuple[Shape, ...]
    box: Box
    scene: Scene | None = field(default=None, compare=False)  # for a press to draw afresh; a page's rule has none

    @classmethod
    def of(cls, scene: Scene, letters: bool = False, press: bool = False) -> Picture:
        """For a `press`, that of the scene's plainest version in print, which is what a layout must find room for."""
        shapes = shown_shapes(scene.for_print()[-1] if press and scene.for_print else scene, letters or press)
        return cls(tuple(shapes), _bounds(shapes), scene)

    def text_sizes(self) -> set[float]:
        return {shape.size for shape in self.shapes if isinstance(shape, Text)}


class Placed(NamedTuple):
    """A picture whose point (x, y) lands on the page at (left + scale * x, top + scale * y)."""

    picture: Picture
    left: float
    top: float
    scale: float


class Label(NamedTuple):
    text: str
    x: float
    baseline: float
    size: float
    align: Align = "left"
    bold: bool = False
    fill: str = INK


@dataclass
class Page:
    width: float
    height: float
    pictures: list[Placed] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    bookmark: str = ""
    links: list[tuple[Box, int]] = field(default_factory=list)  # each to the number of a page that has a bookmark

    def place(self, picture: Picture, left: float, top: float, scale: float) -> None:
        """Put the top left corner of the picture's box at (left, top)."""
        self.pictures.append(Placed(picture, left - picture.box.left * scale, top - picture.box.top * scale, scale))

    def rule(self, left: float, right: float, y: float, width: float, stroke: str = INK) -> None:
        line = Line(((left + width / 2, y), (right - width / 2, y)), stroke, width)
        self.pictures.append(Placed(Picture((line,), _bounds([line])), 0, 0, 1))


def shown_shapes(scene: Scene, letters: bool) -> list[Shape]:
    shown = ("any", "picture", "label") if letters else ("any", "picture")
    shapes = [shape for shape in scene.shapes if shape.medium in shown and not _is_empty(shape)]
    return moved(shapes, turn=scene.turn) if scene.turn % 360 else shapes


def corners(shape: Polygon | Line) -> tuple[Point, ...]:
    """All of a shape's points. Rings are filled even-odd, so a "hole" outside the first ring is an island."""
    return tuple(chain(shape.points, *shape.holes)) if isinstance(shape, Polygon) and shape.holes else shape.points


def _is_empty(shape: Shape) -> bool:
    if isinstance(shape, Text):
        return not shape.text
    if isinstance(shape, Line):
        return len(shape.points) < 2
    return not (shape.fill or shape.stroke) or (isinstance(shape, Polygon) and len(shape.points) < 2)


def _bounds(shapes: list[Shape]) -> Box:
    if not shapes:
        return Box(0, 0, 1, 1)
    left = top = inf
    right = bottom = -inf
    for shape in shapes:
        points: tuple[Point, ...]
        if isinstance(shape, Text):
            points, across, down = (shape.centre,), estimate(shape.text, shape.bold) * shape.size / 2, shape.size / 2
        else:
            edge = shape.width / 2 if shape.stroke else 0
            points, across = (
                ((shape.centre,), edge + shape.radius) if isinstance(shape, Dot) else (corners(shape), edge)
            )
            down = across
        # Plain comparisons, since calls to min and max cost several times as much.
        for x, y in points:
            left = x - across if x - across < left else left
            right = x + across if x + across > right else right
            top = y - down if y - down < top else top
            bottom = y + down if y + down > bottom else bottom
    return Box(left, top, right - left or 1, bottom - top or 1)
