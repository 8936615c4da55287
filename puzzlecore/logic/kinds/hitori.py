"""Hitori: shade out the repeated numbers."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import product
from typing import Self

from puzzlecore.core.puzzle import in_rows
from puzzlecore.core.scene import Cell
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
from puzzlecore.logic.exchange.hitori import HitoriExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.board import Groups
from puzzlecore.logic.language.choices import Shading
from puzzlecore.logic.language.clues import Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import count
from puzzlecore.logic.puzzle import Kind

_OPENINGS = {  # what the numbers show at a glance
    technique: {"rank": "direct", "technique": technique, "reason": reason, "breach": breach}
    for technique, reason, breach in (
        (
            "sandwich",
            "a cell between two equal numbers is beside whichever of them is shaded",
            "the equal numbers on either side of {place} would both stay",
        ),
        (
            "pair",
            "one of two equal numbers side by side must stay, which rules out any third in their line",
            "the pair in line with {place} would both be shaded",
        ),
        ("corner", "the equal numbers at a corner could otherwise shut that corner in", "a corner would be shut in"),
    )
}


class Hitori(Kind):
    """Shade cells so that no number is left twice in a row or column. Shaded cells may not share a side,
    and the unshaded cells must all be connected."""

    numbers = Numbers(0, 9999)
    cell = Shading("shaded", "unshaded")

    max_side = 100
    _exchange = HitoriExchange
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"rank": PATTERN}),
        (HARD, {"waves": 2, "trial_rank": PATTERN}),
        (EXTREME, {"waves": 3}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"waves": ANY_LENGTH}),
        *NESTED_WHAT_IFS,
    )

    def instructions(self) -> Iterator[str]:
        yield "Shade some cells, so that no number appears twice among the unshaded cells of any row or column."
        yield (
            "Shaded cells may touch at a corner, but not along a side. All the unshaded cells must be joined "
            "through their sides into one area."
        )

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.cell.shaded.count(board.pairs, most=1).named(
            "apart",
            technique="beside a shaded cell",
            reason="shaded cells may not share a side",
            breach="two shaded cells would share a side at {place}",
            fault="two shaded cells share a side at {place}",
            place="{first}",
            page="Shaded cells may not share a side.",
            pattern="touching pattern",
        )
        if min(self.shape) > 1:
            exits = self.cell.unshaded.count(board.around, least=1)
            yield exits.implied().named(
                "way out",
                rank="direct",
                technique="last way out",
                reason="{place} has only one way left to the other unshaded cells",
                breach="{place} would be shut in",
                pattern="shut-in pattern",
            )
        yield self.cell.unshaded.connected().named("connected", rank="pattern", pattern="cut-off pattern")

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        numbers, lines, unshaded = self.numbers, board.lines, self.cell.unshaded
        repeats: dict[tuple[int, int], list[int]] = {}  # by line and number
        for line, cells in enumerate(lines.numbers):
            firsts: dict[int, int] = {}
            for at in cells:
                if (number := numbers[at]) not in firsts:
                    firsts[number] = at
                elif number is not None:
                    repeats.setdefault((line, number), [firsts[number]]).append(at)
        keys = list(repeats)

        def name(index: int) -> str:
            return f"{keys[index][1]} in {lines.name(keys[index][0])}"

        yield unshaded.count(Groups(board.cell_space, list(repeats.values()), name), most=1).named(
            "repeat",
            technique="repeated number",
            reason="there is already an unshaded {place}",
            breach="there would be more than one unshaded {place}",
            fault="there is more than one unshaded {place}",
            page="There may be only one unshaded {place}.",
            pattern="repeat pattern",
        )
        between, beyond, facts = [], [], unshaded.facts
        for (line, _), cells in repeats.items():
            step = 1 if line < self.rows else self.cols
            for at in cells[:-1]:
                if at + 2 * step in cells:
                    between.append([facts[at + step]])
                if at + step in cells:
                    beyond += [[facts[other]] for other in cells if not at <= other <= at + step]
        for opening, groups, bound in (
            ("sandwich", between, 1),
            ("pair", beyond, 0),
            ("corner", [[unshaded[cell]] for cell in self._corner_exits()], 1),
        ):
            if groups:
                yield count(groups, exactly=bound).implied().named(opening, **_OPENINGS[opening])

    def _corner_exits(self) -> Iterator[Cell]:
        """If one neighbour of a corner has an equal in the corner's 2x2 square, the other neighbour must stay."""
        numbers, cols = self.numbers, self.cols
        ends = [((0, 1), (side - 1, side - 2)) for side in self.shape] if min(self.shape) > 1 else [(), ()]
        for (row, y), (col, x) in product(*ends):
            diagonal = {numbers[row * cols + col], numbers[y * cols + x]} - {None}
            if numbers[row * cols + x] in diagonal:
                yield y, col
            if numbers[y * cols + col] in diagonal:
                yield row, x

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.repeats import drafts

        return drafts(cls, request)

    def _fingerprint(self) -> Hashable:
        return self.name, canonical(in_rows([-1 if each is None else each for each in self.numbers], self.cols))
