"""Hashis: grow a network of bridges from one island, and change how many each pair has until one answer fits."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from puzzlecore._native.logic import Model, bridge_network
from puzzlecore.logic.engine.encoding import EXTREME, HARD, LEVELS
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.steering import Modelled, steered
from puzzlecore.logic.readers.bridges import add_spans, network_rules

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.hashi import Hashi

Kind = TypeVar("Kind", bound="Hashi")
Network: TypeAlias = list[tuple[int, int, int]]  # two islands' cells, and their bridges

_RULES = network_rules(None)
# In how many of a hundred chances a bridge closes a cycle. A way that is left unbuilt is what misleads, so hard
# puzzles have few, unless the board is large enough to mislead somewhere anyway.
_MANY_CYCLES, _FEW_CYCLES = 40, 1
_LARGE_BOARD = 500


def drafts(cls: type[Kind], request: Request) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random
    cycles = _FEW_CYCLES if request.level in (HARD, EXTREME) and rows * cols < _LARGE_BOARD else _MANY_CYCLES

    level = LEVELS.index(request.level)

    def fresh() -> Network | None:
        return bridge_network(rows, cols, cycles, level if request.level != EXTREME else -1, random.next_word())

    def changed(network: Network, at: int) -> Network:
        near = [index for index, (start, end, _) in enumerate(network) if start == at or end == at]
        index = random.choice(near or range(len(network)))
        start, end, bridges = network[index]
        return [*network[:index], (start, end, 3 - bridges), *network[index + 1 :]]

    def islands_of(network: Network) -> list[int | None]:
        numbers: list[int | None] = [None] * (rows * cols)
        for start, end, bridges in network:
            numbers[start], numbers[end] = (numbers[start] or 0) + bridges, (numbers[end] or 0) + bridges
        return numbers

    def model_of(network: Network) -> Modelled:
        model, islands = Model(), islands_of(network)
        model.variables(4 * rows * cols)
        add_spans(model, 1, cols, islands)
        model.network(_RULES, 1, cols, islands)
        built = [(4 * start + (1 if end - start < cols else 3), bridges) for start, end, bridges in network]
        solution = [one for one, _ in built] + [one + 1 for one, bridges in built if bridges == 2]
        return model, solution, lambda fact: (fact - 1) // 4

    # The kernel steers a network to any level that needs no what-if.
    networks = steered(request, fresh, changed, model_of) if request.level == EXTREME else (fresh() for _ in count())
    return (cls(rows, cols, islands_of(it)) if it else None for it in networks)
