"""The jigsaw puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, cast

from puzzlecore.core.errors import PuzzleError, SearchTimeout, quoted
from puzzlecore.core.puzzle import Grid, Puzzle, Solution, Violation, require_shape
from puzzlecore.core.randomness import EXAMPLE_SEED, Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Scene
from puzzlecore.core.text import Source
from puzzlecore.jigsaw import answers, checking, drawing
from puzzlecore.jigsaw.limits import checked_edge, checked_size
from puzzlecore.jigsaw.misfits import find_misfit
from puzzlecore.jigsaw.pbm import each_pbm
from puzzlecore.jigsaw.pieces import RIM_BYTES, Layout, each_raster


@dataclass(frozen=True)
class Jigsaw(Puzzle):
    """`width` by `height` pieces of `edge` cells a side. Get one from `cut`, `load`, `parse` or `generate`.

    An answer's grid has a line of solution.txt in each place, such as "p0044.pbm 270", or "." for none.
    """

    width: int
    height: int
    edge: int
    names: tuple[str, ...] = field(repr=False)
    rims: bytes = field(repr=False)
    # Pieces alone do not say which way round the board lies, so an answer to them may lie either way.
    either_way: bool = field(default=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        checked_size(self.width, self.height)
        checked_edge(self.edge)
        count = self.width * self.height
        if len(self.names) != count or len(self.rims) != count * RIM_BYTES:
            raise PuzzleError(f"a {self.width}x{self.height} jigsaw has {count} pieces")

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def kind(self) -> str:
        return "jigsaw"

    def _instructions(self) -> Iterator[str]:
        yield f"Fit the pieces together into a rectangle, {self.width} across and {self.height} down."
        yield "Use each piece once, and leave no gap or overlap. Pieces may be turned round, but not flipped over."

    def _example(self) -> Solution | None:
        return self._kind().generate((3, 2), None, Random(EXAMPLE_SEED), Run(threads=1), edge=self.edge).solve()

    def bitmaps(self) -> dict[str, list[str]]:
        """Each piece's rows of 0 and 1, by its name."""
        rasters = each_raster(self.rims, self.edge)
        return {name: raster.decode().split() for name, raster in zip(self.names, rasters, strict=True)}

    def _search(self, limit: int | None, run: Run) -> Iterator[Grid]:
        from puzzlecore.jigsaw.solving import Solver

        solver = Solver(self.rims, self.width, self.height, self.edge, run)
        try:
            for layout in solver.layouts():
                yield answers.grid_of(layout, self.names, self.width)
        except SearchTimeout as timeout:
            timeout.found = answers.grid_of(cast(Layout, timeout.found), self.names, self.width)
            raise

    def _why_unsolvable(self, run: Run) -> str | None:
        return find_misfit(self.width, self.height, self.edge, self.names, self.rims)

    def _facing(self, grid: Grid) -> Jigsaw:
        """This puzzle, the way round that `grid` lies."""
        if self.either_way and len(grid) == self.width != self.height:
            return replace(self, width=self.height, height=self.width)
        return self

    def _violations(self, grid: Grid) -> Iterator[Violation]:
        return checking.violations(self._facing(grid), grid)

    def _layout(self, grid: Grid) -> tuple[Jigsaw, Layout]:
        facing = self._facing(grid)
        require_shape(grid, facing.height, facing.width)
        return facing, answers.layout_of(grid, self.names)

    def _scene(self, grid: Grid | None) -> Scene:
        if grid is None:
            return drawing.draw_loose(self.rims, self.width, self.height, self.edge)
        facing, layout = self._layout(grid)
        return drawing.draw_assembled(self.rims, layout, facing.width, self.edge)

    def _read_answer(self, source: Source) -> Grid:
        tokens = answers.read_lines(source, len(self.names))
        widths = dict.fromkeys((self.width, self.height)) if self.either_way else [self.width]
        grids = [answers.in_rows(tokens, width) for width in widths]
        return min(grids, key=self._faults_up_to_100) if grids[1:] else grids[0]

    def _faults_up_to_100(self, grid: Grid) -> int:
        """Tells the right way round from the wrong one, which has faults all over, without finding them all."""
        return sum(1 for _ in zip(self._violations(grid), range(100), strict=False))

    def _answer_text(self, grid: Grid) -> str:
        return answers.answer_text(grid)

    def _text(self, format: str) -> str:
        size = b"" if self.either_way else b"size: %dx%d\n" % (self.width, self.height)
        return b"".join(chain([size], each_pbm(self.names, self.rims, self.edge))).decode()

    def _json(self) -> dict[str, Any]:
        return ({} if self.either_way else {"shape": [self.height, self.width]}) | {"bitmaps": self.bitmaps()}


def solved_layout(solution: Solution) -> tuple[Jigsaw, Layout]:
    """A solution's puzzle and layout. It must be a true one: material is about to be cut by it."""
    if not isinstance(solution, Solution) or not isinstance(solution.puzzle, Jigsaw):
        raise PuzzleError(f"expected the solution of a jigsaw, not {quoted(solution)}")
    if fault := next(solution.puzzle._violations(solution.grid), None):
        raise PuzzleError(f"this is no solution: {fault}")
    return solution.puzzle._layout(solution.grid)
