"""The shape of a piece as a polygon."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

Corner: TypeAlias = tuple[int, int]


def outline(rims: Sequence[int], placing: int, edge: int) -> list[Corner]:
    """The (x, y) corners of a layout's piece as it lies, clockwise, within its own bitmap."""
    first = placing & ~3
    points = [point for side in range(4) for point in _side(rims[first + (placing + side) % 4], side, edge)]
    points = [point for point, before in zip(points, [points[-1], *points], strict=False) if point != before]
    around = zip([points[-1], *points], points, [*points[1:], points[0]], strict=False)
    return [point for before, point, after in around if before[0] != after[0] and before[1] != after[1]]


@lru_cache(maxsize=4096)
def _side(word: int, side: int, edge: int) -> tuple[Corner, ...]:
    points = [(0, 1), (0, 0), (1, 0)] if word & 1 else [(1, 1)]
    for cell in range(1, edge - 1):
        depth = 1 - (word >> cell & 1)
        points += [(cell, depth), (cell + 1, depth)]
    for _ in range(side):
        points = [(edge - y, x) for x, y in points]
    return tuple(points)
