"""The rule of 45 in Killer Sudoku: whole lines and boxes have a known sum, so what their cages leave over has one too.

A set of cells is a number with a bit for each.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate
from operator import or_

from puzzlecore.core.puzzle import cell_name
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language.board import Board, Groups, board_of
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.clues import CageMap
from puzzlecore.logic.language.statements import Statement

_MOST_CELLS = 4
_INNIES, _OUTIES = "that whole cages leave over in", "that cages push out of"


def left_over(
    cell: BoundChoice, board: Board, box: tuple[int, int], cages: CageMap, sums: Sequence[int]
) -> Iterator[Statement]:
    side, masks = board.width, [0] * len(sums)
    for at, cage in enumerate(cages):
        masks[cage] |= 1 << at
    own = [masks[cage] for cage in cages]
    # For each binary digit, one cell of each cage whose sum has it.
    planes = [
        (sum([mask & -mask for mask, total in zip(masks, sums, strict=True) if total >> digit & 1]), digit)
        for digit in range(max(sums).bit_length())
    ]
    found: dict[int, tuple[int, str, int]] = {}
    for units, areas in _areas(side, box):
        # The cages that touch a unit. They do not overlap, so their sum is their union.
        reach = [sum({own[at] for at in unit}) for unit in units]
        before, after = [0, *accumulate(reach, or_)], [0, *accumulate(reversed(reach), or_)]
        for first, length, area, name in areas:
            touching = reduce(or_, reach[first : first + length])
            innies, outies = area & (before[first] | after[side - first - length]), touching & ~area
            whole = length * side * (side + 1) // 2
            for cells, sign, covered, how in ((innies, 1, area ^ innies, _INNIES), (outies, -1, touching, _OUTIES)):
                if 0 < cells.bit_count() <= _MOST_CELLS and (length == 1 or cells not in found):
                    caged = sum([(plane & covered).bit_count() << digit for plane, digit in planes])
                    found[cells] = sign * (whole - caged), f"{how} {name}", length
    for rank, is_single in (("pattern", True), ("advanced", False)):
        chosen = {cells: about for cells, about in found.items() if (about[2] == 1) == is_single}
        yield _stated(cell, board, chosen).named("left over", technique="innies and outies", rank=rank).implied()


def _stated(cell: BoundChoice, board: Board, found: dict[int, tuple[int, str, int]]) -> Statement:
    groups, about = list(map(_places, found)), list(found.values())

    def place(index: int) -> str:
        cells = listed([cell_name(board.cells[at]) for at in groups[index]], between="; ")
        return f"the cell{'s' * (len(groups[index]) > 1)} {about[index][1]} ({cells})"

    return cell.sums(Groups(board.cell_space, groups, place), [total for total, _, _ in about])


@cache
def _areas(side: int, box: tuple[int, int]) -> list[tuple[Sequence[Sequence[int]], list[tuple[int, int, int, str]]]]:
    """For boxes, rows and columns: their cells, and each run's first unit, length, cells and name."""
    board, families = board_of(side, side), []
    for noun, units in (("box", board.boxes(*box)), ("row", board.rows), ("column", board.columns)):
        areas = []
        for length in range(1, 2 if noun == "box" else side // 2 + 1):
            for first in range(side - length + 1):
                name = f"{noun}s {first + 1} to {first + length}" if length > 1 else f"{noun} {first + 1}"
                cells = sum(1 << at for unit in units.numbers[first : first + length] for at in unit)
                areas.append((first, length, cells, name))
        families.append((units.numbers, areas))
    return families


@lru_cache(maxsize=4096)
def _places(bits: int) -> tuple[int, ...]:
    return ((bits & -bits).bit_length() - 1, *_places(bits & bits - 1)) if bits else ()
