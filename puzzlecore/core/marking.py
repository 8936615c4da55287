"""What a hint's picture adds to a board: rulers, marked cells and lines, arrows, step numbers and a key.

Each role differs from the others in its outline as well as its colour, so a grey print loses nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from puzzlecore.core.errors import printable
from puzzlecore.core.scene import (
    INK,
    PAPER,
    SHADE,
    Cell,
    Dot,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
    centre_of,
    inset_outlines,
    moved,
    rectangle,
)

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Hint


class Role(NamedTuple):
    """How a place is marked. A terminal puts `brackets` round a cell."""

    meaning: str
    tint: str
    ink: str = ""
    width: float = 0
    dashed: bool = False
    brackets: str = ""


GROUP = Role("where the rule applies", "#fbf6df")
GROUND = Role("follows from", "#ffe9a0", "#9a6a00", 0.035, True, "()")
BROKEN = Role("goes wrong", "#ffdcd8", "#c62828", 0.07, True, "!!")
DECIDED = Role("decided", "#bfe8c3", "#14692e", 0.07, False, "[]")
WRONG = Role("mistake", "#ffc9c4", "#c62828", 0.07, False, "[]")
_ROLES = (GROUP, GROUND, BROKEN, DECIDED, WRONG)  # where a place has several, the last shows

CHAIN_INK, CHAIN_TINT = "#7b2fb0", "#e6d2f5"
QUIET_INK = "#6e6e6e"
LINKS, CONSEQUENCES = ("weak link", "strong link"), ("rules out", "leads to")  # dashed arrows, then solid ones
_STRUCK = "ruled out"
_SMALL = 0.3  # the size of rulers and of the key, on a board of up to ten cells
_HALO = 0.15
_ARROW_HEAD = 0.17


class Marking:
    """Collects the marks for a board, and then lays them `on` its scene."""

    def __init__(self, rows: int, cols: int) -> None:
        self._rows, self._cols = rows, cols
        self._cells: dict[Cell, Role] = {}
        self._lines: dict[tuple[Point, Point], Role] = {}
        self._numbers: dict[Point, list[int]] = {}
        self._arrows: list[Shape] = []
        self._key: dict[str, list[Shape]] = {}
        self.shapes: list[Shape] = []  # over the arrows

    def cells(self, cells: Iterable[Cell], role: Role) -> None:
        for cell in cells:
            self._cells[cell] = max(role, self._cells.get(cell, role), key=_ROLES.index)

    def line(self, ends: tuple[Point, Point], role: Role) -> None:
        self._lines[ends] = max(role, self._lines.get(ends, role), key=_ROLES.index)

    def number(self, point: Point, number: int) -> None:
        if number not in self._numbers.setdefault(point, []):
            self._numbers[point].append(number)

    def number_cells(self, cells: Iterable[Cell], number: int) -> None:
        for row, col in cells:
            self.number((col + 0.85, row + 0.15), number)

    def strike(self, point: Point, size: float) -> None:
        self.shapes.append(_slash(point, size))
        self._key[_STRUCK] = [Dot((0, 0), 0.3, WRONG.tint, WRONG.ink, 0.08), _slash((0, 0), 1)]

    def arrow(self, start: Point, end: Point, is_strong: bool, clear: float, words: Sequence[str]) -> None:
        """It keeps `clear` of both points, and bends so as to miss what lies between them in a row."""
        if start != end:
            self._arrows += _arrow(start, end, is_strong, clear)
            self._key[words[is_strong]] = [
                Line(((-0.7, 0), (0.7, 0)), CHAIN_INK, 0.12, dashed=not is_strong, medium="picture")
            ]

    def on_trial(self, shapes: Iterable[Shape]) -> None:
        self.shapes += shapes
        self._key["on trial"] = [Dot((0, 0), 0.55, CHAIN_TINT, CHAIN_INK, 0.08)]

    def on(self, scene: Scene) -> Scene:
        floor = list(takewhile(lambda shape: isinstance(shape, Polygon) and shape.fill, scene.shapes))
        dark = {shape.points for shape in floor if isinstance(shape, Polygon) and _is_dark(shape.fill or PAPER)}
        squares = ((rectangle(col, row), role) for (row, col), role in self._cells.items())
        shapes = [*floor, *(Polygon(square, role.tint) for square, role in squares if square not in dark)]
        for role in _ROLES:
            shapes += (it for ends, own in self._lines.items() if own is role for it in _halo(ends, role))
        shapes += map(self._on_tint, scene.shapes[len(floor) :])
        for role in _ROLES[1:] if not self._numbers else ():
            for ring in inset_outlines((cell for cell, own in self._cells.items() if own is role), 0.06):
                shapes.append(Line((*ring, ring[0]), role.ink, role.width, dashed=role.dashed, medium="picture"))
        shapes += (*self._arrows, *self.shapes, *self._badges(), *self._brackets(scene))
        points = [point for shape in scene.shapes if shape.medium != "terminal" for point in _reach(shape)]
        left, top = (min([0, *(point[axis] for point in points)]) for axis in (0, 1))
        bottom = max([self._rows, *(y for _, y in points)])
        return replace(scene, shapes=(*shapes, *self._rulers(left, top), *self._legend(left, bottom)))

    def _on_tint(self, shape: Shape) -> Shape:
        """A disc that only clears the ground for a number takes its cell's new colour."""
        is_backing = isinstance(shape, Dot) and not shape.stroke and shape.fill in (PAPER, SHADE)
        if is_backing and isinstance(shape, Dot) and (role := self._cells.get(_cell_at(shape.centre))):
            return replace(shape, fill=role.tint)
        return shape

    def _badges(self) -> Iterator[Shape]:
        for (x, y), numbers in self._numbers.items():
            text = ",".join(map(str, numbers))
            spread = max(0, 0.075 * (len(text) - 1.6))
            x -= spread * (x % 0.5 > 0.1)  # in a cell's corner it grows inwards
            yield Line(((x - spread - 0.001, y), (x + spread, y)), DECIDED.ink, 0.33, rounded=True, medium="picture")
            yield Text((x, y), text, 0.23, PAPER, bold=True, medium="picture")

    def _brackets(self, scene: Scene) -> Iterator[Shape]:
        """A terminal's text would hide a dot or a slanting line, so a cell with one has only its colour."""
        shown = [shape for shape in scene.shapes if shape.medium in ("any", "terminal")]
        texts = [it for it in shown if isinstance(it, Text) and it.centre[0] % 1 == it.centre[1] % 1 == 0.5]
        written = {_cell_at(text.centre) for text in texts}
        drawn = {
            _cell_at(it.centre) for it in shown if isinstance(it, Dot) and it.centre == centre_of(_cell_at(it.centre))
        }
        for line in (shape for shape in shown if isinstance(shape, Line)):
            drawn.update(_cell_at(middle(a, b)) for a, b in pairwise(line.points) if a[0] != b[0] and a[1] != b[1])
        marked = {cell: role.brackets for cell, role in self._cells.items() if cell not in drawn - written}
        for cell, brackets in marked.items():
            if brackets:
                x, y = centre_of(cell)
                yield Text((x - 0.1, y), brackets[0] + " " * (cell not in written), medium="terminal")
                yield Text((x + 0.1, y), brackets[1], medium="terminal")
        for text in texts:  # numbers stand at the right of a wide cell, where the bracketed ones have a bracket
            if text.text.isdigit() and len(text.text) < 3 and not marked.get(_cell_at(text.centre)):
                yield Text((text.centre[0] + 0.1, text.centre[1]), " ", medium="terminal")

    def _rulers(self, left: float, top: float) -> Iterator[Shape]:
        """Named as hints name them, which also tells them from clues round the board."""
        for col in range(self._cols):
            yield Text((col + 0.5, top - 0.35), f"c{col + 1}", _SMALL, QUIET_INK, medium="picture")
            yield Text((col + 0.5, round(top) - 0.5), f"c{col + 1}", fill=QUIET_INK, medium="terminal")
        for row in range(self._rows):
            yield Text((left - 0.5, row + 0.5), f"r{row + 1}", _SMALL, QUIET_INK, medium="picture")
            yield Text((round(left) - 0.5, row + 0.5), f"r{row + 1}", fill=QUIET_INK, medium="terminal")

    def _legend(self, left: float, bottom: float) -> Iterator[Shape]:
        roles = [role for role in _ROLES[::-1] if role in (*self._cells.values(), *self._lines.values())]
        size = _SMALL * max(1, (self._cols - left) / 10)
        x, y = left, bottom + 1.8 * size
        entries = {role.meaning: _swatch(role) for role in roles} | self._key
        for meaning, sample in entries.items() if not self._numbers else ():
            width = 0.53 * size * len(meaning)
            if x > left and x + 2 * size + width > max(self._cols, left + 6):
                x, y = left, y + 1.6 * size
            yield from (replace(it, medium="picture") for it in moved(sample, scale=size, by=(x + 0.7 * size, y)))
            yield Text((x + 1.9 * size + width / 2, y), meaning, size, QUIET_INK, medium="picture")
            x += width + 3.2 * size
        said = [
            " ".join([*role.brackets, role.meaning]) for role in roles if role.brackets and role in self._cells.values()
        ]
        said += [f"* or X {role.meaning}" for role in (DECIDED, WRONG) if role in self._lines.values()]
        if said:
            yield Text((0.5, round(bottom) + 1.5), "   ".join(said), medium="terminal")


def marked_hint(scene: Scene, hint: Hint) -> Scene:
    """For any board whose cells are those of its grid."""
    marking = Marking(len(hint.grid), len(hint.grid[0]))
    marking.cells(hint.because, GROUND)
    marking.cells(hint.cells, WRONG if hint.mistake else DECIDED)
    return marking.on(scene)


def marked_run(scene: Scene, hints: Sequence[Hint], first: int) -> Scene:
    marking = Marking(len(hints[0].grid), len(hints[0].grid[0]))
    for number, hint in enumerate(hints, first):
        marking.cells(hint.cells, DECIDED)
        marking.number_cells(hint.cells, number)
    return marking.on(scene)


def node(point: Point, value: str, size: float, holds: bool) -> list[Shape]:
    """A value in a chain: white on a dark disc where the chain has it true."""
    fill, ink = (CHAIN_INK, PAPER) if holds else (PAPER, CHAIN_INK)
    return [
        Dot(point, size * (0.56 if len(value) < 2 else 0.8), fill, CHAIN_INK, 0.02, medium="picture"),
        Text(point, printable(value), size * 0.9, ink, bold=True, medium="picture"),
    ]


def middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _cell_at(point: Point) -> Cell:
    return int(point[1] // 1), int(point[0] // 1)


def _is_dark(colour: str) -> bool:
    return sum(bytes.fromhex(colour[1:])) < 600


def _reach(shape: Shape) -> Sequence[Point]:
    if isinstance(shape, (Polygon, Line)):
        return shape.points
    (x, y), half = shape.centre, shape.radius if isinstance(shape, Dot) else shape.size / 2 + 0.05
    return (x - half, y - half), (x + half, y + half)


def _slash(point: Point, size: float) -> Shape:
    (x, y), half = point, size / 2
    return Line(((x - half, y + half), (x + half, y - half)), INK, min(size / 12, 0.1), rounded=True, medium="picture")


def _swatch(role: Role) -> list[Shape]:
    square = rectangle(-0.55, -0.55, 1.1, 1.1)
    frame = Line((*square, square[0]), role.ink or "#c8c8c8", 2.5 * role.width or 0.04, dashed=role.dashed)
    return [Polygon(square, role.tint), frame]


def _halo(ends: tuple[Point, Point], role: Role) -> list[Shape]:
    (left, top), (right, bottom) = sorted(ends)
    across, down = (0.04, -_HALO) if top == bottom else (-_HALO, 0.04)
    box = rectangle(left + across, top + down, right - left - 2 * across, bottom - top - 2 * down)
    outline = Line((*box, box[0]), role.ink or INK, role.width * 0.6, dashed=role.dashed, medium="picture")
    return [Polygon(box, role.tint, medium="picture"), outline]


def _arrow(start: Point, end: Point, is_strong: bool, clear: float) -> list[Shape]:
    length = dist(start, end)
    (x, y), dx, dy = start, (end[0] - start[0]) / length, (end[1] - start[1]) / length
    bend, count = (min(0.45, 0.1 + 0.07 * length) if length > 0.9 else 0.26), 24 + int(16 * length)
    offsets = ((length * at / count, 4 * bend * at * (count - at) / count**2) for at in range(count + 1))
    curve = [(x + dx * along + dy * aside, y + dy * along - dx * aside) for along, aside in offsets]
    curve = [point for point in curve if min(dist(point, start), dist(point, end)) >= clear] or curve[count // 2 :]
    shaft = [point for point in curve if dist(point, curve[-1]) >= _ARROW_HEAD] or [start]
    (tip_x, tip_y), (back_x, back_y) = curve[-1], shaft[-1]
    side_x, side_y = 0.38 * (tip_y - back_y), 0.38 * (back_x - tip_x)
    head = (curve[-1], (back_x + side_x, back_y + side_y), (back_x - side_x, back_y - side_y))
    return [
        Line((*shaft[:-1:3], shaft[-1]), CHAIN_INK, 0.035, dashed=not is_strong, medium="picture"),
        Polygon(head, CHAIN_INK, medium="picture"),
    ]
