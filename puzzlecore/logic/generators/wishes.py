"""What a user may ask of a new logic puzzle beside its size and level."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.kind import Option, Use
from puzzlecore.core.limits import whole_number
from puzzlecore.logic.generators.symmetries import HALF_TURN, NONE, SYMMETRIES, can_hold, orbits, symmetry_named
from puzzlecore.logic.language.clues import CellLayer, Margins

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_COUNTS = re.compile(r"(\d{1,9})(?:\s*(?:[-–,]|\.\.|to)\s*(\d{1,9}))?")
_USES: tuple[Use, ...] = ("generate",)
SYMMETRIC = Option("symmetric", "place the clues so that a half turn leaves their pattern the same", _USES)
SYMMETRY = Option("symmetry", f"of the pattern of clues: {', '.join(SYMMETRIES)}", _USES, str, "NAME")
CLUES = Option("clues", "how many clues: a number, or a range such as 30-34", _USES, str, "N")
TECHNIQUE = Option("technique", "one that the puzzle's grade must list; it also sets the level", _USES, str, "NAME")
WISHES = (SYMMETRIC, SYMMETRY, CLUES, TECHNIQUE)


def with_wishes(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """A kind's own options, and those that follow from them. A setting of its own keeps its name."""
    more = (SYMMETRY, CLUES, TECHNIQUE) if SYMMETRIC in options else (TECHNIQUE,)
    return options + tuple(wish for wish in more if all(own.name != wish.name for own in options))


def wishes_in(cls: type[Kind], options: Mapping[str, Any]) -> dict[str, Any]:
    names = {wish.name for wish in WISHES if wish in cls._reader.options}
    return {name: value for name, value in options.items() if name in names}


def clue_counts(value: Any) -> range:
    """From a number, a pair of the least and the most, a range, or text such as "30-34"."""
    if isinstance(value, str) and (match := _COUNTS.fullmatch(value.strip())):
        value = int(match[1]), int(match[2] or match[1])
    elif isinstance(value, range) and value.step == 1:
        value = value.start, value.stop - 1
    ends = value if isinstance(value, (tuple, list)) else (value, value)
    if isinstance(value, (str, range)) or len(ends) != 2:
        raise PuzzleError(f"clues must be a number, or a range such as 30-34, not {quoted(value)}")
    least, most = (whole_number(end, "the number of clues", 0, 10**9) for end in ends)
    if least > most:
        raise PuzzleError(f"the range of clues from {least} to {most} is empty")
    return range(least, most + 1)


def counts_named(counts: range) -> str:
    return f"{counts[0]} to {counts[-1]} clues" if counts[1:] else f"{counts[0]} clue{'s' * (counts[0] != 1)}"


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
