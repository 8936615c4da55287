"""Tight CP-SAT models of the logic puzzles, for comparison. One worker, and no LP relaxation."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

from bench.line_cpsat import LINE_MODELS, cuts
from bench.number_cpsat import NUMBER_MODELS
from bench.shading_cpsat import SHADING_MODELS
from puzzlecore.logic.geometry import all_cells, beside, lines_of
from puzzlecore.logic.language.regions import touched

Built = list[Any]  # the true-or-false variables that make an answer


def count_to_two(puzzle: Any, seconds: float) -> int | None:
    """None if it takes longer."""
    deadline = time.perf_counter() + seconds
    model = cp_model.CpModel()
    answer = _MODELS[puzzle.kind](model, puzzle)
    solver, found = cp_model.CpSolver(), 0
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    while found < 2:
        solver.parameters.max_time_in_seconds = max(0, deadline - time.perf_counter())
        if (status := solver.solve(model)) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return found if status == cp_model.INFEASIBLE else None
        clauses = cuts(puzzle, solver, answer)
        found += not clauses
        for clause in clauses or [[~variable for variable in answer if solver.value(variable)]]:
            model.add_bool_or(clause)
    return found


def _one_of(model: Any, givens: Sequence[Any], cols: int, options: Sequence[Any]) -> dict[Any, dict[Any, Any]]:
    holds = {}
    for at, given in enumerate(givens):
        holds[divmod(at, cols)] = cell = {option: model.new_bool_var("") for option in options}
        model.add_exactly_one(cell.values())
        if given in cell:
            model.add_bool_or([cell[given]])
    return holds


def _all_of(holds: dict[Any, dict[Any, Any]]) -> Built:
    return [variable for cell in holds.values() for variable in cell.values()]


def _total(variables: Any) -> Any:
    return cp_model.LinearExpr.sum(list(variables))


def _binox(model: Any, puzzle: Any) -> Built:
    is_x = {cell: model.new_bool_var("") for cell in all_cells(*puzzle.shape)}
    model.add_bool_and(
        [x if given == "X" else ~x for x, given in zip(is_x.values(), puzzle.givens, strict=True) if given != "."]
    )
    codes: dict[str, list[Any]] = {"row": [], "column": []}
    for name, cells in lines_of(*puzzle.shape):
        line = [is_x[cell] for cell in cells]
        model.add(_total(line) == len(line) // 2)
        for start in range(len(line) - puzzle.max_run):
            window = line[start : start + puzzle.max_run + 1]
            model.add_bool_or(window)
            model.add_bool_or([~x for x in window])
        if puzzle.unique_lines:
            codes[name.split()[0]].append(cp_model.LinearExpr.weighted_sum(line, [1 << at for at in range(len(line))]))
    for sums in codes.values():
        numbers = [model.new_int_var(0, 1 << max(puzzle.shape), "") for _ in sums]
        for number, total in zip(numbers, sums, strict=True):
            model.add(number == total)
        model.add_all_different(numbers)
    return list(is_x.values())


def _troix(model: Any, puzzle: Any) -> Built:
    holds = _one_of(model, puzzle.givens, puzzle.cols, "XOI")
    for (_, cells), symbol in product(lines_of(*puzzle.shape), "XOI"):
        line = [holds[cell][symbol] for cell in cells]
        model.add(_total(line) == len(line) // 3)
        for start in range(len(line) - puzzle.max_run):
            model.add_bool_or([~x for x in line[start : start + puzzle.max_run + 1]])
    return _all_of(holds)


def _latin(model: Any, puzzle: Any) -> dict[Any, dict[Any, Any]]:
    values = range(1, puzzle.size + 1)
    holds = _one_of(model, puzzle.givens, puzzle.size, values)
    groups = [cells for _, cells in lines_of(*puzzle.shape)]
    if puzzle.kind == "sudoku":
        down, across = puzzle.box
        corners = product(range(0, puzzle.size, down), range(0, puzzle.size, across))
        groups += [tuple((top + row, left + col) for row, col in all_cells(down, across)) for top, left in corners]
        groups += puzzle.extras.diagonal_cells(puzzle.size).values() if puzzle.extras else ()
    for cells, value in product(groups, values):
        model.add_exactly_one([holds[cell][value] for cell in cells])
    return holds


def _skyscrapers(model: Any, puzzle: Any) -> Built:
    holds, size = _latin(model, puzzle), puzzle.size
    heights = {cell: model.new_int_var(1, size, "") for cell in holds}
    for cell, options in holds.items():
        model.add_map_domain(heights[cell], list(options.values()), 1)
    for _, clue, (row, col), (down, across) in puzzle.sights.given():
        tallest, seen = heights[row, col], []
        for step in range(1, size):
            height, taller = heights[row + down * step, col + across * step], model.new_int_var(step + 1, size, "")
            seen.append(model.new_bool_var(""))
            model.add(height > tallest).only_enforce_if(seen[-1])
            model.add(height < tallest).only_enforce_if(~seen[-1])
            model.add_max_equality(taller, [tallest, height])
            tallest = taller
        model.add(_total(seen) == clue - 1)
    return _all_of(holds)


def _star_battle(model: Any, puzzle: Any) -> Built:
    star = {cell: model.new_bool_var("") for cell in all_cells(*puzzle.shape)}
    model.add_bool_and([~x for x, cage in zip(star.values(), puzzle.cages, strict=True) if cage < 0])
    for cells in [cells for _, cells in lines_of(*puzzle.shape)] + list(puzzle.cages.groups):
        model.add(_total(star[cell] for cell in cells) == puzzle.stars)
    for row, col in all_cells(puzzle.rows - 1, puzzle.cols - 1):
        model.add_at_most_one([star[row + down, col + across] for down, across in all_cells(2, 2)])
    return list(star.values())


def _slitherlink(model: Any, puzzle: Any) -> Built:
    """A circuit that keeps the inside on its right, so that no loop is found once each way."""
    inside = {cell: model.new_bool_var("") for cell in all_cells(*puzzle.shape)}
    dots = {dot: number for number, dot in enumerate(all_cells(puzzle.rows + 1, puzzle.cols + 1))}
    arcs = [(number, number, model.new_bool_var("")) for number in dots.values()]
    edges = {}
    for dot, other in [(one, two) for one in dots for two in beside(one)[1:3] if two in dots]:
        there, back, edges[dot, other] = (model.new_bool_var("") for _ in range(3))
        arcs += [(dots[dot], dots[other], there), (dots[other], dots[dot], back)]
        model.add_exactly_one([there, back, ~edges[dot, other]])
        right, left = (dot, beside(dot)[0]) if other[0] == dot[0] else (beside(dot)[3], dot)
        model.add(there - back == inside.get(right, 0) - inside.get(left, 0))
    model.add_circuit(arcs)
    model.add_bool_or(edges.values())
    for (row, col), clue in zip(all_cells(*puzzle.shape), puzzle.clues, strict=True):
        if clue >= 0:
            a, b, c, d = (row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)
            model.add(_total(edges[side] for side in ((a, b), (a, c), (b, d), (c, d))) == clue)
    return list(inside.values())


def _galaxies(model: Any, puzzle: Any) -> Built:
    """A variable for each pair of cells that a centre can reach. Each pair hangs from one that is nearer the centre."""
    owners: dict[Any, list[Any]] = {cell: [] for cell in all_cells(*puzzle.shape) if cell not in puzzle.holes}
    free = set(owners).difference(*map(touched, puzzle.centres))
    depths = {cell: model.new_int_var(1, len(free), "") for cell in sorted(free)}
    hangs: dict[Any, Any] = {}
    for y, x in puzzle.centres:
        queue = touched((y, x))
        member = dict.fromkeys(queue, model.new_bool_var(""))
        model.add_bool_or([member[queue[0]]])
        for cell in queue:
            for row, col in beside(cell):
                if (row, col) not in member and (row, col) in free and (y - row, x - col) in free:
                    member[row, col] = member[y - row, x - col] = model.new_bool_var("")
                    queue.append((row, col))
        for cell, variable in member.items():
            owners[cell].append(variable)
            near = [other for other in beside(cell) if other in member]
            if cell in free and free.issuperset(near):
                for other in near:
                    if (cell, other) not in hangs:
                        hangs[cell, other] = model.new_bool_var("")
                        model.add(depths[other] < depths[cell]).only_enforce_if(hangs[cell, other])
                    model.add_bool_or([~variable, ~hangs[cell, other], member[other]])
                model.add_bool_or([~variable, *(hangs[cell, other] for other in near)])
                model.add_bool_or([~variable, *(member[other] for other in near)])
    for variables in owners.values():
        model.add_exactly_one(variables)
    return [variable for variables in owners.values() for variable in variables]


def _line_of_sight(puzzle: Any, sight: Any) -> Iterator[tuple[tuple[int, int], str]]:
    """Each monster's cell on the way, with the monsters that can be seen there."""
    (row, col), (down, across), visible = sight.cell, sight.step, "VZ"
    while 0 <= row < puzzle.rows and 0 <= col < puzzle.cols:
        content = puzzle.board[row * puzzle.cols + col]
        if content in "/\\":
            (down, across), visible = (-across, -down) if content == "/" else (across, down), "GZ"
        else:
            yield (row, col), visible
        row, col = row + down, col + across


def _mirror_maze(model: Any, puzzle: Any) -> Built:
    rooms = [cell for cell, content in zip(all_cells(*puzzle.shape), puzzle.board, strict=True) if content in ".VGZ"]
    contents = [puzzle.board[row * puzzle.cols + col] for row, col in rooms]
    holds = dict(zip(rooms, _one_of(model, contents, 1, "VGZ").values(), strict=True))
    for sight in puzzle.sights.given():
        seen = (~holds[cell]["V" if "G" in visible else "G"] for cell, visible in _line_of_sight(puzzle, sight))
        model.add(_total(seen) == sight.count)
    for monster, total in zip("VGZ", puzzle.totals, strict=True):
        if total is not None:
            model.add(_total(cell[monster] for cell in holds.values()) == total)
        for cell in puzzle.same_cells[1:]:
            model.add(holds[cell][monster] == holds[puzzle.same_cells[0]][monster])
    return _all_of(holds)


_MODELS: dict[str, Callable[[Any, Any], Built]] = {
    "binox": _binox,
    **NUMBER_MODELS,
    "troix": _troix,
    **SHADING_MODELS,
    "sudoku": lambda model, puzzle: _all_of(_latin(model, puzzle)),
    "star-battle": _star_battle,
    "slitherlink": _slitherlink,
    "galaxies": _galaxies,
    "mirror-maze": _mirror_maze,
    "skyscrapers": _skyscrapers,
    **LINE_MODELS,
}
