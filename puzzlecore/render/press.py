"""A scene made fit for a press: black and greys alone, with lines and type that survive printing."""

from __future__ import annotations

from dataclasses import replace

from puzzlecore.core.scene import Line, Scene, Shape, Text
from puzzlecore.render.colours import lightness

LEAST_TYPE = 7.0  # points
LEAST_LINE = 0.75
_LEAST_CELL = 12.0


def least_scale(scene: Scene) -> float:
    """The fewest points to a board unit at which no type is too small and the board is still legible."""
    sizes = {shape.size for shape in scene.shapes if isinstance(shape, Text) and shape.medium != "terminal"}
    return max([_LEAST_CELL, *(1.001 * LEAST_TYPE / size for size in sizes)])


def for_press(scene: Scene, points_per_unit: float) -> Scene:
    shapes = (_pressed(shape, points_per_unit) for shape in scene.shapes if shape.medium != "terminal")
    return Scene(tuple(shapes), scene.turn)


def _pressed(shape: Shape, scale: float) -> Shape:
    if isinstance(shape, Text):
        return replace(shape, fill=_grey(shape.fill), medium="picture")
    width = max(shape.width, LEAST_LINE / scale + 0.001)
    if isinstance(shape, Line):
        return replace(shape, stroke=_grey(shape.stroke), width=width)
    fill, stroke = shape.fill and _grey(shape.fill), shape.stroke and _grey(shape.stroke)
    return replace(shape, fill=fill, stroke=stroke, width=width)


def _grey(colour: str) -> str:
    return "#" + f"{round(255 * lightness(colour)):02x}" * 3
