"""New Hitori. Easy and medium ones are laid out step by step; harder ones are renumbered where reasoning is stuck."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from puzzlecore._native.shading import RepeatDraft
from puzzlecore.logic.engine.encoding import EASY, EXTREME, MEDIUM
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.steering import Modelled, modelled, steered
from puzzlecore.logic.language.board import board_of

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.hitori import Hitori

Kind = TypeVar("Kind", bound="Hitori")
_Design: TypeAlias = tuple[list[int], frozenset[int]]  # the numbers, and the shaded cells

_RESHADINGS = 200


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random
    board = board_of(rows, cols)

    def fresh() -> _Design:
        draft = RepeatDraft(rows, cols, random.next_word())
        return draft.random_numbers(request.level == EXTREME), frozenset(draft.shaded())

    def changed(design: _Design, near: int) -> _Design | None:
        numbers, shaded = list(design[0]), design[1]
        around = board.cell_space.numbers([board.cells[near], *board.neighbours(board.cells[near], diagonal=True)])
        if not (cells := [at for at in around if at in shaded]):
            return None
        at = random.choice(cells)
        lines = *board.rows.numbers[at // cols], *board.columns.numbers[at % cols]
        numbers[at] = numbers[random.choice([other for other in lines if other not in shaded])]
        return numbers, shaded

    def model_of(design: _Design) -> Modelled:
        return modelled(kind(rows, cols, design[0]), request.run)

    if request.level not in (EASY, MEDIUM):
        for found in steered(request, fresh, changed, model_of, can_harden=False):
            yield found and kind(rows, cols, found[0])
    while True:
        draft = RepeatDraft(rows, cols, random.next_word())
        is_easy = request.level == EASY and not all(draft.reshade() for _ in range(_RESHADINGS))
        yield kind(rows, cols, draft.chained_numbers(not is_easy)) if is_easy or request.level == MEDIUM else None
