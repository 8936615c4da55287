"""Every statement on small random boards: the solver, `check` and a plain definition agree, and hints finish."""

import ast
import random
from itertools import combinations, product
from pathlib import Path

import pytest

from puzzlecore.logic import language, readers
from puzzlecore.rules import Digits, Links, Problem, Regions, Shading
from tests.logic.statement_cases import CASES, STEPS, step


def fillings(problem, name, layer):
    """Every way to fill one layer, as its tokens in reading order."""
    cells = problem.board.cells
    if isinstance(layer, Regions):
        ways = [()]
        for _ in cells:
            ways = [(*way, str(region)) for way in ways for region in range(len(set(way)) + 1)]
        return ways
    if not isinstance(layer, Links):
        return list(product(getattr(problem, name).tokens, repeat=len(cells)))
    pairs = list(map(frozenset, problem.board.pairs))
    return [
        tuple("".join(side for side in STEPS if frozenset((cell, step(cell, side))) in on) or "." for cell in cells)
        for size in range(len(pairs) + 1)
        for on in combinations(pairs, size)
    ]


def problems(name):
    state, shapes, layers = CASES[name]
    for seed in range(6):
        rows, cols = shapes[seed % len(shapes)]
        problem = Problem((cols, rows), **layers)
        yield problem, state(problem, random.Random(f"{name} {seed}"))


def in_rows(tokens, problem):
    width = problem.board.width
    return tuple(tuple(tokens[at : at + width]) for at in range(0, len(tokens), width))


def flat(grid, problem):
    """Regions are numbered as they first appear."""
    tokens = sum(grid, ())
    return (
        tuple(str(list(dict.fromkeys(tokens)).index(each)) for each in tokens) if hasattr(problem, "region") else tokens
    )


@pytest.mark.parametrize("name", CASES)
def test_the_solver_the_check_and_the_definition_agree(name):
    verdicts = set()
    for seed, (problem, holds) in enumerate(problems(name)):
        layers = [fillings(problem, *layer) for layer in CASES[name][2].items()]
        grids = [tuple(map(":".join, zip(*each, strict=True))) for each in product(*layers)]
        right = sorted(grid for grid in grids if holds(dict(zip(problem.board.cells, grid, strict=True))))
        assert sorted(grid for grid in grids if not problem.check(in_rows(grid, problem))) == right, seed
        assert sorted(flat(solution.grid, problem) for solution in problem.solutions()) == right, seed
        assert problem.count() == len(right), seed
        verdicts |= {"right"} if right else set()
        verdicts |= {"wrong"} if len(right) < len(grids) else set()
    assert verdicts == {"right", "wrong"}


@pytest.mark.parametrize("name", CASES)
def test_a_grid_that_can_be_finished_is_only_incomplete(name):
    rng = random.Random(name)
    for problem, _ in problems(name):
        for solution, share in product(problem.solutions(8), (0.2, 0.5, 0.8)):
            cells = (token.split(":") for token in sum(solution.grid, ()))
            tokens = [":".join("?" if rng.random() < share else part for part in cell) for cell in cells]
            assert {fault.rule for fault in problem.check(in_rows(tokens, problem))} <= {"incomplete"}, tokens


def follow_hints(puzzle):
    """The last grid, or None if there was no hint to give."""
    grid = None
    for _ in range(2000):
        if (hint := puzzle.hint(grid)) is None:
            return grid
        assert len(hint.message.split()) > 2, hint.message
        assert hint.message.endswith("."), hint.message
        assert not hint.message[0].islower(), hint.message
        assert "{" not in hint.message + hint.technique, hint.message
        assert not hint.mistake, hint.message
        assert hint.grid != grid, hint.message
        grid = hint.grid
        assert {fault.rule for fault in puzzle.check(grid)} <= {"incomplete"}, hint.message
    pytest.fail("the hints do not end")


@pytest.mark.parametrize("name", CASES)
def test_hints_lead_to_a_solution(name):
    for problem, _ in problems(name):
        if solutions := [solution.grid for solution in problem.solutions()]:
            grid = follow_hints(problem) or solutions[0] * (len(solutions) == 1)
            assert flat(grid, problem) in [flat(each, problem) for each in solutions]


def test_a_weight_of_zero_counts_for_nothing():
    problem = Problem((2, 1), cell=Shading())
    problem.add(problem.cell.shaded.count(problem.board.rows, exactly=2, weights=[[0, 2]]))
    assert problem.check([["#", "#"]]) == problem.check([[".", "#"]]) == []
    assert problem.count() == 2


def test_hints_explain_different_on_a_layer_of_two_values():
    problem = Problem((2, 1), cell=Shading())
    problem.add(problem.cell.different(problem.board.rows))
    assert problem.check(follow_hints(problem)) == []


def test_eight_queens():
    problem = Problem(8, cell=Shading())
    cells, queen = problem.board.cells, problem.cell.shaded
    diagonals = [[(row, col) for row, col in cells if row + way * col == n] for way in (1, -1) for n in range(-7, 15)]
    problem.add(queen.count(problem.board.lines, exactly=1), queen.count(diagonals, most=1))
    assert problem.count() == 92


def test_magic_squares():
    problem = Problem(3, cell=Digits(9))
    lines = [*problem.board.lines, [(at, at) for at in range(3)], [(at, 2 - at) for at in range(3)]]
    problem.add(problem.cell.different([problem.board.cells]), problem.cell.sums(lines, [15] * 8))
    assert problem.count() == 8


@pytest.mark.parametrize(("side", "cycles"), [(4, 6), (5, 0), (6, 1072)])
def test_hamiltonian_cycles(side, cycles):
    problem = Problem(side, line=Links())
    problem.add(problem.line.on.one_loop(), problem.line.on.count(problem.board.links, exactly=2))
    assert problem.count() == cycles


@pytest.mark.parametrize(("side", "loops"), [(4, 213), (5, 9349)])
def test_loops_through_cells_count_as_those_round_cells(side, loops):
    problem = Problem(side, line=Links())
    problem.add(problem.line.on.one_loop())
    assert problem.count() == loops


def test_the_check_imports_nothing_of_the_search():
    names = ("checker", "graph_checks", "region_checks")
    files = [Path(readers.__file__).with_stem(name) for name in names] + [*Path(language.__file__).parent.glob("*.py")]
    for file in files:
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        imports = " ".join(ast.unparse(node) for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom)))
        assert not [word for word in ("_native", "compiler", "engine", "encoding", "diagrams") if word in imports], file
