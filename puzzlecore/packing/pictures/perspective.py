"""A solid as it stands on the table, seen from the front, the right and above. Nearer cells are drawn later."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import cos, dist, pi, radians, sin
from typing import TYPE_CHECKING, NamedTuple

from puzzlecore.core.scene import INK, Dot, Line, Point, Polygon, Shape, Text, outlines
from puzzlecore.packing.grids import transformed
from puzzlecore.packing.pictures.paints import BLACK, WHITE, Badge, Colour, blend, in_hex, ink_on
from puzzlecore.packing.pictures.scenes import HOLE, HOLE_RIM, TRAY, Picture, gleam, mean

if TYPE_CHECKING:
    from puzzlecore.packing.grids import Vector
    from puzzlecore.packing.model.layout import Layout

Place = tuple[float, float, float]

_ROUND, _ABOVE = radians(30), radians(28)
_AXES: tuple[Vector, ...] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
_LIGHT = ((BLACK, 0.22), (BLACK, 0.0), (WHITE, 0.3))  # on the faces that look along each axis
_WALLS, _WALL_LINES = ("#e9e9e6", "#f6f6f4", "#dededa"), "#b4b4b0"


class Lump(NamedTuple):
    """A piece in space. One that `stands_out` also shows through whatever hides it."""

    token: str
    points: Sequence[Vector]
    colour: Colour
    badges: Mapping[Vector, Badge]
    stands_out: bool = False


def in_perspective(picture: Picture, lumps: Sequence[Lump], board: Sequence[Vector] = ()) -> list[Shape]:
    view = _Balls if picture.has_balls or picture.layout.lattice.STYLE == "balls" else _Cubes
    return list(view(picture, lumps, board).shapes())


def clearest(layout: Layout, points: list[Vector]) -> list[Vector]:
    """A piece turned, if the game lets it, so that its cells hide each other least; as drawn where that will do."""

    def hiding(turned: list[Vector]) -> int:
        seen = [_seen(*layout.lattice.in_space(point)) for point in turned]
        return sum(dist(*pair) < 0.6 for pair in combinations(seen, 2))

    turns = layout.lattice.TURNS if layout.data.get("turn_pieces", True) else layout.lattice.TURNS[:1]
    return min((transformed(points, turn) for turn in turns), key=hiding)


class _Cubes:
    def __init__(self, picture: Picture, lumps: Sequence[Lump], board: Sequence[Vector]) -> None:
        self._lattice, self._board = picture.layout.lattice, set(board)
        self._in_print = picture.in_print
        self._owner = {point: lump for lump in lumps for point in lump.points}

    def shapes(self) -> Iterator[Shape]:
        for point in self._far_to_near({*self._board, *self._owner}):
            if point in self._board:
                yield from self._behind(point)
            if lump := self._owner.get(point):
                yield from self._cell(point, lump)
        for point, lump in self._owner.items():
            if lump.stands_out:
                yield from self._showing_through(point, lump)

    def _far_to_near(self, points: Iterable[Vector]) -> list[Vector]:
        return sorted(points, key=lambda point: (_nearness(self._lattice.in_space(point)), point))

    def _behind(self, point: Vector) -> Iterator[Shape]:
        """The floor and the two far walls of the box."""
        for axis, step in enumerate(_AXES):
            if _along(point, step, -1) not in self._board:
                face = self._face(_along(point, step, -1), axis)
                yield Polygon(face, _WALLS[axis], _WALL_LINES, 0.02, medium="picture")

    def _cell(self, point: Vector, lump: Lump) -> Iterator[Shape]:
        axes = [axis for axis, step in enumerate(_AXES) if _along(point, step) not in self._owner]
        for axis in axes:
            face, colour = self._face(point, axis), blend(lump.colour, *_LIGHT[axis])
            yield Polygon(face, in_hex(colour), in_hex(blend(colour, BLACK, 0.25)), 0.02, medium="picture")
            yield from _markings(lump, point, mean(face), colour)
        for axis in axes:
            for edge in self._edges(point, axis, lump):
                yield Line(edge, INK, 0.065 if lump.stands_out else 0.04, rounded=True, medium="picture")

    def _showing_through(self, point: Vector, lump: Lump) -> Iterator[Shape]:
        for axis, step in enumerate(_AXES):
            for edge in self._edges(point, axis, lump) if self._owner.get(_along(point, step)) is not lump else ():
                yield Line(edge, INK, 0.03, dashed=True, medium="picture")

    def _edges(self, point: Vector, axis: int, lump: Lump) -> Iterator[tuple[Point, Point]]:
        """Those of a face across which the piece does not go on in the same plane."""
        face, across, down = self._face(point, axis), _AXES[axis - 2], _AXES[axis - 1]
        for side, (step, sign) in enumerate(((across, -1), (down, -1), (across, 1), (down, 1))):
            beside = _along(point, step, sign)
            if self._owner.get(beside) is not lump or self._owner.get(_along(beside, _AXES[axis])) is lump:
                yield face[side - 1], face[side]

    def _face(self, point: Vector, axis: int) -> tuple[Point, ...]:
        centre, corners = self._lattice.in_space(point), []
        for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            terms = zip(centre, _AXES[axis], _AXES[axis - 2], _AXES[axis - 1], strict=True)
            corners.append(_seen(*(at + (out + across * a + down * b) / 2 for at, out, a, b in terms)))
        return tuple(corners)


class _Balls(_Cubes):
    def shapes(self) -> Iterator[Shape]:
        places = [self._lattice.in_space(point) for point in sorted(self._board) if not point[2]]
        squares = [
            ((x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)) for x, y, _ in places
        ]
        for ring in outlines(squares):
            corners = tuple(_seen(x, y, -0.35) for x, y in ring)
            yield Line((*corners, corners[0]), TRAY, 0.3, rounded=True, medium="picture")
            yield Polygon(corners, TRAY, medium="picture")
        for x, y, _ in places:
            yield Polygon(tuple(_seen(a, b, -0.35) for a, b in _circle((x, y), 0.36)), HOLE, HOLE_RIM, medium="picture")
        yield from super().shapes()

    def _behind(self, point: Vector) -> Iterator[Shape]:
        return iter(())

    def _cell(self, point: Vector, lump: Lump) -> Iterator[Shape]:
        place = self._lattice.in_space(point)
        x, y = _seen(*place)
        rim, width = (INK, 0.07) if lump.stands_out else (in_hex(blend(lump.colour, BLACK, 0.45)), 0.035)
        yield Dot((x, y), 0.48, in_hex(lump.colour), rim, width, "picture")
        for other in (_along(point, step, sign) for step in self._lattice.NEIGHBOURS for sign in (1, -1)):
            behind = self._lattice.in_space(other)
            if self._owner.get(other) is lump and _nearness(behind) < _nearness(place):
                # The neck that joins two balls breaks their rims.
                a, b = _seen(*behind)
                neck = ((x, y), (x + (a - x) * 0.6, y + (b - y) * 0.6))
                yield Line(neck, in_hex(lump.colour), 0.42, rounded=True, medium="picture")
        if not self._in_print:
            yield gleam((x, y), 0.34, lump.colour)
        yield from _markings(lump, point, (x, y), lump.colour)

    def _showing_through(self, point: Vector, lump: Lump) -> Iterator[Shape]:
        yield Line(_circle(_seen(*self._lattice.in_space(point)), 0.48), INK, 0.03, dashed=True, medium="picture")


def _markings(lump: Lump, point: Vector, centre: Point, colour: Colour) -> Iterator[Shape]:
    if point in lump.badges:
        yield from lump.badges[point].drawn(centre, 0.16)
    elif lump.token:
        yield Text(centre, lump.token, 0.32 / len(lump.token) ** 0.5, ink_on(colour), bold=True, medium="label")


def _seen(x: float, y: float, z: float) -> Point:
    return x * cos(_ROUND) - y * sin(_ROUND), (x * sin(_ROUND) + y * cos(_ROUND)) * sin(_ABOVE) - z * cos(_ABOVE)


def _nearness(place: Place) -> float:
    x, y, z = place
    return (x * sin(_ROUND) + y * cos(_ROUND)) * cos(_ABOVE) + z * sin(_ABOVE)


def _along(point: Vector, step: Vector, times: int = 1) -> Vector:
    return point[0] + step[0] * times, point[1] + step[1] * times, point[2] + step[2] * times


def _circle(centre: Point, radius: float) -> tuple[Point, ...]:
    angles = (pi * step / 16 for step in range(33))
    return tuple((centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)) for angle in angles)
