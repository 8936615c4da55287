"""A tour, numbered from 1, with some of its numbers hidden."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from puzzlecore.core.grids import format_grid
from puzzlecore.core.puzzle import Grade, Grid, Hint, Puzzle, Solution, Violation, require_shape
from puzzlecore.core.randomness import EXAMPLE_SEED, Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell, Scene
from puzzlecore.core.text import Source
from puzzlecore.paths import checking, clashes, drawing, grading, solving
from puzzlecore.paths.board import Board, unpacked
from puzzlecore.paths.names import KIND_OF_MOVE

if TYPE_CHECKING:
    from puzzlecore.core.play import Play

_STEPS = {
    "knight": "Each number is a knight's move from the one before: two cells across and one up or down, or two up or "
    "down and one across. The move jumps over whatever lies between.",
    "king": "The numbers make one chain: each touches the one before it, at a side or at a corner.",
    "orthogonal": "The numbers make one chain: each is directly above, below or beside the one before it, never "
    "diagonally.",
}


@dataclass(frozen=True, repr=False)
class PathPuzzle(Puzzle):
    """A Kixote, Hidato or Numbrix. `parse`, `load` and `generate` make them."""

    _board: Board
    _placed: tuple[int, ...]  # each number's cell index, or -1 where it is hidden

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def kind(self) -> str:
        return KIND_OF_MOVE[self.move]

    @property
    def move(self) -> str:
        return str(self._board.move)

    @property
    def width(self) -> int:
        return self._board.width

    @property
    def height(self) -> int:
        return self._board.height

    @property
    def holes(self) -> frozenset[Cell]:
        return self._board.holes

    @property
    def clues(self) -> dict[Cell, int]:
        """The numbers that are shown, from the least."""
        return {self._board.cell(index): number for number, index in enumerate(self._placed, 1) if index >= 0}

    @property
    def grid(self) -> Grid:
        """The clues, with "." for a hidden number and "#" for a hole."""
        return self._board.numbered(self._placed)

    def _instructions(self) -> Iterator[str]:
        yield f"Fill the empty cells so that the grid holds each number from 1 to {self._board.total} once."
        yield _STEPS[self.move]

    def _legend(self) -> dict[str, str]:
        return {"holes": "Dark cells take no number."} if self.holes else {}

    def _example(self) -> Solution | None:
        side = 5 if self.move == "knight" else 4
        holes = {"holes": 1 if self.move == "knight" else 2} if self.holes else {}
        return self._kind().generate((side, side), "easy", Random(EXAMPLE_SEED), Run(threads=1), **holes).solve()

    def __repr__(self) -> str:
        return f"<PathPuzzle: {self.kind}, {self.width}x{self.height}, {len(self.clues)} clues>"

    def _search(self, limit: int | None, run: Run) -> Iterator[Grid]:
        return (self._board.numbered(unpacked(path)) for path in solving.paths(self._board, self._placed, run))

    def _count(self, limit: int | None, run: Run) -> int:
        return solving.count(self._board, self._placed, limit, run)

    def _violations(self, grid: Grid) -> Iterator[Violation]:
        return checking.violations(self._board, self.clues, grid)

    def _hint(self, grid: Grid | None, run: Run) -> Hint | None:
        return next(self._hints(grid, run), None)

    def _hints(self, grid: Grid | None, run: Run) -> Iterator[Hint]:
        from puzzlecore.paths.hints.walking import hints

        return hints(self._board, self._placed, self.grid if grid is None else grid, run)

    def _hint_scene(self, hint: Hint, so_far: Grid | None) -> Scene:
        from puzzlecore.paths.hints.picture import marked_argument

        if hint._trace is None:
            return super()._hint_scene(hint, so_far)
        return marked_argument(self._board, self._scene(hint.grid), hint, hint._trace)

    def _is_routine(self, hint: Hint) -> bool:
        return hint._trace is None and super()._is_routine(hint)

    def _grade(self, run: Run) -> Grade:
        return grading.grade(self._board, self._placed, run)

    def _play(self, run: Run, hints: bool) -> tuple[Play, ...]:
        from puzzlecore.paths.play import plays

        return plays(self, run, hints)

    def _why_unsolvable(self, run: Run) -> str | None:
        return clashes.plain_reason(self._board, self._placed, run)

    def _text(self, format: str) -> str:
        return format_grid(self.grid)

    def _json(self) -> dict[str, Any]:
        return {
            "shape": [self.height, self.width],
            "fixed_cells": [{"row": row, "col": col, "val": val} for (row, col), val in sorted(self.clues.items())],
            "holes": [{"row": row, "col": col} for row, col in sorted(self.holes)],
        }

    def _scene(self, grid: Grid | None) -> Scene:
        clues, written, marks = self.clues, {}, {}
        if grid is not None:
            require_shape(grid, self.height, self.width)
            for row, col in self._board.open_cells():
                if number := checking.number_in(grid[row][col]):
                    written[row, col] = number
                elif noted := checking.marks_in(grid[row][col]):
                    marks[row, col] = noted
        return drawing.draw_puzzle(self._board, clues, written, marks)

    def _read_answer(self, source: Source) -> Grid:
        from puzzlecore.paths.tokens import read_answer

        return read_answer(source)

    def _fingerprint(self) -> Hashable:
        """The least of the grid's eight turns and flips, numbered from either end."""
        forms = []
        for placed in (self._placed, self._placed[::-1]):
            grid = self._board.numbered(placed)
            for turned in (grid, tuple(zip(*grid, strict=True))):
                mirrored = tuple(row[::-1] for row in turned)
                forms += [turned, turned[::-1], mirrored, mirrored[::-1]]
        return self.kind, "\n".join(map(" ".join, min(forms)))
