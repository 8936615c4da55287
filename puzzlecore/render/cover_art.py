"""What a cover is drawn with: its colours, a tiled ground, and the book's puzzles on cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product, zip_longest
from math import ceil, cos, radians, sin
from typing import NamedTuple
from zlib import crc32

from puzzlecore.core.scene import INK, PAPER, Point, Polygon, Scene, Shape, Text, rectangle
from puzzlecore.render.colours import lightness, rgb
from puzzlecore.render.cover_sheet import SMALLEST_TYPE, THINNEST_LINE, inset
from puzzlecore.render.document import Entry
from puzzlecore.render.page import Box, Label, Page, Picture, Placed

_CARD_FILL = 0.88  # how much of a card's side its board takes
_MOST_SAMPLES = 12


class Layer(NamedTuple):
    """A page of no size, whose origin lies at `at` on the sheet and which is turned clockwise about it."""

    page: Page
    at: Point = (0, 0)
    turn: float = 0


class Palette(NamedTuple):
    ground: str
    accent: str

    @classmethod
    def of(cls, ground: str, accent: str | None) -> Palette:
        return cls(ground, accent or ("#ffc629" if lightness(ground) < 0.55 else "#14306b"))

    @property
    def ink(self) -> str:
        return ink_on(self.ground)

    @property
    def highlight(self) -> str:
        """The accent, if words in it can be read on the ground."""
        return self.accent if abs(lightness(self.accent) - lightness(self.ground)) > 0.35 else self.ink


def ink_on(colour: str) -> str:
    return PAPER if lightness(colour) < 0.55 else INK


def mixed(colour: str, other: str, share: float) -> str:
    """Stands in for transparency, which a press does not take."""
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(rgb(colour), rgb(other), strict=True)).hex()


def layer(shapes: Iterable[Shape] = (), labels: Iterable[Label] = (), at: Point = (0, 0), turn: float = 0) -> Layer:
    return Layer(Page(0, 0, [Placed(Picture.of(Scene(tuple(shapes))), 0, 0, 1)], list(labels)), at, turn)


def panel(box: Box, fill: str, radius: float = 0) -> Polygon:
    if not radius:
        return Polygon(rectangle(*box), fill)
    left, top, right, bottom = box.left + radius, box.top + radius, box.right - radius, box.bottom - radius
    arcs = enumerate(((right, bottom), (left, bottom), (left, top), (right, top)))
    angles = ((x, y, radians(90 * quarter + step)) for quarter, (x, y) in arcs for step in range(0, 91, 10))
    return Polygon(tuple((x + radius * cos(angle), y + radius * sin(angle)) for x, y, angle in angles), fill)


def tiled_ground(whole: Box, ground: str, side: float) -> list[Layer]:
    """A slanting grid in shades of the ground. It runs over the spine, so a fold that strays does not show."""
    reach = ceil((whole.width + whole.height) / side / 2)
    turn, tiles = -9, []
    across, down = cos(radians(turn)) * side, sin(radians(turn)) * side
    for col, row in product(range(-reach, reach), repeat=2):
        x, y = col * across - row * down, col * down + row * across
        if abs(x) < whole.width / 2 + 2 * side and abs(y) < whole.height / 2 + 2 * side:
            shade = (0.035, 0.035, 0.035, 0.06, 0.1)[crc32(b"%d %d" % (col, row)) % 251 % 5]
            tiles.append(panel(Box(col * side, row * side, side * 0.94, side * 0.94), mixed(ground, PAPER, shade)))
    return [layer([panel(inset(whole, -1), ground)]), layer(tiles, at=(whole.width / 2, whole.height / 2), turn=turn)]


def samples(entries: Sequence[Entry]) -> list[Entry]:
    """Puzzles from across the book, of different kinds if there are enough to fill the front."""
    kinds: dict[str, list[Entry]] = {}
    for entry in entries:
        kinds.setdefault(entry.label, []).append(entry)
    spread = [kind[:: ceil(len(kind) / _MOST_SAMPLES)] for kind in sorted(kinds.values(), key=len, reverse=True)]
    count = min(len(kinds), _MOST_SAMPLES) if len(kinds) >= 3 else _MOST_SAMPLES
    return [entry for turn in zip_longest(*spread) for entry in turn if entry][:count]


def is_legible(picture: Picture, side: float) -> bool:
    """Whether a card of this side has room for the picture's smallest type."""
    scale = _scale(picture, side)
    return all(shape.size * scale >= SMALLEST_TYPE for shape in picture.shapes if isinstance(shape, Text))


def card(picture: Picture, side: float, at: Point, turn: float, shadow: str) -> Layer:
    """A board on a white card whose longer side is `side`, centred on `at`."""
    scale, rim = _scale(picture, side), side * (1 - _CARD_FILL)
    width, height = picture.box.width * scale, picture.box.height * scale
    box = Box(-(width + rim) / 2, -(height + rim) / 2, width + rim, height + rim)
    behind = box._replace(left=box.left + side * 0.018, top=box.top + side * 0.024)
    face = replace(panel(box, PAPER, rim / 4), stroke=shadow, width=THINNEST_LINE)
    made = layer([panel(behind, shadow, rim / 4), face], at=at, turn=turn)
    least = THINNEST_LINE / scale
    shapes = (
        each if isinstance(each, Text) else replace(each, width=max(each.width, least)) for each in picture.shapes
    )
    made.page.place(Picture(tuple(shapes), picture.box), -width / 2, -height / 2, scale)
    return made


def _scale(picture: Picture, side: float) -> float:
    return side * _CARD_FILL / max(picture.box.width, picture.box.height)
