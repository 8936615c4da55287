"""The open cells and loose pieces of a flat game as a player sees them, perhaps on a board that is drawn turned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import cos, dist, radians, sin
from typing import TYPE_CHECKING, NamedTuple

from puzzlecore.core import play
from puzzlecore.core.scene import Point, Scene
from puzzlecore.packing.grids import FLAT_MIRRORS, QUARTER_TURNS, transformed
from puzzlecore.packing.model.layout import BLOCKED, BLOCKER, Layout
from puzzlecore.packing.model.pieces import ANY
from puzzlecore.packing.model.shapes import NO_COLOUR
from puzzlecore.packing.pictures.scenes import drawn_peg, picture_of, roomiest

if TYPE_CHECKING:
    from puzzlecore.packing.grids import Matrix, Vector
    from puzzlecore.packing.search.position import Position


class _Lie(NamedTuple):
    """A shape, with a colour for each of its points if the piece has any."""

    points: Sequence[Vector]
    colours: str = ""


@lru_cache(maxsize=16)
def _poses_of_game(layout: Layout) -> dict[int, list[play.Pose]]:
    """By piece, as far as they have been drawn."""
    return {}


class Table:
    def __init__(self, position: Position, earlier: Table | None = None) -> None:
        """The spots and pieces of an `earlier` table keep their numbers, so its slots mean the same on this one."""
        layout = self._layout = position.layout
        self._picture, self._problem = picture_of(layout), position.search().problem
        covered = {cell for row in position.placed for cell in layout.rows.cells_of(row)}
        empty = (point for cell, point in enumerate(layout.points) if cell not in covered)
        self.open: dict[Vector, int] = {
            point: number for number, point in enumerate(dict.fromkeys([*(earlier.open if earlier else ()), *empty]))
        }
        self._lies = {index: self._flat_lies(index) for index in range(layout.gap) if self._problem.copies_left[index]}
        flat = [index for index, lies in self._lies.items() if lies]
        self.loose: list[int] = list(dict.fromkeys([*(earlier.loose if earlier else ()), *flat]))
        self.too_thick = [index for index, lies in self._lies.items() if not lies and self._owed(index)]
        self.spots = [self._spot(point) for point in self.open]
        optional = self.open.keys() if position.gaps else {layout.points[cell] for cell in layout.optional_cells}
        self.optional = [number for point, number in self.open.items() if point in optional]
        self.faces = {layout.lattice.site(point): self._corners(point) for point in self.open}

    @cached_property
    def pieces(self) -> list[play.Piece]:
        return [self._piece(index) for index in self.loose]

    def blocker(self, copies: int) -> play.Piece:
        """It covers one whole cell, of whichever sort."""
        lattice, poses = self._layout.lattice, {}
        step = lattice.LAYOUT_STEP
        for first in (0, step):
            marks = product(range(step), range(first, first + step))
            points = sorted({point for row, col in marks for point in lattice.points_at(row, col, 0)})
            peg = drawn_peg(self._grip(points), 0.72 * lattice.CELL_RADIUS * step)
            poses[self._form(_Lie(points))] = self._pose(points, Scene(tuple(peg), self._picture.turn))
        letter = BLOCKER if BLOCKED in self._layout.piece_index else BLOCKED
        return play.Piece(letter, "a blocker", copies, list(poses.values()), is_blocker=True)

    def marks(self, rows: Iterable[int]) -> play.Marks:
        layout, marks = self._layout, {}
        for row in rows:
            if row < len(layout.rows) and (index := layout.piece_of_row[row]) != layout.gap:
                points = [layout.points[cell] for cell in layout.rows.cells_of(row)]
                if points[0] in self.open:
                    piece, spot = self.loose.index(index), self.open[min(points)]
                    alike, poses = self._poses_by_shape[index][self._form(_Lie(points))], self.pieces[piece].poses
                    pose = next(n for n in alike if (anchors := poses[n].anchors) is None or spot in anchors)
                    marks[f"{piece}/{pose}/{spot}"] = play.ON
        return marks

    def shown_at(self, point: Vector) -> Point:
        return self._upright(self._picture.centre(point))

    def _spot(self, point: Vector) -> play.Spot:
        return play.Spot(point[:2], self._layout.lattice.site(point), self.shown_at(point))

    def _corners(self, point: Vector) -> list[Point]:
        x, y = self._picture.centre(point)
        return [self._upright((a - x, b - y)) for a, b in self._picture.face(point)]

    def _flat_lies(self, index: int) -> list[_Lie]:
        flat = [item for item in self._layout.shapes[index].items() if len({z for _, _, z in item[0]}) == 1]
        return [_Lie(shape, colours) for shape, colourings in flat for colours in sorted(colourings) or [""]]

    @cached_property
    def _poses_by_shape(self) -> dict[int, dict[object, list[int]]]:
        poses: dict[int, dict[object, list[int]]] = {index: {} for index in self.loose}
        for index in self.loose:
            for number, lie in enumerate(self._lies[index]):
                poses[index].setdefault(self._form(_Lie(lie.points)), []).append(number)
        return poses

    def _form(self, lie: _Lie) -> object:
        """Equal for those that slide onto each other."""
        a, b, c = first = min(lie.points)
        moved = [(x - a, y - b, z - c) for x, y, z in lie.points]
        return self._layout.lattice.site(first), frozenset(
            zip(moved, lie.colours, strict=True) if lie.colours else moved
        )

    def _piece(self, index: int) -> play.Piece:
        piece, left = self._layout.pieces[index], self._problem.copies_left[index]
        # Where colours must match, a pose lists open spots, which differ from puzzle to puzzle.
        known = {} if any(lie.colours for lie in self._lies[index]) else _poses_of_game(self._layout)
        if index not in known:
            known[index] = self._poses(index)
        copies = None if left == ANY else left
        return play.Piece(piece.letter, str(piece), copies, known[index], self._owed(index), piece.copies != 1)

    def _poses(self, index: int) -> list[play.Pose]:
        layout, lies = self._layout, self._lies[index]
        piece, lattice = layout.pieces[index], layout.lattice
        numbers = {self._form(lie): number for number, lie in enumerate(lies)}

        def moved(matrix: Matrix, is_allowed: object) -> list[int | None]:
            images = (_Lie(transformed(lie.points, matrix), lie.colours) for lie in lies)
            return [numbers[self._form(image)] if is_allowed else None for image in images]

        can_turn = layout.data.get("turn_pieces", True)
        turned = moved(QUARTER_TURNS[1] if lattice.SOLID_PIECES else lattice.TURNS[1], can_turn)
        flipped = moved(self._mirror, can_turn and (lattice.SOLID_PIECES or layout.data.get("flip_pieces")))
        other_faces = _other_faces([lie.points for lie in lies], turned, flipped)
        poses = []
        for lie, *moves in zip(lies, turned, flipped, other_faces, strict=True):
            colours = dict(zip([(x, y, 0) for x, y, _ in lie.points], lie.colours, strict=False))
            points = sorted((x, y, 0) for x, y, _ in lie.points)
            shapes = list(self._picture.body(points, piece.rgb))
            for point, colour in colours.items():
                shapes += self._picture.badge(colour, self._picture.centre(point)) if colour != NO_COLOUR else ()
            scene = Scene(tuple(shapes), self._picture.turn)
            poses.append(self._pose(points, scene, moves, self._anchors(colours) if colours else None))
        return poses

    def _owed(self, index: int) -> int:
        placed = sum(self._layout.piece_of_row[row] == index for row in self._problem.placed)
        return max(0, self._layout.pieces[index].least - placed)

    def _pose(
        self,
        points: list[Vector],
        scene: Scene,
        moves: Sequence[int | None] = (None, None, None),
        anchors: list[int] | None = None,
    ) -> play.Pose:
        flat, (turned, flipped, other_face) = [(x, y) for x, y, _ in points], moves
        grip = self._upright(self._grip(points))
        return play.Pose(scene, flat, self._spot(points[0]), grip, turned, flipped, other_face, anchors)

    def _anchors(self, colours: dict[Vector, str]) -> list[int]:
        """The spots for the first of these points at which every colour matches the board's."""
        layout, (a, b, _) = self._layout, min(colours)
        matches = layout.data.get("colour_matches", {})

        def is_matched(colour: str, point: Vector) -> bool:
            under = layout.cell_colours.get(layout.cell_at.get(point, -1))
            return colour == NO_COLOUR or under is None or under in matches.get(colour, colour)

        return [
            number
            for (left, top, _), number in self.open.items()
            if all(is_matched(colour, (left + x - a, top + y - b, 0)) for (x, y, _), colour in colours.items())
        ]

    def _grip(self, points: list[Vector]) -> Point:
        """Where a piece is held and lettered."""
        if self._layout.lattice.LAYOUT_STEP > 1:
            return roomiest([self._picture.face(point) for point in points])
        centres = [self._picture.centre(point) for point in points]
        return min(centres, key=lambda centre: sum(dist(centre, other) ** 2 for other in centres))

    @cached_property
    def _mirror(self) -> Matrix:
        """The one that looks most like swapping left and right."""
        lattice, probe = self._layout.lattice, (6, 18, 0)
        (left, _), (x, y) = self.shown_at((0, 0, 0)), self.shown_at(probe)
        mirrors = FLAT_MIRRORS if lattice.SOLID_PIECES else lattice.MIRRORS
        return min(mirrors, key=lambda mirror: dist(self.shown_at(transformed([probe], mirror)[0]), (2 * left - x, y)))

    def _upright(self, point: Point) -> Point:
        (x, y), angle = point, radians(self._picture.turn)
        return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


def _other_faces(
    shapes: Sequence[Sequence[Vector]], turned: list[int | None], flipped: list[int | None]
) -> list[int | None]:
    """For each pose, the likest one of the piece's next face. A face is all that turns and flips can reach."""
    faces: list[list[int]] = []
    for first in range(len(shapes)):
        if not any(first in face for face in faces):
            faces.append(face := [first])
            for pose in face:
                face += [other for other in {turned[pose], flipped[pose]} if other is not None and other not in face]

    def likeness(one: int, other: int) -> int:
        return max(Counter((x - a, y - b) for x, y, _ in shapes[one] for a, b, _ in shapes[other]).values())

    following: list[int | None] = [None] * len(shapes)
    for face, after in zip(faces, faces[1:] + faces[:1], strict=True) if faces[1:] else ():
        for pose in face:
            following[pose] = max([(likeness(pose, other), other) for other in after])[1]
    return following
