"""Star Battle: the same number of stars in every row, column and cage, and no two touching."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Self

from puzzlecore.core.kind import Option
from puzzlecore.core.puzzle import in_rows
from puzzlecore.core.scene import ANSWER_INK, Cell, Polygon, Shape, Text, centre_of
from puzzlecore.logic.engine.encoding import ADVANCED, ANY_LENGTH, EASY, EXTREME, HARD, MEDIUM, ladder
from puzzlecore.logic.engine.symmetry import canonical, in_order_of_appearance
from puzzlecore.logic.exchange.star_battle import StarBattleExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.geometry import counted
from puzzlecore.logic.kinds._star_counts import blocks_in_cages, blocks_in_strips, cages_across_cuts
from puzzlecore.logic.language.board import Groups
from puzzlecore.logic.language.choices import Symbols
from puzzlecore.logic.language.clues import NO_CAGE, Cages, Setting
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Count, Statement
from puzzlecore.logic.language.terms import confine
from puzzlecore.logic.puzzle import Kind

if TYPE_CHECKING:
    from puzzlecore.logic.engine.encoding import Encoding
    from puzzlecore.logic.setting.reshaping import Layout
    from puzzlecore.logic.tellers.narrator import Narrator


def _star(cell: Cell, is_given: bool) -> list[Shape]:
    x, y = centre_of(cell)
    spokes = ((0.15 if point % 2 else 0.38, point * math.pi / 5) for point in range(10))
    points = tuple((x + reach * math.sin(angle), y + 0.03 - reach * math.cos(angle)) for reach, angle in spokes)
    return [Polygon(points, ANSWER_INK, medium="picture"), Text((x, y), "★", fill=ANSWER_INK, medium="terminal")]


def _confinement(inner: str, outer: str, groups: int) -> str:
    if groups == 1:
        return "one group within another"
    return "cages within lines" if inner == "cage" else "lines within cages" if outer == "cage" else "crossing lines"


class StarBattle(Kind):
    """Place stars so that every row, column and outlined cage holds the number shown.
    No two stars touch, even at a corner."""

    stars: Setting[int] = Setting(
        most=Kind.max_side, key="star_number", about="the number of stars", note=lambda stars: counted(stars, "star")
    )
    cages = Cages()
    cell = Symbols(
        starred="*", empty=".", except_at=cages, looks={"*": _star}, spellings={"★": "*"} | dict.fromkeys("xX-", ".")
    )

    usual_side = 10
    _exchange = StarBattleExchange
    _options = (
        Option("stars", "stars in each row, column and cage (by default, to suit the size)", ("generate",), int, "N"),
    )
    # No direct rule can start a Star Battle, so the plainest patterns count as easy.
    _rungs = ladder(
        (EASY, {"confined": 1}),
        (EASY, {"waves": 2}),
        (MEDIUM, {"confined": 2}),
        (MEDIUM, {"confined": 4}),
        (HARD, {"rank": ADVANCED}),
        (HARD, {"waves": 3}),
        (HARD, {"confined": 8}),
        (EXTREME, {"waves": 5}),
        (EXTREME, {"trial_rank": ADVANCED}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"waves": ANY_LENGTH}),
        (EXTREME, {"inner": 2}),
        (EXTREME, {"inner": 6}),
    )

    def instructions(self) -> Iterator[str]:
        stars = counted(self.stars, "star")
        yield (
            f"Put stars in some cells, so that every row, every column and every outlined region holds exactly {stars}."
        )
        yield "No two stars may touch, not even at a corner."

    def _legend(self) -> dict[str, str]:
        is_partial = sum(map(len, self.cages.groups.numbers)) < self.rows * self.cols
        return super()._legend() | ({"outside": "A cell outside every region holds no star."} if is_partial else {})

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        yield self._holds_its_stars(board.rows, "row")
        yield self._holds_its_stars(board.columns, "column")
        yield self.cell.starred.count(board.blocks(min(2, self.rows), min(2, self.cols)), most=1).named(
            "touching",
            technique="no touching",
            reason="stars may not touch",
            breach="two stars would touch",
            fault="the stars at {cells} touch",
            page="Stars may not touch.",
            pattern="crowding",
        )
        if self.stars > 2:
            yield from blocks_in_strips(board, self.stars)

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield (cages := self._holds_its_stars(self.cages.groups, "cage"))
        yield confine("cage", "row", "column").named("confinement", technique=_confinement)
        if self.stars > 1:
            yield from blocks_in_cages(board, cages, self.stars)
            yield from cages_across_cuts(board, cages, self.stars)

    def _holds_its_stars(self, groups: Groups, name: str) -> Count:
        stars = "its star" if self.stars == 1 else "its {n} stars"
        return self.cell.starred.count(groups, exactly=self.stars).named(
            name,
            technique=("full group", "last cells"),
            reason=("{place} already has " + stars, "{place} has just enough cells left for " + stars),
            breach=("{place} would have more than " + stars, "{place} would have no room for " + stars),
            fault="{place} has {found:star}, and needs {n}",
            partly="room for",
            blame="group",
            page="{place} must hold {n:star}.",
            pattern="crowding",
        )

    def _narrator(self, encoding: Encoding) -> Narrator:
        from puzzlecore.logic.kinds._star_words import StarNarrator

        return StarNarrator(self, encoding)

    def _clash(self) -> str | None:
        cages = max(self.cages) + 1
        if not self.rows == self.cols == cages:
            found = f"{counted(self.rows, 'row')}, {counted(self.cols, 'column')} and {counted(cages, 'cage')}"
            return f"{found} cannot all hold the same number of stars"
        return super()._clash()

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.cages import drafts

        return drafts(cls, request)

    def _layout(self) -> type[Layout]:
        from puzzlecore.logic.setting.reshaping import Borders

        return Borders

    def _fingerprint(self) -> Hashable:
        cages = in_rows((cage - NO_CAGE for cage in self.cages), self.cols)
        return self.name, self.stars, canonical(cages, in_order_of_appearance)
