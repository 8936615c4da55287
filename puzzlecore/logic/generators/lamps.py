"""New Akari: a fully numbered board that plain reasoning finishes, less the numbers that the level can spare."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.shading import LampDraft
from puzzlecore.logic.engine.encoding import EASY
from puzzlecore.logic.generators.request import Request

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.akari import Akari

Kind = TypeVar("Kind", bound="Akari")

_FIRST_WALLS, _MOST_WALLS = 0.18, 0.32  # as shares of the board
_SPARE_NUMBERS = 0.3  # the share that an easy puzzle keeps, needed or not
_RELIGHTINGS = 8  # before walls are added
_STUCK_PER_WALL = 20


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    cells = request.rows * request.cols
    while True:
        draft = LampDraft(request.rows, request.cols, request.random.next_word())
        draft.add_walls(int(cells * _FIRST_WALLS) + request.random.below(3), request.symmetric)
        while (stuck := draft.relight(_RELIGHTINGS)) and draft.walls < _MOST_WALLS * cells:
            request.run.check()
            draft.add_walls(1 + stuck // _STUCK_PER_WALL, request.symmetric)
        yield None if stuck else _thinned(kind, draft, request)


def _thinned(kind: type[Kind], draft: LampDraft, request: Request) -> Kind:
    numbers, random = draft.numbers(), request.random
    walls: list[str | None] = [None] * (request.rows * request.cols)
    for at, number in numbers.items():
        walls[at] = str(number)
    full = kind(request.rows, request.cols, walls)
    encoding, lamps = full._switched("number"), full.cell.lamp.facts
    solution = [*map(lamps.__getitem__, draft.lamps()), *encoding.switches]
    order = random.shuffled(encoding.switches)
    if request.level != EASY:  # high numbers give the most away, so they go first
        order.sort(key=dict(zip(encoding.switches, numbers.values(), strict=True)).__getitem__, reverse=True)
    kept = request.thin(encoding, solution, zip(order)) or ()
    for at, switch in zip(numbers, encoding.switches, strict=True):
        if switch not in kept and not (request.level == EASY and random.chance(_SPARE_NUMBERS)):
            walls[at] = "x"
    return kind(request.rows, request.cols, walls)
