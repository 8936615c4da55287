"""Tatham's wall lists, which cut a square board into regions.

The edges between side-by-side cells come row by row, then those between stacked cells column by column, and then one
that is always a wall. "_" is a wall, and a letter is so many open edges and then a wall.
"""

from __future__ import annotations

import re
from functools import cache

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.logic.formats.tatham import cannot_hold
from puzzlecore.logic.geometry import connected_parts
from puzzlecore.logic.language.clues import CageMap

_SYMBOLS = "_abcdefghijklmnopqrstuvwx"


def read_walls(body: str, side: int, *, has_repeats: bool = False) -> list[int]:
    """Each cell's region, named by its first cell. With `has_repeats`, "_3" is "___"."""
    edges, firsts, at = _edges(side), list(range(side * side)), 0
    if wrong := re.search(r"[^_a-x0-9]|^[0-9]|[0-9]{6}" if has_repeats else r"[^_a-x]", body):
        raise PuzzleError(f"unexpected {quoted(wrong[0])} at character {wrong.start() + 1} of the game ID's walls")
    for symbol, repeats in re.findall(r"(.)([0-9]*)", body):
        run, times = _SYMBOLS.index(symbol), int(repeats or 1)
        if at + times * (run + 1) > len(edges) + 1:
            raise PuzzleError(f"the game ID's walls go on past the board's {len(edges)} edges")
        for _ in range(times):
            for one, other in edges[at : at + run]:
                while firsts[one] != one or firsts[other] != other:
                    one, other = firsts[one], firsts[other]
                firsts[one] = firsts[other] = min(one, other)
            at += run + 1
    if at <= len(edges):
        raise PuzzleError(f"the game ID's walls end after {at} of the board's {len(edges)} edges")
    for at, earlier in enumerate(firsts):
        firsts[at] = firsts[earlier]
    return firsts


def write_walls(cages: CageMap, *, has_repeats: bool = False) -> str:
    if any(connected_parts(cells)[1:] for cells in cages.groups):
        raise cannot_hold(f"a {cages.noun} in several parts")
    runs = "".join("o" if cages[one] == cages[other] else "|" for one, other in _edges(cages.width)).split("|")
    if max(map(len, runs)) >= len(_SYMBOLS):
        raise cannot_hold(f"{len(_SYMBOLS)} edges in a row with no wall")
    body = "".join(_SYMBOLS[len(run)] for run in runs)
    return re.sub(r"(.)\1{2,}", lambda run: f"{run[1]}{len(run[0])}", body) if has_repeats else body


@cache
def _edges(side: int) -> list[tuple[int, int]]:
    across = [(at, at + 1) for at in range(side * side) if (at + 1) % side]
    return across + [(at, at + side) for col in range(side) for at in range(col, side * (side - 1), side)]
