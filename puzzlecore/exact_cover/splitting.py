"""Cuts a search into parts of like size, in the order of their solutions.

The parts depend on the problem alone. Checkpoints know them by number, so whatever changes the result of
`cluster_parts` needs a new SPLIT_VERSION, with the old way kept for the checkpoints that exist.
"""

from __future__ import annotations

from heapq import heappop, heappush
from math import isqrt
from typing import TYPE_CHECKING

from puzzlecore.core.randomness import Random
from puzzlecore.exact_cover.engine import Engine, Part, Path

if TYPE_CHECKING:
    from puzzlecore._native.sparse_cover import Search
    from puzzlecore.core.running import Run

SPLIT_VERSION = 1
_FEWEST_PARTS = 32
_MOST_PARTS = 1 << 15
_MOST_ENTRIES_SENT = 1 << 30  # the problem travels with each part
_NODES_PER_SQUARED_PART = 1 << 12
_PROBES = 64
_SPLITTING_NODES_PER_PART = 256


def cluster_parts(engine: Engine, run: Run) -> list[Part]:
    """Handing out N parts takes time in proportion to N, and waiting for the last one to 1/N: hence a square root."""
    search = engine.borrow()
    wanted = isqrt(estimate_nodes(search, (), _PROBES, run) // _NODES_PER_SQUARED_PART)
    engine.give_back(search)
    most = min(_MOST_PARTS, _MOST_ENTRIES_SENT // (engine.entries + 1))
    return split(engine, engine.whole, max(_FEWEST_PARTS, min(wanted, most)), run)


def estimate_nodes(search: Search, start: Path, most_probes: int, run: Run) -> int:
    """Knuth's estimate: along a random path, each fork stands for as many as the choices before it multiply to."""
    random = Random(0)
    enough = _NODES_PER_SQUARED_PART * _MOST_PARTS**2 * most_probes
    last_node = search.nodes + _SPLITTING_NODES_PER_PART * _MOST_PARTS
    total = probes = 0
    while probes < most_probes and total < enough and (probes == 0 or search.nodes < last_node):
        path, width = start, 1
        probes += 1
        while total < enough and (fork := _fork_after(search, path, run)) and (options := fork[1]):
            width *= len(options)
            total += width
            path += (options[random.below(len(options))],)
    return total // probes


def split(engine: Engine, whole: Part, wanted: int, run: Run) -> list[Part]:
    """About `wanted` parts that make up `whole`, by cutting again and again the one with the most live options."""
    search = engine.borrow()
    last_node = search.nodes + _SPLITTING_NODES_PER_PART * wanted
    final: list[Part] = []
    cuttable: list[tuple[int, int, Part, list[int]]] = []

    def add(part: Part) -> None:
        if search.nodes >= last_node:
            final.append(part)
        elif fork := _fork_after(search, part.path[: part.floor], run):
            live, options = fork
            low = part.path[part.floor] if len(part.path) > part.floor else 0
            if options:
                heappush(cuttable, (-live, part.floor, part, [each for each in options if low <= each < part.ceiling]))
            else:
                final.append(part)

    add(whole)
    while cuttable and len(cuttable) + len(final) < wanted and search.nodes < last_node:
        *_, part, options = heappop(cuttable)
        if len(options) > 2 * wanted:
            firsts = options[:: len(options) // wanted]
            for first, ceiling in zip(firsts, [*firsts[1:], part.ceiling], strict=True):
                final.append(Part(_start(part, first), part.floor, ceiling))
        else:
            for option in options:
                add(Part(_start(part, option), part.floor + 1, engine.whole.ceiling))
    engine.give_back(search)
    return sorted(final + [part for _, _, part, _ in cuttable])


def _start(part: Part, option: int) -> Path:
    """Where `part` begins within this option of its first fork."""
    return max(part.path, (*part.path[: part.floor], option))


def _fork_after(search: Search, path: Path, run: Run) -> tuple[int, list[int]] | None:
    fork = search.fork_after(path, run)
    run.check()
    return fork
