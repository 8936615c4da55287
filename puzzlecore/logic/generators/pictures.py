"""New nonograms: a picture of random blots, with cells changed until the level's reasoning just finishes it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.logic import PictureDesign
from puzzlecore.logic.engine.encoding import EASY, EXTREME, HARD, LEVELS, MEDIUM
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.board import board_of
from puzzlecore.logic.language.margin_lists import Lists

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.nonogram import Nonogram

Kind = TypeVar("Kind", bound="Nonogram")

# Each finds all that those before it do.
_SIMPLE, _PACKING, _EVERY_FIT = ("total", "ends", "overlap"), ("packing",), ("",)
# The percentage that is shaded, the methods that finish a level, and those that must not.
_LEVELS = {
    EASY: (58, _SIMPLE, ()),
    MEDIUM: (52, _PACKING, _SIMPLE),
    HARD: (46, _EVERY_FIT, _PACKING),
    EXTREME: (44, _EVERY_FIT, _EVERY_FIT),
}
_LONGEST_PALE, _DARKER = 20, 3  # longer lines give the simpler methods too little to start from
_PATIENCE = 60


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, level = request.rows, request.cols, request.level
    design = PictureDesign(board_of(rows, cols).lines.numbers, request.random.next_word() ^ LEVELS.index(level))
    percent, methods, easier = _LEVELS[level]
    if level in (EASY, MEDIUM) and min(rows, cols) > _LONGEST_PALE:
        percent += _DARKER
    while True:
        runs = design.draft(
            percent, methods, easier, level == EXTREME, rows + cols, max(_PATIENCE, rows * cols // 2), request.run
        )
        request.run.raise_if_stopped()
        yield kind(rows, cols, Lists(top=runs[rows:], left=runs[:rows])) if runs else None
