"""One form for all the turns and reflections of a board."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

Values = tuple[int, ...]


def canonical(
    rows: Iterable[Sequence[int]],
    rename: Callable[[Values], Values] = tuple,
    *,
    mirrored: dict[int, int] | None = None,
    may_transpose: bool = True,
) -> tuple[int, Values]:
    """The least (width, values) of the board's images. `mirrored` gives what a value becomes in a flip."""
    swap = mirrored or {}
    boards = [[tuple(row) for row in rows]]
    boards.append([tuple(swap.get(value, value) for value in reversed(row)) for row in boards[0]])
    boards += [[row[::-1] for row in reversed(board)] for board in boards]
    if may_transpose:
        boards += [list(zip(*board, strict=True)) for board in boards]
    return min((len(board[0]), rename(tuple(chain.from_iterable(board)))) for board in boards)


def in_order_of_appearance(values: Values) -> Values:
    """For symbols that can be exchanged. 0 is a blank, and stays."""
    names = {value: name for name, value in enumerate(dict.fromkeys((0, *values)))}
    return tuple(map(names.__getitem__, values))
