"""A nonogram from a person's own picture, with as few cells changed as it takes to have one solution.

A second solution survives any change that lies in none of the rows and columns where it differs from the picture.
So after a greedy start, only those lines are tried, in every way that would take fewer changes.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from puzzlecore._native.logic import PictureDesign, Reasoner, Solver
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.limits import whole_number
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import ANY_LENGTH
from puzzlecore.logic.geometry import all_cells
from puzzlecore.logic.kinds.nonogram import Nonogram
from puzzlecore.logic.language.board import board_of
from puzzlecore.logic.language.margin_lists import Lists
from puzzlecore.logic.limits import check_shape

_MARKS: dict[object, bool] = dict.fromkeys(["#", "X", "x", "*", "█", "1", 1], True) | dict.fromkeys(
    [".", "-", "_", "0", 0], False
)
_RIVALS = 6  # other solutions that are looked at
_CHOICES = 600  # changes that a greedy step compares
_SMALL_BOARD = 25 * 25
_WHAT_IFS = [rung for rung in Nonogram._rungs if rung.waves < ANY_LENGTH]
_MOST_PROVED = 6  # changes; for more, the proof that no fewer do is hopeless
# Work is counted in cells. After so much, the search for fewer changes is given up.
_MOST_WORK, _CONFLICT = 250_000, 5


class Retouched(NamedTuple):
    """`is_fewest` says that no smaller set of changes gives one solution, and is false where that is not known."""

    puzzle: Nonogram
    changed: tuple[Cell, ...]
    is_fewest: bool


def from_picture(
    picture: str | os.PathLike[str] | Iterable[Iterable[object]],
    *,
    width: int | None = None,
    timeout: float | None = None,
) -> Retouched:
    """`picture` is text of # and ., rows of truths, or the Path of an image, which `width` scales to so many cells."""
    if width is not None and not isinstance(picture, os.PathLike):
        raise PuzzleError("width is for scaling an image, which is given as a pathlib.Path")
    grid = _image_rows(picture, width) if isinstance(picture, os.PathLike) else _typed_rows(picture)
    rows, cols = len(grid), len(grid[0])
    check_shape(rows, cols, Nonogram.max_side)
    shaded = frozenset((row, col) for row, col in all_cells(rows, cols) if grid[row][col])
    search = _Search(rows, cols, shaded, Run(timeout))
    changed, is_fewest = search.fewer_than(search.greedy())
    return Retouched(_puzzle_of(rows, cols, shaded ^ changed), tuple(sorted(changed)), is_fewest)


def _puzzle_of(rows: int, cols: int, shaded: frozenset[Cell]) -> Nonogram:
    grid = [[(row, col) in shaded for col in range(cols)] for row in range(rows)]
    lines = [*grid, *zip(*grid, strict=True)]
    runs = tuple(tuple(len(list(run)) for is_shaded, run in groupby(line) if is_shaded) for line in lines)
    return Nonogram(rows, cols, Lists(top=runs[rows:], left=runs[:rows]))


class _Search:
    def __init__(self, rows: int, cols: int, shaded: frozenset[Cell], run: Run) -> None:
        self.rows, self.cols, self.shaded, self.run, self.cells = rows, cols, shaded, run, all_cells(rows, cols)
        self.work, self.is_small = 0, rows * cols <= _SMALL_BOARD

    def rivals(self, changed: frozenset[Cell], most: int = _RIVALS) -> list[frozenset[Cell]]:
        """Where each of some other solutions differs from the changed picture, the closest first."""
        self.run.check()
        shaded = self.shaded ^ changed
        solver = Solver(_puzzle_of(self.rows, self.cols, shaded)._encoded().model)
        found: list[frozenset[Cell]] = []
        while len(found) <= most and solver.advance(1, self.run):
            found.append(shaded ^ {self.cells[fact - 1] for fact in solver.solution()})
        self.run.raise_if_stopped()
        self.work += len(self.cells) + _CONFLICT * solver.conflicts
        return sorted(filter(None, found), key=len)

    def in_line_with(self, rival: frozenset[Cell]) -> list[Cell]:
        rows, cols = map(set, zip(*rival, strict=True))
        cells = [(row, col) for row, col in self.cells if row in rows or col in cols]
        return sorted(cells, key=lambda cell: min(abs(cell[0] - y) + abs(cell[1] - x) for y, x in rival))

    def greedy(self) -> frozenset[Cell]:
        """Changes that let the lines solve it one at a time, less those that one solution can do without."""
        if not self.rivals(frozenset(), 1):
            return frozenset()
        shaded = [row * self.cols + col for row, col in self.shaded]
        design = PictureDesign(board_of(self.rows, self.cols).lines.numbers, 0)
        tries = [design.retouched(shaded, _CHOICES, self.run) for _ in range(3 if self.is_small else 1)]
        self.run.raise_if_stopped()
        changed = frozenset(self.cells[at] for at in min(tries, key=len))
        for cell in sorted(changed):
            if self.is_proved_unique(changed - {cell}):
                changed -= {cell}
        return changed

    def is_proved_unique(self, changed: frozenset[Cell]) -> bool:
        """On a large board only by what-ifs, as a search could take any time there, and so could a player."""
        if self.is_small:
            return not self.rivals(changed, 1)
        shaded = self.shaded ^ changed
        solution = [fact for fact, cell in enumerate(self.cells, 1) if cell in shaded]
        model = _puzzle_of(self.rows, self.cols, shaded)._encoded().model
        left = Reasoner(model, solution, _WHAT_IFS).close(self.run)
        self.run.raise_if_stopped()
        return not left

    def fewer_than(self, best: frozenset[Cell]) -> tuple[frozenset[Cell], bool]:
        """Breadth first, so that the first set of changes to work is a smallest one."""
        if len(best) > _MOST_PROVED:
            return best, False
        level: list[frozenset[Cell]] = [frozenset()]
        self.work = 0
        for size in range(len(best)):
            following: dict[frozenset[Cell], None] = {}
            for changed in level:
                if (tries := (_MOST_WORK - self.work) // len(self.cells)) < 1:
                    return best, False
                if not (rivals := self.rivals(changed)):
                    return changed, True
                if size + 1 < len(best) and len(following) <= tries and self._apart(rivals) < len(best) - size:
                    cells = self.in_line_with(rivals[0])
                    following |= dict.fromkeys(changed | {cell} for cell in cells if cell not in changed)
            level = list(following)
        return best, True

    def _apart(self, rivals: list[frozenset[Cell]]) -> int:
        """A floor on the changes still needed: one cell is in line with at most two rivals that share no line."""
        taken: set[int] = set()
        apart = 0
        for rival in rivals:
            lines = {line for row, col in rival for line in (row, ~col)}
            if taken.isdisjoint(lines):
                taken, apart = taken | lines, apart + 1
        return (apart + 1) // 2


def _typed_rows(picture: str | Iterable[Iterable[object]]) -> list[list[bool]]:
    lines = picture.split("\n") if isinstance(picture, str) else picture
    rows = list(
        filter(None, (list[object]("".join(line.split()) if isinstance(line, str) else line) for line in lines))
    )
    if not rows:
        raise PuzzleError("the picture is empty")
    for row, marks in enumerate(rows):
        if len(marks) != len(rows[0]):
            raise PuzzleError(f"row {row + 1} of the picture has {len(marks)} cells, but the first has {len(rows[0])}")
        for col, mark in enumerate(marks):
            if mark not in list(_MARKS):
                raise PuzzleError(
                    f"expected # or . at {cell_name((row, col))} of the picture, not {quoted(mark)}; "
                    "an image is given as a pathlib.Path"
                )
    return [[_MARKS[mark] for mark in marks] for marks in rows]


def _image_rows(path: os.PathLike[str], width: int | None) -> list[list[bool]]:
    from PIL import Image

    try:
        with Image.open(os.fspath(path)) as file:
            image = Image.alpha_composite(Image.new("RGBA", file.size, "white"), file.convert("RGBA")).convert("L")
    except (OSError, Image.DecompressionBombError) as error:
        raise PuzzleError(f"cannot read {quoted(os.fspath(path))} as an image: {error}") from None
    if width is None and max(image.size) > Nonogram.max_side:
        raise PuzzleError(
            f"the image has {image.width}x{image.height} pixels; give width= or --size, in cells, to scale it"
        )
    cols = whole_number(image.width if width is None else width, "width", 1, Nonogram.max_side)
    rows = max(1, round(image.height * cols / image.width))
    check_shape(rows, cols, Nonogram.max_side)
    greys = image.resize((cols, rows), Image.Resampling.BOX).tobytes()
    return [[grey < 128 for grey in greys[at : at + cols]] for at in range(0, len(greys), cols)]
