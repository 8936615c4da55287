"""Puzzles by changing a design until it needs just the level that was asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.logic import Model, Reasoner
from puzzlecore.logic.engine.encoding import LEVELS
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.generators.request import Request

if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.logic.puzzle import Kind

D = TypeVar("D")
# A design's model, its solution, and the cell near which each variable lies, as its place in reading order.
Modelled = tuple[Model, list[int], Callable[[int], int]]

_CHANGES_PER_DRAFT = 100  # what counts as one failed try
_OPEN_PER_CHANGE = 10  # open variables for each further change that is made in one step
_PATIENCE = 10  # changes in a row that gain nothing, and more on a larger board


def steered(
    request: Request,
    fresh: Callable[[], D | None],
    changed: Callable[[D, int], D | None],
    model_of: Callable[[D], Modelled],
    *,
    can_harden: bool = True,
) -> Iterator[D | None]:
    """`changed` gives a design that differs near a cell.

    Changes go where the level's reasoning gets stuck. Once it does not, they are kept if they hinder easier levels;
    or, for changes that seldom do, without `can_harden` a design that is too easy gives way to a fresh one.
    """
    random, cells, level = request.random, request.rows * request.cols, LEVELS.index(request.level)
    own = request.rungs
    below, guide = ([rung for rung in own if LEVELS.index(rung.level) < level - less] for less in (0, 1))
    guide = guide if can_harden else []

    def left_open(model: Model, solution: list[int], rungs: Sequence[tuple[object, ...]]) -> list[int]:
        reasoner = Reasoner(model, solution, rungs[-1:])
        return reasoner.open_answers() if reasoner.close(request.run) else []

    design: D | None = None
    best, near, idle, changes = (0, 0), list[int](), 0, 0
    while True:
        request.run.check()
        idle, changes = idle + 1, changes + 1
        if changes % (_CHANGES_PER_DRAFT + cells // 10) == 0:
            yield None
        if idle > _PATIENCE + cells // 10:
            design = None
        other = fresh() if design is None else design
        for _ in range(0 if design is None else 1 + len(near) // _OPEN_PER_CHANGE):
            other = other and changed(other, random.choice(near or range(cells)))
        if other is None:
            continue
        model, solution, cell_of = model_of(other)
        hindered = left_open(model, solution, guide) if guide else []
        is_hard_enough = not below or bool((hindered or not guide) and left_open(model, solution, below))
        stuck = left_open(model, solution, own) if is_hard_enough else []
        request.run.raise_if_stopped()
        if not stuck and (is_hard_enough or not can_harden):
            yield other if is_hard_enough else None
            design = None
        elif (score := (len(stuck), -len(hindered))) <= best or design is None:
            idle *= score == best and design is not None
            design, best, near = other, score, list(map(cell_of, stuck))


def modelled(puzzle: Kind, run: Run) -> Modelled:
    """For a design that has no quicker way to its model than through its puzzle, which must have a solution."""
    encoding = puzzle._encoded()

    def cell_of(fact: int) -> int:
        row, col = encoding.cells(fact)[0]
        return row * puzzle.cols + col

    return encoding.model, next(solutions(encoding.model, run)), cell_of
