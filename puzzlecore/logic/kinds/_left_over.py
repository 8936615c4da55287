"""The rule of 45 in Killer Sudoku: whole lines and boxes have a known sum, so what their cages leave over has one too.

A set of cells is a number with a bit for each.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import TypeAlias

from puzzlecore.core.puzzle import cell_name
from puzzlecore.logic.engine.encoding import Retold
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language.board import Board, Groups, board_of
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.clues import CageMap
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.tellers.fillings import combinations
from puzzlecore.logic.tellers.position import Position

_MOST_CELLS = 4
_INNIES, _OUTIES = "that whole cages leave over in", "that cages push out of"
_Found: TypeAlias = dict[
    int, tuple[int, str, str, int]
]  # some cells: their sum, how they come about, where, and its sum


def left_over(
    cell: BoundChoice, board: Board, box: tuple[int, int], cages: CageMap, sums: Sequence[int]
) -> Iterator[Statement]:
    side, masks = board.width, [0] * len(sums)
    for at, cage in enumerate(cages):
        masks[cage] |= 1 << at
    # A cage's sum is so many bits above the board's, so that one union gives both the cells and their total.
    bits_of, board_bits, free = [], (1 << len(cages)) - 1, len(cages)
    for mask, total in zip(masks, sums, strict=True):
        bits_of.append(mask | (1 << total) - 1 << free)
        free += total
    own = [bits_of[cage] for cage in cages]
    in_one: _Found = {}
    out_of_one: _Found = {}
    of_several: _Found = {}
    for units, areas in _areas(side, box):
        reach = [reduce(or_, [own[at] for at in unit]) for unit in units]
        before, after = [0, *accumulate(reach, or_)], [0, *accumulate(reversed(reach), or_)]
        for first, length, area, name in areas:
            touching, others = reduce(or_, reach[first : first + length]), before[first] | after[side - first - length]
            innies, outies = area & others, touching & board_bits ^ area
            whole = length * side * (side + 1) // 2
            if 0 < innies.bit_count() <= _MOST_CELLS:
                caged = ((touching & ~others) >> len(cages)).bit_count()
                (in_one if length == 1 else of_several).setdefault(innies, (whole - caged, _INNIES, name, whole))
            if 0 < outies.bit_count() <= _MOST_CELLS:
                caged = (touching >> len(cages)).bit_count()
                (out_of_one if length == 1 else of_several).setdefault(outies, (caged - whole, _OUTIES, name, whole))
    of_several = {cells: about for cells, about in of_several.items() if not (cells in in_one or cells in out_of_one)}
    for found, rank in ((in_one, "pattern"), (out_of_one, "pattern"), (of_several, "advanced")):
        rule = _stated(cell, board, found, different=found is in_one)
        yield rule.named("left over", technique="innies and outies", rank=rank).implied()


def _stated(cell: BoundChoice, board: Board, found: _Found, *, different: bool) -> Statement:
    groups, about = list(map(_places, found)), list(found.values())

    def place(index: int) -> str:
        cells = listed([cell_name(board.cells[at]) for at in groups[index]], between="; ")
        return f"the cell{'s' * (len(groups[index]) > 1)} {about[index][1]} {about[index][2]} ({cells})"

    def tell(position: Position) -> Retold:
        (total, how, area, whole), cells = about[position.use.place], groups[position.use.place]
        which, caged = ("wholly among", whole - total) if how == _INNIES else ("that cover", whole + total)
        demand = (
            f"the numbers of {area} add up to {whole} and the cages {which} them to {caged}, "
            f"so {position.name(cells)} must make {total}"
        )
        return (len(cells) > 1 and combinations(position, "+", demand, total)) or Retold(demand, position.decided)

    named = Groups(board.cell_space, groups, place)
    return cell.sums(named, [each[0] for each in about], different=different).told_by(tell)


@cache
def _areas(side: int, box: tuple[int, int]) -> list[tuple[Sequence[Sequence[int]], list[tuple[int, int, int, str]]]]:
    """For boxes, rows and columns: their cells, and each run's first unit, length, cells and name."""
    board, families = board_of(side, side), []
    for noun, units in (("box", board.boxes(*box)), ("row", board.rows), ("column", board.columns)):
        areas = []
        for length in range(1, 2 if noun == "box" else side // 2 + 1):
            for first in range(side - length + 1):
                name = (
                    f"{noun}s {first + 1} {'to' if length > 2 else 'and'} {first + length}"
                    if length > 1
                    else f"{noun} {first + 1}"
                )
                cells = sum(1 << at for unit in units.numbers[first : first + length] for at in unit)
                areas.append((first, length, cells, name))
        families.append((units.numbers, areas))
    return families


@lru_cache(maxsize=4096)
def _places(bits: int) -> tuple[int, ...]:
    return ((bits & -bits).bit_length() - 1, *_places(bits & bits - 1)) if bits else ()
