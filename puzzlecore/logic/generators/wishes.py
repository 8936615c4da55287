"""What a user may ask of a new logic puzzle beside its size and level."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.kind import Option, Use
from puzzlecore.core.wishes import CLUES, TECHNIQUE, counts_named
from puzzlecore.logic.generators.symmetries import HALF_TURN, NONE, SYMMETRIES, can_hold, orbits, symmetry_named
from puzzlecore.logic.language.clues import CellLayer, Margins

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_USES: tuple[Use, ...] = ("generate",)
SYMMETRIC = Option("symmetric", "place the clues so that a half turn leaves their pattern the same", _USES)
SYMMETRY = Option("symmetry", f"of the pattern of clues: {', '.join(SYMMETRIES)}", _USES, str, "NAME")
WISHES = (SYMMETRIC, SYMMETRY, CLUES, TECHNIQUE)


def with_wishes(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """A kind's own options, and those that follow from them. A setting of its own keeps its name."""
    more = (SYMMETRY, CLUES, TECHNIQUE) if SYMMETRIC in options else (TECHNIQUE,)
    return options + tuple(wish for wish in more if all(own.name != wish.name for own in options))


def wishes_in(cls: type[Kind], options: Mapping[str, Any]) -> dict[str, Any]:
    return {wish.name: options[wish.name] for wish in WISHES if wish.name in options and wish in cls._reader.options}


def symmetries(cls: type[Kind], rows: int, cols: int, wishes: Mapping[str, Any], counts: range | None) -> list[str]:
    """Those to try in turn. A kind's usual symmetry gives way to a number of clues or a technique."""
    symmetric, word = wishes.get(SYMMETRIC.name), wishes.get(SYMMETRY.name)
    if symmetric not in (None, True, False):
        raise PuzzleError(f"symmetric must be true or false, not {quoted(symmetric)}")
    if word is not None:
        names = [symmetry_named(word, rows, cols)]
        if symmetric not in (None, names != [NONE]):
            raise PuzzleError(f"symmetric={symmetric} contradicts the symmetry {names[0]}; give only one of them")
    elif symmetric is None and cls._usually_symmetric:
        names = [HALF_TURN, NONE] if counts or wishes.get(TECHNIQUE.name) is not None else [HALF_TURN]
    else:
        names = [HALF_TURN if symmetric else NONE]
    if counts and not (names := [name for name in names if can_hold(counts, [*_places(cls, rows, cols, name)])]):
        fits = can_hold(counts, [*_places(cls, rows, cols, NONE)])
        why = "in that symmetry, whose clues come in sets" if fits else "for want of room"
        raise PuzzleError(f"no {cols}x{rows} {cls.label} has {counts_named(counts)}, {why}")
    return names


def _places(cls: type[Kind], rows: int, cols: int, symmetry: str) -> Iterator[tuple[int, ...]]:
    for layer in cls._clue_layers:
        if isinstance(layer, (CellLayer, Margins)):
            yield from orbits(symmetry, rows, cols, in_margins=isinstance(layer, Margins))
