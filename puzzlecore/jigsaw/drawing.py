"""A jigsaw as a scene, in which a cell of a bitmap is one unit."""

from __future__ import annotations

from puzzlecore.core.scene import GRID_INK, INK, THICK, Polygon, Scene, Shape, rectangle
from puzzlecore.jigsaw.outlines import outline
from puzzlecore.jigsaw.pieces import EMPTY, Layout

# No two pieces that touch, even at a corner, are the same colour.
_FILLS = ("#f6d9a8", "#bfdcf2", "#c9e6c0", "#f3c6c9")
_LOOSE_GAP = 2


def draw_assembled(rims: bytes, layout: Layout, width: int, edge: int) -> Scene:
    pitch = edge - 1
    frame = rectangle(0, 0, width * pitch + 1, len(layout) // width * pitch + 1)
    return Scene((Polygon(frame, stroke=GRID_INK), *_pieces(rims, layout, width, edge, pitch)))


def draw_loose(rims: bytes, width: int, height: int, edge: int) -> Scene:
    return Scene(tuple(_pieces(rims, range(0, 4 * width * height, 4), width, edge, edge + _LOOSE_GAP)))


def _pieces(rims: bytes, layout: Layout, width: int, edge: int, pitch: int) -> list[Shape]:
    words = memoryview(rims).cast("I")
    shapes: list[Shape] = []
    for place, placing in enumerate(layout):
        if placing != EMPTY:
            row, col = divmod(place, width)
            left, top = col * pitch, row * pitch
            points = tuple([(left + x, top + y) for x, y in outline(words, placing, edge)])
            shapes.append(Polygon(points, _FILLS[row % 2 * 2 + col % 2], INK, max(THICK, edge / 60)))
    return shapes
