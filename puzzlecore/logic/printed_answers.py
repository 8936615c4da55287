"""Answers as a press prints them. Their numbers come first, since the puzzle has already shown the clues."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from puzzlecore.core.scene import PAPER, SHADE, Line, Polygon, Scene, Shape, Text
from puzzlecore.logic.drawing import ARROW_INK, DIAGONAL_INK

_SMALL_CLUE = 0.4
_UNDER_CORNER = 0.1  # how far numbers move down, clear of a clue in their cell's corner


def as_answer(scene: Scene, margins: Collection[Shape]) -> Scene:
    """Wide `margins` of clues would take more room than the answer itself, and are left out."""
    return replace(scene, for_print=cache(lambda: _versions(scene, set(margins))))


def _versions(scene: Scene, margins: Collection[Shape]) -> tuple[Scene, ...]:
    """The plainer one leaves out the small clues, and the dashes round their cages."""
    shapes = tuple(_faded(shape) for shape in scene.shapes if shape not in margins)
    if not any(map(_is_small_clue, shapes)):
        return (Scene(shapes),)
    plain = (shape for shape in shapes if not (_is_small_clue(shape) or _is_backing(shape) or _is_dashed(shape)))
    return Scene(tuple(map(_lowered, shapes)) if any(map(_is_backing, shapes)) else shapes), Scene(tuple(plain))


def _faded(shape: Shape) -> Shape:
    """Without colour, a line that runs under numbers would strike them out."""
    if isinstance(shape, Line) and shape.stroke in (ARROW_INK, DIAGONAL_INK):
        return replace(shape, stroke=SHADE)
    return shape


def _lowered(shape: Shape) -> Shape:
    if isinstance(shape, Text) and shape.medium == "any":
        return replace(shape, centre=(shape.centre[0], shape.centre[1] + _UNDER_CORNER))
    return shape


def _is_small_clue(shape: Shape) -> bool:
    return isinstance(shape, Text) and shape.bold and shape.medium == "picture" and shape.size < _SMALL_CLUE


def _is_backing(shape: Shape) -> bool:
    return isinstance(shape, Polygon) and shape.fill == PAPER and not shape.stroke


def _is_dashed(shape: Shape) -> bool:
    return isinstance(shape, Line) and shape.dashed
