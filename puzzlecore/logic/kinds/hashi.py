"""Hashi: single and double bridges that join numbered islands into one network."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

from puzzlecore.core.scene import INK, PAPER, Cell, Dot, Shape, Text, centre_of
from puzzlecore.logic.engine.encoding import (
    ADVANCED,
    ANY_LENGTH,
    DIRECT,
    EASY,
    EXTREME,
    HARD,
    MEDIUM,
    PATTERN,
    ladder,
)
from puzzlecore.logic.exchange.hashi import HashiExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.bridges import Bridges
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.open_numbers import OpenNumbers
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind


def _island(cell: Cell, number: int) -> list[Shape]:
    centre = centre_of(cell)
    return [
        Dot(centre, 0.42, PAPER, stroke=INK, width=0.05, medium="picture"),
        Text(centre, str(number), 0.55, bold=True),
    ]


class Hashi(Kind):
    """Join the islands with straight bridges, across or down, so that each has as many as its number.
    Two islands share at most two bridges. Bridges cross nothing, and link all the islands into one network."""

    islands = OpenNumbers(1, 8, look=_island)
    bridge = Bridges(between=islands)

    usual_side = 10
    max_side = 100
    _exchange = HashiExchange
    _proven_levels = (EASY, MEDIUM, HARD)
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"rank": PATTERN}),
        (HARD, {"rank": ADVANCED}),
        (HARD, {"waves": 3, "trial_rank": ADVANCED}),
        (EXTREME, {"waves": 5}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def instructions(self) -> Iterator[str]:
        yield (
            "Each circle is an island. Join the islands with straight bridges, across or down, so that each "
            "island has as many bridges as its number. Two islands may be joined by one bridge or by two."
        )
        yield (
            "A bridge may not cross an island or another bridge. In the end, you must be able to walk from any "
            "island to any other."
        )

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.bridge.network(self.islands).named("network")

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.networks import drafts

        return drafts(cls, request)
