"""Slitherlink: one loop along the grid lines, with clues that count its sides round their cells."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Self

from puzzlecore.core.puzzle import in_rows
from puzzlecore.logic.engine.encoding import (
    ADVANCED,
    ANY_LENGTH,
    DIRECT,
    EASY,
    EXTREME,
    HARD,
    MEDIUM,
    NESTED_WHAT_IFS,
    PATTERN,
    RANKS,
    ladder,
)
from puzzlecore.logic.engine.symmetry import canonical
from puzzlecore.logic.exchange.slitherlink import SlitherlinkExchange
from puzzlecore.logic.generators.request import SYMMETRIC, Request
from puzzlecore.logic.language.clues import Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.lines import Edges
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind

if TYPE_CHECKING:
    from puzzlecore.logic.engine.encoding import Encoding
    from puzzlecore.logic.tellers.narrator import Narrator


class Slitherlink(Kind):
    """Join neighbouring dots to make one closed loop that never meets itself.
    A number says how many sides of its cell the loop runs along."""

    clues = Numbers(0, 4, key="surrounded_line_number", blank=-1)
    line = Edges()

    usual_side = 10
    _proven_levels = (EASY, MEDIUM)
    _exchange = SlitherlinkExchange
    _options = (SYMMETRIC,)
    _rungs = ladder(
        (EASY, {"rank": DIRECT, "cost": 4}),
        (MEDIUM, {"rank": PATTERN, "cost": 64}),
        (HARD, {"rank": ADVANCED}),
        (HARD, {"waves": 2, "cost": 512}),
        (HARD, {"waves": 3}),
        (EXTREME, {"waves": 5}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"trial_rank": ADVANCED}),
        (EXTREME, {"waves": ANY_LENGTH}),
        *NESTED_WHAT_IFS,
    )

    def instructions(self) -> Iterator[str]:
        yield (
            "Join neighbouring dots, across and down, to make one closed loop that never branches, crosses or "
            "touches itself."
        )
        yield (
            "A number says how many of the four sides of its cell are part of the loop. A cell with no number may"
            " have any number of them."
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
        )

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        from puzzlecore.logic.kinds._loop_corners import corner_rules
        from puzzlecore.logic.kinds._loop_patterns import patterns

        yield from patterns(self.line, self.clues, RANKS)
        yield from corner_rules(board, self.line, self.clues)

    def _narrator(self, encoding: Encoding) -> Narrator:
        from puzzlecore.logic.kinds._loop_corners import LoopNarrator

        return LoopNarrator(self, encoding)

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.loops import drafts
        from puzzlecore.logic.kinds._loop_patterns import patterns

        return drafts(cls, request, patterns)

    def _fingerprint(self) -> Hashable:
        return self.name, canonical(in_rows(self.clues, self.cols))
