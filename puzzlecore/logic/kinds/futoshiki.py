"""Futoshiki: a Latin square with signs between some neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import INK, Polygon, Scene, Shape, rectangle
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.encoding import EASY, HARD, MEDIUM
from puzzlecore.logic.exchange.futoshiki import FutoshikiExchange
from puzzlecore.logic.generators.request import CLUES, Request
from puzzlecore.logic.kinds._latin import LATIN_LADDER, each_number_once, latin_square
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.signs import Signs
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind
from puzzlecore.logic.tellers.fillings import inequality

_GAP = 0.15  # round each cell's box, which leaves room for the signs


class Futoshiki(Kind):
    """Fill the grid so that every row and column holds each number once. A sign between two cells points to the
    smaller number."""

    givens = Numbers()
    signs = Signs()
    cell = Digits(given=givens)

    square = True
    max_side = 32
    usual_side = 6
    _exchange = FutoshikiExchange
    _options = (CLUES,)
    _rungs = LATIN_LADDER
    _proven_levels = (EASY, MEDIUM, HARD)
    _example_sides = (4, 5, 6)

    def instructions(self) -> Iterator[str]:
        yield each_number_once(self.size)
        yield "A sign between two cells points to the smaller of their numbers, as in 1 < 3."

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        return latin_square(self.cell, board)

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        pairs = self.signs.pairs
        yield (
            self.cell.increasing(pairs)
            .named(
                "sign",
                place=lambda index: " is less than ".join(map(cell_name, pairs[index])),
                technique="sign",
                pattern="sign pattern",
                reason="{place}",
                breach="it could not be that {place}",
                fault="a sign says that {place}",
                page="A sign says that {place}.",
            )
            .told_by(inequality)
        )

    def _scene(self, grid: Grid | None) -> Scene:
        """A picture has boxes that stand apart, in place of a grid."""
        shapes: list[Shape] = [replace(shape, medium="terminal") for shape in drawing.board(*self.shape)]
        for row, col in self._frame.board.cells:
            box = rectangle(col + _GAP, row + _GAP, 1 - 2 * _GAP, 1 - 2 * _GAP)
            shapes.append(Polygon(box, stroke=INK, width=0.03, medium="picture"))
        shapes += Futoshiki.signs.over(self.signs)
        if grid:
            shapes += (shape for marks in self._frame.pencil_marks(grid) for shape in drawing.pencil_marks(*marks))
            grid = self._frame.without_pencil_marks(grid)
        return Scene((*shapes, *self.cell.draw(grid, self._start())))

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.latin_clues import givens_and_signs

        while True:
            yield givens_and_signs(cls, request)
