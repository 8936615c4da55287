"""New Nurikabe: raise land in the pools of a flooded board, and flood and raise again where the reasoning is stuck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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
_LAND = 0.4  # as a share of the board; with less, the islands are small and the sea runs all round them
_CELLS_PER_SIZE, _ENOUGH_SIZES = 14, 6  # how many different sizes a board must have
_ATTEMPTS = 20


class _Design(NamedTuple):
    sizes: dict[Cell, int]
    sea: frozenset[Cell]


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    board, random = board_of(request.rows, request.cols), request.random

    def fresh() -> _Design | None:
        tries = (_raised(set(board.cells), {}, board.cells, request) for _ in range(_ATTEMPTS))
        return next(filter(None, tries), None)

    def changed(design: _Design, near: Cell) -> _Design | None:
        around = [near, *board.neighbours(near, diagonal=True)]
        land = [cell for cell in around if cell not in design.sea]
        if land and random.chance(0.4):
            return _with_clue_at(random.choice(land), design, request)
        return _raised({*design.sea, *random.shuffled(land)[: 1 + random.below(3)]}, design.sizes, around, request)

    return climbed(request, fresh, changed, lambda design: kind(request.rows, request.cols, design.sizes))


def _with_clue_at(cell: Cell, design: _Design, request: Request) -> _Design | None:
    if cell in design.sizes:
        return None
    island = _Chart(request.rows, request.cols, set(design.sea)).part(cell, False)
    return _Design({cell if clue in island else clue: size for clue, size in design.sizes.items()}, design.sea)


def _raised(sea: set[Cell], old: dict[Cell, int], shores: Sequence[Cell], request: Request) -> _Design | None:
    """With land in every pool, and more at these `shores` while there is too little. Old clues stay where they can."""
    request.run.check()
    chart, random = _Chart(request.rows, request.cols, sea), request.random
    if not chart.is_one_sea() or not chart.drain(random):
        return None
    chart.grow(random.shuffled(shores))
    sizes = {}
    for island in map(sorted, connected_parts(cell for cell in chart.beside if cell not in sea)):
        sizes[random.choice([cell for cell in island if cell in old] or island)] = len(island)
    return _Design(sizes, frozenset(sea)) if _is_mixed([*sizes.values()], len(chart.beside)) else None


def _is_mixed(sizes: list[int], cells: int) -> bool:
    has_few_singles = sizes.count(1) <= max(1, len(sizes) // _ISLANDS_PER_SINGLE)
    return has_few_singles and len(set(sizes)) >= min(cells // _CELLS_PER_SIZE, _ENOUGH_SIZES)


class _Chart:
    def __init__(self, rows: int, cols: int, sea: set[Cell]) -> None:
        self.sea, self.largest = sea, min(_LARGEST_ISLAND, max(rows, cols))
        self.beside, self.blocks = _geometry(rows, cols)

    def is_one_sea(self) -> bool:
        return len(self.part(min(self.sea), True)) == len(self.sea)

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

    def grow(self, cells: list[Cell]) -> None:
        for cell in cells:
            if len(self.sea) <= (1 - _LAND) * len(self.beside):
                break
            if cell in self.sea and not self.sea.issuperset(self.beside[cell]):
                self._raise(cell)

    def _raise(self, cell: Cell) -> bool:
        self.sea.remove(cell)
        if len(self.part(cell, False)) <= self.largest and self._are_joined(self.sea.intersection(self.beside[cell])):
            return True
        self.sea.add(cell)
        return False

    def _are_joined(self, cells: set[Cell]) -> bool:
        return bool(cells) and cells <= self.part(min(cells), True, cells)

    def part(self, first: Cell, is_sea: bool, until: set[Cell] | None = None) -> set[Cell]:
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
