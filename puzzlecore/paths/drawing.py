"""Scenes of boards, numbers and paths."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from math import hypot, isqrt

from puzzlecore.core.scene import (
    ANSWER_INK,
    GRID_INK,
    INK,
    PAPER,
    SHADE,
    THICK,
    Cell,
    Dot,
    Line,
    Polygon,
    Scene,
    Shape,
    Text,
    centre_of,
    grid_lines,
    rectangle,
)
from puzzlecore.paths.board import Board, colour_of

_HOLE = "#5c5c5c"
_LINK, _LINK_WIDTH = "#6f9fe0", 0.08
_RING = 0.45
_HALF_DIGIT = 0.35  # the width of a bold one, in font sizes
_LARGEST_MARK = 0.24
_CHEQUER = "#f1f1f1"
_NUMBERED_TOUR_CELLS = 400


def draw_puzzle(
    board: Board, clues: Mapping[Cell, int], written: Mapping[Cell, int], marks: Mapping[Cell, Sequence[int]]
) -> Scene:
    """Clues stand bold on shade, and the first and last numbers are ringed. Links join what is `written`."""
    numbers = {**written, **clues}
    shapes: list[Shape] = [*map(_shade, clues), *_ruled_board(board)]
    if written:
        shapes += _links(board, numbers)
    for cell in board.open_cells():
        if cell in numbers:
            shapes += _number(cell, numbers[cell], cell in clues, numbers[cell] in (1, board.total))
        else:
            shapes.append(_blank(cell))
            if cell in marks:
                shapes += _pencil_marks(cell, marks[cell])
    scene = Scene(tuple(shapes))
    return replace(scene, for_print=cache(lambda: (scene, _numbers_alone(scene)))) if written else scene


def _numbers_alone(scene: Scene) -> Scene:
    """For a small answer. Without rings and links, and in plain type, long numbers can be larger."""

    def enlarged(text: Text) -> Text:
        is_long = len(text.text) > 2 and text.size > _LARGEST_MARK
        return replace(text, size=1.42 / len(text.text), bold=False) if is_long else text

    kept = (s for s in scene.shapes if not (isinstance(s, Dot) or (isinstance(s, Line) and s.stroke == _LINK)))
    return Scene(tuple(enlarged(shape) if isinstance(shape, Text) else shape for shape in kept))


def draw_tour(board: Board, cells: Sequence[Cell], closed: bool) -> Scene:
    """A small tour is numbered; a large one is its line alone, with a dot at the start and a ring at the end."""
    is_small = len(cells) <= _NUMBERED_TOUR_CELLS
    dark = [cell for cell in cells if colour_of(cell)] if is_small else []
    shapes: list[Shape] = [Polygon(rectangle(col, row), _CHEQUER, medium="picture") for row, col in dark]
    shapes += _board(board, ruled=False)
    points = tuple(map(centre_of, (*cells, *cells[:closed])))
    if len(points) > 1:
        shapes.append(Line(points, ANSWER_INK, 0.04 if is_small else 0.1, rounded=True, medium="picture"))
    for number, point in enumerate(points[: len(cells)], 1):
        is_end = number in (1, len(cells))
        if is_small or is_end:
            fill = INK if number == 1 and not is_small else PAPER
            ring = (0.36, fill, INK, 0.06) if is_end else (0.27, fill, ANSWER_INK, 0.02)
            shapes.append(Dot(point, *ring, medium="picture"))
        size = min(0.31, 0.735 / len(str(board.total)))
        shapes.append(Text(point, str(number), size, bold=is_end, medium="any" if is_small else "terminal"))
    return Scene(tuple(shapes))


# The puzzles of a book have most of their shapes in common.
@lru_cache(maxsize=1024)
def _shade(cell: Cell) -> Shape:
    return Polygon(rectangle(cell[1], cell[0]), SHADE, medium="picture")


@lru_cache(maxsize=1024)
def _blank(cell: Cell) -> Shape:
    return Text(centre_of(cell), "·", fill=GRID_INK, medium="terminal")


@lru_cache(maxsize=4)
def _ruled_board(board: Board) -> tuple[Shape, ...]:
    return tuple(_board(board))


def _pencil_marks(cell: Cell, numbers: Sequence[int]) -> Iterator[Text]:
    across = max(isqrt(len(numbers) - 1) + 1, 2)
    down, pitch = -(-len(numbers) // across), 0.84 / across
    size, (x, y) = min(_LARGEST_MARK, 1.4 * pitch / max(len(str(numbers[-1])), 2)), centre_of(cell)
    for at, number in enumerate(numbers):
        line, place = divmod(at, across)
        spot = x + pitch * (place - (across - 1) / 2), y + 1.25 * size * (line - (down - 1) / 2)
        yield Text(spot, str(number), size, ANSWER_INK, medium="picture")


@lru_cache(maxsize=8192)
def _number(cell: Cell, number: int, is_clue: bool, is_end: bool) -> tuple[Shape, ...]:
    ink, size = INK if is_clue else ANSWER_INK, _text_size(number)
    if not is_end:
        return (Text(centre_of(cell), str(number), size, ink, is_clue),)
    ring = Dot(centre_of(cell), _RING, None, ink, 0.03, medium="picture")
    return ring, Text(centre_of(cell), str(number), size * (0.9 if number > 9 else 1), ink, is_clue)


def _text_size(number: int) -> float:
    return min(0.54, 1.2 / len(str(number)))


def _board(board: Board, ruled: bool = True) -> Iterator[Shape]:
    for hole in sorted(board.holes):
        yield Text(centre_of(hole), "#", fill=GRID_INK, medium="terminal")
    if ruled:
        yield from (Line(line.points, GRID_INK, medium="picture") for line in grid_lines(board.height, board.width))
    for row, col in sorted(board.holes):
        yield Polygon(rectangle(col, row), _HOLE, _HOLE, medium="picture")
    yield Polygon(rectangle(0, 0, board.width, board.height), None, INK, THICK)


def _links(board: Board, numbers: Mapping[Cell, int]) -> Iterator[Line]:
    """A stroke in the gap between numbers that follow one another. A leap has none, as it would cross other cells."""
    if any(max(map(abs, step)) > 1 for step in board.steps):
        return
    for before, cell in pairwise(sorted(numbers, key=numbers.__getitem__)):
        down, across = step = cell[0] - before[0], cell[1] - before[1]
        if numbers[cell] == numbers[before] + 1 and step in board.steps:
            x, y = centre_of(before)
            start, end = (_clear_of(numbers[at], board.total, step) for at in (before, cell))
            points = tuple((x + share * across, y + share * down) for share in (start, 1 - end))
            yield Line(points, _LINK, _LINK_WIDTH, rounded=True, medium="picture")


def _clear_of(number: int, last: int, step: Cell) -> float:
    """The share of a step that takes a link clear of a number, or of its ring."""
    if number in (1, last):
        return (_RING + _LINK_WIDTH / 2) / hypot(*step)
    return 0.34 if step[0] else max(0.34, _HALF_DIGIT * len(str(number)) * _text_size(number) + _LINK_WIDTH / 2 + 0.01)
