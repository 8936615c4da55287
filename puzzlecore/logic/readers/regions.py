"""Chooses the Encoding of a Regions layer, whose facts depend on the one statement that is made of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlecore.logic.engine.encoding import Encoding
from puzzlecore.logic.language.board import RulesError
from puzzlecore.logic.language.regions import BoundRegions, Rectangles
from puzzlecore.logic.language.statements import HalfTurns, Pieces
from puzzlecore.logic.readers.half_turns import HalfTurnEncoding
from puzzlecore.logic.readers.pieces import PiecesEncoding, RectanglesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind


def encoding_of(puzzle: Kind) -> Encoding:
    match puzzle._frame.bound, puzzle._statements():
        case [BoundRegions() as layer], [HalfTurns(centres=centres)]:
            return HalfTurnEncoding(puzzle.rows, puzzle.cols, puzzle._rungs, centres, layer.holes(puzzle))
        case _, [Rectangles() as rectangles]:
            return RectanglesEncoding(puzzle, rectangles)
        case _, [Pieces() as pieces]:
            return PiecesEncoding(puzzle, pieces)
    raise RulesError(
        f"{type(puzzle).__name__}: a layer of Regions takes one statement, pieces() or half_turns() or rectangles()"
    )
