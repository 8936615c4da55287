"""Each kind of constraint against a plain check, on small random inputs: solutions, counts and explanations."""

import gc
import random
from functools import cache
from itertools import combinations, pairwise, permutations, product
from types import SimpleNamespace

import pytest

from puzzlecore._native.logic import Diagram, Model, Reasoner, Solver
from puzzlecore.core.running import Run


class Rule:
    def __init__(self, rank, least_rank=None):
        self.at_most = SimpleNamespace(rank=rank)
        self.at_least = SimpleNamespace(rank=least_rank or rank)


BOOKKEEPING, RULE = Rule(0), Rule(1)
RULES_ONLY, WITH_TRIALS = [(1, 0, 0, 0)], [(1, 0, 0, 0), (1, 0, 99, 1)]
SEEDS = range(40)


def holds(literal, true):
    return literal == 0 or (abs(literal) in true) == (literal > 0)


def signed(rng, variables):
    return [variable * rng.choice((1, -1)) for variable in variables]


def subsets(variables):
    return [frozenset(some) for size in range(len(variables) + 1) for some in combinations(variables, size)]


def pieces(nodes, ends):
    found = [{node} for node in nodes]
    for a, b in ends:
        if a in nodes and b in nodes:
            joined = set().union(*(piece for piece in found if a in piece or b in piece))
            found = [piece for piece in found if not piece & joined] + [joined]
    return found


def grid(rows, cols):
    across = [(cell, cell + 1) for cell in range(rows * cols) if (cell + 1) % cols]
    return across + [(cell, cell + cols) for cell in range((rows - 1) * cols)]


def some_graph(rng):
    if rng.random() < 0.5:
        return 9, grid(3, 3)
    nodes = rng.randint(2, 9)
    return nodes, [tuple(rng.sample(range(nodes), 2)) for _ in range(rng.randint(1, 12))]


def some_nodes(rng, variables, count):
    """Mostly one variable each, but sometimes with repeats and constants."""
    if rng.random() < 0.6 and count <= len(variables):
        return signed(rng, rng.sample(variables, count))
    return signed(rng, rng.choices([0, *variables], k=count))


def some_condition(rng, variables):
    """The `switches` argument, and its literal."""
    literal = signed(rng, [rng.choice(variables)])[0] if rng.random() < 0.6 else 0
    return [literal] if literal else None, literal


# Each of these adds a constraint to an empty model, and gives the assignments to try and the plain check.


def count(rng, model):
    variables = model.variables(7)
    group, (switches, condition) = signed(rng, rng.choices(variables, k=6)), some_condition(rng, variables)
    least, most = sorted(rng.choices(range(8), k=2))
    model.count(RULE, [group], least, most, switches)
    return subsets(variables), lambda t: not holds(condition, t) or least <= sum(holds(x, t) for x in group) <= most


def sums(rng, model):
    variables = model.variables(7)
    group, (switches, condition) = signed(rng, rng.choices(variables, k=6)), some_condition(rng, variables)
    weights, (least, most) = rng.choices(range(1, 8), k=6), sorted(rng.choices(range(28), k=2))
    model.sums(RULE, [group, group], [weights, None], least, [most, -1], switches)

    def check(true):
        total = sum(weight for x, weight in zip(group, weights, strict=True) if holds(x, true))
        return not holds(condition, true) or least <= total <= most

    return subsets(variables), check


def even(rng, model):
    variables = model.variables(6)
    group = signed(rng, rng.sample(variables, rng.randint(1, 6)))
    model.even(RULE, [group])
    return subsets(variables), lambda true: sum(holds(x, true) for x in group) % 2 == 0


def distinct(rng, model):
    variables = model.variables(7)
    lines = [signed(rng, rng.sample(variables, 2)) for _ in range(3)]
    model.distinct(RULE, lines)
    return subsets(variables), lambda true: len({tuple(holds(x, true) for x in line) for line in lines}) == 3


def loop(rng, model):
    ends = rng.sample(list(combinations(range(6), 2)), 9)
    variables = model.variables(9)
    edges = dict(zip(signed(rng, variables), ends, strict=True))
    at_points = [[edge for edge in edges if point in edges[edge]] for point in range(6)]
    model.even(BOOKKEEPING, at_points)
    model.loop(RULE, edges, ends)

    def check(true):
        drawn = [edges[edge] for edge in edges if holds(edge, true)]
        points = {point for pair in drawn for point in pair}
        return len(points) == len(drawn) and len(pieces(points, drawn)) <= 1

    return [t for t in subsets(variables) if not any(sum(holds(x, t) for x in at) % 2 for at in at_points)], check


def sights(rng, model):
    heights, (extra,), seen = model.variables(16), model.variables(1), rng.randint(1, 4)
    switches, condition = some_condition(rng, [extra, extra, rng.choice(heights)])
    model.exactly(BOOKKEEPING, [heights[4 * at : 4 * at + 4] for at in range(4)], 1)
    model.exactly(BOOKKEEPING, [heights[at::4] for at in range(4)], 1)
    if rng.random() < 0.5:
        model.sights(RULE, [heights], [seen], switches, ordered=True)
    model.sights(RULE, [heights], [seen], switches)

    def check(true):
        order = [(variable - 1) % 4 for variable in sorted(true - {extra})]
        return not holds(condition, true) or len({max(order[: at + 1]) for at in range(4)}) == seen

    lines = [{heights[4 * at + height] for at, height in enumerate(order)} for order in permutations(range(4))]
    return [more | line for line in lines for more in subsets([extra])], check


def half_turn(rng, model):
    """A middle region on a 3x5 board, and a one-cell centre in some pairs of opposite cells."""
    singles = rng.sample([0, 1, 2, 3, 4, 5, 6], rng.randint(0, 2))
    centres = [(2, 4)] + [(at // 5 * 2, at % 5 * 2) for cell in singles for at in (cell, 14 - cell)]
    loose = Rule(200)  # keeps "one owner" from the Reasoner
    starts, cells = model.half_turn_regions((loose, BOOKKEEPING, RULE, RULE), 3, 5, centres, [])
    regions = list(pairwise([*starts, len(cells) + 1]))

    def check(true):
        for (y, x), (first, end) in zip(centres, regions, strict=True):
            half = {cells[variable - 1] for variable in range(first, end) if variable in true}
            if first not in true or len(pieces(half | {5 * y + x - cell for cell in half}, grid(3, 5))) > 1:
                return False
        return True

    others = [variable for variable in range(1, len(cells) + 1) if variable not in starts]
    return [true | set(starts) for true in subsets(others)], check


def connected(rng, model):
    variables, (size, ends) = model.variables(9), some_graph(rng)
    nodes = some_nodes(rng, variables, size)
    links = some_nodes(rng, variables, len(ends)) if rng.random() < 0.5 else None
    if links and rng.random() < 0.3:
        nodes = [0] * size
    model.connected(RULE, nodes, ends, links)

    def check(true):
        there = [pair for at, pair in enumerate(ends) if links is None or holds(links[at], true)]
        return len(pieces({node for node in range(size) if holds(nodes[node], true)}, there)) <= 1

    return subsets(variables), check


def islands(rng, model):
    variables, (size, ends) = model.variables(10), some_graph(rng) if rng.random() < 0.7 else (10, grid(2, 5))
    nodes, sizes = some_nodes(rng, variables, size), [0] * size
    for node in rng.sample(range(size), rng.randint(1, min(3, size // 2))):
        sizes[node] = rng.choice((-1, 1, 2, 2, 3, 3, 4, 5))
    model.islands(RULE, nodes, ends, sizes)

    def check(true):
        land = {node for node in range(size) if holds(nodes[node], true)}
        return all(node in land for node in range(size) if sizes[node]) and all(
            [sizes[node] for node in piece if sizes[node]] in ([-1], [len(piece)]) for piece in pieces(land, ends)
        )

    return subsets(variables), check


def diagrams(rng, model, conditional=True):
    options = rng.choice((2, 3))
    if options == 2:
        variables = model.variables(6)
        cells, trials = [(x, -x) for x in some_nodes(rng, variables, 6) if x], subsets(variables)
        if not conditional:
            cells = [(x, -x) for x in variables]
    else:
        variables = model.variables(12)
        cells = [variables[at : at + 3] for at in range(0, 12, 3)]
        model.exactly(BOOKKEEPING, cells, 1)
        trials = [frozenset(row) for row in product(*cells)]
    switches, condition = some_condition(rng, variables) if conditional else (None, 0)
    arcs, density = list(product(range(3), range(options), range(3))), rng.uniform(0.15, 0.45)
    layers = [[arc for arc in arcs if rng.random() < density] for _ in cells]
    group = [literal for cell in cells for literal in cell]
    model.diagrams(RULE, [group, []], options, [Diagram(layers), None], switches)

    def check(true):
        states = {0}
        for cell, layer in zip(cells, layers, strict=True):
            states = {to for start, option, to in layer if start in states and holds(cell[option], true)}
        return bool(states) or not holds(condition, true)

    return trials, check


KINDS = [count, sums, even, distinct, loop, sights, connected, islands, diagrams]


@cache
def cases(kind):
    found = []
    for seed in SEEDS[:12] if kind is half_turn else SEEDS:
        rng, model = random.Random(seed), Model()
        trials, check = kind(rng, model)
        found.append((model, [true for true in trials if check(true)], sorted(frozenset().union(*trials))))
    return found


def every_solution(solver):
    found = []
    while solver.advance(1, Run()):
        found.append(sorted(solver.solution()))
    return sorted(found)


def fitting(solutions, literals):
    return [true for true in solutions if all(holds(literal, true) for literal in literals)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_solutions_are_those_of_the_plain_check(kind):
    rng = random.Random(0)
    for model, right, variables in cases(kind):
        solver = Solver(model, seed=rng.choice((None, 1)))
        for size in (0, 2, 0, 3):
            assumed = signed(rng, rng.sample(variables, min(size, len(variables))))
            solver.restart(assumed)
            assert every_solution(solver) == sorted(map(sorted, fitting(right, assumed)))
        assert Solver(model.copy()).advance(9999, Run()) == len(right)


@pytest.mark.parametrize("kind", [*KINDS, half_turn])
def test_each_explanation_forces_its_literal(kind):
    explained = 0
    rng = random.Random(0)
    for model, right, variables in cases(kind):
        for solution in rng.choices(right, k=6) if right else ():
            truths, given = [v if v in solution else -v for v in variables], model.copy()
            given.give(rng.sample(truths, rng.randrange(len(truths))))
            reasoner = Reasoner(given, solution, WITH_TRIALS)
            reasoner.climb(Run())
            unknown = reasoner.open_answers()
            for literal in sorted((x for x in truths if abs(x) not in unknown), key=reasoner.position, reverse=True):
                position = reasoner.position(literal)
                means, uses, grounds, _ = reasoner.why(literal)
                if means != "given":
                    explained += any(use[0] is RULE for use in uses)
                    assert all(reasoner.position(ground) < position for ground in grounds)
                    assert not fitting(right, [*grounds, -literal])
    assert explained > 20


def left_open(model, solution, givens=(), rungs=RULES_ONLY):
    model = model.copy()
    model.give(givens)
    reasoner = Reasoner(model, solution, rungs)
    reasoner.close(Run())
    return reasoner.open_answers()


def test_a_diagram_leaves_only_options_that_some_walk_takes():
    rng = random.Random(0)
    for model, right, _ in cases(lambda rng, model: diagrams(rng, model, conditional=False)):
        if right:
            givens = rng.sample(sorted(right[0]), min(1, len(right[0])))
            rest = fitting(right, givens)
            assert set(left_open(model, right[0], givens)) == frozenset.union(*rest) - frozenset.intersection(*rest)


def test_connection_forces_all_that_follows_once_a_node_is_in():
    rng, model, ends = random.Random(1), Model(), grid(3, 3)
    cells = model.variables(9)
    model.connected(RULE, cells, ends)
    right = [true for true in subsets(cells) if len(pieces({cell - 1 for cell in true}, ends)) == 1]
    for solution in right:
        givens = [min(solution), *(cell if cell in solution else -cell for cell in rng.sample(cells, 4))]
        rest = fitting(right, givens)
        assert set(left_open(model, solution, givens)) == frozenset.union(*rest) - frozenset.intersection(*rest)


def test_a_bridge_is_forced_but_not_one_of_two_ways():
    model = Model()
    model.connected(RULE, [0, 0, 0], [(0, 1), (1, 2), (2, 1)], model.variables(3))
    assert left_open(model, [1, 2]) == [2, 3]


def test_islands_grow_and_are_walled_in_without_trials():
    model = Model()
    model.islands(RULE, model.variables(9), grid(1, 9), [3, 0, 0, 0, 0, 2, 0, 0, 0])
    assert left_open(model, [1, 2, 3, 6, 7]) == [5, 7]
    assert left_open(model, [1, 2, 3, 6, 7], [7]) == []


@pytest.mark.parametrize("weighted", [False, True])
def test_a_broken_bound_denies_its_condition_but_no_switch(weighted):
    model, rule = Model(), Rule(2, 1)
    cells, switch = model.variables(3), model.switches(1)[0]
    if weighted:
        model.sums(rule, [cells[:2]] * 2, [[2, 3]] * 2, 2, 3, [-3, switch])
    else:
        model.count(rule, [cells[:2]] * 2, 2, 3, [-3, switch])
    assert left_open(model, [1, 2, 3], [1, 2]) == [3]  # "at most" has the higher rank
    model.give([-1, -2])
    reasoner = Reasoner(model, [3], RULES_ONLY)
    reasoner.close(Run())
    means, (use,), _, _ = reasoner.why(3)
    assert (means, use[:6]) == ("ruled", (rule, 0, True, 2, [1, 2], 3))
    with pytest.raises(ValueError, match="not known"):
        reasoner.why(-switch)


def test_switched_sums_and_diagrams_are_thinned():
    model = Model()
    cells, switches = model.variables(2), model.switches(3)
    model.sums(RULE, [cells] * 2, [[1, 1], [1, 2]], [1, 2], [1, 2], switches[:2])
    model.diagrams(RULE, [[1, -1, 2, -2]], 2, [Diagram([[(0, 1, 0)], [(0, 0, 0)]])], switches[2:])
    assert Reasoner(model, [2, *switches], RULES_ONLY).thin([[switch] for switch in switches], Run()) == [(5,)]


def test_a_solver_outlives_its_model_and_diagram():
    model = Model()
    model.diagrams(RULE, [[*model.variables(1), -1]], 2, [Diagram([[(0, 0, 0), (0, 1, 0)]])])
    solver = Solver(model.copy())
    del model
    gc.collect()
    assert solver.advance(9, Run()) == 2


MISUSES = {
    "two different nodes": lambda model: model.connected(RULE, [1, 2], [(0, 2)]),
    "each link": lambda model: model.connected(RULE, [1, 2], [(0, 1)], [3, 4]),
    "not a literal": lambda model: model.connected(RULE, [1, 9], []),
    "needs a size": lambda model: model.islands(RULE, [1, 2], [], [1]),
    "-1 for any": lambda model: model.islands(RULE, [1], [], [-2]),
    "positive whole": lambda model: model.sums(RULE, [[1, 2]], [[1, 0]], 0, 1),
    "each literal": lambda model: model.sums(RULE, [[1, 2]], [[1]], 0, 1),
    "total under": lambda model: model.sums(RULE, [[1]], [[1 << 40]], 0, 1),
    "nothing for group 1": lambda model: model.sums(RULE, [[1], [2]], [[1]], 0, 1),
    "small numbers": lambda model: Diagram([[(0, -1, 0)]]),
    "0 options": lambda model: model.diagrams(RULE, [], 0, []),
    "Diagram or None": lambda model: model.diagrams(RULE, [[1]], 1, [[]]),
    "does not have the cells": lambda model: model.diagrams(RULE, [[1, 2]], 1, [Diagram([[(0, 0, 0)]])]),
    "options of its diagram": lambda model: model.diagrams(RULE, [[1, 2]], 2, [Diagram([[(0, 2, 0)]])]),
}


@pytest.mark.parametrize("message", MISUSES)
def test_misuse_is_refused(message):
    model = Model()
    model.variables(4)
    with pytest.raises(ValueError, match=message):
        MISUSES[message](model)
