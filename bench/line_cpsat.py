"""Tight CP-SAT models of Shikaku, Hashi, Masyu and Kakuro. Each gives the variables that make an answer."""

from __future__ import annotations

from typing import Any

from puzzlecore.logic.geometry import all_cells, beside
from puzzlecore.logic.readers.graph_checks import parts


def _shikaku(model: Any, puzzle: Any) -> list[Any]:
    chosen, covering = [], [list[Any]() for _ in puzzle.areas]
    for box in puzzle.region.rectangles(puzzle.areas).groups.numbers:
        chosen.append(model.new_bool_var(""))
        for at in box:
            covering[at].append(chosen[-1])
    for boxes in covering:
        model.add_exactly_one(boxes)
    return chosen


def _hashi(model: Any, puzzle: Any) -> list[Any]:
    """All but the rule of one network, which `cuts` adds where a solution breaks it."""
    spans = puzzle.bridge.spans(puzzle.islands.cells)
    built = {fact: model.new_bool_var("") for span in spans for fact in (span.one, span.two)}
    ways: dict[Any, list[Any]] = {cell: [] for cell in puzzle.islands.cells}
    for span in spans:
        model.add_implication(built[span.two], built[span.one])
        for cell in span.start, span.end:
            ways[cell] += built[span.one], built[span.two]
        number = puzzle.islands.at(span.start)
        if len(ways) > 2 and number in (1, 2) and number == puzzle.islands.at(span.end):
            model.add_bool_or([~built[span.one if number == 1 else span.two]])
    for cell, number in puzzle.islands.items():
        if number != "?":
            model.add(sum(ways[cell]) == number)
    for level, upright in puzzle.bridge.crossings(spans):
        model.add_at_most_one(built[level.one], built[upright.one])
    return list(built.values())


def cuts(puzzle: Any, solver: Any, answer: list[Any]) -> list[list[Any]]:
    """For each part of a Hashi's solution that is cut off, the bridges that lead out of it."""
    if puzzle.kind != "hashi":
        return []
    numbers = {cell: number for number, cell in enumerate(puzzle.islands.cells)}
    ends = [(numbers[span.start], numbers[span.end]) for span in puzzle.bridge.spans(numbers)]
    spans = list(zip(ends, answer[::2], strict=True))
    found = list(map(set, parts(numbers.values(), [pair for pair, bridge in spans if solver.value(bridge)])))
    return [[bridge for (a, b), bridge in spans if (a in part) != (b in part)] for part in found if found[1:]]


def _masyu(model: Any, puzzle: Any) -> list[Any]:
    numbers = {cell: number for number, cell in enumerate(all_cells(*puzzle.shape))}
    arcs = {(cell, other): model.new_bool_var("") for cell in numbers for other in beside(cell) if other in numbers}
    links = {pair: model.new_bool_var("") for pair in arcs if pair[0] < pair[1]}
    for (cell, other), link in links.items():
        model.add_exactly_one(arcs[cell, other], arcs[other, cell], ~link)
    skips = [(at, at, model.new_bool_var("")) for cell, at in numbers.items() if not puzzle.pearls.at(cell)]
    model.add_circuit([(numbers[cell], numbers[other], arc) for (cell, other), arc in arcs.items()] + skips)
    never = model.new_bool_var("")
    model.add_bool_or([~never])
    for cell, colour in puzzle.pearls.items():
        near = [links.get((min(cell, other), max(cell, other)), never) for other in beside(cell)]
        onward = ((other, beside(other)[way]) for way, other in enumerate(beside(cell)))
        far = [links.get((min(pair), max(pair)), never) for pair in onward]
        for way in (0, 1):
            if colour == "B":
                model.add(near[way] + near[way + 2] == 1)
                model.add_implication(near[way], far[way])
                model.add_implication(near[way + 2], far[way + 2])
            else:
                model.add(near[way] == near[way + 2])
                model.add_bool_or([~near[way], ~far[way], ~far[way + 2]])
    return list(links.values())


def _kakuro(model: Any, puzzle: Any) -> list[Any]:
    whites = [at for at, block in enumerate(puzzle.blocks) if not block]
    holds = {at: {digit: model.new_bool_var("") for digit in range(1, 10)} for at in whites}
    for cell in holds.values():
        model.add_exactly_one(cell.values())
    for run in puzzle._runs():
        used = {digit: model.new_bool_var("") for digit in range(1, 10)}
        for digit, is_used in used.items():
            model.add_exactly_one([~is_used, *(holds[at][digit] for at in run.cells)])
        model.add(sum(used.values()) == len(run.cells))
        if run.total:
            model.add(sum(digit * is_used for digit, is_used in used.items()) == run.total)
    return [variable for cell in holds.values() for variable in cell.values()]


LINE_MODELS = {"shikaku": _shikaku, "hashi": _hashi, "masyu": _masyu, "kakuro": _kakuro}
