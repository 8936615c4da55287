"""Nurikabe: numbered islands in one connected sea."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Self

from puzzlecore.core.puzzle import in_rows
from puzzlecore.logic.engine.encoding import (
    ANY_LENGTH,
    DIRECT,
    EASY,
    EXTREME,
    HARD,
    MEDIUM,
    NESTED_WHAT_IFS,
    PATTERN,
    ladder,
)
from puzzlecore.logic.engine.symmetry import canonical
from puzzlecore.logic.exchange.nurikabe import NurikabeExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.choices import Shading
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.open_numbers import ANY, OpenNumbers
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import count
from puzzlecore.logic.puzzle import Kind

_LARGEST_WITH_SMALL_SEA = 1600  # cells; the rules for a small sea grow as their square


class Nurikabe(Kind):
    """Shade one connected sea that has no 2x2 pool. Each island that is left holds one number, which is how many cells
    it has. Islands may touch only at corners."""

    sizes = OpenNumbers(1, 9999)
    cell = Shading("sea", "land", except_at=sizes)

    max_side = 100
    _exchange = NurikabeExchange
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"rank": PATTERN}),
        (MEDIUM, {"waves": 1}),
        (MEDIUM, {"waves": 2}),
        (HARD, {"waves": 3}),
        (HARD, {"waves": 4}),
        (EXTREME, {"waves": 8}),
        (EXTREME, {"waves": ANY_LENGTH, "trial_rank": PATTERN}),
        *NESTED_WHAT_IFS,
    )

    def instructions(self) -> Iterator[str]:
        yield (
            "Shade some cells to make a sea, and leave the rest as islands. Each island holds exactly one number,"
            " which says how many cells it has. The cells of an island are joined through their sides, and two "
            "islands may touch only at a corner."
        )
        yield "The whole sea is joined through the sides of its cells, and it never covers a 2×2 square."

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.cell.sea.count(board.blocks(2, 2), most=3).named(
            "no pool",
            place="the 2x2 square from {first}",
            technique="no pool",
            reason="{place} may not be all sea",
            breach="{place} would be a pool",
            fault="{place} is a pool",
            page="The sea may not have a 2x2 pool.",
            pattern="pool pattern",
        )
        yield self.cell.sea.connected().named(
            "one sea",
            technique="one sea",
            reason="the sea must stay in one piece",
            breach="the sea would be cut in two",
            page="The sea must be in one piece.",
            pattern="sea pattern",
        )

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        sizes = {cell: None if size == ANY else size for cell, size in self.sizes.items()}
        yield self.cell.land.islands(sizes).named(
            "island",
            rank="pattern",
            technique="room to grow",
            reason="an island would otherwise have too little room to reach its size",
            breach="an island would have too little room",
            fault="the island at {cell} {trouble}",
            page="Each island holds one number, and has that many cells.",
            pattern="island pattern",
        )
        if None not in sizes.values():
            sea = len(board.cells) - sum(filter(None, sizes.values()))
            if 0 < sea < max(self.shape) and len(board.cells) <= _LARGEST_WITH_SMALL_SEA:
                for statement in self._small_sea(board, sea):
                    yield statement.implied().named(
                        "small sea",
                        rank="direct",
                        technique="small sea",
                        reason=f"the numbers leave just {sea} of the cells for the sea, all in one piece",
                        breach=f"the sea could not be one piece of size {sea}",
                    )

    def _small_sea(self, board: Draft, size: int) -> Iterator[Statement]:
        """Huge islands say little about any one cell, but the sea that they leave cannot spread far."""
        sea = self.cell.sea
        yield sea.count([board.cells], exactly=size)
        is_wet = board.helpers(len(board.lines))
        yield sea.count(board.lines, most=0, when=[-line for line in is_wet])
        yield sea.count(board.lines, least=1, when=is_wet)
        yield count([is_wet], most=size + 1)
        facts = list(zip(board.cells, sea.facts, strict=True))
        far = [[fact for (y, x), fact in facts if abs(y - row) + abs(x - col) >= size] for row, col in board.cells]
        yield count(far, most=0, when=sea)

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.seas import drafts

        return drafts(cls, request)

    def _fingerprint(self) -> Hashable:
        return self.name, canonical(in_rows([-1 if size == ANY else size or 0 for size in self.sizes], self.cols))
