"""New Nurikabe: raise land in the pools of a flooded board, and flood and raise again where the reasoning is stuck."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from puzzlecore.core.randomness import Random
from puzzlecore.core.scene import Cell
from puzzlecore.logic.generators.climbing import climbed
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.geometry import connected_parts
from puzzlecore.logic.language.board import board_of

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.nurikabe import Nurikabe

Kind = TypeVar("Kind", bound="Nurikabe")

_LARGEST_ISLAND = 8
_ISLANDS_PER_SINGLE = 4  # islands of one cell make a puzzle easy to prove and dull to solve
_ATTEMPTS = 20


class _Design(NamedTuple):
    sizes: dict[Cell, int]
    sea: frozenset[Cell]


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    board, random = board_of(request.rows, request.cols), request.random

    def fresh() -> _Design | None:
        tries = (_raised(set(board.cells), {}, request) for _ in range(_ATTEMPTS))
        return next(filter(None, tries), None)

    def changed(design: _Design, near: Cell) -> _Design | None:
        land = [cell for cell in (near, *board.neighbours(near, diagonal=True)) if cell not in design.sea]
        if land and random.chance(0.4):
            return _raised(set(design.sea), design.sizes, request, random.choice(land))
        return _raised({*design.sea, *random.shuffled(land)[: 1 + random.below(3)]}, design.sizes, request)

    return climbed(request, fresh, changed, lambda design: kind(request.rows, request.cols, design.sizes))


def _raised(sea: set[Cell], old: dict[Cell, int], request: Request, clue: Cell | None = None) -> _Design | None:
    """With land in every pool. The old clues stay where they can, but `clue` takes that of its island."""
    request.run.check()
    chart = _Chart(request.rows, request.cols, sea)
    if not chart.is_one_sea() or not chart.drain(request.random):
        return None
    islands = connected_parts(cell for cell in chart.beside if cell not in sea)
    singles = sum(len(island) == 1 for island in islands)
    if singles > max(1, len(islands) // _ISLANDS_PER_SINGLE, [*old.values()].count(1) - 1):
        return None
    sizes = {}
    for island in map(sorted, islands):
        kept = [cell for cell in island if cell in old]
        sizes[clue if clue and clue in island else request.random.choice(kept or island)] = len(island)
    return _Design(sizes, frozenset(sea))


class _Chart:
    def __init__(self, rows: int, cols: int, sea: set[Cell]) -> None:
        self.sea, self.largest = sea, min(_LARGEST_ISLAND, max(rows, cols))
        self.beside, self.blocks = _geometry(rows, cols)

    def is_one_sea(self) -> bool:
        return len(self._part(min(self.sea), True)) == len(self.sea)

    def drain(self, random: Random) -> bool:
        """Pools by a shore go first more often than not, so that islands grow."""
        pools = [block for block in self.blocks if self.sea.issuperset(block)]
        waiting = random.shuffled(pools)
        while waiting:
            if not self.sea.issuperset(pool := waiting.pop()):
                continue
            cells = sorted(random.shuffled(pool), key=lambda cell: self.sea.issuperset(self.beside[cell]))
            if (cell := next(filter(self._raise, cells), None)) is None:
                return False
            if self.sea.issuperset(self.beside[cell]) and random.chance(0.85):
                any(map(self._raise, random.shuffled(self.beside[cell])))
        return True

    def _raise(self, cell: Cell) -> bool:
        self.sea.remove(cell)
        if len(self._part(cell, False)) <= self.largest and self._are_joined(self.sea.intersection(self.beside[cell])):
            return True
        self.sea.add(cell)
        return False

    def _are_joined(self, cells: set[Cell]) -> bool:
        return bool(cells) and cells <= self._part(min(cells), True, cells)

    def _part(self, first: Cell, is_sea: bool, until: set[Cell] | None = None) -> set[Cell]:
        found, queue = {first}, [first]
        for cell in queue:
            if until and until <= found:
                break
            for other in self.beside[cell]:
                if other not in found and (other in self.sea) == is_sea:
                    found.add(other)
                    queue.append(other)
        return found


@lru_cache(maxsize=4)
def _geometry(rows: int, cols: int) -> tuple[dict[Cell, list[Cell]], list[tuple[Cell, ...]]]:
    board = board_of(rows, cols)
    return {cell: board.neighbours(cell) for cell in board.cells}, list(board.blocks(2, 2))
