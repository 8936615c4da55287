"""Leading a player round a figure, one corner at a time."""

from __future__ import annotations

from typing import NamedTuple

from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.zukei.grading import tilt
from puzzlecore.zukei.shapes import DEFINITIONS, Figure, dot, in_words, step

_TILTS = ("lines up with the grid", "is tilted along the grid's diagonals", "is tilted off the grid and its diagonals")


class Step(NamedTuple):
    """A dot to mark or to unmark."""

    cell: Cell
    technique: str
    message: str
    because: tuple[Cell, ...] = ()


def next_step(figure: Figure, shape: str, marked: set[Cell]) -> Step | None:
    """The step from `marked` towards `figure`, which is the answer that has most of them."""
    name = in_words(shape)
    if wrong := sorted(marked - set(figure)):
        kept = tuple(corner for corner in figure if corner in marked)
        company = f" together with the other marked {'dots' if len(kept) > 1 else 'dot'}" if kept else ""
        return Step(wrong[0], "mistake", f"No {name} has a corner at {cell_name(wrong[0])}{company}.", kept)
    if not marked:
        message = f"The {name} {_TILTS[tilt(figure, shape)]}. One of its corners is at {cell_name(figure[0])}."
        return Step(figure[0], "first-corner", message)
    for index, corner in enumerate(figure):
        start, before = figure[index - 1], figure[index - 2]
        if corner in marked or start not in marked:
            continue
        side = step(start, corner)
        message = f"From {cell_name(start)}, a side runs {_walk(side)} to {cell_name(corner)}"
        if before in marked:
            message += _relation(step(before, start), side)
        if len(marked) + 1 < len(figure):
            return Step(corner, "side", f"{message}.", tuple(sorted(marked)))
        return Step(
            corner, "last-corner", f"{message}. That makes the {name}: {DEFINITIONS[shape]}.", tuple(sorted(marked))
        )
    return None


def _walk(side: Cell) -> str:
    moves = ((side[0], "down" if side[0] > 0 else "up"), (side[1], "right" if side[1] > 0 else "left"))
    return " and ".join(f"{abs(distance)} {way}" for distance, way in moves if distance)


def _relation(before: Cell, side: Cell) -> str:
    equal, square = dot(before, before) == dot(side, side), dot(before, side) == 0
    if equal and square:
        return ", as long as the side before and at a right angle to it"
    if equal or square:
        return ", as long as the side before" if equal else ", at a right angle to the side before"
    return ""
