"""Counts that follow from Star Battle's rules. Players use them, and clause learning is poor at finding them.

A cell's variable is its place in reading order, from 1.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from puzzlecore._native.logic import Model
from puzzlecore.logic.engine.encoding import ADVANCED, Rule, Wording


def _rule(technique: str, reason: str, breach: str) -> Rule:
    return Rule(Wording(ADVANCED, technique, reason, breach))


_BLOCK = _rule(
    "block counting",
    "counting 2x2 blocks, which hold one star at most, shows which of the highlighted ones hold theirs",
    "the 2x2 blocks, with one star at most in each, could not hold enough stars",
)
_CUT = _rule(
    "counting across a line",
    "the stars on one side of a grid line are those of its cages, less what sticks out and plus what sticks in",
    "the lines and the cages on one side of a grid line would hold different numbers of stars",
)


def block(board: Sequence[range], row: int, col: int) -> list[int]:
    """The part on the board of a 2x2 block, which has room for one star."""
    return [cell for line in board[max(row, 0) : row + 2] for cell in line[max(col, 0) : col + 2]]


def _is_starred(model: Model, blocks: Sequence[list[int]]) -> range:
    variables = model.variables(len(blocks), answer=False, marks=0)
    model.exactly(_BLOCK, [[*cells, -variable] for cells, variable in zip(blocks, variables, strict=True)], 1)
    return variables


def count_blocks_in_strips(model: Model, board: Sequence[range], stars: int) -> None:
    """Blocks tile two neighbouring lines, in two ways, and few of them can be empty."""
    rows, cols = len(board), len(board[0])
    corners = [(row, col) for row in range(-1, rows) for col in range(-1, cols)]
    starred = dict(zip(corners, _is_starred(model, [block(board, *corner) for corner in corners]), strict=True))
    for first in (-1, 0):
        strips = [[starred[row, col] for col in range(first, cols, 2)] for row in range(rows - 1)]
        strips += [[starred[row, col] for row in range(first, rows, 2)] for col in range(cols - 1)]
        model.exactly(_BLOCK, strips, 2 * stars)


def count_blocks_in_cages(model: Model, cages: Sequence[list[int]], cols: int, stars: int) -> None:
    covers = [min(list(_cover(cage, cols, 1)), list(_cover(cage, cols, -1)), key=len) for cage in cages]
    variables = iter(_is_starred(model, [cells for cover in covers for cells in cover if len(cells) > 1]))
    counted = [[next(variables) if len(cells) > 1 else cells[0] for cells in cover] for cover in covers]
    model.exactly(_BLOCK, counted, stars)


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
    """The lines before a cut hold the stars of the cages mostly on that side, less what sticks out, plus what sticks in."""
    for lines, line_of in (
        (rows, [cell // cols for cell in range(-1, rows * cols)]),
        (cols, [-1] + [*range(cols)] * rows),
    ):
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
        model.exactly(_CUT, groups, totals)
