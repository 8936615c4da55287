"""A path puzzle as a CP-SAT model: a Boolean for each number and each cell within reach of the clues around it."""

from __future__ import annotations

from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]


def solutions(text: str, steps: list[Cell], limit: int) -> list[dict[Cell, int]]:
    rows = [line.split() for line in text.splitlines()]
    tokens = {(row, col): token for row, line in enumerate(rows) for col, token in enumerate(line) if token != "#"}
    beside = {cell: [to for y, x in steps if (to := (cell[0] + y, cell[1] + x)) in tokens] for cell in tokens}
    clues = {int(token): cell for cell, token in tokens.items() if token != "."}
    empty = set(tokens) - set(clues.values())
    places = [{clues[number]} if number in clues else set(empty) for number in range(1, len(tokens) + 1)]
    for order in (places, places[::-1]):
        for index in range(1, len(order)):
            order[index] &= {other for cell in order[index - 1] for other in beside[cell]}
    model: Any = cp_model.CpModel()
    holds = [{cell: model.new_bool_var("") for cell in sorted(cells)} for cells in places]
    for cell in tokens:
        model.add_exactly_one(options[cell] for options in holds if cell in options)
    for index, options in enumerate(holds):
        model.add_exactly_one(options.values())
        for other in holds[max(index - 1, 0) : index] + holds[index + 1 : index + 2]:
            for cell, chosen in options.items():
                model.add_bool_or([~chosen, *(other[to] for to in beside[cell] if to in other)])
    solver: Any = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    found: list[dict[Cell, int]] = []
    while len(found) < limit and solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        path = [next(cell for cell, chosen in options.items() if solver.value(chosen)) for options in holds]
        found.append({cell: number for number, cell in enumerate(path, 1)})
        model.add_bool_or([~options[cell] for options, cell in zip(holds, path, strict=True)])
    return found
