"""A large Sudoku is cut down to its open candidates and searched by target phases."""

import random
from itertools import product

import pytest

from puzzlecore._native.logic import Model, Solver
from puzzlecore.core.running import Run
from puzzlecore.logic.kinds.sudoku import Sudoku
from tests.logic.test_engine import RULE, columns, every_solution, holds, pieces


def with_holes(box, share, seed):
    rng, side = random.Random(seed), box * box
    numbers = rng.sample(range(1, side + 1), side)
    grid = [numbers[(box * (row % box) + row // box + col) % side] for row in range(side) for col in range(side)]
    return Sudoku(side, givens=[number * (rng.random() < share) for number in grid])


@pytest.mark.parametrize("seed", range(100))
def test_a_remainder_has_the_solutions_of_its_model(seed):
    rng, model, counts = random.Random(seed), Model(), []
    variables = model.variables(9)
    literals = [*variables, *(-variable for variable in variables)]
    for _ in range(rng.randint(2, 8)):
        group, most, condition = rng.choices(literals, k=rng.randint(3, 6)), rng.randint(2, 4), rng.choice(literals)
        conditions = [condition] * rng.randint(0, 1)
        model.count(RULE, [group], 1, most, conditions or None)
        counts.append((group, most, conditions))
    model.give(givens := rng.sample(literals, 2))
    right = [
        sorted(true)
        for row in product((0, 1), repeat=9)
        for true in [{variable for variable in variables if row[variable - 1]}]
        if all(holds(given, true) for given in givens)
        if all(
            1 <= sum(holds(x, true) for x in group) <= most or not all(holds(x, true) for x in conditions)
            for group, most, conditions in counts
        )
    ]
    found = []
    if remainder := model.remainder():
        rest, names, settled = remainder
        assert rest.variable_count <= 7
        found = [sorted(settled + [names[x] for x in true]) for true in every_solution(Solver(rest, aiming=True))]
    assert sorted(found) == sorted(right)


def test_only_counts_have_a_remainder():
    model = Model()
    model.even(RULE, [model.variables(3)])
    assert model.remainder() is None


def test_an_aiming_search_still_proves_that_there_is_no_solution():
    model = Model()
    sits = model.variables(8 * 7)
    model.exactly(RULE, pieces(sits, 7), 1)
    model.count(RULE, columns(sits, 7), 0, 1)
    assert Solver(model, aiming=True).advance(1, Run()) == 0


@pytest.mark.parametrize(("box", "share"), [(5, 0), (5, 0.45), (5, 1), (6, 0.56)])
def test_a_large_sudoku_is_solved(box, share):
    puzzle = with_holes(box, share, 1)
    assert puzzle.check(puzzle.solve()) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_large_sudoku_is_counted_exactly(seed):
    puzzle = with_holes(5, 0.53, seed)
    whole = Solver(puzzle._encoded().model).advance(10**6, Run())
    assert puzzle.count() == whole
    assert len(set(puzzle.solutions(50))) == min(whole, 50)


def test_a_large_sudoku_with_clashing_givens_has_no_solution():
    puzzle = Sudoku(25, givens=[7, 7] + [0] * 623)
    assert (puzzle.solve(), puzzle.count()) == (None, 0)
