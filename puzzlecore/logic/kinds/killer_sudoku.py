"""Killer Sudoku: a Sudoku whose cages add up to their clues."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.scene import INK, THIN, Line, Polygon, Scene, Shape, Text, cell_outlines, centre_of
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.encoding import EASY, MEDIUM, PATTERN
from puzzlecore.logic.exchange.killer_sudoku import KillerSudokuExchange
from puzzlecore.logic.formats.sudoku_forms import usual_box
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.kinds._cage_clues import in_corner, in_first_cells
from puzzlecore.logic.kinds._latin import LATIN_LADDER, each_number_once, latin_square
from puzzlecore.logic.kinds._left_over import left_over
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Cages, Numbers, Setting
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import confine
from puzzlecore.logic.printed_answers import as_answer
from puzzlecore.logic.puzzle import Kind
from puzzlecore.logic.tellers import fillings


class KillerSudoku(Kind):
    """Fill the grid so that every row, column and box holds each number once. The numbers in a dashed cage add up to
    the sum in its corner, and none is repeated in it."""

    cages = Cages(dashed=True)
    sums = Numbers(1, 999, look=in_corner)
    givens = Numbers()
    box_rows = Setting(0, least=0)  # 0 for the usual boxes
    cell = Digits(given=givens)

    square = True
    max_side = 16
    usual_side = 9
    _exchange = KillerSudokuExchange
    _rungs = LATIN_LADDER
    _proven_levels = (EASY, MEDIUM)
    _lowest_hint_rank = PATTERN  # its hint rule only shortens what-ifs
    _example_sides = (4, 6, 9)

    def instructions(self) -> Iterator[str]:
        yield each_number_once(self.size, self.box)
        yield (
            "The numbers in a dashed cage add up to the small number in its corner, and none is repeated in the cage."
        )

    def _example_options(self) -> dict[str, Any]:
        return {}  # the shape of the boxes goes with the size

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size % self.box[0]:
            raise PuzzleError(f"boxes of {self.box_rows} rows do not fit a side of {self.size}")
        vars(self)["box_rows"] = 0 if self.box == usual_box(self.size) else self.box_rows
        vars(self)["sums"] = KillerSudoku.sums.settle(in_first_cells(self.cages, self.sums, "sum"), *self.shape)

    @property
    def box(self) -> tuple[int, int]:
        """Rows, then columns."""
        return (self.box_rows, self.size // self.box_rows) if self.box_rows else usual_box(self.size)

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        yield from latin_square(self.cell, board)
        yield self.cell.different(board.boxes(*self.box)).named("box", rank=("bookkeeping", "obvious"))
        yield from (confine("box", other) for other in ("row", "column", "cell"))

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        sums = [total for total in self.sums if total]
        yield self.cell.sums(self.cages.groups, sums, different=True).named(
            "cage", technique="cage sum", pattern="cage needs it"
        )
        yield from left_over(self.cell, board, self.box, self.cages, sums)

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        """A person looks at the cages with one or two open cells before the others."""
        if self.size <= 9:
            rule = self.cell.sums(self.cages.groups, [*filter(None, self.sums)], different=True, by="two open")
            reason = "what is left of {place} has to bring it to {n}"
            yield rule.named("last cells", rank="obvious", technique="last cells", reason=reason).told_by(
                fillings.usual
            )

    def draw(self, grid: Grid | None) -> Iterable[Shape]:
        return drawing.borders(self._frame.board.boxes(*self.box))

    def _scene(self, grid: Grid | None) -> Scene:
        """A terminal has no room for dashes inside the cells. There the thin lines are the cages', not the grid's,
        and a box's line has a gap where a cage crosses it."""
        rings = [ring for cells in self.cages.groups for ring in cell_outlines(cells)]
        shapes: list[Shape] = [Polygon(ring, stroke=INK, width=THIN, medium="terminal") for ring in rings]
        shapes += (Text(centre_of(cell), "·", medium="terminal") for cell in self._frame.board.cells)
        down, across = self.box
        for (top, left), (row, col) in self._frame.board.link_space.places:
            is_crossing = (top // down, left // across) != (row // down, col // across)
            if is_crossing and self.cages.at((top, left)) == self.cages.at((row, col)):
                shapes.append(Text(((left + col + 1) / 2, (top + row + 1) / 2), " ", medium="terminal"))
        for shape in super()._scene(grid).shapes:
            if isinstance(shape, Line):
                shapes.append(replace(shape, medium="picture"))
            elif not (isinstance(shape, Polygon) and shape.medium == "terminal"):
                shapes.append(shape)
        return as_answer(Scene(tuple(shapes)), ()) if grid else Scene(tuple(shapes))

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.latin_clues import caged

        side = request.rows
        down, across = usual_box(side)
        if down == 1:
            raise PuzzleError(f"a side of {side} cannot be cut into boxes; choose one such as 4, 6 or 9")
        boxes = [row // down * down + col // across for row in range(side) for col in range(side)]
        return caged(cls, request, 1, boxes)
