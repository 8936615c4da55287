import pickle
from array import array
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlecore
from puzzlecore import PuzzleError, SearchTimeout, jigsaw
from puzzlecore._native import jigsaw_cut, jigsaw_solve
from puzzlecore.core.running import Run
from puzzlecore.jigsaw.orders import closing_in, growing_squares
from puzzlecore.jigsaw.solving import Solver
from puzzlecore.jigsaw.weights import weights_for


class Budget(Run):
    """Runs out after so many nodes, as a time limit would, but the same way on every machine."""

    def __init__(self, nodes):
        super().__init__(1e9)
        self.nodes, self.solver = nodes, None

    def check(self, found=None):
        if self.solver.nodes > self.nodes:
            raise SearchTimeout


def solver_for(puzzle, nodes):
    run = Budget(nodes)
    run.solver = Solver(puzzle.rims, puzzle.width, puzzle.height, puzzle.edge, run)
    return run.solver


def turned(rows):
    return tuple(zip(*rows, strict=True))[::-1]


def cells_of(rows, top, left):
    return frozenset((top + r, left + c) for r, row in enumerate(rows) for c, bit in enumerate(row) if bit == "1")


def cuts_by_brute_force(puzzle):
    """Every way to part the grid into the pieces, up to turning the board."""
    pitch, stock = puzzle.edge - 1, Counter()
    last_row, last_col = puzzle.height * pitch, puzzle.width * pitch
    for rows in puzzle.bitmaps().values():
        turns = [turned(rows)]
        turns += [turned(turns[0]), turned(turned(turns[0])), tuple(map(tuple, rows))]
        stock[frozenset(turns)] += 1

    def lay(parts, covered):
        if len(parts) == len(puzzle.names):
            if len(covered) == (last_row + 1) * (last_col + 1):
                yield parts
            return
        top, left = (pitch * index for index in divmod(len(parts), puzzle.width))
        for shape in +stock:
            stock[shape] -= 1
            for cells in (cells_of(rows, top, left) for rows in shape):
                due = set(product(range(top, top + pitch), range(left, left + pitch)))
                if not cells & covered and due <= cells | covered:
                    yield from lay([*parts, cells], covered | cells)
            stock[shape] += 1

    def images(parts):
        for _ in range(4 if last_row == last_col else 2):
            if last_row == last_col:
                parts = [frozenset((last_col - c, r) for r, c in part) for part in parts]
            else:
                parts = [frozenset((last_row - r, last_col - c) for r, c in part) for part in parts]
            yield frozenset(parts)

    return {frozenset(images(parts)) for parts in lay([], frozenset())}


@pytest.mark.parametrize("size", [(2, 2, 3), (3, 2, 3), (2, 4, 3), (3, 3, 4), (4, 2, 4)])
def test_counts_agree_with_brute_force(size):
    for seed in range(4):
        puzzle = jigsaw.cut(*size, seed=seed).puzzle
        solutions = list(puzzle.solutions())
        assert len(solutions) == len(cuts_by_brute_force(puzzle)) == puzzle.count()
        assert all(puzzle.check(solution) == [] for solution in solutions)


@pytest.mark.parametrize("size", [(3, 3, 3), (4, 3, 4), (4, 4, 4)])
def test_both_orders_of_backtracking_find_the_same(size):
    puzzle = jigsaw.cut(*size, seed=1).puzzle
    index = jigsaw_solve.Index(memoryview(puzzle.rims).cast("I"), *size, Run())
    found = {False: [], True: []}
    for is_free, layouts in found.items():
        board = jigsaw_solve.Backtracker(index, growing_squares(*size[:2]))
        board.is_free = is_free
        while board.advance(1 << 40, Run()):
            layouts.append(sorted(zip(array("i", board.order()), array("i", board.moves()), strict=True)))
    assert sorted(found[False]) == sorted(found[True]) != []


@given(st.integers(2, 9), st.integers(2, 9), st.integers(7, 32), st.integers(0, 99))
def test_any_cut_is_valid_and_is_solved(width, height, edge, seed):
    cut = jigsaw.cut(width, height, edge, seed=seed)
    assert cut.puzzle.check(cut) == cut.puzzle.check(cut.puzzle.solve()) == []


@given(st.integers(2, 30), st.integers(2, 30))
def test_the_orders_have_each_place_once(width, height):
    assert sorted(closing_in(width, height)) == sorted(growing_squares(width, height)) == list(range(width * height))


@pytest.mark.parametrize(
    ("size", "nodes"),
    [
        ((20, 20, 7), 20_000),
        ((30, 30, 8), 5_000),
        ((40, 40, 3), 50_000),
        ((15, 15, 4), 1_000_000),
        ((30, 30, 4), 300_000),
        ((6, 120, 4), 600_000),
        ((100, 100, 5), 2_000_000),
    ],
)
def test_solves_within_a_budget_of_nodes(size, nodes):
    puzzle = jigsaw.cut(*size, seed=1).puzzle
    layout = next(solver_for(puzzle, nodes).layouts())
    assert puzzle.check(jigsaw.answers.grid_of(layout, puzzle.names, puzzle.width)) == []


def test_distinct_seams_give_one_solution_in_linear_work():
    puzzle = jigsaw.cut(60, 40, 16, seed=1, unique=True).puzzle
    solver = solver_for(puzzle, 10**6)
    assert len(list(solver.layouts())) == 1
    assert solver.nodes < 5 * 60 * 40


def test_unique_uses_every_seam_that_there_is_and_no_more():
    assert [jigsaw_cut.different_seams(edge) for edge in range(3, 8)] == [0, 2, 3, 9, 15]
    assert jigsaw.cut(3, 2, 6, seed=1, unique=True).puzzle.is_unique()
    with pytest.raises(PuzzleError, match="allows 9, and 3x3 has 12; use an edge of 7"):
        jigsaw.cut(3, 3, 6, unique=True)


def test_the_hard_middle_gives_a_partial_layout():
    puzzle = jigsaw.cut(35, 35, 7, seed=1).puzzle
    with pytest.raises(SearchTimeout) as stopped:
        next(solver_for(puzzle, 50_000).layouts())
    grid = jigsaw.answers.grid_of(stopped.value.found, puzzle.names, 35)
    assert [violation.rule for violation in puzzle.check(grid)] == ["empty"]
    laid = [(place, token.split()) for place, token in enumerate(chain(*grid)) if token != "."]
    assert 0.75 * 35 * 35 < len(laid) < 35 * 35
    bitmaps, cells = puzzle.bitmaps(), Counter()
    for place, (name, angle) in laid:
        rows = bitmaps[name]
        for _ in range(int(angle) // 90):
            rows = turned(rows)
        cells.update(cells_of(rows, place // 35 * 6, place % 35 * 6))
    assert set(cells.values()) == {1}


def test_a_timeout_carries_a_grid():
    puzzle = jigsaw.cut(35, 35, 7, seed=1).puzzle
    with pytest.raises(SearchTimeout) as stopped:
        puzzle.solve(timeout=0)
    assert [violation.rule for violation in puzzle.check(stopped.value.found)] == ["empty"]


def test_a_board_with_many_solutions_gives_several():
    puzzle = jigsaw.cut(20, 20, 3, seed=1).puzzle
    solutions = list(islice(puzzle.solutions(), 3))
    assert len(set(solutions)) == 3
    assert all(puzzle.check(solution) == [] for solution in solutions)


def test_a_damaged_piece_is_named():
    puzzle = jigsaw.cut(4, 4, 12, seed=1, unique=True).puzzle
    words = array("I", puzzle.rims)
    words[4 * 5] ^= 8
    damaged = puzzlecore.parse(replace(puzzle, rims=words.tobytes(), either_way=True).to_text())
    assert damaged.solve() is None
    assert "p0005.pbm" in damaged.why_unsolvable()


def test_one_puzzle_from_many_threads_and_after_pickling():
    puzzle = jigsaw.cut(20, 20, 4, seed=2).puzzle
    with ThreadPoolExecutor(4) as pool:
        solutions = set(pool.map(lambda each: each.solve(), [puzzle] * 3 + [pickle.loads(pickle.dumps(puzzle))]))
    assert len(solutions) == 1


def test_a_seed_gives_one_cut():
    assert puzzlecore.generate("jigsaw", size=(3, 2), edge=5, seed=4) == jigsaw.cut(3, 2, 5, seed=4).puzzle
    assert jigsaw.cut(3, 2, 5, seed=4) != jigsaw.cut(3, 2, 5, seed=5)


@pytest.mark.parametrize("size", [(1, 5, 5), (5, 501, 5), (5, 5, 2), (5, 5, 33), (5, 5, "7")])
def test_sizes_out_of_range(size):
    with pytest.raises(PuzzleError, match=r"at least|limit|whole number"):
        jigsaw.cut(*size)


def test_the_kernels_validate():
    rims = memoryview(jigsaw.cut(3, 3, 5, seed=1).puzzle.rims).cast("I")
    index, order = jigsaw_solve.Index(rims, 3, 3, 5, Run()), growing_squares(3, 3)
    unbalanced = jigsaw_solve.Index(array("I", [0] * 36), 3, 3, 5, Run())
    refused = [
        lambda: jigsaw_cut.cut(1, 3, 5, False, 0, Run()),
        lambda: jigsaw_cut.cut(9, 9, 5, True, 0, Run()),
        lambda: jigsaw_solve.Index(rims, 3, 4, 5, Run()),
        lambda: jigsaw_solve.Index(rims, 3, 3, 4, Run()),
        lambda: jigsaw_solve.Beam(unbalanced, order),
        lambda: jigsaw_solve.Beam(index, order[:8]),
        lambda: jigsaw_solve.Beam(index, array("i", [0] * 9)),
        lambda: jigsaw_solve.Beam(index, array("i", [4, 0, 1, 2, 3, 5, 6, 7, 8])),
        lambda: jigsaw_solve.Backtracker(index, order[::-1]),
        lambda: jigsaw_solve.Beam(index, order).restart(1, 0),
        lambda: jigsaw_solve.Beam(index, order).advance(10, 1, weights_for(9, 3), Run()),
        lambda: jigsaw_solve.lay_out(index, order, array("i", [999]).tobytes(), Run()),
        lambda: jigsaw_solve.lay_out(index, order, bytes(40), Run()),
    ]
    for call in refused:
        with pytest.raises(ValueError, match=r"\w+ \w+"):
            call()
