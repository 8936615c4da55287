"""What the number puzzles share: each of the numbers 1 to n once in every row and column."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlecore.logic.engine.encoding import (
    ADVANCED,
    ANY_LENGTH,
    DIRECT,
    EASY,
    EXTREME,
    HARD,
    MEDIUM,
    PATTERN,
    PATTERNS,
    ladder,
)
from puzzlecore.logic.language.board import Board
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import confine

# One step strikes out many candidates here, so what-ifs count as long sooner than on the usual ladder.
LATIN_LADDER = ladder(
    (EASY, {"rank": DIRECT}),
    (MEDIUM, {"rank": PATTERN, "confined": 1}),
    (MEDIUM, {"confined": 2}),
    (MEDIUM, {"waves": 2}),
    (HARD, {"rank": ADVANCED, "confined": 4}),
    (HARD, {"waves": 3}),
    (EXTREME, {"waves": 5}),
    (EXTREME, {"waves": 8}),
    (EXTREME, {"waves": ANY_LENGTH}),
)

# The same, but from hard on it tries Sudoku's patterns before what-ifs.
_PATTERNS_FROM = {HARD: PATTERNS.index("BUG+1"), EXTREME: PATTERNS.index("alternating chain")}
JIGSAW_LADDER = tuple(rung._replace(patterns=_PATTERNS_FROM.get(rung.level, 0)) for rung in LATIN_LADDER)

# Hidden singles in a box come first, then those in a line, then naked singles.
SUDOKU_LADDER = ladder(
    (EASY, {"rank": DIRECT, "cost": 6}),
    (EASY, {"rank": PATTERN, "cost": 40}),
    (MEDIUM, {"confined": 1, "cost": 32}),
    (MEDIUM, {"confined": 2}),
    (MEDIUM, {"confined": 3, "cost": 256}),
    (HARD, {"patterns": PATTERNS.index("X-wing")}),
    (HARD, {"patterns": PATTERNS.index("turbot fish")}),
    (HARD, {"patterns": PATTERNS.index("XY-wing")}),
    (HARD, {"patterns": PATTERNS.index("W-wing")}),
    (HARD, {"patterns": PATTERNS.index("BUG+1"), "confined": 4}),
    (EXTREME, {"patterns": PATTERNS.index("XY-chain")}),
    (EXTREME, {"patterns": PATTERNS.index("alternating chain")}),
    (EXTREME, {"waves": 4, "trial_rank": PATTERN, "cost": 2**17}),
    *((EXTREME, {"waves": waves}) for waves in (6, 8, 10, 13, 17, ANY_LENGTH)),
)


def sudoku_lines(cell: BoundChoice, board: Board) -> Iterator[Statement]:
    """For SUDOKU_LADDER, which has fish among its patterns and not among its confinements."""
    for name, lines in (("row", board.rows), ("column", board.columns)):
        yield cell.different(lines).named(name)
        yield confine("cell", name)


def latin_square(cell: BoundChoice, board: Board) -> Iterator[Statement]:
    yield cell.different(board.rows).named("row")
    yield cell.different(board.columns).named("column")
    yield confine("cell", "row", "column")


def each_number_once(size: int, box: tuple[int, int] | None = None, regions: bool = False) -> str:
    """The first rule of a Latin square, for players."""
    groups = "every row and every column"
    if regions:
        groups = "every row, every column and every outlined region"
    elif box and min(box) > 1:
        shape = f"{box[0]}×{box[1]} box" if box[0] == box[1] else f"box of {box[0]} rows by {box[1]} columns"
        groups = f"every row, every column and every outlined {shape}"
    return f"Write a number from 1 to {size} in each empty cell, so that {groups} holds each number exactly once."
