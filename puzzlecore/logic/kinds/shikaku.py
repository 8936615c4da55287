"""Shikaku: rectangles that each hold one number, which is their area."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

from puzzlecore.logic.engine.encoding import ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, ladder
from puzzlecore.logic.exchange.shikaku import ShikakuExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.open_numbers import OpenNumbers
from puzzlecore.logic.language.regions import Regions
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind


class Shikaku(Kind):
    """Cut the whole board into rectangles along the grid lines.
    Each rectangle holds exactly one number, which is how many cells it has."""

    areas = OpenNumbers(1, 10_000)
    region = Regions()

    usual_side = 10
    max_side = 100
    _exchange = ShikakuExchange
    _proven_levels = (EASY, MEDIUM, HARD)
    _rungs = ladder(
        (EASY, {}),
        (MEDIUM, {"rank": DIRECT}),
        (HARD, {"waves": 2}),
        (EXTREME, {"waves": 4}),
        (EXTREME, {"waves": 12}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def instructions(self) -> Iterator[str]:
        yield (
            "Draw along the grid lines to divide the whole board into rectangles, which may be squares. Each "
            "rectangle holds exactly one number, which says how many cells it has."
        )

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.region.rectangles(self.areas).named("rectangle")

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.rectangles import drafts

        return drafts(cls, request)
