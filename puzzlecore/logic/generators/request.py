"""A request for a puzzle, and the ways of meeting it that several kinds share.

A kind drafts puzzles that the level's reasoning can finish, which proves them unique. The first that needs that level
is the answer.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from puzzlecore._native.logic import Reasoner, Solver
from puzzlecore.core.errors import LevelNotFound, PuzzleError, quoted
from puzzlecore.core.kind import Option
from puzzlecore.logic.engine.encoding import (
    ANY_LENGTH,
    EASY,
    EXTREME,
    HARD,
    LEVELS,
    SEARCH_ONLY,
    Encoding,
    Rule,
    Rung,
    Wording,
)
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.limits import check_shape

if TYPE_CHECKING:
    from puzzlecore.core.randomness import Random
    from puzzlecore.core.running import Run
    from puzzlecore.logic.puzzle import Kind

SYMMETRIC = Option("symmetric", "place the clues so that a half turn leaves their pattern the same", ("generate",))

_ANOTHER = Rule(Wording(SEARCH_ONLY))
_SMALL_BOARD = 36
_SMALLEST_SIDE = 3
_CELLS_TRIED = 40_000  # over all drafts, before a level is given up
_FEWEST_DRAFTS, _MOST_DRAFTS = 200, 1000


@dataclass(frozen=True)
class Request:
    rows: int
    cols: int
    level: str
    random: Random
    run: Run
    options: Mapping[str, Any]
    symmetric: bool
    ladder: tuple[Rung, ...]

    @property
    def rungs(self) -> list[Rung]:
        """Even an extreme puzzle is made so that its what-ifs come to an end."""
        levels = LEVELS[: LEVELS.index(self.level) + 1]
        return [rung for rung in self.ladder if rung.level in levels and rung.waves < ANY_LENGTH]

    def any_solution(self, encoding: Encoding) -> list[int]:
        solution = next(solutions(encoding.model, self.run, self.random.next_word()), None)
        if solution is None:
            raise PuzzleError(f"no {self.cols}x{self.rows} board of this kind has a solution")
        return solution

    def shuffled_groups(self, clues: Sequence[int]) -> list[tuple[int, ...]]:
        """The cells' clues, each with its opposite if they are to be symmetric."""
        pairs = islice(zip(clues, reversed(clues), strict=True), (len(clues) + 1) // 2)
        return self.random.shuffled(pairs if self.symmetric else zip(clues, strict=True))

    def thin(self, encoding: Encoding, solution: Iterable[int], groups: Iterable[Sequence[int]]) -> set[int] | None:
        """The clues that are left when each group that the level can do without is dropped in turn."""
        self.run.check()
        kept = Reasoner(encoding.model, solution, self.rungs).thin(groups, self.run)
        self.run.raise_if_stopped()
        return None if kept is None else set(chain.from_iterable(kept))

    def thin_while_unique(self, encoding: Encoding, solution: list[int], groups: Sequence[Sequence[int]]) -> set[int]:
        """As `thin`, with search for the test. It is quicker on a small board, but may leave the puzzle too hard."""
        model = encoding.model.copy()
        model.count(_ANOTHER, [solution], 0, len(solution) - 1)
        solver, untried = Solver(model), [*chain.from_iterable(groups)]
        kept: list[int] = []
        for group in groups:
            del untried[: len(group)]
            solver.restart(kept + untried)
            if solver.advance(1, self.run):
                kept += group
        self.run.raise_if_stopped()
        return set(kept)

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
            return {*sights, *(self.thin(encoding, solution, [*groups, sights]) or ())}
        halves = sights[: 2 * self.cols], sights[2 * self.cols :]
        groups += self.random.shuffled(chain(*map(self.shuffled_groups, halves)))
        if self.level in (HARD, EXTREME) and len(solution) <= _SMALL_BOARD:
            return self.thin_while_unique(encoding, solution, groups)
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
        uses, _ = reasoner.climb(self.run)
        self.run.raise_if_stopped()
        return self.is_needed(uses) and not reasoner.open_answers()


def generate(
    cls: type[Kind], size: tuple[int, int] | None, level: str, random: Random, run: Run, **options: Any
) -> Kind:
    cols, rows = size or (cls.usual_side,) * 2
    check_shape(rows, cols, cls.max_side)
    if min(rows, cols) < _SMALLEST_SIDE:
        raise PuzzleError(f"a new {cls.label} needs at least {_SMALLEST_SIDE} cells a side, not {cols}x{rows}")
    if cls.square and rows != cols:
        raise PuzzleError(f"a {cls.label} board is square, not {cols}x{rows}")
    symmetric = options.get("symmetric")
    if symmetric not in (None, True, False):
        raise PuzzleError(f"symmetric must be true or false, not {quoted(symmetric)}")
    request = Request(
        rows, cols, level, random, run, options, cls._usually_symmetric if symmetric is None else symmetric, cls._rungs
    )
    most = min(_MOST_DRAFTS, max(_FEWEST_DRAFTS, _CELLS_TRIED // (rows * cols)))
    for draft in islice(cls._drafts(request), most):
        if draft is not None and (level in cls._proven_levels or request.is_met_by(draft)):
            return draft
        run.check()
    raise LevelNotFound(
        f"found no {level} {cls.label} of size {cols}x{rows} in {most} tries; "
        f"choose {'a larger size or an easier' if level != EASY else 'another size or'} level"
    )
