"""Counts that follow from Star Battle's rules. Players use them, and clause learning is poor at finding them.

A cell's variable is its place in reading order, from 1.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from puzzlecore._native.logic import Model
from puzzlecore.logic.engine.encoding import ADVANCED, Rule, Wording


def _counting(place: str) -> Rule:
    full = f"other blocks hold all {{n}} stars of {place}"
    needed = f"just {{n}} blocks, with room for one star each, are left in {place}"
    return Rule(
        Wording(ADVANCED, _BLOCKS, full, f"{place} would have too many stars"),
        Wording(ADVANCED, _BLOCKS, needed, f"too few blocks would be left for the stars of {place}"),
    )


def _cutting(lines: str) -> Rule:
    reason = (
        f"{lines} 1 to {{index}} hold a known number of stars, and so do the cages that lie mostly in them; "
        "the difference must be in the cells that belong to just one of the two"
    )
    breach = f"the stars of {lines} 1 to {{index}} and of their cages would not add up"
    return Rule(Wording(ADVANCED, "counting across a line", reason, breach))


_BLOCKS = "block counting"
IN_BLOCK = Rule(
    Wording(ADVANCED, _BLOCKS, "{block} has no star to spare", "{block} would have a star too many"),
    Wording(ADVANCED, _BLOCKS, "{block} has one cell left for its star", "{block} would have no cell for its star"),
)
_STRIP, _CAGE = _counting("{lines}"), _counting("the cage at {first}")
_CUTS = _cutting("rows"), _cutting("columns")


def block(board: Sequence[range], row: int, col: int) -> list[int]:
    """The part on the board of a 2x2 block, which has room for one star."""
    return [cell for line in board[max(row, 0) : row + 2] for cell in line[max(col, 0) : col + 2]]


def _is_starred(model: Model, blocks: Sequence[list[int]]) -> range:
    variables = model.variables(len(blocks), answer=False, marks=0)
    model.exactly(IN_BLOCK, [[*cells, -variable] for cells, variable in zip(blocks, variables, strict=True)], 1)
    return variables


def count_blocks_in_strips(model: Model, board: Sequence[range], stars: int) -> list[list[int]]:
    """Blocks tile two neighbouring lines, in two ways, and few can be empty. Gives each new variable's cells."""
    rows, cols = len(board), len(board[0])
    corners = [(row, col) for row in range(-1, rows) for col in range(-1, cols)]
    blocks = [block(board, *corner) for corner in corners]
    starred = dict(zip(corners, _is_starred(model, blocks), strict=True))
    for first in (-1, 0):
        strips = [[starred[row, col] for col in range(first, cols, 2)] for row in range(rows - 1)]
        strips += [[starred[row, col] for row in range(first, rows, 2)] for col in range(cols - 1)]
        model.exactly(_STRIP, strips, 2 * stars)
    return blocks


def count_blocks_in_cages(model: Model, cages: Sequence[list[int]], cols: int, stars: int) -> list[list[int]]:
    """Gives the cells of each new variable's block."""
    covers = [min(list(_cover(cage, cols, 1)), list(_cover(cage, cols, -1)), key=len) for cage in cages]
    blocks = [cells for cover in covers for cells in cover if len(cells) > 1]
    variables = iter(_is_starred(model, blocks))
    counted = [[next(variables) if len(cells) > 1 else cells[0] for cells in cover] for cover in covers]
    model.exactly(_CAGE, counted, stars)
    return blocks


def _cover(cage: list[int], cols: int, way: int) -> Iterator[list[int]]:
    """The cage cut greedily into parts of blocks, from its first cell or its last."""
    left, below = set(cage), way * cols
    first_col, last_col = (1 % cols, 0)[::way]
    for cell in cage[::way]:
        if cell in left:
            under, col = cell + below, cell % cols
            part = {cell, under} if col == last_col else {cell, under, cell + way, under + way}
            part &= left
            if len(part) < 3 and col != first_col and under - way in left and (under in left or len(part) == 1):
                part = {cell, under, under - way} & left
            left -= part
            yield sorted(part)


def count_across_cuts(model: Model, cages: Sequence[list[int]], rows: int, cols: int, stars: int) -> None:
    """The lines before a cut hold the stars of the cages mostly there, less what sticks out, plus what sticks in."""
    places_of = [cell // cols for cell in range(-1, rows * cols)], [-1] + [*range(cols)] * rows
    for rule, lines, line_of in zip(_CUTS, (rows, cols), places_of, strict=True):
        groups: list[list[int]] = [[] for _ in range(lines)]
        totals = [-cut * stars for cut in range(lines)]
        for cage in cages:
            cells = sorted(cage, key=line_of.__getitem__)
            places, empties = [line_of[cell] for cell in cells], [-cell for cell in cells]
            for cut in range(places[0] + 1, lines):
                before = bisect_left(places, cut)
                if 2 * before > len(cells):
                    groups[cut] += cells[before:]
                    totals[cut] += stars
                else:
                    groups[cut] += empties[:before]
                    totals[cut] += before
        model.exactly(rule, groups, totals)
