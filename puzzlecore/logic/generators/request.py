"""A request for a puzzle, and the ways of meeting it that several kinds share.

A kind drafts puzzles that the level's reasoning can finish, which proves them unique. The first that needs that level
is the answer.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.wishes import CLUES
from puzzlecore.logic.engine.encoding import EASY, EXTREME, HARD, LEVELS, Encoding, Rung, rungs_for
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.generators.literal_clues import ByReasoning, BySearch
from puzzlecore.logic.generators.symmetries import HALF_TURN, NONE, orbits
from puzzlecore.logic.generators.thinning import Effort, Groups
from puzzlecore.logic.generators.wishes import SYMMETRIC

if TYPE_CHECKING:
    from puzzlecore.core.randomness import Random
    from puzzlecore.core.running import Run
    from puzzlecore.logic.generators.techniques import Technique
    from puzzlecore.logic.puzzle import Kind

__all__ = ["CLUES", "SYMMETRIC", "Request"]

_SMALL_BOARD = 36


@dataclass
class Request:
    rows: int
    cols: int
    level: str
    random: Random
    run: Run
    options: Mapping[str, Any]  # the kind's own
    ladder: tuple[Rung, ...]
    symmetry: str = NONE
    clues: range | None = None
    technique: Technique | None = None
    effort: Effort = field(default_factory=Effort)

    @property
    def symmetric(self) -> bool:
        return self.symmetry != NONE

    @property
    def has_wishes(self) -> bool:
        """Whether it asks for more than a kind's own quick way of drafting can give."""
        return bool(self.clues or self.technique) or self.symmetry not in (NONE, HALF_TURN)

    @cached_property
    def rungs(self) -> list[Rung]:
        return rungs_for(self.ladder, self.level)

    def any_solution(self, encoding: Encoding) -> list[int]:
        """Each level has its own, or one seed's easy puzzle would give its hard one away."""
        seed = self.random.next_word() ^ LEVELS.index(self.level)
        solution = next(solutions(encoding.model, self.run, seed), None)
        if solution is None:
            raise PuzzleError(f"no {self.cols}x{self.rows} board of this kind has a solution")
        return solution

    def shuffled_groups(self, clues: Sequence[int], *, in_margins: bool = False) -> list[tuple[int, ...]]:
        """A clue for each cell, or for each place in the margins, grouped as the symmetry wants."""
        if not self.symmetric:
            return self.random.shuffled(zip(clues, strict=True))
        places = orbits(self.symmetry, self.rows, self.cols, in_margins=in_margins)
        return self.random.shuffled([tuple([clues[at] for at in group]) for group in places])

    def thin(self, encoding: Encoding, solution: Iterable[int], groups: Groups) -> set[int] | None:
        """The clues to keep, of groups that go in this order. None if even all of them are too few for the level."""
        return ByReasoning(self, encoding, solution, groups).kept()

    def undecided(self, encoding: Encoding, solution: Iterable[int]) -> list[int]:
        """The answer variables that the level's reasoning leaves open."""
        reasoner = Reasoner(encoding.model, solution, self.rungs)
        reasoner.close(self.run)
        self.run.raise_if_stopped()
        return reasoner.open_answers()

    def thinned_givens(self, blank: Kind) -> Iterator[list[str]]:
        """For a kind whose only clues are filled cells: each cell's token, or "" where it is not given."""
        encoding = blank._encoded()
        while True:
            solution = self.any_solution(encoding)
            grid = encoding.answer(solution)
            givens = [literal for _, literal in encoding.read(grid)]
            kept = self.thin(encoding, solution, self.shuffled_groups(givens)) or ()
            yield [token if given in kept else "" for token, given in zip(chain(*grid), givens, strict=True)]

    def thin_with_sights(
        self, encoding: Encoding, solution: list[int], givens: Sequence[int], sights: Sequence[int]
    ) -> set[int]:
        """Filled cells go first. Edge clues go too, but not from an easy puzzle."""
        groups = self.shuffled_groups(givens)
        if self.level == EASY:
            return ByReasoning(self, encoding, solution, groups, sights).kept() or set()
        groups += self.shuffled_groups(sights, in_margins=True)
        if self.level in (HARD, EXTREME) and len(solution) <= _SMALL_BOARD:
            return BySearch(self, encoding, solution, groups).kept() or set()
        return self.thin(encoding, solution, groups) or set()

    def is_needed(self, uses: Sequence[int]) -> bool:
        """Whether a climb that used each rung so often needed one of this very level."""
        return any(times and rung.level == self.level for rung, times in zip(self.rungs, uses, strict=False))

    def is_met_by(self, puzzle: Kind) -> bool:
        self.run.check()
        encoding = puzzle._encoded()
        rungs, solution = self.rungs, next(solutions(encoding.model, self.run))
        has_hints = rungs[-1].rank >= puzzle._lowest_hint_rank
        model = encoding.reasoning_model() if has_hints else encoding.model
        reasoner = Reasoner(model, solution, rungs, is_unique=True)  # only Sudoku's patterns ask, and its drafts are
        uses, steps = reasoner.climb(self.run)
        self.run.raise_if_stopped()
        if self.technique:
            from puzzlecore.logic.engine.grading import techniques_in

            if self.technique.name not in techniques_in(encoding, steps):
                return False
        return self.is_needed(uses) and not reasoner.open_answers()
