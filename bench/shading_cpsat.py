"""Tight CP-SAT models of Akari, Hitori, Nurikabe and Nonogram, for bench/logic_cpsat.py."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import Any

from puzzlecore.logic.geometry import all_cells, beside, lines_of


def _akari(model: Any, puzzle: Any) -> list[Any]:
    lamps = {cell: model.new_bool_var("") for cell in all_cells(*puzzle.shape) if not puzzle.walls.at(cell)}
    lights: dict[Any, list[Any]] = {cell: [] for cell in lamps}
    for _, line in lines_of(*puzzle.shape):
        for cells in (list(run) for is_white, run in groupby(line, lamps.__contains__) if is_white):
            is_lit = model.new_bool_var("")
            model.add_exactly_one([~is_lit, *(lamps[cell] for cell in cells)])
            for cell in cells:
                lights[cell].append(is_lit)
    for corridors in lights.values():
        model.add_bool_or(corridors)
    for wall, clue in puzzle.walls.items():
        if clue != "x":
            model.add(sum(lamps[cell] for cell in beside(wall) if cell in lamps) == int(clue))
    return list(lamps.values())


def _connected(model: Any, inside: dict[Any, Any]) -> None:
    """The first cell is the root, and every other has a neighbour that is nearer to it."""
    depth = {cell: model.new_int_var(0, len(inside), "") for cell in inside}
    any_before = model.new_constant(0)
    for cell, is_inside in inside.items():
        parents = {other: model.new_bool_var("") for other in beside(cell) if other in inside}
        model.add_bool_or([~is_inside, ~any_before, *parents.values()])
        for other, is_parent in parents.items():
            model.add_implication(is_parent, inside[other])
            model.add(depth[other] < depth[cell]).only_enforce_if(is_parent)
        so_far = model.new_bool_var("")
        model.add_max_equality(so_far, [any_before, is_inside])
        any_before = so_far


def _no_closed_chain(model: Any, clear: dict[Any, Any]) -> None:
    """Hitori's clear cells are connected just when the shaded ones, corner to corner, form trees rooted at the border.

    A tree may also float. This proves a puzzle unique far sooner than depths over the clear cells do.
    """
    depth = {cell: model.new_int_var(0, len(clear) // 2, "") for cell in clear}
    parents: dict[Any, list[Any]] = {cell: [] for cell in clear}
    for row, col in clear:
        for other in clear.keys() & {(row + 1, col - 1), (row + 1, col + 1)}:
            for child, parent in ((row, col), other), (other, (row, col)):
                parents[child].append(is_parent := model.new_bool_var(""))
                model.add(depth[parent] < depth[child]).only_enforce_if(is_parent)
            model.add_bool_or([clear[row, col], clear[other], parents[row, col][-1], parents[other][-1]])
    for cell, links in parents.items():
        exits = [clear[other] for other in beside(cell) if other in clear]
        model.add_bool_or(exits)
        model.add(sum(links) <= (len(exits) == 4))


def _both_ways(variables: dict[Any, Any]) -> list[Any]:
    """One answer may lie inside another, so what is false in it counts too."""
    return [literal for variable in variables.values() for literal in (variable, ~variable)]


def _hitori(model: Any, puzzle: Any) -> list[Any]:
    clear = {cell: model.new_bool_var("") for cell in all_cells(*puzzle.shape)}
    for row, col in clear:
        for other in clear.keys() & {(row + 1, col), (row, col + 1)}:
            model.add_bool_or([clear[row, col], clear[other]])
    for _, line in lines_of(*puzzle.shape):
        for number in set(map(puzzle.numbers.at, line)) - {None}:
            model.add_at_most_one(clear[cell] for cell in line if puzzle.numbers.at(cell) == number)
    if min(puzzle.shape) > 1:
        _no_closed_chain(model, clear)
    else:
        _connected(model, clear)
    return _both_ways(clear)


def _nurikabe(model: Any, puzzle: Any) -> list[Any]:
    sea = {cell: model.new_bool_var("") for cell in all_cells(*puzzle.shape)}
    owners: dict[Any, list[Any]] = {cell: [] for cell in sea}
    sizes = [len(sea) if size == "?" else size for _, size in puzzle.sizes.items()]
    depth = {cell: model.new_int_var(0, max(sizes, default=1) - 1, "") for cell in sea}
    for (y, x), size in puzzle.sizes.items():
        reach = len(sea) if size == "?" else size
        owns = {cell: model.new_bool_var("") for cell in sea if abs(cell[0] - y) + abs(cell[1] - x) < reach}
        model.add_bool_or([owns[y, x]])
        if size != "?":
            model.add(sum(owns.values()) == size)
        for cell, is_own in owns.items():
            owners[cell].append(is_own)
            for other in filter(sea.__contains__, beside(cell)):
                model.add_bool_or([~is_own, sea[other], *([owns[other]] if other in owns else [])])
    for (row, col), is_sea in sea.items():
        model.add_exactly_one([is_sea, *owners[row, col]])
        if len(sea) - sum(sizes) > 1:
            model.add_bool_or([~is_sea, *(sea[other] for other in beside((row, col)) if other in sea)])
        if (row + 1, col + 1) in sea:
            model.add_bool_or([~sea[row + down, col + across] for down in (0, 1) for across in (0, 1)])
        if not puzzle.sizes.at((row, col)):
            parents = {other: model.new_bool_var("") for other in beside((row, col)) if other in sea}
            model.add_exactly_one([is_sea, *parents.values()])
            for other, is_parent in parents.items():
                model.add_implication(is_parent, ~sea[other])
                model.add(depth[other] < depth[row, col]).only_enforce_if(is_parent)
    _connected(model, sea)
    return _both_ways(sea)


def _nonogram(model: Any, puzzle: Any) -> list[Any]:
    shaded = {cell: model.new_bool_var("") for cell in all_cells(*puzzle.shape)}
    for (_, line), runs in zip(lines_of(*puzzle.shape), puzzle.runs.lines, strict=True):
        tightest = [int(laid < run) for run in runs for laid in range(run + 1)][:-1]
        waits = {0, len(tightest), *(at + 1 for at, value in enumerate(tightest) if not value)}
        arcs = [(at, value, at + 1) for at, value in enumerate(tightest)] + [(at, 0, at) for at in waits]
        model.add_automaton([shaded[cell] for cell in line], 0, [len(tightest)], arcs)
    return list(shaded.values())


SHADING_MODELS: dict[str, Callable[[Any, Any], list[Any]]] = {
    "akari": _akari,
    "hitori": _hitori,
    "nurikabe": _nurikabe,
    "nonogram": _nonogram,
}
