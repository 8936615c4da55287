"""Hashis: grow a network of bridges from one island, and change how many each pair has until one answer fits."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from puzzlecore._native.logic import bridge_network
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EASY, EXTREME, HARD, MEDIUM
from puzzlecore.logic.generators.climbing import climbed
from puzzlecore.logic.generators.request import Request

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.hashi import Hashi

Kind = TypeVar("Kind", bound="Hashi")
Network: TypeAlias = list[tuple[int, int, int]]  # two islands' cells, and their bridges

_CYCLES = {EASY: 5, MEDIUM: 10, HARD: 10, EXTREME: 20}  # in a hundred chances


def drafts(cls: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random

    def fresh() -> Network | None:
        return bridge_network(rows, cols, _CYCLES[request.level], random.next_word())

    def changed(network: Network, cell: Cell) -> Network | None:
        at = cell[0] * cols + cell[1]
        near = [index for index, (start, end, _) in enumerate(network) if start == at or end == at]
        index = random.choice(near or range(len(network)))
        start, end, bridges = network[index]
        return [*network[:index], (start, end, 3 - bridges), *network[index + 1 :]]

    def puzzle_of(network: Network) -> Kind:
        numbers = [0] * (rows * cols)
        for start, end, bridges in network:
            numbers[start] += bridges
            numbers[end] += bridges
        return cls(rows, cols, [number or None for number in numbers])

    return climbed(request, fresh, changed, puzzle_of)
