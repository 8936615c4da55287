"""What makes a figure hard to see: its tilt, and the near misses around it."""

from __future__ import annotations

from bisect import bisect_right

from puzzlecore.core.puzzle import Grade
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.zukei.finding import list_figures
from puzzlecore.zukei.shapes import Figure, cross, dot, sides_of, step

DIFFICULTIES = ("easy", "medium", "hard", "extreme")
UPRIGHT, DIAGONAL, OBLIQUE = range(3)
LEAST_SCORES = (0, 30, 60, 90)
_POINTS_PER_TILT = 20
# Some shapes turn up by chance far more often than others, so their near misses count for less.
_POINTS_PER_NEAR_MISS = {
    "square": 4,
    "rectangle": 4,
    "rhombus": 4,
    "parallelogram": 2,
    "trapezoid": 2,
    "kite": 2,
    "isosceles-triangle": 2,
    "right-triangle": 2,
    "right-isosceles-triangle": 2,
}


def grade_figure(dots: tuple[Cell, ...], figure: Figure, shape: str, run: Run) -> Grade:
    slant, misses = tilt(figure, shape), count_near_misses(dots, shape, run)
    score = _POINTS_PER_TILT * slant + _POINTS_PER_NEAR_MISS[shape] * misses
    level = bisect_right(LEAST_SCORES, score) - 1
    return Grade(DIFFICULTIES[level], score, (("tilt", slant), ("near-miss", misses)))


def tilt(figure: Figure, shape: str) -> int:
    """How far the lines by which one knows the shape are from those of the grid."""
    sides = sides_of(figure)
    turns = [(sides[index - 1], side, sides[index - 2]) for index, side in enumerate(sides)]
    if shape in ("rhombus", "kite"):
        lines = [step(figure[0], figure[2])]
    elif shape in ("parallelogram", "trapezoid"):
        lines = [side for _, side, opposite in turns if cross(side, opposite) == 0]
    elif shape == "isosceles-triangle":
        lines = [base for before, side, base in turns if dot(before, before) == dot(side, side)]
    else:
        lines = [side for before, side, _ in turns if dot(before, side) == 0]
    return min(UPRIGHT if 0 in line else DIAGONAL if abs(line[0]) == abs(line[1]) else OBLIQUE for line in lines)


def count_near_misses(dots: tuple[Cell, ...], shape: str, run: Run) -> int:
    """The sets of dots that would be the shape if one of them moved a step along a grid line, to an empty point."""
    taken = set(dots)
    beside: dict[Cell, list[Cell]] = {}
    for row, col in dots:
        for point in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if point not in taken:
                beside.setdefault(point, []).append((row, col))
    misses = set()
    for point, movers in beside.items():
        for figure in list_figures(tuple(sorted((*dots, point))), shape, False, run):
            if point in figure:
                misses |= {frozenset(figure) ^ {point, mover} for mover in movers if mover not in figure}
    return len(misses)
