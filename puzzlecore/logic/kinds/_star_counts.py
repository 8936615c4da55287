"""Counts that follow from Star Battle's rules. Players use them, and clause learning is poor at finding them.

A cell's fact, that it has a star, is one more than its place in reading order.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from puzzlecore.logic.geometry import all_cells
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Count, Statement

# _star_words has the sentences, which name the blocks and the cages.
_COUNTED = {"rank": "advanced", "technique": "block counting", "pattern": "crowding a block", "reason": "{place}"}
_IN_BLOCK = _COUNTED | {"aside": True}
_CUT = _COUNTED | dict.fromkeys(("technique", "pattern"), "counting across a line")


def _starred(board: Draft, blocks: Sequence[Sequence[int]]) -> tuple[range, Statement]:
    """A helper for each part of a 2x2 block, which has room for one star, and the rule that ties it to its cells."""
    helpers = board.helpers(blocks, "block", ("home to a star", "empty"))
    facts = [[*cells, -helper] for cells, helper in zip(blocks, helpers, strict=True)]
    return helpers, Count(facts, 1, 1).named("in block", **_IN_BLOCK).implied()


def blocks_in_strips(board: Draft, stars: int) -> Iterator[Statement]:
    """Blocks tile two neighbouring lines, in two ways, and few can be empty."""
    rows, cols = board.height, board.width
    corners = [(row - 1, col - 1) for row, col in all_cells(rows + 1, cols + 1)]
    lines = board.rows.numbers
    blocks = [
        [at + 1 for line in lines[max(row, 0) : row + 2] for at in line[max(col, 0) : col + 2]] for row, col in corners
    ]
    helpers, tie = _starred(board, blocks)
    yield tie
    starred = dict(zip(corners, helpers, strict=True))
    names = [
        f"{noun} {at} and {at + 1}" for noun, lines in (("rows", rows), ("columns", cols)) for at in range(1, lines)
    ]
    for first in (-1, 0):
        strips = [[starred[row, col] for col in range(first, cols, 2)] for row in range(rows - 1)]
        strips += [[starred[row, col] for row in range(first, rows, 2)] for col in range(cols - 1)]
        yield Count(strips, 2 * stars, 2 * stars).named("strip", place=names.__getitem__, **_COUNTED).implied()


def blocks_in_cages(board: Draft, cages: Count, stars: int) -> Iterator[Statement]:
    cols = board.width
    covers = [min(list(_cover(cage, cols, 1)), list(_cover(cage, cols, -1)), key=len) for cage in cages.facts]
    helpers, tie = _starred(board, [cells for cover in covers for cells in cover if len(cells) > 1])
    yield tie
    unused = iter(helpers)
    counted = [[next(unused) if len(cells) > 1 else cells[0] for cells in cover] for cover in covers]
    yield Count(counted, stars, stars, groups=cages.groups).named("blocks of a cage", **_COUNTED).implied()


def _cover(cage: Sequence[int], cols: int, way: int) -> Iterator[list[int]]:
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


def cages_across_cuts(board: Draft, cages: Count, stars: int) -> Iterator[Statement]:
    """The lines before a cut hold the stars of the cages mostly there, less what sticks out, plus what sticks in."""
    rows, cols = board.height, board.width
    places_of = [cell // cols for cell in range(-1, rows * cols)], [-1] + [*range(cols)] * rows
    for noun, lines, line_of in zip(("row", "column"), (rows, cols), places_of, strict=True):
        groups: list[list[int]] = [[] for _ in range(lines)]
        totals = [-cut * stars for cut in range(lines)]
        for cage in cages.facts:
            cells = sorted(cage, key=line_of.__getitem__)
            places, empties = [line_of[cell] for cell in cells], [-cell for cell in cells]
            for cut in range(places[-1] + 1, lines):
                totals[cut] += stars
            for cut in range(places[0] + 1, places[-1] + 1):
                before = bisect_left(places, cut)
                if 2 * before > len(cells):
                    groups[cut] += cells[before:]
                    totals[cut] += stars
                else:
                    groups[cut] += empties[:before]
                    totals[cut] += before
        yield Count(groups, totals, totals).named("cut", place=noun, **_CUT).implied()
