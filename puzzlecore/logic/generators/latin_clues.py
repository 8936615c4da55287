"""Choosing the givens, signs or cages of a Latin square, for kinds on LATIN_LADDER. The work is in pyx/latin.

Easy and medium drafts are sure to be of their level, as are hard ones with no regions. Others may be too easy.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from puzzlecore._native.latin import CageDesign, ClueDesign
from puzzlecore.logic.engine.encoding import EASY, EXTREME, HARD, LEVELS, MEDIUM, Encoding
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.language.frame import Stated
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.generators.request import Request
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")

_SINGLES, _PAIRS = 0, 1  # a longer reach is the waves of a what-if
# What each level may use, and what must not finish it.
_REACHES = {EASY: (_SINGLES, _SINGLES), MEDIUM: (2, _SINGLES), HARD: (3, 2), EXTREME: (5, 3)}
_SPARE = 2  # an easy puzzle has one clue more than it needs for every so many that it does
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


def thinned(
    request: Request, blank: Encoding, regions: Sequence[int] = (), *, has_signs: bool = False
) -> tuple[list[int | None], list[tuple[int, int]]] | None:
    """The givens of a new answer, and each sign's smaller and larger cell."""
    side, level = request.rows, request.level
    design = ClueDesign(side, _any_digits(request, blank), regions, request.random.next_word())
    # Pairs are kinder to players than what-ifs among signs.
    reaches = (_PAIRS, _SINGLES) if has_signs and level == MEDIUM else _REACHES[level]
    # Most givens go before any sign does, so that the signs make the puzzle.
    late, spare = (2 * side, _SPARE) if level == EASY else (side, 0)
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
        design = CageDesign(side, _any_digits(request, blank), boxes, request.random.next_word(), *style)
        layers = design.draft(*_REACHES[level], _MENDS_PER_CELL * side**2, request.run)
        request.run.raise_if_stopped()
        yield kind(side, *layers) if layers else None


@cache
def shape_alone(kind: type[Kind], *fields: Any) -> Encoding:
    """The rules of any such puzzle, without its clues."""
    puzzle = kind(*fields)
    frame = puzzle._frame
    return RulesEncoding(puzzle, Stated(lambda board: (), frame.board, frame.shape.next_fact))


def _any_digits(request: Request, blank: Encoding) -> list[int]:
    """Each level has its own, or one seed's easy puzzle would give its hard one away."""
    side, seed = request.rows, request.random.next_word() ^ LEVELS.index(request.level)
    return [(fact - 1) % side + 1 for fact in next(solutions(blank.model, request.run, seed))]
