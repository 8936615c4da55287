"""Corner counting: whether a clue has just one of its two sides at a corner is passed from clue to clue."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from puzzlecore.core.puzzle import cell_name
from puzzlecore.logic.engine.encoding import Retold, Use
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.lines import BoundEdges
from puzzlecore.logic.language.statements import Figures, Statement
from puzzlecore.logic.language.terms import count, even
from puzzlecore.logic.tellers.narrator import Narrator

_TECHNIQUE = "corner counting"
_STATES = ("one line and one cross", "both lines or both crosses")
_DIAGONALS = ((-1, -1), (-1, 1), (1, 1), (1, -1))  # corner n lies between sides n - 1 and n


def corner_rules(board: Draft, line: BoundEdges, clues: Sequence[int]) -> Iterator[Statement]:
    """With a helper for each corner of a 1, 2 or 3."""
    clued = {cell: (sides, n) for cell, sides, n in zip(board.cells, line.faces, clues, strict=True) if 0 < n < 4}
    pairs = [(sides[way - 1], sides[way]) for sides, _ in clued.values() for way in range(4)]
    helpers = board.helpers(pairs, "sides", _STATES)
    corners = {cell: helpers[4 * at : 4 * at + 4] for at, cell in enumerate(clued)}
    at_dots: list[Sequence[int]] = []
    twos: list[Sequence[int]] = []
    ones: list[Sequence[int]] = []
    for (row, col), (sides, clue) in clued.items():
        own, outer = corners[row, col], line.leaving[row * board.width + col]
        for way, (down, across) in enumerate(_DIAGONALS):
            at_dots.append((own[way], *outer[way]))
            if down > 0 and (facing := corners.get((row + down, col + across))):
                at_dots.append((own[way], facing[way - 2]))
        if clue == 2:
            twos += own[::2], own[1::2]
        else:
            ones += [(own[way], sides[way - 2] * (2 - clue), sides[way - 3] * (2 - clue)) for way in range(4)]
    words = {"rank": "advanced", "technique": _TECHNIQUE, "reason": "{place}"}  # the narrator has the sentences
    both = [(helper, *pair) for helper, pair in zip(helpers, pairs, strict=True)]
    yield even(both).named("corner's sides", aside=True, **words).implied()
    yield even(at_dots).named("corner's dot", **words).implied()
    yield even(twos).named("corner's clue", **words).implied()
    yield count(ones, exactly=1).named("corner's clue", **words).implied()


class LoopNarrator(Narrator):
    def sentence(self, use: Use, is_broken: bool) -> str | None:
        if isinstance(use.rule.statement, Figures) and is_broken:
            side, (_, state) = self.encoding.subject([use.forced]), self.encoding.state(use.forced)
            name, place = use.wording.technique, self.encoding.words(use)["place"]
            return f'{side} would also have to be {state}, by the pattern "{name}" at {place}'
        if use.wording.technique != _TECHNIQUE:
            return super().sentence(use, is_broken)
        known, name = ", and ".join(map(self._said, use.known)), use.rule.statement.name
        if name == "corner's sides":
            return f"it could not be that {known}" if is_broken else known
        if name == "corner's clue":
            cells = self.encoding.cells(use.literals[0])
            cell = max(cells, key=cells.count)
            number = self.puzzle.clues.at(cell)
            clue = f"the {number} at {cell_name(cell)}"
            return (
                f"{clue} would have the wrong number of lines" if is_broken else f"{known}, and the cell is a {number}"
            )
        if is_broken:
            return f"the loop would end or fork at the corner between {self.encoding.subject(use.literals[:1])}"
        return f"{known + ', and ' if known else ''}the loop can neither end nor fork where they meet"

    def retold(
        self, uses: Sequence[Use], decided: Sequence[int], holds: Callable[[int], bool], is_trial: bool
    ) -> Retold | None:
        if not is_trial and isinstance(uses[0].rule.statement, Figures):
            follow = [each for each in uses[0].literals if each not in uses[0].known and not holds(each)]
            return Retold(self.encoding.sentence(uses[0]), follow)
        return super().retold(uses, decided, holds, is_trial)

    def helper_name(self, noun: str, about: Sequence[int]) -> str:
        return self.encoding.subject(about)

    def _said(self, literal: int) -> str:
        subject, state = self.encoding.subject([literal]), self.encoding.state(literal)[1]
        return f"{subject} {'are' if state in _STATES else 'is'} {state}"
