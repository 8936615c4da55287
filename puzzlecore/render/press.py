"""A scene made fit for a press: black and greys alone, with lines and type that survive printing.

A press makes greys of dots. Those fray small type and fine lines, and vanish from the palest tints. So type is solid
black or white, fine lines are dark, and a tint is either paper or strong enough to hold.
"""

from __future__ import annotations

from functools import lru_cache
from math import ceil

from puzzlecore.core.scene import THICK, THIN, Dot, Line, Polygon, Scene, Shape, Text
from puzzlecore.render.colours import lightness

LEAST_TYPE = 7.0  # points
LEAST_LINE = 0.75
_LEAST_THICK_LINE = 1.8
_LEAST_UNIT = 10.0  # below this, lines of the least width crowd a board even if it has no type
_BAND = 0.15  # board units; a wider line is a band of tint, such as a thermometer
_ROUNDING = 1.001  # files round their numbers, which must not bring a size under its limit

# Lightnesses, from 0 for black to 1 for white.
_SOLID, _PALEST_TINT, _AS_PAPER = 0.15, 0.89, 0.95
_SOLID_LINE, _PALEST_LINE = 0.4, 0.55
_GUIDE, _DARKENED = 0.85, 0.15  # a line this pale only guides the eye, and must not pass for part of the puzzle
_REVERSED_TYPE = 0.8


def least_scale(scene: Scene) -> float:
    """The fewest points to a board unit at which no type is too small and the board is still legible.

    This counts all the type that `for_press` prints, which may be larger than the scene's own, or leave some out.
    """
    return min(map(_scale_needed, _versions(scene)))


def for_press(scene: Scene, points_per_unit: float) -> Scene:
    """The fullest version of the scene that is legible at this scale, or else its plainest, with its labels shown."""
    *fuller, plainest = _versions(scene)
    chosen = next((version for version in fuller if _scale_needed(version) <= points_per_unit), plainest)
    shapes = [_pressed(shape, points_per_unit) for shape in chosen.shapes if shape.medium != "terminal"]
    return Scene(tuple(shapes), chosen.turn)


def _versions(scene: Scene) -> tuple[Scene, ...]:
    return scene.for_print() if scene.for_print else (scene,)


def _scale_needed(scene: Scene) -> float:
    sizes = {shape.size for shape in scene.shapes if isinstance(shape, Text) and shape.medium != "terminal"}
    return max([_LEAST_UNIT, *(_ROUNDING * LEAST_TYPE / size for size in sizes)])


# The boards of a book have most of their shapes in common.
@lru_cache(maxsize=20_000)
def _pressed(shape: Shape, scale: float) -> Shape:
    if isinstance(shape, Text):
        ink = _grey(lightness(shape.fill) > _REVERSED_TYPE)
        return Text(shape.centre, shape.text, shape.size, ink, shape.bold, "picture")
    width = _width(shape.width, scale)
    if isinstance(shape, Line):
        return Line(shape.points, _pen(shape.stroke, shape.width), width, shape.rounded, shape.dashed, "picture")
    fill, stroke = shape.fill and _tint(shape.fill), shape.stroke and _pen(shape.stroke, shape.width)
    if isinstance(shape, Polygon):
        return Polygon(shape.points, fill, stroke, width, shape.holes, "picture")
    # A dot stays wider than a line, and a ring stays open.
    radius = max(shape.radius, 1.2 * _width(THIN, scale) + (width / 2 if stroke else 0))
    return Dot(shape.centre, radius, fill, stroke, width, "picture")


def _width(width: float, scale: float) -> float:
    """Thick lines grow along with thin ones, so that the two never look alike."""
    thickness = min(1.0, max(0.0, (width - THIN) / (THICK - THIN)))
    least = LEAST_LINE + thickness * (_LEAST_THICK_LINE - LEAST_LINE)
    return max(width, ceil(1000 * _ROUNDING * least / scale) / 1000)


def _pen(colour: str, width: float) -> str:
    light = lightness(colour)
    if light > _AS_PAPER or width > _BAND:
        return _tint(colour)
    return _grey(0 if light < _SOLID_LINE else light - _DARKENED if light > _GUIDE else min(light, _PALEST_LINE))


def _tint(colour: str) -> str:
    light = lightness(colour)
    return _grey(1 if light > _AS_PAPER else 0 if light < _SOLID else min(light, _PALEST_TINT))


def _grey(light: float) -> str:
    return "#" + f"{round(255 * light):02x}" * 3
