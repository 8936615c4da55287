"""A board as a scene: joined balls on a tray of holes, or outlined tiles. A solid is drawn layer by layer."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import cos, dist, pi, sin
from typing import TYPE_CHECKING

from puzzlecore.core.puzzle import require_shape
from puzzlecore.core.scene import (
    GRID_INK,
    INK,
    PAPER,
    Dot,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
    moved,
    outlines,
)
from puzzlecore.packing.coaching.places import labels_of, printed_points
from puzzlecore.packing.model.layout import BLOCKED, BLOCKER, EMPTY, Layout
from puzzlecore.packing.pictures import paints
from puzzlecore.packing.pictures.characters import Characters, caption
from puzzlecore.packing.pictures.greys import greys_for
from puzzlecore.packing.pictures.paints import BLACK, WHITE, Colour, blend, in_hex, ink_on
from puzzlecore.packing.text.placing import spots_by_token

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Grid
    from puzzlecore.packing.grids import Vector

MAY_STAY_EMPTY = "?"  # in a terminal
PEG: Colour = (205, 165, 110)
LETTER_WIDTH = 0.62  # in font sizes
QUIET_INK = "#5a5a5a"
TRAY, HOLE, HOLE_RIM = "#dcdfe3", "#fbfbfc", "#b9bec5"
_FLOOR, _RIDGE = "#f6f6f4", "#cfcfcb"
_NO_PIECE = frozenset(["_", ".", " ", "?", BLOCKER])
_RIM_IN_PRINT = 0.062
_BADGE_RADIUS = 0.56  # as a share of the cell's
LEAST_IN_PRINT = 0.5  # the size of notes, since a board's smallest type decides how small it can be printed


def scene(layout: Layout, grid: Grid, without: str = "", in_print: bool = False) -> Scene:
    """The board and its pieces alone."""
    picture, pieces = picture_of(layout, in_print), pieces_in(layout, grid)
    letters = max(map(len, pieces), default=1)
    shapes = [*picture.board, *picture.empty_spots(pieces, letters)]
    colours = picture.colours(pieces)
    for token, spots in pieces.items():
        shapes += _drawn_piece(picture, token, tuple(spots), letters, colours[token])
    if without:
        words = f"without {' '.join(sorted(layout.left_out(without), key=layout.piece_index.__getitem__))}"
        left, _, right, bottom = picture.box
        place = ((left + right) / 2, bottom + (1.5 if layout.layers[1:] else 0.75))
        under = Text(place, words, picture.legible(0.42) * (picture.unit if picture.turn else 1), medium="picture")
        shapes += [caption(words), *moved([under], turn=-picture.turn)]
    return picture.scene(shapes)


def pieces_in(layout: Layout, grid: Grid) -> dict[str, list[int]]:
    """The spots of each token that a grid shows."""
    require_shape(grid, layout.height, layout.width)
    return spots_by_token(layout, [EMPTY if token in _NO_PIECE else token for row in grid for token in row])


def picture_of(layout: Layout, in_print: bool = False) -> Picture:
    return _picture_of(layout, in_print)


# A booklet draws the same board, and the same few placements, thousands of times.
@lru_cache(maxsize=32)
def _picture_of(layout: Layout, in_print: bool) -> Picture:
    return Picture(layout, in_print)


@lru_cache(maxsize=4096)
def _drawn_piece(
    picture: Picture, token: str, spots: tuple[int, ...], letters: int, colour: Colour
) -> tuple[Shape, ...]:
    words = {picture.layout.marks[spot]: token for spot in spots}
    return *picture.piece(token, spots, colour), *picture.characters(letters).piece(words, colour)


class Picture:
    """Where a game's cells are drawn, and the shapes of its board and pieces.

    One that is `in_print` is for a press: it has grey pieces, larger notes and no highlights.
    """

    def __init__(self, layout: Layout, in_print: bool = False) -> None:
        self.layout, self.in_print, lattice = layout, in_print, layout.lattice
        self.unit = lattice.LAYOUT_STEP
        self._lefts = list(accumulate((width + 1 for width, _ in layout.layers[:-1]), initial=0))
        self.has_balls = (layout.data.get("style") or lattice.STYLE) == "balls"
        self.badges = paints.badges_of(layout)
        self.turn = lattice.upright_turn(printed_points(layout))
        self._faces = [self.face(point) for point in printed_points(layout)]
        self.box = bounds(moved(map(Polygon, self._faces), turn=self.turn))  # once it is upright
        self.board = tuple(self._board())

    def scene(self, shapes: Iterable[Shape]) -> Scene:
        return Scene(tuple(shapes), self.turn, not self.layout.lattice.HAS_COLUMNS)

    def legible(self, size: float) -> float:
        return max(size, LEAST_IN_PRINT) if self.in_print else size

    def colours(self, pieces: Mapping[str, Sequence[int]]) -> dict[str, Colour]:
        if self.in_print:
            return greys_for({token: self._borders(self.points(spots)) for token, spots in pieces.items()})
        return {token: paints.colour_of(self.layout, token) for token in pieces}

    def _borders(self, points: Iterable[Vector]) -> Iterator[Hashable]:
        """The sides of these cells in their layer, and their links to other layers."""
        for x, y, z in points:
            face = [(round(across, 3), round(down, 3)) for across, down in self.face((x, y, z))]
            yield from (frozenset((face[index - 1], corner)) for index, corner in enumerate(face))
            for dx, dy, dz in self.layout.lattice.NEIGHBOURS if self.layout.layers[1:] else ():
                yield from (frozenset(((x, y, z), (x + way * dx, y + way * dy, z + way * dz))) for way in (1, -1))

    def characters(self, letters: int) -> Characters:
        return Characters(self.layout.lattice, self._lefts, letters)

    def face(self, point: Vector) -> tuple[Point, ...]:
        left = self._lefts[point[2]]
        return tuple((left + x, y) for x, y in self.layout.lattice.face(point))

    def centre(self, point: Vector) -> Point:
        return mean(self.face(point))

    def spot_centre(self, spot: int) -> Point:
        row, col, layer = self.layout.marks[spot]
        x, y = self.layout.lattice.middle(row, col)
        return self._lefts[layer] + x, y

    def points(self, spots: Iterable[int]) -> list[Vector]:
        return list(dict.fromkeys(point for spot in spots for point in self.layout.spot_points[spot]))

    def _board(self) -> Iterator[Shape]:
        layout, faces, size = self.layout, self._faces, 2 * self.layout.lattice.CELL_RADIUS
        if self.has_balls and self.in_print:
            yield from (Dot(mean(face), 0.36 * size, PAPER, HOLE_RIM, medium="picture") for face in faces)
        elif self.has_balls:
            for ring in outlines(faces):
                yield Line((*ring, ring[0]), TRAY, 0.36, rounded=True, medium="picture")
            yield from _polygons(faces, TRAY, None, 0)
            yield from (Dot(mean(face), 0.36 * size, HOLE, HOLE_RIM, 0.025, "picture") for face in faces)
        else:
            yield from _polygons(faces, _FLOOR, None, 0)
            yield from self.ridges(faces)
            yield from _polygons(faces, None, INK, 0.07 * self.unit)
        yield from self._optional_cells()
        for cell, name in layout.cell_colours.items():
            for spot in layout.spots_of_cell[cell]:
                yield from self.badge(name, self.spot_centre(spot))
        for spot, label in labels_of(layout).items():
            centre = self.spot_centre(spot)
            if layout.blank[spot] != BLOCKED:
                yield Text(centre, label, 0.4 if self.in_print else 0.32, "#7a7a7a", medium="picture")
            elif spot not in layout.blockers:
                # In print, open cells are paper too.
                ground, ink = (INK, PAPER) if self.in_print else (PAPER, INK)
                yield from _polygons([self.face(point) for point in self.points([spot])], ground, INK, 0.04)
                yield Text(centre, label, 0.4, ink, bold=True, medium="picture")
        for spot in sorted(layout.blockers):
            yield from drawn_peg(self.spot_centre(spot), 0.36 * size)
        for layer, (width, _) in enumerate(layout.layers if layout.layers[1:] else ()):
            centre = (self._lefts[layer] + width / 2, layout.height + 0.65)
            yield Text(centre, f"layer {layer + 1}", LEAST_IN_PRINT, QUIET_INK, medium="picture")

    def _optional_cells(self) -> Iterator[Shape]:
        for cell in sorted(self.layout.optional_cells):
            face = self.face(self.layout.points[cell])
            x, y = mean(face)
            inset = [(x + (a - x) * 0.78, y + (b - y) * 0.78) for a, b in face]
            yield Line((*inset, inset[0]), QUIET_INK, 0.03, dashed=True, medium="picture")

    def empty_spots(self, pieces: Mapping[str, Sequence[int]], letters: int) -> Iterator[Shape]:
        """What a terminal shows where no piece lies."""
        layout, characters = self.layout, self.characters(letters)
        covered = {point for spots in pieces.values() for point in self.points(spots)}
        labels = labels_of(layout)
        yield from characters.cells(point for point in printed_points(layout) if point not in covered)
        for spot, (mark, points) in enumerate(zip(layout.marks, layout.spot_points, strict=True)):
            if spot in layout.blockers:
                yield from characters.word(mark, BLOCKER, bold=True)
            elif spot in labels and layout.blank[spot] == BLOCKED:
                yield from characters.word(mark, labels[spot], bold=True)
            elif points and all(point in layout.cell_at and point not in covered for point in points):
                cell = layout.cell_at[points[0]]
                if badge := self.badges.get(layout.cell_colours.get(cell, "")):
                    yield from characters.word(mark, badge.glyph, in_hex(badge.colour))
                elif cell in layout.optional_cells:
                    yield from characters.word(mark, MAY_STAY_EMPTY, GRID_INK)
                elif not layout.lattice.OUTLINED_IN_TERMINAL:
                    yield from characters.word(mark, "·", GRID_INK)

    def piece(self, token: str, spots: Sequence[int], colour: Colour) -> Iterator[Shape]:
        points = self.points(spots)
        colours = paints.colouring(self.layout, self.layout.piece_of(token), points)
        yield from self.body(points, colour)
        for point, name in colours.items():
            yield from self.badge(name, self.centre(point))
        size = (0.56 if self.in_print else 0.5) * self.unit**0.8 / len(token) ** 0.4
        if not self.layout.lattice.LETTERS_EVERY_CELL:
            centre = roomiest([self.face(point) for point in points])
            yield Text(centre, token, size, ink_on(colour), bold=True, medium="label")
            return
        for spot in spots:
            badge = self.badges.get(colours.get(self.layout.lattice.points_at(*self.layout.marks[spot])[0], ""))
            x, y = self.spot_centre(spot)
            if badge and len(token) <= 2:
                yield Text((x, y), token, size * 0.6, ink_on(badge.colour), bold=True, medium="label")
            elif badge:
                yield Text((x, y + 0.36), token, size * 0.6, ink_on(colour), bold=True, medium="label")
            else:
                yield Text((x, y), token, size, ink_on(colour), bold=True, medium="label")

    def badge(self, name: str, centre: Point) -> Iterator[Shape]:
        return self.badges[name].drawn(centre, _BADGE_RADIUS * self.layout.lattice.CELL_RADIUS)

    def body(self, points: list[Vector], colour: Colour, shrunk_to: float = 1) -> Iterator[Shape]:
        if self.has_balls:
            return self._balls(points, colour, shrunk_to)
        return _polygons([self.face(point) for point in points], in_hex(colour), INK, 0.045 * self.unit)

    def _balls(self, points: list[Vector], colour: Colour, shrunk_to: float) -> Iterator[Shape]:
        centres, size = {point: self.centre(point) for point in points}, 2 * self.layout.lattice.CELL_RADIUS
        joints = [
            (centre, centres[other])
            for (x, y, z), centre in centres.items()
            for dx, dy, dz in self.layout.lattice.NEIGHBOURS
            if not dz and (other := (x + dx, y + dy, z)) in centres
        ]
        rim, inner = in_hex(blend(colour, BLACK, 0.45)), 0.0
        if self.in_print:
            # The rim is what the body leaves uncovered, so a press cannot widen it as it does a line.
            rim, inner = INK, 0.035 - _RIM_IN_PRINT / shrunk_to
        for fill, grown in ((rim, 0.035), (in_hex(colour), inner)):
            yield from (Line(joint, fill, 0.5 * size + 2 * grown, medium="picture") for joint in joints)
            yield from (Dot(centre, 0.44 * size + grown, fill, medium="picture") for centre in centres.values())
        if not self.in_print:
            yield from (gleam(centre, 0.32 * size, colour) for centre in centres.values())

    def ridges(self, faces: list[tuple[Point, ...]], ink: str = _RIDGE) -> Iterator[Shape]:
        edges = dict.fromkeys((face[index - 1], corner) for face in faces for index, corner in enumerate(face))
        for start, end in edges:
            if start < end and (end, start) in edges and self.layout.lattice.is_ruled(start, end):
                yield Line((start, end), ink, 0.025 * self.unit, medium="picture")


def gleam(centre: Point, radius: float, colour: Colour) -> Line:
    """The light on a ball."""
    angles = (pi * turn / 20 for turn in (22, 24, 26, 28))
    arc = tuple((centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)) for angle in angles)
    return Line(arc, in_hex(blend(colour, WHITE, 0.55)), 0.07, rounded=True, medium="picture")


def drawn_peg(centre: Point, radius: float) -> Iterator[Shape]:
    """A wooden peg from above. Its dark rim sets it apart from any piece, in grey too."""
    yield Dot(centre, radius, in_hex(blend(PEG, BLACK, 0.55)), INK, 0.03, "picture")
    yield Dot(centre, radius * 0.68, in_hex(PEG), medium="picture")
    yield Dot(centre, radius * 0.3, None, in_hex(blend(PEG, BLACK, 0.25)), 0.025, "picture")


def _polygons(faces: list[tuple[Point, ...]], fill: str | None, stroke: str | None, width: float) -> Iterator[Shape]:
    """Faces as seamless polygons. Filling is even-odd, so further parts can stand among the holes."""
    if rings := outlines(faces):
        yield Polygon(rings[0], fill, stroke, width, tuple(rings[1:]), "picture")


def roomiest(faces: list[tuple[Point, ...]]) -> Point:
    """The corner or edge's middle inside a piece that is farthest from its outline."""
    rim = [
        (a[0] + (b[0] - a[0]) * step / 12, a[1] + (b[1] - a[1]) * step / 12)
        for ring in outlines(faces)
        for a, b in zip(ring, (*ring[1:], ring[0]), strict=True)
        for step in range(12)
    ]
    inside = [mean(pair) for face in faces for pair in combinations_with_replacement(face, 2)]
    middle = mean(inside)
    return max(inside, key=lambda point: min(dist(point, edge) for edge in rim) - dist(point, middle) / 8)


def bounds(shapes: Iterable[Shape]) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of what a picture shows. The width of text is a guess."""
    points: list[Point] = []
    for shape in (shape for shape in shapes if shape.medium != "terminal"):
        if isinstance(shape, (Dot, Text)):
            (x, y), down = shape.centre, shape.radius if isinstance(shape, Dot) else shape.size / 2
            across = down if isinstance(shape, Dot) else down * LETTER_WIDTH * len(shape.text)
            points += [(x - across, y - down), (x + across, y + down)]
        else:
            points += sum(shape.holes, shape.points) if isinstance(shape, Polygon) else shape.points
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def mean(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
