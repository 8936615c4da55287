"""Slitherlink: one loop along the grid lines, with clues that count its sides round their cells."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import Self

from puzzlecore.core.puzzle import in_rows
from puzzlecore.logic.engine.encoding import ADVANCED, ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, PATTERN, ladder
from puzzlecore.logic.engine.symmetry import canonical
from puzzlecore.logic.exchange.slitherlink import SlitherlinkExchange
from puzzlecore.logic.generators.request import SYMMETRIC, Request
from puzzlecore.logic.language.clues import Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.lines import Edges
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import count, even
from puzzlecore.logic.puzzle import Kind

_CORNERS = {
    "rank": "advanced",
    "technique": "corner counting",
    "reason": "counting where the loop can pass the corners of the highlighted clues leaves one way",
    "breach": "the loop could not pass the clues' corners",
}


class Slitherlink(Kind):
    """Join neighbouring dots to make one closed loop that never meets itself.
    A number says how many sides of its cell the loop runs along."""

    clues = Numbers(0, 4, key="surrounded_line_number", blank=-1)
    line = Edges()

    usual_side = 10
    _lowest_hint_rank = ADVANCED
    _exchange = SlitherlinkExchange
    _options = (SYMMETRIC,)
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (EASY, {"waves": 2}),
        (MEDIUM, {"waves": 3}),
        (MEDIUM, {"rank": PATTERN}),
        (HARD, {"rank": ADVANCED}),
        (HARD, {"waves": 4}),
        (HARD, {"waves": 6}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"trial_rank": ADVANCED}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.line.on.one_loop().named("one-loop")

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.line.on.count(board.sides, exactly=self.clues).named(
            "clue",
            place="the {n} at {group}",
            technique=("full clue", "last sides"),
            reason=("{place} needs no more of the loop", "{place} needs every side that it has left"),
            breach=("{place} would have too many sides on the loop", "{place} would have too few sides left"),
            fault="{place} has the loop on {found:side}",
            blame="clue",
            page="A {n} has the loop on {n:side}.",
            pattern="clue pattern",
        )

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        """With a helper for "just one of a cell's two sides at this corner", which the cell opposite shares."""
        width = self.cols + 1
        passes = board.helpers(2 * (self.rows + 1) * width)
        for at, (sides, clue) in enumerate(zip(self.line.faces, self.clues, strict=True)):
            dot = at + at // self.cols
            corners = passes[2 * dot], passes[2 * dot + 3], passes[2 * (dot + width) + 2], passes[2 * (dot + width) + 1]
            parities: list[Sequence[int]] = [(corners[way], sides[way - 1], sides[way]) for way in range(4)]
            yield even(parities + [corners[::2], corners[1::2]] * (clue == 2)).named("corner", **_CORNERS).implied()
            if clue in (1, 3):
                rest = [side * (2 - clue) for side in sides]
                ones = [(corners[way], rest[way - 2], rest[way - 3]) for way in range(4)]
                yield count(ones, exactly=1).named("corner", **_CORNERS).implied()

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.loops import drafts

        return drafts(cls, request)

    def _fingerprint(self) -> Hashable:
        return self.name, canonical(in_rows(self.clues, self.cols))
