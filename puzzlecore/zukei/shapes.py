"""The nine shapes by their school definitions. The checker stands on this, and the solver does not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import TypeAlias

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.limits import whole_number
from puzzlecore.core.scene import Cell
from puzzlecore.zukei.limits import MAX_COORDINATE, MAX_DOTS

Figure: TypeAlias = tuple[Cell, ...]

# The kernel numbers the shapes in this order.
SHAPES = (
    "square",
    "rectangle",
    "rhombus",
    "parallelogram",
    "trapezoid",
    "kite",
    "isosceles-triangle",
    "right-triangle",
    "right-isosceles-triangle",
)
DEFINITIONS = {
    "square": "four equal sides and four right angles",
    "rectangle": "four right angles",
    "rhombus": "four equal sides",
    "parallelogram": "two pairs of parallel sides",
    "trapezoid": "a pair of parallel sides",
    "kite": "two pairs of equal sides, each pair side by side",
    "isosceles-triangle": "two equal sides",
    "right-triangle": "a right angle",
    "right-isosceles-triangle": "a right angle between two equal sides",
}
_IN_FULL = {
    "rectangle": "four sides and four right angles",
    "parallelogram": "four sides, with opposite sides parallel",
    "trapezoid": "four sides, with one pair parallel",
    "kite": "two pairs of equal sides, each pair side by side, and no corner that points inwards",
}
_SPECIAL_CASES = {
    "rectangle": "a square",
    "rhombus": "a square",
    "parallelogram": "a rectangle, a rhombus or a square",
    "trapezoid": "a shape with two such pairs, such as a rectangle,",
    "kite": "a rhombus or a square",
    "isosceles-triangle": "one with a right angle",
    "right-triangle": "one with two equal sides",
}
_OTHER_NAMES = {
    "trapezium": "trapezoid",
    "isosceles-right-triangle": "right-isosceles-triangle",
    "right-angled-triangle": "right-triangle",
}


def shape_named(name: object) -> str:
    spelling = "-".join(str(name).lower().replace("_", " ").split())
    spelling = _OTHER_NAMES.get(spelling, spelling)
    if spelling not in SHAPES:
        raise PuzzleError(unknown_name("shape", name, SHAPES))
    return spelling


def in_words(shape: str | None) -> str:
    return "named shape" if shape is None else shape.replace("-", " ")


def with_article(shape: str | None) -> str:
    words = in_words(shape)
    return f"an {words}" if words[0] in "aeiou" else f"a {words}"


def defined(shape: str, inclusive: bool | None) -> str:
    """The definition for a pupil, and whether the shape's special cases count, unless `inclusive` is None."""
    sentence = f"{with_article(shape).capitalize()} has {_IN_FULL.get(shape, DEFINITIONS[shape])}"
    if inclusive is None or shape not in _SPECIAL_CASES:
        return f"{sentence}."
    return f"{sentence}; here {_SPECIAL_CASES[shape]} {'counts too' if inclusive else 'does not count'}."


def corner_count(shape: str) -> int:
    return 3 if shape.endswith("triangle") else 4


def sorted_dots(points: Iterable[Sequence[int]]) -> tuple[Cell, ...]:
    """A user's points in reading order, each checked."""
    dots: set[Cell] = set()
    for point in points:
        try:
            row, col = point
        except (TypeError, ValueError):
            raise PuzzleError(f"a dot is a pair (row, col), not {quoted(point)}") from None
        dot = (
            whole_number(row, "a dot's row", -MAX_COORDINATE, MAX_COORDINATE),
            whole_number(col, "a dot's column", -MAX_COORDINATE, MAX_COORDINATE),
        )
        if dot in dots:
            raise PuzzleError(f"the dot {dot} is given twice")
        dots.add(dot)
        if len(dots) > MAX_DOTS:
            raise PuzzleError(f"there are too many dots; the limit is {MAX_DOTS}")
    return tuple(sorted(dots))


def classify(points: Iterable[Sequence[int]], inclusive: bool = False) -> tuple[str, ...]:
    """The names of the figure with these corners, in any order: the most specific, or with `inclusive` all."""
    figure = in_order(sorted_dots(points))
    return () if figure is None else names_of(figure)[: None if inclusive else 1]


def in_order(corners: Sequence[Cell]) -> Figure | None:
    """Three or four corners clockwise from the first in reading order, or None unless they are strictly convex."""
    if len(corners) not in (3, 4):
        return None
    first, *rest = sorted(corners)
    for others in permutations(rest):
        sides = sides_of((first, *others))
        if all(cross(sides[index - 1], side) > 0 for index, side in enumerate(sides)):
            return (first, *others)
    return None


def names_of(figure: Figure) -> tuple[str, ...]:
    """Every name of a convex figure, the most specific first."""
    sides = sides_of(figure)
    equal = [dot(side, side) == dot(sides[index - 1], sides[index - 1]) for index, side in enumerate(sides)]
    right = [dot(side, sides[index - 1]) == 0 for index, side in enumerate(sides)]
    if len(figure) == 3:
        fits = {
            "right-isosceles-triangle": any(equal) and any(right),
            "isosceles-triangle": any(equal),
            "right-triangle": any(right),
        }
    else:
        parallel = [cross(sides[0], sides[2]) == 0, cross(sides[1], sides[3]) == 0]
        fits = {
            "square": all(equal) and all(right),
            "rectangle": all(right),
            "rhombus": all(equal),
            "parallelogram": all(parallel),
            "trapezoid": any(parallel),
            "kite": all(equal[::2]) or all(equal[1::2]),
        }
    return tuple(name for name, holds in fits.items() if holds)


def sides_of(figure: Figure) -> list[Cell]:
    return [step(start, end) for start, end in zip(figure, (*figure[1:], figure[0]), strict=True)]


def step(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


def cross(first: Cell, second: Cell) -> int:
    """Positive where `second` turns clockwise from `first`, with rows counting downwards."""
    return first[1] * second[0] - first[0] * second[1]


def dot(first: Cell, second: Cell) -> int:
    return first[0] * second[0] + first[1] * second[1]
