"""Galaxies: tile the board with symmetric regions, then lay patches of it again until the level is right."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.randomness import Random
from puzzlecore.logic.engine.encoding import LEVELS
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.galaxies import Galaxies, GalaxyEncoding
from puzzlecore.logic.generators.request import Request

Kind = TypeVar("Kind", bound=Galaxies)
Centre = tuple[int, int]
Tiling = dict[Centre, list[int]]

_PATCHES_PER_DRAFT = 150
_CENTRES_COMPARED = 3


def drafts(cls: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random
    board = _Board(rows, cols, random, largest=min(12 + 4 * LEVELS.index(request.level), rows * cols // 4))
    first_rung = next(at for at, rung in enumerate(GalaxyEncoding.rungs) if rung.level == request.level)
    tiling = board.tile(row * board.width + col for row in range(rows) for col in range(cols))
    stuck, effort = _assess(request, board, tiling)
    while True:
        for _ in range(_PATCHES_PER_DRAFT):
            if not stuck and effort[0] >= first_rung and _is_varied(tiling):
                yield cls(rows, cols, tuple(tiling))
            if stuck:
                places = random.shuffled(stuck)[: 1 + len(stuck) // 12]
            else:
                places = [random.below(rows) * board.width + random.below(cols)]
            patched = board.patch(tiling, places)
            now_stuck, now_effort = _assess(request, board, patched)
            if len(now_stuck) <= len(stuck) and (stuck or now_effort >= (effort[0], effort[1] * 49 // 50)):
                tiling, stuck, effort = patched, now_stuck, now_effort
        yield None


def _is_varied(tiling: Tiling) -> bool:
    sizes = [len(cells) for cells in tiling.values()]
    return 5 * sizes.count(1) <= 2 * len(sizes) and max(sizes) > 2


def _assess(request: Request, board: _Board, tiling: Tiling) -> tuple[list[int], tuple[int, int]]:
    """The cells that the level leaves undecided; its highest rung, and how many ways cells seem to have at first."""
    encoding = GalaxyEncoding(request.rows, request.cols, list(tiling))
    reasoner = Reasoner(encoding.model, next(solutions(encoding.model, request.run)), request.rungs(encoding))
    uses, _ = reasoner.climb(request.run)
    request.run.check()
    stuck = {row * board.width + col for open in reasoner.open_answers() for row, col in encoding.cells(open)}
    highest = max((rung for rung, times in enumerate(uses) if times), default=0)
    return sorted(stuck), (highest, len(encoding.one_cell))


class _Board:
    """Cells are row * width + col, with rows twice as wide as the board, so that no step or half turn wraps round."""

    def __init__(self, rows: int, cols: int, random: Random, largest: int) -> None:
        self.width, self.random, self.largest = 2 * cols + 2, random, max(largest, 4)
        self.steps = (-self.width, 1, self.width, -1)

    def tile(self, cells: Iterable[int]) -> Tiling:
        order = self.random.shuffled(cells)
        free, tiling = set(order), {}
        for cell in order:
            while cell in free:
                turn, region = max((self._grow(cell, free) for _ in range(_CENTRES_COMPARED)), key=lambda g: len(g[1]))
                free.difference_update(region)
                tiling[divmod(turn, self.width)] = region
        return tiling

    def patch(self, tiling: Tiling, places: list[int]) -> Tiling:
        near = {place + step + turn for place in places for step in self.steps for turn in (0, 1)}
        kept = {centre: cells for centre, cells in tiling.items() if near.isdisjoint(cells)}
        return kept | self.tile(cell for centre, cells in tiling.items() if centre not in kept for cell in cells)

    def _grow(self, cell: int, free: set[int]) -> tuple[int, list[int]]:
        """A region centred on the cell or its rim. A cell and its opposite add up to `turn`."""
        luck = self.random.next_word()
        down, across = (luck % 3 - 1) * self.width, luck // 3 % 3 - 1
        if cell + down not in free:
            down = 0
        if cell + across not in free or cell + down + across not in free:
            across = 0
        turn = 2 * cell + down + across
        region = list(dict.fromkeys((cell, cell + down, cell + across, cell + down + across)))
        frontier = [member + step for member in region for step in self.steps]
        size = 3 + (luck >> 8) % self.largest
        while frontier and len(region) < size:
            luck = luck * 6364136223846793005 + 1 & 0xFFFFFFFFFFFFFFFF
            other = frontier.pop(-1 - (luck >> 40) % min(len(frontier), 6))
            if other in free and turn - other in free and other not in region:
                region += (other, turn - other)
                frontier += (other - self.width, other + 1, other + self.width, other - 1)
        return turn, region
