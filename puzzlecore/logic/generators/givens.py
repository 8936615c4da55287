"""The givens of a plain Sudoku."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from puzzlecore.core.errors import PuzzleError
from puzzlecore.logic.engine.encoding import EASY, Encoding
from puzzlecore.logic.engine.nines import CELLS, solve_one
from puzzlecore.logic.formats.sudoku_forms import usual_box
from puzzlecore.logic.generators.latin_clues import ByMasks
from puzzlecore.logic.generators.literal_clues import ByReasoning, BySearch
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.thinning import Groups

_FEWEST_OF_NINE = 17  # McGuire, Tugemann and Civario searched every grid
_EASY_NINE = range(36, 46)
_LONGEST_IN_MASKS = 31
_SMALL_SIDES = range(6, 9)  # few of their puzzles need more than singles


def plain_givens(blank: Encoding, request: Request) -> Iterator[list[int] | None]:
    side, is_easy = request.rows, request.level == EASY
    if side == 9 and request.clues and request.clues[-1] < _FEWEST_OF_NINE:
        raise PuzzleError(f"no 9x9 Sudoku with fewer than {_FEWEST_OF_NINE} clues has just one solution")
    boxes = _boxes(side) if is_easy and not request.has_wishes and side <= _LONGEST_IN_MASKS else ()
    if side == 9 and is_easy and not request.clues:
        request = replace(request, clues=_EASY_NINE)
    way = ByReasoning if is_easy or side > 9 else ByNinesKernel if side == 9 else BySearch
    while True:
        solution = request.any_solution(blank)
        groups = request.shuffled_groups(solution)
        thinning = ByMasks(request, blank, solution, groups, boxes) if boxes else way(request, blank, solution, groups)
        kept = thinning.kept(is_level_rare=side in _SMALL_SIDES and not is_easy) or ()
        is_fit = kept and (not request.clues or len(kept) in request.clues)
        yield [(fact - 1) % side + 1 if fact in kept else 0 for fact in solution] if is_fit else None


@cache
def _boxes(side: int) -> Sequence[int]:
    down, across = usual_box(side)
    return [row // down * down + col // across for row in range(side) for col in range(side)]


class ByNinesKernel(BySearch):
    """A given goes if the solution stays unique, which the 9x9 kernel tells faster than the engine."""

    def needed(self, groups: Groups) -> Groups | None:
        givens, kept, run = bytearray(CELLS), [], self.request.run
        for fact in chain(self.fixed, *groups):
            givens[(fact - 1) // 9] = (fact - 1) % 9 + 1
        for group in groups:
            fewer = givens.copy()
            for fact in group:
                fewer[(fact - 1) // 9] = 0
            if solve_one(bytes(fewer), 2, run)[0] == 1:
                givens = fewer
            else:
                kept.append(group)
        return kept if len(kept) < len(groups) else None
