"""Kakuros: lay a symmetric pattern of blocks, fill it, and change digits until the sums allow no others."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.logic import SumsDesign
from puzzlecore.core.randomness import Random
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EASY, EXTREME, HARD, LEVELS, MEDIUM
from puzzlecore.logic.exchange.kakuro import BLOCK
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.geometry import all_cells, beside, connected_parts

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.kakuro import Kakuro

Kind = TypeVar("Kind", bound="Kakuro")

_WAYS = ((0, 1), (1, 0))
_PAIRS, _THREES, _EVERY_ORDER = ("two open", "combinations"), ("three open", "combinations"), ("",)
# The longest run, the methods that finish a level, and those that must not.
_LEVELS = {
    EASY: (5, _PAIRS, ()),
    MEDIUM: (6, _THREES, _PAIRS),
    HARD: (7, _EVERY_ORDER, _THREES),
    EXTREME: (7, _EVERY_ORDER, _EVERY_ORDER),
}
_WHITE_SHARE = 0.56, 0.74  # of the cells inside the clues' row and column
_PATTERN_TRIES = 30
_PATIENCE = 800


def _run(white: set[Cell], cell: Cell, way: Cell) -> int:
    """The length of the run through a white cell."""
    length = 1
    for down, across in (way, (-way[0], -way[1])):
        row, col = cell[0] + down, cell[1] + across
        while (row, col) in white:
            row, col, length = row + down, col + across, length + 1
    return length


def _pattern(rows: int, cols: int, longest: int, random: Random) -> set[Cell] | None:
    """The white cells: connected, the same after a half turn, and with no run of one."""
    white = {(row + 1, col + 1) for row, col in all_cells(rows - 1, cols - 1)}
    fewest, most = (share * len(white) for share in _WHITE_SHARE)

    def block(cell: Cell) -> None:
        """With the cells that this leaves in runs of one, unless that spoils the pattern."""
        left, blocked = set(white), [cell]
        for row, col in blocked:
            left -= {(row, col), (rows - row, cols - col)}
            blocked += [it for it in beside((row, col)) if it in left and any(_run(left, it, way) < 2 for way in _WAYS)]
        is_wide = len({row for row, _ in left}) == rows - 1 and len({col for _, col in left}) == cols - 1
        if is_wide and len(left) >= fewest and len(connected_parts(sorted(left))) == 1:
            white.intersection_update(left)

    cells = random.shuffled(sorted(white))
    # Runs that are too long are cut first, while there is room to do so.
    for length in (longest + 2, longest, longest):
        for cell in cells:
            if cell in white and any(_run(white, cell, way) > length for way in _WAYS):
                block(cell)
    for cell in cells:
        if cell in white and len(white) > most:
            block(cell)
    allowed = min(9, longest + len(white) // 100)  # a large pattern is seldom perfect
    return white if all(2 <= _run(white, cell, way) <= allowed for cell in white for way in _WAYS) else None


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols = request.rows, request.cols
    random = Random(request.random.next_word() ^ LEVELS.index(request.level))  # or one seed's levels would look alike
    longest, methods, easier = _LEVELS[request.level]
    while True:
        request.run.check()
        white = next(filter(None, (_pattern(rows, cols, longest, random) for _ in range(_PATTERN_TRIES))), None)
        if white is None:
            yield None
            continue
        blocks = [None if cell in white else BLOCK for cell in all_cells(rows, cols)]
        numbers = {row * cols + col: number for number, (row, col) in enumerate(sorted(white))}
        runs = kind(rows, cols, blocks)._runs()
        design = SumsDesign([map(numbers.__getitem__, run.cells) for run in runs], random.next_word())
        patience = min(_PATIENCE, 20 * len(white))
        totals = design.draft(methods, easier, request.level == EXTREME, len(white) // 3, patience, request.run)
        request.run.raise_if_stopped()
        if totals is None:
            yield None
            continue
        sums: dict[str, dict[Cell, int]] = {"down": {}, "across": {}}
        for run, total in zip(runs, totals, strict=True):
            sums[run.way][divmod(run.cells.start - run.cells.step, cols)] = total
        yield kind(rows, cols, blocks, **sums)
