"""Skyscrapers: a Latin square of heights, with edge clues that count the buildings in view."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import accumulate, chain
from typing import Self

from puzzlecore.core.puzzle import in_rows
from puzzlecore.logic.engine.encoding import ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, LEVELS, MEDIUM, PATTERN, ladder
from puzzlecore.logic.engine.symmetry import canonical
from puzzlecore.logic.exchange.skyscrapers import SkyscrapersExchange
from puzzlecore.logic.generators.request import SYMMETRIC, Request
from puzzlecore.logic.geometry import Sides
from puzzlecore.logic.kinds._latin import each_number_once, latin_square
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Margins, Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.limits import MAX_LATIN_SIDE
from puzzlecore.logic.puzzle import Kind


class Skyscrapers(Kind):
    """Put a building in every cell, so that each row and column holds each height once. A clue at the edge counts
    the buildings seen from there; taller ones hide shorter ones behind them."""

    givens = Numbers(key="fixed_cells", blank=0)
    sights = Margins(1, key="visibility")
    cell = Digits(given=givens)

    square = True
    max_side = MAX_LATIN_SIDE
    usual_side = 6
    _exchange = SkyscrapersExchange
    _options = (SYMMETRIC,)
    _proven_levels = LEVELS
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"rank": PATTERN}),
        (MEDIUM, {"confined": 2}),
        (HARD, {"confined": 4}),
        (HARD, {"waves": 3}),
        (HARD, {"waves": 4}),
        (EXTREME, {"waves": 6}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )
    _example_sides = (4, 5, 6)

    def instructions(self) -> Iterator[str]:
        yield each_number_once(self.size)
        yield (
            "Each number is the height of a building. A clue outside the grid says how many buildings you see "
            "from there, looking along its row or column. A taller building hides all the shorter ones behind it."
        )

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        return latin_square(self.cell, board)

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        skyline = self.cell.skyline(board.sightlines, seen=self.sights.flat(0))
        yield skyline.named("visibility", page="{place} must see {n:building}.")

    def _clash(self) -> str | None:
        top, bottom, left, right = self.sights
        for what, near, far in (("column", top, bottom), ("row", left, right)):
            for number, (one, other) in enumerate(zip(near, far, strict=True), 1):
                # Both see the tallest building, and no other is seen from both ends.
                if one and other and not min(3, self.size + 1) <= one + other <= self.size + 1:
                    return f"{what} {number} cannot show {one} from one end and {other} from the other"
        return super()._clash()

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.latin_clues import digits_of, shape_alone

        size = request.rows
        while True:
            solution = request.any_solution(shape_alone(cls, size))
            rows = in_rows(digits_of(solution, size), size)
            cols = list(zip(*rows, strict=True))
            lines = (line[::way] for lines in (cols, rows) for way in (1, -1) for line in lines)
            seen = [len(set(accumulate(line, max))) for line in lines]
            switched = cls(size, sights=Sides.from_flat(seen, size, size))._switched("visibility")
            kept = request.thin_with_sights(switched, solution, solution, switched.switches)
            givens = tuple(height * (given in kept) for height, given in zip(chain(*rows), solution, strict=True))
            sights = [clue if switch in kept else None for clue, switch in zip(seen, switched.switches, strict=True)]
            yield cls(size, givens, Sides.from_flat(sights, size, size))

    def _fingerprint(self) -> Hashable:
        return self.name, canonical(self.sights.round(self.givens))
