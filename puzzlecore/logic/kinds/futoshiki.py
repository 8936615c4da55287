"""Futoshiki: a Latin square with signs between some neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import INK, Polygon, Scene, Shape, rectangle
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.encoding import EASY
from puzzlecore.logic.exchange.futoshiki import FutoshikiExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.kinds._latin import LATIN_LADDER, latin_square
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.signs import Signs
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind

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
    _rungs = LATIN_LADDER

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        return latin_square(self.cell, board)

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        pairs = self.signs.pairs
        yield self.cell.increasing(pairs).named(
            "sign",
            place=lambda index: " is less than ".join(map(cell_name, pairs[index])),
            technique="sign",
            pattern="sign pattern",
            reason="{place}",
            breach="it could not be that {place}",
            fault="a sign says that {place}",
            page="A sign says that {place}.",
        )

    def _scene(self, grid: Grid | None) -> Scene:
        """A picture has boxes that stand apart, in place of a grid."""
        shapes: list[Shape] = [replace(shape, medium="terminal") for shape in drawing.board(*self.shape)]
        for row, col in self._frame.board.cells:
            box = rectangle(col + _GAP, row + _GAP, 1 - 2 * _GAP, 1 - 2 * _GAP)
            shapes.append(Polygon(box, stroke=INK, width=0.03, medium="picture"))
        shapes += Futoshiki.signs.over(self.signs)
        return Scene((*shapes, *self.cell.draw(grid, self._start())))

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.latin_clues import digits_of, givens_among, thinned

        side, random = request.rows, request.random
        blank = cls(side)
        board, encoding = blank._frame.board, blank._encoded()
        while True:
            solution = request.any_solution(encoding)
            digits = dict(zip(board.cells, digits_of(solution, side), strict=True))
            full = cls(side, signs=[(a, b) if digits[a] < digits[b] else (b, a) for a, b in board.link_space.places])
            switched = full._switched("sign")
            # Most givens go before any sign does, so that the signs make the puzzle.
            givens = random.shuffled(solution)
            late = side * (2 if request.level == EASY else 1)
            order = givens[late:] + random.shuffled([*givens[:late], *switched.switches])
            kept = thinned(request, switched, solution, [(clue,) for clue in order])
            signs = [pair for pair, switch in zip(full.signs.pairs, switched.switches, strict=True) if switch in kept]
            yield cls(side, givens_among(kept, solution, side), signs)
