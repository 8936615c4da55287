"""New Nurikabe: islands that plain reasoning finishes, changed so that it does less, until they need their level."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.shading import SeaDraft
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.steering import modelled, steered

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.nurikabe import Nurikabe

Kind = TypeVar("Kind", bound="Nurikabe")

_ATTEMPTS = 20
_CHANGES_PER_ROUND = 200


def drafts(kind: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random

    def puzzle_of(draft: SeaDraft) -> Kind:
        return kind(rows, cols, draft.sizes())

    def fresh() -> SeaDraft | None:
        tries = (SeaDraft(rows, cols, random.next_word()) for _ in range(_ATTEMPTS))
        draft, best, idle = next(filter(SeaDraft.lay, tries), None), rows * cols, 0
        while draft and best and idle < min(rows * cols // 32, _ATTEMPTS) + 2:
            request.run.check()
            stuck = draft.mend(_CHANGES_PER_ROUND)
            best, idle = stuck, (idle + 1) * (stuck == best)
        return None if best else draft

    def harder(draft: SeaDraft, near: int) -> SeaDraft | None:
        stuck = draft.mend(0)
        for _ in range(min(_ATTEMPTS, rows * cols // 4)):
            other = draft.changed(near, random.next_word())
            if other and other.sizes() != draft.sizes() and other.mend(0) >= stuck:
                return other if puzzle_of(other)._count(2, request.run) == 1 else None
        return None

    found = steered(request, fresh, harder, lambda draft: modelled(puzzle_of(draft), request.run))
    return (draft and puzzle_of(draft) for draft in found)
