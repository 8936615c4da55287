"""Any scene as characters.

What a scene's author can count on:

- Everything snaps to half units: cell centres, edge midpoints and corners. `turn` is ignored, and so are shapes whose
  medium is "picture".
- Level and upright parts of Lines and of Polygon strokes become box-drawing lines, heavy from THICK up. A lattice row
  or column takes room only if a line runs along it or a Dot or Text stands on it. So a compact board marks its thin
  grid "picture", and puts a "terminal" Text such as "·" in its empty cells.
- A 45 degree line shows as a diagonal in each cell whose centre it crosses. Other slopes are left out.
- Text stands in the cell that holds its centre, inside the board or not, and hides lines and Dots there. Columns widen
  to fit. Texts at different points of one cell are joined from left to right; at the same point, the last one wins.
- A Text of four characters or more that is not a number, standing above, below or to the right of everything else, is
  a caption: it is set flush left, and widens nothing.
- A Dot is ● or, with no fill or a pale one, ○. Below a radius of 0.12 it is · and gives way to lines.
- In colour, Polygon fills are backgrounds, half-square triangles are ◢ ◣ ◤ ◥, and Text is made readable on them. A
  Dot's fill is the background of Text on it. Without colour a dark cell with nothing in it is █, and others are blank,
  so give a filled shape a "label" Text.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise
from math import ceil, floor
from typing import NamedTuple, TypeAlias

from puzzlecore.core.errors import PuzzleError, printable
from puzzlecore.core.scene import PAPER, THICK, Dot, Line, Point, Polygon, Scene, Text
from puzzlecore.render.colours import ansi_style, lightness
from puzzlecore.render.limits import MAX_TERMINAL_CELLS

# A slot is a place in half units: odd coordinates are cell centres, even ones lie on the lattice.
Slot: TypeAlias = tuple[int, int]

_UP, _RIGHT, _DOWN, _LEFT = range(4)
_SMALL_DOT = 0.12
_DARK, _PALE = 0.35, 0.85
# Where each of a cell's four quarters is sampled: its height in the cell, then its side and distance across.
_SAMPLES = ((0.2, ((_UP, 0.5),)), (0.5, ((_LEFT, 0.2), (_RIGHT, 0.8))), (0.8, ((_DOWN, 0.5),)))
_NO_FILL: list[str | None] = [None] * 4
_NO_ARMS: list[tuple[int, str | None]] = [(0, None)] * 4


class _Span(NamedTuple):
    text: str
    ink: str | None = None
    ground: str | None = None
    bold: bool = False


def to_text(scene: Scene, colour: bool = False) -> str:
    """The scene as lines of characters, with no final newline. `colour` adds ANSI codes."""
    board = _Board(colour)
    phrases = []
    for shape in scene.shapes:
        if shape.medium == "picture":
            continue
        if isinstance(shape, Text) and _is_phrase(shape.text):
            phrases.append(shape)
        else:
            board.add(shape)
    captions = [phrase for phrase in phrases if board.is_beyond(phrase.centre)]
    for phrase in phrases:
        if phrase not in captions:
            board.add(phrase)
    rows = dict(board.rows())
    for caption in sorted(captions, key=lambda text: text.centre):
        row = rows.setdefault(_snap(caption.centre[1]), [])
        row += [_Span("  " if row else ""), _Span(printable(caption.text), caption.fill, None, caption.bold)]
    return "\n".join(_line(rows[y], colour) for y in sorted(rows))


@dataclass
class _Board:
    colour: bool
    arms: dict[Slot, list[tuple[int, str | None]]] = field(default_factory=dict)
    fills: dict[Slot, list[str | None]] = field(default_factory=dict)
    diagonals: dict[Slot, _Span] = field(default_factory=dict)
    dots: dict[Slot, Dot] = field(default_factory=dict)
    texts: dict[Slot, dict[Point, Text]] = field(default_factory=dict)
    used_x: set[int] = field(default_factory=set)
    used_y: set[int] = field(default_factory=set)

    def add(self, shape: Polygon | Dot | Line | Text) -> None:
        if isinstance(shape, Text):
            if shape.text:
                self.texts.setdefault(self._claim(shape.centre), {})[shape.centre] = shape
        elif isinstance(shape, Dot):
            self.dots[self._claim(shape.centre)] = shape
        elif isinstance(shape, Line):
            self._stroke(shape.points, shape.stroke, shape.width)
        else:
            rings = [(*ring, ring[0]) for ring in (shape.points, *shape.holes) if ring]
            if shape.fill and rings:
                self._fill(rings, shape.fill)
            if shape.stroke:
                for ring in rings:
                    self._stroke(ring, shape.stroke, shape.width)

    def is_beyond(self, point: Point) -> bool:
        """Whether `point` is above, below or to the right of everything so far."""
        if not self.used_x or not self.used_y:
            return True
        return _snap(point[0]) > max(self.used_x) or not min(self.used_y) <= _snap(point[1]) <= max(self.used_y)

    def _claim(self, point: Point) -> Slot:
        x, y = _snap(point[0]), _snap(point[1])
        self.used_x.add(x)
        self.used_y.add(y)
        return x, y

    def _stroke(self, points: tuple[Point, ...], ink: str, width: float) -> None:
        arm = (2 if width >= THICK else 1, ink)
        for (x0, y0), (x1, y1) in pairwise(points):
            _check_size(abs(x1 - x0), abs(y1 - y0))
            if abs(y1 - y0) < 1e-6:
                y = round(2 * y0)
                for x in range(round(2 * min(x0, x1)), round(2 * max(x0, x1))):
                    self._join((x, y), _RIGHT, (x + 1, y), _LEFT, arm)
                    self.used_y.add(y)
                    self.used_x.add(x | 1)
            elif abs(x1 - x0) < 1e-6:
                x = round(2 * x0)
                for y in range(round(2 * min(y0, y1)), round(2 * max(y0, y1))):
                    self._join((x, y), _DOWN, (x, y + 1), _UP, arm)
                    self.used_x.add(x)
                    self.used_y.add(y | 1)
            elif abs(abs(x1 - x0) - abs(y1 - y0)) < 1e-6:
                slope = (y1 - y0) / (x1 - x0)
                for col in range(ceil(min(x0, x1) - 0.49), floor(max(x0, x1) - 0.51) + 1):
                    height = y0 + (col + 0.5 - x0) * slope
                    if abs(height % 1 - 0.5) < 0.1:
                        self.diagonals[self._claim((col + 0.5, height))] = _Span("╲" if slope > 0 else "╱", ink)

    def _join(self, one: Slot, towards: int, other: Slot, back: int, arm: tuple[int, str]) -> None:
        for slot, side in ((one, towards), (other, back)):
            arms = self.arms.setdefault(slot, _NO_ARMS.copy())
            if arm[0] >= arms[side][0]:
                arms[side] = arm

    def _fill(self, rings: list[tuple[Point, ...]], fill: str) -> None:
        xs, ys = zip(*rings[0], strict=True)
        _check_size(max(xs) - min(xs), max(ys) - min(ys))
        ground = None if fill.lower() == PAPER else fill
        for depth, samples in _SAMPLES:
            for row, crossings in _crossings(rings, depth).items():
                crossings.sort()
                self.used_y.add(2 * row + 1)
                for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                    for side, across in samples:
                        for col in range(ceil(start - across), ceil(end - across)):
                            self.fills.setdefault((2 * col + 1, 2 * row + 1), _NO_FILL.copy())[side] = ground
                            self.used_x.add(2 * col + 1)

    def rows(self) -> Iterator[tuple[int, list[_Span]]]:
        if not self.used_x or not self.used_y:
            return
        _check_size((max(self.used_x) - min(self.used_x)) / 2, (max(self.used_y) - min(self.used_y)) / 2)
        words = {slot: _joined(texts) for slot, texts in self.texts.items()}
        xs = _kept(self.used_x)
        widths = _column_widths(xs, words)
        for y in _kept(self.used_y):
            spans = []
            for x, following in zip(xs, [*xs[1:], None], strict=True):
                spans += self._slot((x, y), words.get((x, y)), widths[x])
                # The space after a column belongs to the cell beside it.
                ground = self._ground((x, y), _RIGHT) if x % 2 else self._ground((x + 1, y), _LEFT)
                if following is not None or ground:
                    spans.append(self._padding((x, y), _RIGHT, 1, ground))
            yield y, spans

    def _slot(self, slot: Slot, word: _Span | None, width: int) -> list[_Span]:
        middle = self._middle(slot, word)
        room = width - _width(middle.text)
        if not room:
            return [middle]
        # Numbers line up on the right; a lone mark stands in the middle.
        before = room if word and word.text.isdigit() else (room + 1) // 2
        return [
            self._padding(slot, _LEFT, before, self._ground(slot, _LEFT)),
            middle,
            self._padding(slot, _RIGHT, room - before, self._ground(slot, _RIGHT)),
        ]

    def _middle(self, slot: Slot, word: _Span | None) -> _Span:
        ground, dot, arms = self._ground(slot, _LEFT), self.dots.get(slot), self.arms.get(slot)
        if word:
            return _Span(word.text, word.ink, ground, word.bold)
        if dot and dot.radius >= _SMALL_DOT:
            if dot.fill is None or lightness(dot.fill) > _PALE:
                return _Span("○", dot.stroke, ground)
            return _Span("●", dot.fill, ground)
        up, right, down, left = self.fills.get(slot, _NO_FILL)
        if left != right and up != down:
            rising = up == left
            if self.colour or not (up and down):
                if down:
                    return _Span("◢" if rising else "◣", down, up)
                return _Span("◤" if rising else "◥", up)
            return _Span("╱" if rising else "╲")
        if diagonal := self.diagonals.get(slot):
            return _Span(diagonal.text, diagonal.ink, ground)
        if arms:
            weights = tuple(weight for weight, _ in arms)
            return _Span(_box_characters()[weights], arms[weights.index(max(weights))][1], ground)
        if dot:
            return _Span("·", dot.fill or dot.stroke, ground)
        return self._blank(slot, 1, ground)

    def _padding(self, slot: Slot, side: int, width: int, ground: str | None) -> _Span:
        weight, ink = self.arms.get(slot, _NO_ARMS)[side]
        if weight:
            return _Span("─━"[weight - 1] * width, ink, ground)
        return self._blank((slot[0] | 1, slot[1]), width, ground)

    def _blank(self, slot: Slot, width: int, ground: str | None) -> _Span:
        solid = ground and not self.colour and lightness(ground) < _DARK and slot[1] % 2 and slot not in self.texts
        return _Span(("█" if solid else " ") * width, None, ground)

    def _ground(self, slot: Slot, side: int) -> str | None:
        x, y = slot
        if x % 2 == 0:
            left, right = self._ground((x - 1, y), _RIGHT), self._ground((x + 1, y), _LEFT)
            return left if left == right else None
        if y % 2 == 0:
            above, below = self.fills.get((x, y - 1), _NO_FILL)[_DOWN], self.fills.get((x, y + 1), _NO_FILL)[_UP]
            return above if above == below else None
        if slot in self.texts and (dot := self.dots.get(slot)) and dot.fill and dot.fill.lower() != PAPER:
            return dot.fill
        return self.fills.get(slot, _NO_FILL)[side]


def _snap(position: float) -> int:
    """Only what stands right on the lattice belongs to it; anything else belongs to its cell."""
    nearest = round(position)
    return 2 * nearest if abs(position - nearest) < 0.1 else 2 * floor(position) + 1


def _is_phrase(text: str) -> bool:
    return len(text) > 3 and not text.isdigit()


def _check_size(width: float, height: float) -> None:
    if (width + 1) * (height + 1) > MAX_TERMINAL_CELLS:
        raise PuzzleError(f"the board is too large to show as text; the limit is {MAX_TERMINAL_CELLS:,} cells")


def _crossings(rings: list[tuple[Point, ...]], depth: float) -> dict[int, list[float]]:
    """For each row of cells, where the rings cross the level line that lies `depth` into it."""
    crossings: dict[int, list[float]] = {}
    for ring in rings:
        for (x0, y0), (x1, y1) in pairwise(ring):
            for row in range(ceil(min(y0, y1) - depth), ceil(max(y0, y1) - depth)):
                crossings.setdefault(row, []).append(x0 + (row + depth - y0) * (x1 - x0) / (y1 - y0))
    return crossings


def _kept(used: set[int]) -> list[int]:
    return [place for place in range(min(used), max(used) + 1) if place % 2 or place in used]


def _joined(texts: dict[Point, Text]) -> _Span:
    ordered = [texts[centre] for centre in sorted(texts)]
    return _Span(printable("".join(text.text for text in ordered)), ordered[0].fill, None, ordered[0].bold)


def _column_widths(xs: list[int], words: dict[Slot, _Span]) -> dict[int, int]:
    """Cells are all as wide as the longest number; a phrase widens its own column alone."""
    sizes = {(x, _width(word.text), _is_phrase(word.text)) for (x, _), word in words.items()}
    shared = max((size for x, size, is_phrase in sizes if x % 2 and size and not is_phrase), default=1)
    widths = {x: shared if x % 2 else 1 for x in xs}
    for x, size, _ in sizes:
        widths[x] = max(widths[x], size)
    return widths


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


@cache
def _box_characters() -> dict[tuple[int, ...], str]:
    """Each light and heavy junction by the weights of its arms, read from names such as UP LIGHT AND LEFT HEAVY."""
    sides = {"UP": [_UP], "RIGHT": [_RIGHT], "DOWN": [_DOWN], "LEFT": [_LEFT]}
    sides |= {"VERTICAL": [_UP, _DOWN], "HORIZONTAL": [_LEFT, _RIGHT]}
    table = {}
    for char in map(chr, [*range(0x2500, 0x2504), *range(0x250C, 0x254C), *range(0x2574, 0x2580)]):
        weights, weight = [0] * 4, 0
        for words in (part.split() for part in unicodedata.name(char).split(" AND ")):
            weight = 2 if "HEAVY" in words else 1 if "LIGHT" in words else weight
            for side in (side for word in words for side in sides.get(word, ())):
                weights[side] = weight
        table[tuple(weights)] = char
    return table


def _line(spans: list[_Span], colour: bool) -> str:
    if not colour:
        return "".join(span.text for span in spans).rstrip()
    styled = (
        (ansi_style(span.ink, span.ground, span.bold, span.text in "◢◣◤◥"), span.text) for span in spans if span.text
    )
    runs = ((style, "".join(text for _, text in run)) for style, run in groupby(styled, key=lambda pair: pair[0]))
    return "".join(f"\x1b[{style}m{text}\x1b[0m" if style else text for style, text in runs).rstrip()
