"""What the number puzzles share: each of the numbers 1 to n once in every row and column."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlecore.logic.engine.encoding import ADVANCED, ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, PATTERN, ladder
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


def latin_square(cell: BoundChoice, board: Board) -> Iterator[Statement]:
    yield cell.different(board.rows).named("row")
    yield cell.different(board.columns).named("column")
    yield confine("cell", "row", "column")
