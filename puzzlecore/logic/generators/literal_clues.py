"""Thinning where each clue is a literal of one model: a filled cell, or the switch of a rule."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Model, Reasoner, Solver
from puzzlecore.logic.engine.encoding import SEARCH_ONLY, Encoding, Rule, Rung, Wording
from puzzlecore.logic.generators.aims import Aim, least_side
from puzzlecore.logic.generators.thinning import Groups, Thinning, cell_areas
from puzzlecore.logic.language.frame import Frame
from puzzlecore.logic.language.statements import Different
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.generators.request import Request

_ANOTHER = Rule(Wording(SEARCH_ONLY))
_RUN_OF_SWITCHES = 6


class ByReasoning(Thinning):
    """A clue goes if the level's reasoning can do without it."""

    def __init__(
        self, request: Request, encoding: Encoding, solution: Iterable[int], groups: Groups, fixed: Sequence[int] = ()
    ) -> None:
        super().__init__(request, groups, fixed)
        assert isinstance(encoding, RulesEncoding)
        self.encoding, self.solution = encoding, list(solution)
        self._facts, self._fact_areas = encoding.frame.next_fact, _areas_of(encoding.frame)
        if self.technique:
            from puzzlecore.logic.generators.techniques import first_rungs

            # One that only `hint_rules` teach cannot be seen from here, and is left to chance.
            if self.technique.name not in first_rungs(encoding, with_hints=False):
                self.technique = None

    def kept(self, *, is_level_rare: bool = False) -> set[int] | None:
        request, side = self.request, self.request.rows
        is_latin = self._facts == side**3 + 1 and len(self.solution) == side**2 == side * request.cols
        if self.technique and is_latin and 0 < least_side(self.technique.name) <= side:
            aim = Aim(self.technique.name, side, self.solution, request.random, self.areas)
            groups = [group for group in self.groups if aim.unsolved.isdisjoint(group)]
            pinned = [] if request.clues else [group for group in groups if aim.pinned.intersection(group)]
            self.groups = [group for group in groups if group not in pinned]
            self.fixed, self.distance = [*self.fixed, *chain(*pinned)], aim.distance
        return super().kept(is_level_rare=is_level_rare)

    def _model(self, groups: Groups = ()) -> Model:
        model = self.encoding.model.copy()
        model.give(chain(self.fixed, *groups))
        return model

    def needed(self, groups: Groups) -> Groups | None:
        model = self._model() if self.fixed else self.encoding.model
        return Reasoner(model, self.solution, self.request.rungs).thin(groups, self.request.run)

    def reasoner(self, groups: Groups, rungs: Sequence[Rung]) -> tuple[Encoding, Reasoner]:
        return self.encoding, Reasoner(self._model(groups), self.solution, rungs, is_unique=True)

    def deduced(self, kept: Groups, spare: Groups) -> Groups:
        if not (facts := [group for group in spare if max(group) < self._facts]):
            return ()
        _, reasoner = self.reasoner(kept, self.easier_rungs)
        reasoner.close(self.request.run)
        undecided = set(reasoner.open_answers())
        return [group for group in facts if undecided.isdisjoint(map(abs, group))]

    def areas(self, clue: int) -> Sequence[Hashable]:
        if clue < self._facts:
            return self._fact_areas(clue)
        if len(switches := self.encoding.switches) == self.request.rows * self.request.cols:
            return cell_areas(*divmod(clue - switches.start, self.request.cols))
        return (clue // _RUN_OF_SWITCHES,)  # they are numbered across the board or round it


class BySearch(ByReasoning):
    """A clue goes if the solution stays unique. That is quicker on a small board, but may leave the puzzle too hard."""

    def is_too_hard(self, groups: Groups) -> bool:
        rungs = self.request.rungs  # what patterns find depends on their order, so those are left to the grade
        return not rungs[-1].patterns and self.reasoner(groups, rungs)[1].close(self.request.run) > 0

    def needed(self, groups: Groups) -> Groups | None:
        model = self._model()
        model.count(_ANOTHER, [self.solution], 0, len(self.solution) - 1)
        solver, untried = Solver(model), [*chain.from_iterable(groups)]
        kept: list[Sequence[int]] = []
        for group in groups:
            del untried[: len(group)]
            solver.restart([*chain(*kept), *untried])
            if solver.advance(1, self.request.run):
                kept.append(group)
        return kept if len(kept) < len(groups) else None  # or even all of them leave it ambiguous


@lru_cache(maxsize=8)
def _areas_of(frame: Frame) -> Callable[[int], Sequence[Hashable]]:
    """For a fact: its value, and its cell's groups of different values, or else its lines and a box."""
    houses: list[list[Hashable]] = [[] for _ in frame.board.cells]
    groups = (group for each in frame.shape.statements if isinstance(each, Different) for group in each.groups.numbers)
    for number, group in enumerate(groups):
        for at in group:
            houses[at].append(-1 - number)

    @lru_cache(maxsize=1 << 14)
    def areas(fact: int) -> Sequence[Hashable]:
        layer = frame.layer_of(fact)
        assert layer is not None
        row, col = layer.cells(fact)[0]
        own = houses[row * frame.board.width + col]
        return (*own, layer.state(fact)[1]) if own else cell_areas(row, col)

    return areas
