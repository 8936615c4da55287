"""Greys for pieces on a press, chosen as for a map, so that pieces which touch differ."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from itertools import permutations

from puzzlecore.packing.pictures.paints import Colour

# Far apart, and all clear of the paper of an empty cell. The spare ones serve where four are too few.
_GREYS, _SPARE = (222, 182, 142, 92), (202, 162, 116, 62)
LOOSE: Colour = (202, 202, 202)  # a piece that touches no other, as in the tray


def greys_for(borders: Mapping[str, Iterable[Hashable]]) -> dict[str, Colour]:
    """A grey for each piece. Two pieces touch if they have one of their `borders` in common."""
    sharing: dict[Hashable, set[str]] = {}
    for token, own in borders.items():
        for border in own:
            sharing.setdefault(border, set()).add(token)
    neighbours: dict[str, set[str]] = {token: set() for token in borders}
    for tokens in sharing.values():
        for one, other in permutations(tokens, 2):
            neighbours[one].add(other)
    chosen: dict[str, int] = {}
    uses = dict.fromkeys((*_GREYS, *_SPARE), 0)
    for token in _most_crowded_first(neighbours):
        beside = [chosen[other] for other in neighbours[token] if other in chosen]
        chosen[token] = min(uses, key=lambda grey: (beside.count(grey), grey in _SPARE, uses[grey]))
        uses[chosen[token]] += 1
    return {token: (grey, grey, grey) for token, grey in chosen.items()}


def _most_crowded_first(neighbours: Mapping[str, set[str]]) -> list[str]:
    """Smallest-last order: on a flat board, no piece then meets more than five that come before it."""
    left, order = {token: len(others) for token, others in neighbours.items()}, []
    while left:
        order.append(token := min(left, key=left.__getitem__))
        del left[token]
        for other in neighbours[token] & left.keys():
            left[other] -= 1
    return order[::-1]
