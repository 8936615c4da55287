"""Jigsaw Sudoku: a Sudoku whose boxes are regions of any shape."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import ADVANCED, EASY, MEDIUM
from puzzlecore.logic.exchange.jigsaw_sudoku import JigsawSudokuExchange
from puzzlecore.logic.generators.request import SYMMETRIC, Request
from puzzlecore.logic.geometry import cells_name, counted
from puzzlecore.logic.kinds._cage_clues import require_cover
from puzzlecore.logic.kinds._latin import JIGSAW_LADDER, each_number_once, latin_square
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Cages, Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import confine, count
from puzzlecore.logic.puzzle import Kind

_MOST_LEFT_OVER = 4
_DRAFTS_PER_LAYOUT = 20


class JigsawSudoku(Kind):
    """Fill the grid so that every row, column and outlined region holds each number once."""

    regions = Cages("region")
    givens = Numbers()
    cell = Digits(given=givens)

    square = True
    max_side = 31
    usual_side = 9
    _exchange = JigsawSudokuExchange
    _rungs = JIGSAW_LADDER
    _proven_levels = (EASY, MEDIUM)
    _lowest_hint_rank = ADVANCED
    _options = (SYMMETRIC,)
    _usually_symmetric = True

    def instructions(self) -> Iterator[str]:
        yield each_number_once(self.size, regions=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_cover(self.regions)
        for index, cells in enumerate(self.regions.groups.numbers):
            if len(cells) != self.size:
                name = self.regions.groups.name(index)
                raise PuzzleError(f"{name} has {counted(len(cells), 'cell')}, but each needs {self.size}")

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        return latin_square(self.cell, board)

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.cell.different(self.regions.groups).named(
            "region", rank=("bookkeeping", "obvious"), pattern="region needs it"
        )
        yield from (confine("region", other) for other in ("row", "column", "cell"))

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        """The law of leftovers: what regions push over a grid line holds the same numbers as what they leave behind."""
        facts, sizes, names = [], [], []
        for (axis, noun), line in product(enumerate(("row", "column")), range(1, self.size)):
            inside, outside = list[Cell](), list[Cell]()
            for cells in self.regions.groups:
                near, far = ([cell for cell in cells if (cell[axis] < line) == side] for side in (True, False))
                if len(near) <= len(far):
                    inside += near
                else:
                    outside += far
            if 0 < len(inside) == len(outside) <= _MOST_LEFT_OVER:
                name = f"{cells_name(inside)} must hold the same numbers as {cells_name(outside)}"
                for digit in self.cell.terms():
                    facts.append([digit[cell] for cell in inside] + [-digit[cell] for cell in outside])
                    sizes.append(len(outside))
                    names.append(f"{name}, which is what regions leave over across the line after {noun} {line}")
        rule = count(facts, exactly=sizes).implied()
        yield rule.named(
            "leftovers", place=names.__getitem__, reason="{place}", technique="law of leftovers", rank="advanced"
        )

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.jigsaw_regions import irregular
        from puzzlecore.logic.generators.latin_clues import givens_in_regions

        while True:
            blank = irregular(cls, request)
            encoding = blank._encoded()
            for _ in range(_DRAFTS_PER_LAYOUT):
                givens = givens_in_regions(request, encoding, list(blank.regions))
                yield blank._with(givens=givens) if givens else None
