"""Shikakus: tile the board with rectangles, then move numbers and recut neighbours until one tiling fits."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from puzzlecore._native.logic import Model, rectangle_tiling
from puzzlecore.logic.engine.encoding import EASY, EXTREME
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.steering import Modelled, steered
from puzzlecore.logic.readers.pieces import piece_rules

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.shikaku import Shikaku

Kind = TypeVar("Kind", bound="Shikaku")
Tiling: TypeAlias = list[tuple[int, int, int, int]]  # each rectangle's first cell, last cell, clue's cell and area

_RULES = piece_rules()
_TRIES = 4
_MEAN_AREA = 4  # that cutting again may not go below, or dominoes take over


def drafts(cls: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random
    largest = min(9 if request.level == EASY else 18, max(4, (rows + cols) * 3 // 5)) + 6 * (request.level == EXTREME)

    def fresh() -> Tiling | None:
        """The one with the fewest rectangles of a few, as the last corners of a board tend to fill with dominoes."""
        tries = (rectangle_tiling(rows, cols, largest, [], random.next_word()) for _ in range(_TRIES))
        tiling = min(filter(None, tries), key=len, default=[])
        for lone in [box for box in tiling if box[3] == 1] * _TRIES:  # only a large board has any
            request.run.check()
            if lone in tiling:
                tiling = recut(tiling, around(tiling, lone[0])) or tiling
        return tiling or None

    def around(tiling: Tiling, at: int) -> Tiling:
        """The rectangles at one of the cell's corners."""
        row, col = at // cols - random.below(2), at % cols - random.below(2)
        return [
            box
            for box in tiling
            if box[0] // cols - 1 <= row <= box[1] // cols and box[0] % cols - 1 <= col <= box[1] % cols
        ]

    def recut(tiling: Tiling, near: Tiling) -> Tiling | None:
        kept = [box for box in tiling if box not in near]
        whole = rectangle_tiling(rows, cols, largest, kept, random.next_word())
        return whole if whole and all(box[3] > 1 for box in whole[len(kept) :]) else None

    def changed(tiling: Tiling, at: int) -> Tiling | None:
        """Cut the rectangles near the cell again, if they stay large enough; or else move a number."""
        near = around(tiling, at)
        if (other := recut(tiling, near)) and len(other) <= max(len(tiling), rows * cols // _MEAN_AREA):
            return other
        first, last, _, area = moved = random.choice(near)
        down, across = divmod(random.below(area), (last - first) % cols + 1)
        return [(first, last, first + down * cols + across, area) if box is moved else box for box in tiling]

    def areas_of(tiling: Tiling) -> list[int | None]:
        areas: list[int | None] = [None] * (rows * cols)
        for _, _, at, area in tiling:
            areas[at] = area
        return areas

    def model_of(tiling: Tiling) -> Modelled:
        model = Model()
        corners = model.rectangles(_RULES[0], _RULES[1], cols, areas_of(tiling))
        variables = dict(zip(zip(corners[::2], corners[1::2], strict=True), count(1)))
        return model, [variables[box[:2]] for box in tiling], lambda fact: corners[2 * fact - 1 - fact % 2]

    return (cls(rows, cols, areas_of(it)) if it else None for it in steered(request, fresh, changed, model_of))
