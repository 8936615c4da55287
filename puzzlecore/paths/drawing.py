"""Scenes of boards, numbers and paths."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import isqrt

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
_PATH = "#8fb4e8"
_CHEQUER = "#f1f1f1"
_NUMBERED_TOUR_CELLS = 400


def draw_puzzle(
    board: Board, clues: Mapping[Cell, int], written: Mapping[Cell, int], marks: Mapping[Cell, Sequence[int]]
) -> Scene:
    """Clues stand bold on shade, and the first and last numbers are ringed. The path joins what is `written`."""
    numbers = {**written, **clues}
    shapes: list[Shape] = [*map(_shade, clues), *_ruled_board(board)]
    if written:
        shapes += _path(board, numbers)
    size, ends = _text_size(board), (1, board.total)
    for cell in board.open_cells():
        if cell not in numbers:
            shapes.append(_blank(cell))
            if cell in marks:
                shapes += _pencil_marks(cell, marks[cell])
            continue
        paper, ink = (SHADE, INK) if cell in clues else (PAPER, ANSWER_INK)
        if numbers[cell] in ends:
            shapes.append(Dot(centre_of(cell), 0.41, paper, ink, 0.035, medium="picture"))
        elif written:
            shapes.append(Dot(centre_of(cell), 0.3, paper, medium="picture"))
        shapes.append(Text(centre_of(cell), str(numbers[cell]), size, ink, bold=cell in clues))
    return Scene(tuple(shapes))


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
        size = 0.7 * _text_size(board)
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
    size, (x, y) = min(0.24, 1.4 * pitch / max(len(str(numbers[-1])), 2)), centre_of(cell)
    for at, number in enumerate(numbers):
        line, place = divmod(at, across)
        spot = x + pitch * (place - (across - 1) / 2), y + 1.25 * size * (line - (down - 1) / 2)
        yield Text(spot, str(number), size, ANSWER_INK, medium="picture")


def _text_size(board: Board) -> float:
    return min(0.44, 1.05 / len(str(board.total)))


def _board(board: Board, ruled: bool = True) -> Iterator[Shape]:
    for hole in sorted(board.holes):
        yield Text(centre_of(hole), "#", fill=GRID_INK, medium="terminal")
    if ruled:
        yield from (Line(line.points, GRID_INK, medium="picture") for line in grid_lines(board.height, board.width))
    for row, col in sorted(board.holes):
        yield Polygon(rectangle(col, row), _HOLE, _HOLE, medium="picture")
    yield Polygon(rectangle(0, 0, board.width, board.height), None, INK, THICK)


def _path(board: Board, numbers: Mapping[Cell, int]) -> Iterator[Line]:
    """A line for each run of numbers that follow one another, a move apart."""
    steps, width = board.steps, 0.05 if board.move == "knight" else 0.13
    in_order = sorted(numbers, key=numbers.__getitem__)
    runs = [[cell] for cell in in_order[:1]]
    for before, cell in pairwise(in_order):
        if numbers[cell] == numbers[before] + 1 and (cell[0] - before[0], cell[1] - before[1]) in steps:
            runs[-1].append(cell)
        else:
            runs.append([cell])
    for run in runs:
        if len(run) > 1:
            yield Line(tuple(map(centre_of, run)), _PATH, width, rounded=True, medium="picture")
