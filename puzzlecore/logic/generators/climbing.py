"""Puzzles by hill climbing: change a design where the level's reasoning gets stuck, until it no longer does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EASY, LEVELS
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.generators.request import Request

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")
D = TypeVar("D")

_CHANGES_PER_DRAFT = 50  # what counts as one failed try
_PATIENCE = 150  # changes in a row that gain nothing


def stuck_cells(puzzle: Kind, request: Request) -> list[Cell]:
    """A cell for each fact that the level's reasoning leaves open. The puzzle must have a solution."""
    encoding = puzzle._encoded()
    facts = request.undecided(encoding, next(solutions(encoding.model, request.run)))
    return [cells[fact % len(cells)] for fact in sorted(facts) for cells in [encoding.cells(fact)]]


def climbed(
    request: Request,
    fresh: Callable[[], D | None],
    changed: Callable[[D, Cell], D | None],
    puzzle_of: Callable[[D], P],
    *,
    needs_level: bool = True,
) -> Iterator[P | None]:
    """`changed` gives a new design that differs near a cell. With `needs_level`, go on until the level below fails."""
    random = request.random
    below = replace(request, level=LEVELS[LEVELS.index(request.level) - 1])

    while True:
        request.run.check()
        if (design := fresh()) is None:
            yield None
            continue
        puzzle = puzzle_of(design)
        stuck, idle, changes = stuck_cells(puzzle, request), 0, 0
        while idle < _PATIENCE:
            if not stuck and (not needs_level or request.level == EASY or stuck_cells(puzzle, below)):
                yield puzzle
                break
            idle, changes = idle + 1, changes + 1
            if changes % _CHANGES_PER_DRAFT == 0:
                yield None
            request.run.check()
            if (other := changed(design, random.choice(stuck or puzzle._frame.board.cells))) is None:
                continue
            left = stuck_cells(candidate := puzzle_of(other), request)
            if len(left) <= len(stuck):
                design, puzzle, stuck, idle = other, candidate, left, idle * (len(left) == len(stuck))
