"""The native engine on models that are no puzzle, against trying every assignment."""

import random
import threading
from itertools import islice, pairwise, permutations, product

import pytest

from puzzlecore import SearchTimeout
from puzzlecore._native.logic import HalfTurnTiling, Model, ModelTooLarge, Reasoner, Solver
from puzzlecore.core.running import Run
from puzzlecore.logic.engine import searching
from puzzlecore.logic.engine.encoding import Rule, Wording

RULE, OTHER = Rule(Wording(1)), Rule(Wording(1))


def pieces(items, length):
    return [items[start : start + length] for start in range(0, len(items), length)]


def columns(items, cols):
    return [items[col::cols] for col in range(cols)]


RULES_ONLY, WITH_TRIALS = [(1, 0, 0, 0)], [(1, 0, 0, 0), (1, 0, 99, 1)]


def every_solution(solver):
    found = []
    while solver.advance(1, Run()):
        found.append(frozenset(solver.solution()))
    return found


def holds(literal, true):
    return (abs(literal) in true) == (literal > 0)


def random_model(seed, answers=7, helpers=3):
    """A model with repeated and opposed literals in its groups, and its solutions by trial."""
    rng, model, tests = random.Random(seed), Model(), []
    variables = [*model.variables(answers), *model.variables(helpers, answer=False)]
    for _ in range(rng.randint(2, 12)):
        if rng.random() < 0.25:
            group = [variable * rng.choice((1, -1)) for variable in rng.sample(variables, rng.randint(1, 4))]
            model.even(RULE, [group])
            tests.append((group, range(0, 5, 2)))
        else:
            group = [rng.choice(variables) * rng.choice((1, -1)) for _ in range(rng.randint(2, 6))]
            least = rng.randint(0, len(group) // 2)
            most = rng.randint(max(least, 1), len(group))
            model.count(RULE, [group], least, most)
            tests.append((group, range(least, most + 1)))
    trials = ({v for v, on in zip(variables, row, strict=True) if on} for row in product((0, 1), repeat=len(variables)))
    right = [true for true in trials if all(sum(holds(x, true) for x in group) in sums for group, sums in tests)]
    return model, right


@pytest.mark.parametrize("seed", range(60))
def test_each_answer_is_found_once_whatever_the_helpers_do(seed):
    model, right = random_model(seed)
    solver, answers = Solver(model, seed=seed if seed % 2 else None), set(range(1, 8))
    for assumptions in ((), (1, -2), (-9,), (), (3, -3), (4,)):
        solver.restart(assumptions)
        found = every_solution(solver)
        allowed = [true for true in right if all(holds(literal, true) for literal in assumptions)]
        assert all(true in allowed for true in found)
        assert sorted(sorted(true & answers) for true in found) == sorted(
            map(sorted, {frozenset(true & answers) for true in allowed})
        )


@pytest.mark.parametrize("seed", range(60))
def test_each_deduction_follows_from_its_grounds(seed):
    model, right = random_model(seed, answers=10, helpers=0)
    if not right:
        assert Solver(model).advance(1, Run()) == 0
        return
    model.give([variable if variable in right[0] else -variable for variable in (1, 2, 3)])
    reasoner = Reasoner(model, right[0], WITH_TRIALS)
    reasoner.climb(Run())
    decided = set(range(4, 11)).difference(reasoner.open_answers())
    for literal in sorted((v if v in right[0] else -v for v in decided), key=reasoner.position, reverse=True):
        means, uses, grounds, _ = reasoner.why(literal)
        assert means in ("ruled", "refuted")
        assert uses[-1][0] is RULE
        assert all(holds(literal, true) for true in right if all(holds(ground, true) for ground in grounds))


def test_a_switched_clue_holds_only_while_it_is_assumed():
    model = Model()
    cells, switches = model.variables(4), model.switches(2)
    model.exactly(RULE, [cells, cells[:2]], [1, 1], switches)
    solver = Solver(model)
    for on, count in (((), 16), (switches[:1], 4), (switches[1:], 8), (switches, 2), ((), 16)):
        solver.restart(on)
        assert solver.advance(99, Run()) == count


def test_a_resting_trial_is_woken_by_a_far_change_before_a_harder_rung():
    model = Model()
    *links, given = model.variables(6)
    ballast, padding = model.variables(1000), model.variables(200, answer=False)
    model.exactly(RULE, [ballast], 1)  # its trials make every round slow
    model.give([-given, *(-each for each in padding)])
    # A link is refuted only once the next is false, and their constraint is too large to make them neighbours.
    for link, later in pairwise([*links, given]):
        (helper,) = model.variables(1, answer=False)
        model.count(RULE, [[link, -helper], [link, helper, -later, *padding]], 0, [1, 2])
    uses, _ = Reasoner(model, [ballast[0]], [(1, 0, 0, 0), (1, 0, 2, 1), (1, 0, 50, 1)]).climb(Run(), search=True)
    assert uses[1:] == [len(links), 0, 1]


def test_thinning_keeps_just_the_clues_that_are_needed():
    model = Model()
    cells = model.variables(6)
    model.even(RULE, [cells[:2], cells[1:3]])
    model.exactly(RULE, [cells[3:]], 1)
    clues = [(1,), (2,), (3,), (4,), (-5,), (-6,)]
    assert Reasoner(model, [1, 2, 3, 4], RULES_ONLY).thin(clues, Run()) == [(3,), (-5,), (-6,)]
    assert Reasoner(model, [1, 2, 3, 4], RULES_ONLY).thin(clues[3:], Run()) is None


@pytest.mark.parametrize("seen", range(1, 6))
def test_a_line_of_sight_allows_the_right_orders(seen):
    model = Model()
    heights = model.variables(25)
    model.exactly(RULE, pieces(heights, 5) + columns(heights, 5), 1)
    model.sights(RULE, [heights], [seen])
    model.sights(OTHER, [heights], [seen], ordered=True)
    orders = [order for order in permutations(range(5)) if len({max(order[: at + 1]) for at in range(5)}) == seen]
    wanted = {frozenset(5 * at + height + 1 for at, height in enumerate(order)) for order in orders}
    assert set(every_solution(Solver(model))) == wanted
    reasoner = Reasoner(model, min(wanted), RULES_ONLY)
    reasoner.close(Run())
    assert set(reasoner.open_answers()) == frozenset.union(*wanted) - frozenset.intersection(*wanted)


def test_a_loop_on_any_graph():
    ends = [(a, b) for a in range(6) for b in range(a)]
    model = Model()
    edges = model.variables(len(ends))
    model.even(RULE, [[edge for edge, pair in zip(edges, ends, strict=True) if point in pair] for point in range(6)])
    model.loop(RULE, edges, ends)
    assert Solver(model).advance(999, Run()) == 1 + 20 + 45 + 72 + 60  # nothing, and the cycles of K6 by length


def latin_squares(side):
    model = Model()
    options = model.variables(side**3)
    rows = [places for row in pieces(options, side * side) for places in columns(row, side)]
    model.exactly(RULE, pieces(options, side) + rows + columns(options, side * side), 1)
    return model


@pytest.mark.parametrize("threads", [1, 3])
def test_a_long_count_is_exact_on_any_number_of_threads(threads):
    assert searching.count(latin_squares(5), None, Run(threads=threads)) == 161280


def test_a_limit_ends_a_split_count():
    assert searching.count(latin_squares(7), 250_000, Run(threads=2)) == 250_000


def test_old_clauses_are_pruned_without_losing_the_proof():
    model = Model()
    sits = model.variables(9 * 8)
    model.exactly(RULE, pieces(sits, 8), 1)
    model.count(RULE, columns(sits, 8), 0, 1)
    solver = Solver(model)
    assert solver.advance(1, Run()) == 0
    assert solver.conflicts > 2000


@pytest.mark.parametrize("threads", [1, 2])
def test_a_count_that_runs_out_of_time_says_how_far_it_got(threads):
    with pytest.raises(SearchTimeout) as caught:
        searching.count(latin_squares(8), None, Run(0.1, threads))
    assert caught.value.found > 0


def test_solutions_that_come_quickly_still_heed_the_time_limit():
    with pytest.raises(SearchTimeout):
        list(islice(searching.solutions(latin_squares(8), Run(0.02)), 10**6))


def test_a_second_thread_cannot_enter_a_running_solver():
    solver, refusals = Solver(latin_squares(8)), []

    def intrude():
        try:
            solver.restart()
        except ValueError as error:
            refusals.append(str(error))

    class Intruding:
        def poll(self, progress):
            thread = threading.Thread(target=intrude)
            thread.start()
            thread.join()
            return True

    solver.advance(10**9, Intruding())
    assert refusals == ["this engine is already running"]


MISUSES = {
    "not a literal": lambda model: model.give([5]),
    "0 is not": lambda model: model.count(RULE, [[0]], 0, 0),
    "no option": lambda model: model.choose(1, 2, [1, 1, 1]),
    "9 is not": lambda model: model.exactly(RULE, [[1]], 1, [9]),
    "twice": lambda model: model.even(RULE, [[1, -1]]),
    "one length": lambda model: model.distinct(RULE, [[1], [2, 3]]),
    "n cells": lambda model: model.sights(RULE, [[1, 2, 3]], [1]),
    "at most n": lambda model: model.sights(RULE, [[1, 2, 3, 4]], [3]),
    "two different points": lambda model: model.loop(RULE, [1], [(0, 7)]),
    "two ends": lambda model: model.loop(RULE, [1, 2], [(0, 1)]),
    "centre is off": lambda model: model.half_turn_regions((RULE,) * 4, 2, 2, [(3, 0)], []),
    "hole is off": lambda model: model.half_turn_regions((RULE,) * 4, 2, 2, [], [(0, 2)]),
    "not at a solution": lambda model: Solver(model).solution(),
    "not a rung": lambda model: Reasoner(model, [], [(1, 99, 0, 0)]),
    "not known": lambda model: Reasoner(model, [], RULES_ONLY).why(1),
    "is empty": lambda model: Reasoner(model, [], RULES_ONLY).thin([[]], Run()),
    "cell is off": lambda model: HalfTurnTiling(3, 3, 4, 1, 0).patch([(3, 0)]),
    "empty or too large": lambda model: HalfTurnTiling(3, 3, 1000, 1, 0),
}


@pytest.mark.parametrize("message", MISUSES)
def test_misuse_is_refused(message):
    model = Model()
    model.variables(4)
    with pytest.raises(ValueError, match=message):
        MISUSES[message](model)


def test_a_model_has_a_size_limit():
    with pytest.raises(ModelTooLarge):
        Model().variables(1 << 25)
