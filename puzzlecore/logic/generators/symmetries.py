"""The symmetries that a pattern of clues may have. A clue in a margin has a place just off the board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from puzzlecore.core.errors import PuzzleError, unknown_name
from puzzlecore.core.scene import Cell

NONE, HALF_TURN = "none", "half-turn"

# A move is any of these three, in this order.
_TRANSPOSE, _UPEND, _REVERSE = 1, 2, 4
_MOVES = {
    NONE: (0,),
    HALF_TURN: (0, _UPEND | _REVERSE),
    "quarter-turn": (0, _TRANSPOSE | _REVERSE, _UPEND | _REVERSE, _TRANSPOSE | _UPEND),
    "left-right": (0, _REVERSE),
    "top-bottom": (0, _UPEND),
    "both-mirrors": (0, _REVERSE, _UPEND, _UPEND | _REVERSE),
    "diagonal": (0, _TRANSPOSE),
    "antidiagonal": (0, _TRANSPOSE | _UPEND | _REVERSE),
    "diagonals": (0, _TRANSPOSE, _UPEND | _REVERSE, _TRANSPOSE | _UPEND | _REVERSE),
    "full": tuple(range(8)),
}
SYMMETRIES = tuple(_MOVES)
_SPELLINGS = {"mirror": "left-right", "180": HALF_TURN, "90": "quarter-turn", "anti-diagonal": "antidiagonal"}


def symmetry_named(word: object, rows: int, cols: int) -> str:
    name = "-".join(str(word).lower().replace("_", " ").split())
    name = _SPELLINGS.get(name, name)
    if name not in _MOVES:
        raise PuzzleError(unknown_name("symmetry", word, SYMMETRIES))
    if rows != cols and any(move & _TRANSPOSE for move in _MOVES[name]):
        raise PuzzleError(f"the symmetry {name} needs a square board, not {cols}x{rows}")
    return name


@lru_cache(maxsize=32)
def orbits(symmetry: str, rows: int, cols: int, *, in_margins: bool = False) -> Sequence[tuple[int, ...]]:
    """The numbers of the places that go together: cells in reading order, or margins in the order of `Sides.flat`."""
    places = [(row, col) for row in range(rows) for col in range(cols)]
    if in_margins:
        places = [(row, col) for row in (-1, rows) for col in range(cols)]
        places += ((row, col) for col in (-1, cols) for row in range(rows))
    numbers = {place: at for at, place in enumerate(places)}

    def image(place: Cell, move: int) -> int:
        row, col = place[::-1] if move & _TRANSPOSE else place
        return numbers[rows - 1 - row if move & _UPEND else row, cols - 1 - col if move & _REVERSE else col]

    return tuple(dict.fromkeys(tuple(sorted({image(place, move) for move in _MOVES[symmetry]})) for place in places))


def can_hold(counts: range, groups: Sequence[Sequence[int]]) -> bool:
    """Whether some of the groups have one of these numbers of places between them."""
    sums = 1
    for group in groups:
        sums |= sums << len(group)
    return any(sums >> count & 1 for count in counts[: sums.bit_length()])
