"""New Akari: a fully numbered board that plain reasoning finishes, less the numbers that the level can spare."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.shading import LampDraft
from puzzlecore.core.errors import PuzzleError
from puzzlecore.logic.engine.encoding import EASY
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.symmetries import HALF_TURN, NONE

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.akari import Akari

Kind = TypeVar("Kind", bound="Akari")

_FIRST_WALLS, _MOST_WALLS = 0.18, 0.32  # as shares of the board
_KEPT_WHEN_EASY = 0.3  # the share of the numbers that stay, needed or not
_SMALL_BOARD = 400  # cells; up to here, reasoning afresh for each number is quicker than building a model
_RELIGHTINGS = 8  # before walls are added
_STUCK_PER_WALL = 20


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    cells = request.rows * request.cols
    if request.symmetry not in (NONE, HALF_TURN):
        raise PuzzleError(f"the walls of a new Akari have the symmetry {HALF_TURN} or {NONE}, not {request.symmetry}")
    while True:
        draft = LampDraft(request.rows, request.cols, request.random.next_word())
        draft.add_walls(int(cells * _FIRST_WALLS) + request.random.below(3), request.symmetric)
        while (stuck := draft.relight(_RELIGHTINGS)) and draft.walls < _MOST_WALLS * cells:
            request.run.check()
            draft.add_walls(1 + stuck // _STUCK_PER_WALL, request.symmetric)
        yield None if stuck else _thinned(kind, draft, request)


def _thinned(kind: type[Kind], draft: LampDraft, request: Request) -> Kind:
    numbers = draft.numbers()
    walls: list[str | None] = [None] * (request.rows * request.cols)
    for at, number in numbers.items():
        walls[at] = str(number)
    order = request.random.shuffled(numbers)
    is_quick = request.level == EASY and len(walls) <= _SMALL_BOARD and not request.clues
    if is_quick:
        del order[: int(len(order) * _KEPT_WHEN_EASY)]
    else:  # high numbers give the most away, so they go first
        order.sort(key=numbers.__getitem__, reverse=True)
    if is_quick:
        spare = list(filter(draft.rub_out, order))
    else:
        spare = _spare(kind(request.rows, request.cols, walls), draft, order, request)
    for at in spare:
        walls[at] = "x"
    return kind(request.rows, request.cols, walls)


def _spare(full: Akari, draft: LampDraft, order: list[int], request: Request) -> list[int]:
    """Of these walls in turn, those whose numbers the level can do without."""
    encoding = full._switched("number")
    switches = dict(zip(draft.numbers(), encoding.switches, strict=True))
    groups = [(switches[at],) for at in order]
    solution = [*map(full.cell.lamp.facts.__getitem__, draft.lamps()), *encoding.switches]
    kept = request.thin(encoding, solution, groups) or ()
    return [at for at, (switch,) in zip(order, groups, strict=True) if switch not in kept]
