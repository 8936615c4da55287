"""Choosing the givens, signs or cages of a Latin square, for kinds on LATIN_LADDER. The work is in pyx/latin.

Easy and medium drafts are sure to be of their level, as are hard ones with no regions. Others may be too easy.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from puzzlecore._native.latin import CageDesign, ClueDesign
from puzzlecore.logic.engine.encoding import EASY, EXTREME, HARD, MEDIUM, Encoding
from puzzlecore.logic.generators.literal_clues import ByReasoning
from puzzlecore.logic.generators.thinning import Groups
from puzzlecore.logic.language.board import board_of
from puzzlecore.logic.language.frame import Stated
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.generators.request import Request
    from puzzlecore.logic.kinds.futoshiki import Futoshiki
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")
F = TypeVar("F", bound="Futoshiki")

_SINGLES, _PAIRS = 0, 1  # a longer reach is the waves of a what-if
# What each level may use, and what must not finish it.
_REACHES = {EASY: (_SINGLES, _SINGLES), MEDIUM: (2, _SINGLES), HARD: (3, 2), EXTREME: (5, 3)}
_THINNINGS = 4  # of one answer
_MENDS_PER_CELL = 2
_LONGEST_BOLD = 9  # a longer side begins with easy cages, as a what-if could get lost in others


class _Style(NamedTuple):
    sizes: tuple[int, int, int, int, int]  # a new cage aims at one of these
    largest: int
    telling: int  # the percentage of cages that gather high or low digits, which few other sets could match
    lone: int  # the percentage of cells that may be made cages by themselves


_STYLES = {
    EASY: _Style((2, 2, 2, 2, 3), 3, 100, 6),
    MEDIUM: _Style((2, 2, 2, 3, 3), 4, 40, 3),
    HARD: _Style((2, 2, 3, 3, 4), 4, 10, 0),
    EXTREME: _Style((2, 3, 3, 3, 4), 4, 0, 0),
}


class ByMasks(ByReasoning):
    """Givens alone, which the kernel drops in an order of its own. It knows no wishes."""

    def __init__(
        self, request: Request, blank: Encoding, solution: list[int], groups: Groups, regions: Sequence[int]
    ) -> None:
        super().__init__(request, blank, solution, groups)
        self.regions = regions

    def needed(self, groups: Groups) -> Groups | None:
        clues = _drafted(self.request, self.solution, self.regions)
        return [group for group in groups if clues[0][(group[0] - 1) // self.request.rows]] if clues else None


class _InRegions(ByMasks):
    def needed(self, groups: Groups) -> Groups | None:
        return ByReasoning.needed(self, groups) if self.request.has_wishes else super().needed(groups)

    def areas(self, clue: int) -> Sequence[Hashable]:
        return *super().areas(clue), ("region", self.regions[(clue - 1) // self.request.rows])


def givens_in_regions(request: Request, blank: Encoding, regions: Sequence[int]) -> list[int | None] | None:
    solution = request.any_solution(blank)
    kept = _InRegions(request, blank, solution, request.shuffled_groups(solution), regions).kept()
    return None if kept is None else _givens_among(kept, solution, request.rows)


def givens_and_signs(kind: type[F], request: Request) -> F | None:
    side, random = request.rows, request.random
    solution = request.any_solution(shape_alone(kind, side))
    if not request.has_wishes:
        clues = _drafted(request, solution, has_signs=True)
        return kind(side, clues[0], [(divmod(a, side), divmod(b, side)) for a, b in clues[1]]) if clues else None
    board = board_of(side, side)
    digits = dict(zip(board.cells, digits_of(solution, side), strict=True))
    full = kind(side, signs=[(a, b) if digits[a] < digits[b] else (b, a) for a, b in board.link_space.places])
    switched, givens = full._switched("sign"), random.shuffled(solution)
    order = givens[side:] + random.shuffled([*givens[:side], *switched.switches])
    kept = request.thin(switched, solution, [(clue,) for clue in order]) or ()
    signs = [pair for pair, switch in zip(full.signs.pairs, switched.switches, strict=True) if switch in kept]
    return kind(side, _givens_among(kept, solution, side), signs)


def _drafted(
    request: Request, solution: list[int], regions: Sequence[int] = (), *, has_signs: bool = False
) -> tuple[list[int | None], list[tuple[int, int]]] | None:
    """The givens, and each sign's smaller and larger cell."""
    side, level = request.rows, request.level
    design = ClueDesign(side, digits_of(solution, side), regions, request.random.next_word())
    # Pairs are kinder to players than what-ifs among signs.
    reaches = (_PAIRS, _SINGLES) if has_signs and level == MEDIUM else _REACHES[level]
    # Most givens go before any sign does, so that the signs make the puzzle.
    # An easy Futoshiki has twice the clues that it needs.
    late, spare = (2 * side, has_signs) if level == EASY else (side, 0)
    for _ in range(_THINNINGS):
        clues = design.draft(*reaches, late, has_signs, request.symmetric, spare, request.run)
        request.run.raise_if_stopped()
        if clues:
            return clues
    return None


def caged(kind: type[P], request: Request, any_clue: Any, boxes: Sequence[int] = ()) -> Iterator[P | None]:
    """The kind's first layers are its cages and their clues: sums where it has boxes, and otherwise targets."""
    side, level = request.rows, request.level
    blank, style = shape_alone(kind, side, range(side**2), (any_clue,) * side**2), _STYLES[level]
    if side > _LONGEST_BOLD:
        style = _STYLES[EASY]._replace(largest=style.largest)
    while True:
        design = CageDesign(
            side, digits_of(request.any_solution(blank), side), boxes, request.random.next_word(), *style
        )
        layers = design.draft(*_REACHES[level], _MENDS_PER_CELL * side**2, request.run)
        request.run.raise_if_stopped()
        yield kind(side, *layers) if layers else None


@lru_cache(maxsize=8)
def shape_alone(kind: type[Kind], *fields: Any) -> Encoding:
    """The rules of any such puzzle, without its clues."""
    puzzle = kind(*fields)
    frame = puzzle._frame
    return RulesEncoding(puzzle, Stated(lambda board: (), frame.board, frame.shape.next_fact))


def digits_of(solution: list[int], side: int) -> list[int]:
    return [(fact - 1) % side + 1 for fact in solution]


def _givens_among(kept: Collection[int], solution: list[int], side: int) -> list[int | None]:
    return [(fact - 1) % side + 1 if fact in kept else None for fact in solution]
