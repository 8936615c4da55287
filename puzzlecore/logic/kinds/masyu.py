"""Masyu: one loop through cell centres, which runs straight through white pearls and turns on black ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self, TypeAlias

from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import INK, PAPER, Cell, Dot, Shape, Text, centre_of
from puzzlecore.logic.engine.encoding import (
    ANY_LENGTH,
    DIRECT,
    EXTREME,
    HARD,
    MEDIUM,
    NESTED_WHAT_IFS,
    OBVIOUS,
    PATTERN,
    ladder,
)
from puzzlecore.logic.exchange.masyu import BLACK, WHITE, MasyuExchange
from puzzlecore.logic.generators.request import CLUES, Request
from puzzlecore.logic.language.board import Groups
from puzzlecore.logic.language.clues import Tokens
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.lines import Links
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import count
from puzzlecore.logic.puzzle import Kind

# What each rule demands of its pearl, and what would go wrong there.
_RULES = {
    "pearl": ("pass through {place}", "could not pass through {place}"),
    "white straight": ("go straight through {place}", "could not go straight through {place}"),
    "white turn": ("turn just before or after {place}", "would not turn next to {place}"),
    "black turn": ("turn on {place}", "could not turn on {place}"),
    "black straight": ("run straight for two cells each way from {place}", "would turn next to {place}"),
}
_WORDS = {
    name: {
        "technique": name,
        "reason": f"the loop has to {demand}",
        "breach": f"the loop {breach}",
        "fault": f"the loop must {demand}",
        "page": f"the loop must {demand}.",
        "blame": "group",
        "pattern": "pearl pattern",
    }
    for name, (demand, breach) in _RULES.items()
}
_BEND = {
    "technique": "pearl pattern",
    "reason": "a pearl settles whether the loop turns next to it",
    "breach": "the loop could not turn as a pearl demands",
}
_Groups: TypeAlias = list[tuple[int, Sequence[int]]]  # facts, each after its pearl's place in reading order


def _pearl(cell: Cell, colour: str) -> list[Shape]:
    centre, is_black = centre_of(cell), colour == BLACK
    disc = Dot(centre, 0.33, INK if is_black else PAPER, stroke=INK, width=0.05, medium="picture")
    return [disc, Text(centre, "●" if is_black else "○", bold=True, medium="terminal")]


class Masyu(Kind):
    """Draw one loop through the centres of cells that passes every pearl and never meets itself.
    It goes straight through a white pearl, and turns in the cell before or after it, or both.
    It turns on a black pearl, and goes straight through the cells before and after it."""

    pearls = Tokens(WHITE, BLACK, spellings={"1": WHITE, "2": BLACK, "○": WHITE, "●": BLACK}, look=_pearl)
    line = Links()

    usual_side = 10
    max_side = 100
    _exchange = MasyuExchange
    _options = (CLUES,)
    _lowest_hint_rank = OBVIOUS
    _rungs = ladder(
        (MEDIUM, {"rank": DIRECT}),
        (MEDIUM, {"waves": 3}),
        (HARD, {"rank": PATTERN}),
        (HARD, {"waves": 4}),
        (EXTREME, {"waves": 8}),
        (EXTREME, {"waves": 20}),
        (EXTREME, {"waves": ANY_LENGTH}),
        *NESTED_WHAT_IFS,
    )

    def instructions(self) -> Iterator[str]:
        yield (
            "Draw one closed loop through the centres of cells, moving across and down. It passes through every "
            "circle, but need not visit every cell, and it never branches or crosses itself."
        )
        yield (
            "At a white circle the loop goes straight on, and it turns in the cell just before or just after, or "
            "in both."
        )
        yield (
            "At a black circle the loop turns, and it goes straight on through both the cell before and the cell after."
        )

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.line.on.one_loop().named("one-loop")

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        near, far, links = self.line.around, self.line.beyond, self.line.on.over(board.links)
        whites, blacks = self._places(WHITE), self._places(BLACK)
        yield self._rule("pearl", [(at, links[at]) for at in whites + blacks], 2, 2)
        # Each line through a pearl, with its links on the two sides. A link is 0 off the board.
        white, black = (
            [(at, way, near[at][way], near[at][way + 2]) for at in own for way in (0, 1)] for own in (whites, blacks)
        )
        alike: _Groups = [(at, (a, -b) if a and b else (-a - b,)) for at, _, a, b in white if a or b]
        yield self._rule("white straight", alike, 1, 1)
        straight: _Groups = [(at, (a, far[at][way], far[at][way + 2])) for at, way, a, _ in white]
        yield self._rule("white turn", [group for group in straight if 0 not in group[1]], 0, 2)
        yield self._rule("black turn", [(at, [*filter(None, (a, b))]) for at, _, a, b in black], 1, 1)
        legs = ((at, a, b) for at in blacks for a, b in zip(near[at], far[at], strict=True) if a)
        yield self._rule("black straight", [(at, (-a, b) if b else (-a,)) for at, a, b in legs], 1, 2)

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        """What a player sees at once in the cells next to a pearl: that the loop cannot turn there, or must."""
        near, far, steps = self.line.around, self.line.beyond, (-self.cols, 1, self.cols, -1)
        legs = [(at, way) for at, pearl in enumerate(self.pearls) if pearl for way in range(4) if near[at][way]]
        # For each link of a pearl, that the loop takes it and then turns.
        bends = dict(zip(legs, board.helpers([(near[at][way],) for at, way in legs]), strict=True))
        clauses: dict[str, _Groups] = {name: [] for name in _RULES}
        meanings: list[Sequence[int]] = []
        for (at, way), bend in bends.items():
            link, onward, other = near[at][way], far[at][way], at + steps[way]
            asides = [*filter(None, near[other][1 - way % 2 :: 2])]
            meanings += (-bend, link), (-bend, *asides), (bend, -link, onward) if onward else (bend, -link)
            if self.pearls[at] == BLACK:
                clauses["black straight"] += [(at, (-bend,)), *[(at, (-link, -aside)) for aside in asides]]
                if self.pearls[other] == BLACK:
                    clauses["black turn"].append((other, (-link, bend)))
            elif back := bends.get((at, way ^ 2)):
                clauses["white turn"] += [(at, (-link, bend, back))] * (way < 2)
                if self.pearls[other] == WHITE:
                    clauses["white straight"].append((other, (-bend,)))
            meanings += [(-bend, -onward)] * bool(onward)
        yield from (self._rule(name, groups, 1, 3).implied() for name, groups in clauses.items() if groups)
        yield count(meanings, least=1, most=3).implied().named("bend", **_BEND)

    def _places(self, colour: str) -> list[int]:
        return [at for at, pearl in enumerate(self.pearls) if pearl == colour]

    def _rule(self, name: str, groups: _Groups, least: int, most: int) -> Statement:
        def cell(index: int) -> Cell:
            return divmod(groups[index][0], self.cols)

        def place(index: int) -> str:
            colour = "black" if self.pearls.at(cell(index)) == BLACK else "white"
            return f"the {colour} pearl at {cell_name(cell(index))}"

        pearls = Groups(self.line.board.cell_space, [()] * len(groups), place, cell)
        return count([facts for _, facts in groups], least=least, most=most, groups=pearls).named(name, **_WORDS[name])

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.pearls import drafts

        return drafts(cls, request)
