"""The validator. It lays the bitmaps on the grid and counts, and knows nothing of sides or colours."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzlecore.core.errors import quoted
from puzzlecore.core.puzzle import Grid, Violation, cell_name, require_shape
from puzzlecore.core.scene import Cell
from puzzlecore.jigsaw.answers import NO_PIECE, TURNS
from puzzlecore.jigsaw.pieces import rim_array, to_bitmaps

if TYPE_CHECKING:
    from puzzlecore.jigsaw.puzzle import Jigsaw


def violations(puzzle: Jigsaw, grid: Grid) -> Iterator[Violation]:
    """Faults in the list of pieces, in its order; or if there are none, gaps and overlaps from the top down."""
    require_shape(grid, puzzle.height, puzzle.width)
    numbers = {name: number for number, name in enumerate(puzzle.names)}
    faults = _listing_faults(grid, numbers)
    if first := next(faults, None):
        yield first
        yield from faults
    else:
        yield from _covering_faults(puzzle, grid, numbers)


def _listing_faults(grid: Grid, numbers: dict[str, int]) -> Iterator[Violation]:
    used: dict[str, Cell] = {}
    empty = []
    for row, tokens in enumerate(grid):
        for col, token in enumerate(tokens):
            place = row, col
            name, _, angle = token.rpartition(" ")
            if token == NO_PIECE:
                empty.append(place)
            elif name not in numbers:
                message = f"{quoted(name or token)} at {cell_name(place)} is not one of the pieces"
                yield Violation("unknown-piece", (place,), message)
            elif used.setdefault(name, place) != place:
                message = f"{name} is used twice: at {cell_name(used[name])} and at {cell_name(place)}"
                yield Violation("used-twice", (used[name], place), message)
            elif angle not in TURNS:
                message = f"{name} at {cell_name(place)} has the angle {quoted(angle)}, not 0, 90, 180 or 270"
                yield Violation("angle", (place,), message)
    if empty:
        more = f" or at {len(empty) - 1} more places" if empty[1:] else ""
        unused = next(name for name in numbers if name not in used)
        message = f"there is no piece at {cell_name(empty[0])}{more}, and {unused} is not used"
        yield Violation("empty", tuple(empty), message)


def _covering_faults(puzzle: Jigsaw, grid: Grid, numbers: dict[str, int]) -> Iterator[Violation]:
    import numpy as np

    pitch, rims = puzzle.edge - 1, rim_array(puzzle.rims)
    cover = np.zeros((puzzle.edge, puzzle.width * pitch + 1), np.uint8)  # one row of pieces at a time
    reported = set()
    for row, tokens in enumerate(grid):
        names, _, angles = zip(*(token.rpartition(" ") for token in tokens), strict=True)
        bitmaps = to_bitmaps(rims[[numbers[name] for name in names]], puzzle.edge)
        turns = np.array([TURNS[angle] for angle in angles])
        for turn in range(1, 4):
            bitmaps[turns == turn] = np.rot90(bitmaps[turns == turn], turn, (1, 2))
        cover[0], cover[1:] = cover[-1], 0
        cover[:, :-1] += bitmaps[:, :, :-1].transpose(1, 0, 2).reshape(puzzle.edge, -1)
        cover[:, pitch::pitch] += bitmaps[:, :, -1].T
        finished = cover if row == puzzle.height - 1 else cover[:-1]
        for y, x in np.argwhere(finished != 1).tolist():
            rule = "overlap" if cover[y, x] else "gap"
            rows, cols = _places_over(row * pitch + y, pitch, puzzle.height), _places_over(x, pitch, puzzle.width)
            places = tuple((down, across) for down in rows for across in cols)
            if (rule, places) not in reported:
                reported.add((rule, places))
                yield Violation(rule, places, _covering_message(rule, places, grid))


def _places_over(cell: int, pitch: int, side: int) -> range:
    """The rows or columns of pieces whose bitmaps reach this row or column of cells."""
    return range(max((cell - 1) // pitch, 0), min(cell // pitch + 1, side))


def _covering_message(rule: str, places: tuple[Cell, ...], grid: Grid) -> str:
    *others, last = (f"{grid[row][col].rpartition(' ')[0]} ({cell_name((row, col))})" for row, col in places)
    if not others:
        return f"{last} leaves a gap at the board's edge"
    return f"{', '.join(others)} and {last} {'overlap' if rule == 'overlap' else 'leave a gap'}"
