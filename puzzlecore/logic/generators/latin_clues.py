"""Choosing the clues of a Latin square."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlecore.logic.engine.encoding import EASY, EXTREME, MEDIUM, Encoding

if TYPE_CHECKING:
    from puzzlecore.logic.generators.request import Request

_SPARE = 2  # an easy puzzle has one clue more than it needs for every so many that it does
_MOST_SEARCHED = 100  # from more clues than this, a puzzle with none to spare is seldom within reach of what-ifs


def thinned(request: Request, encoding: Encoding, solution: list[int], groups: Sequence[Sequence[int]]) -> set[int]:
    if request.level == EXTREME and sum(map(len, groups)) <= _MOST_SEARCHED:
        return request.thin_while_unique(encoding, solution, groups)
    if request.level == MEDIUM:  # pairs and locked candidates are quicker to try than what-ifs, and kinder to players
        request = replace(request, ladder=tuple(rung for rung in request.ladder if not rung.waves))
    kept = request.thin(encoding, solution, groups) or set()
    dropped = [group for group in reversed(groups) if group[0] not in kept]
    return kept.union(*dropped[: (len(groups) - len(dropped)) // _SPARE]) if request.level == EASY else kept


def digits_of(solution: list[int], side: int) -> list[int]:
    return [(fact - 1) % side + 1 for fact in solution]


def givens_among(kept: Collection[int], solution: list[int], side: int) -> list[int | None]:
    return [digit if fact in kept else None for fact, digit in zip(solution, digits_of(solution, side), strict=True)]
