"""Both builds of the kernel, in both of its searches, against a plain solver and each other."""

from functools import cache
from itertools import islice

import numpy as np
import pytest

from puzzlecore import _native
from puzzlecore._native import sudoku_text
from puzzlecore.core.running import Run
from tests.sudoku.samples import full_grids, minimal, solutions_of, solves, thinned


@pytest.fixture(params=_native.variants())
def kernel(request):
    return _native.load("sudoku", request.param)


def batch(kernel, puzzles, limit, run=None):
    solutions, counts = np.full(puzzles.size, 7, np.uint8), np.full(len(puzzles), 7, np.int64)
    done, guesses, sweeps = kernel.solve_batch(puzzles.reshape(-1), solutions, counts, limit, run or Run())
    return solutions.reshape(-1, 81)[:done], counts[:done], guesses, sweeps


@cache
def counted_by_plain_solver():
    puzzles = np.concatenate([thinned(150, 30, 50, 0.5), minimal(300)[:8]])
    return puzzles, [len(list(islice(solutions_of(puzzle), 20))) for puzzle in puzzles]


@pytest.mark.parametrize("limit", [1, 2, 3, 20])
def test_counts_agree_with_a_plain_solver(kernel, limit):
    puzzles, expected = counted_by_plain_solver()
    assert {0, 1, 2, 3, 20} <= set(expected)
    solutions, counts, _, _ = batch(kernel, puzzles, limit)
    assert counts.tolist() == [min(count, limit) for count in expected]
    for puzzle, solution, count in zip(puzzles, solutions, counts, strict=True):
        assert solves(solution, puzzle) if count else not solution.any()


@pytest.mark.parametrize("size", [1, 31, 32, 257, 2300])
def test_results_depend_on_neither_the_batch_nor_the_build(kernel, size):
    puzzles = np.concatenate([thinned(2000, 0, 36, 0.6), minimal(300)])[:size]
    solutions, counts, _, sweeps = batch(kernel, puzzles, 3)
    assert (sweeps > 0) == (size >= 32)
    alone = [_native.load("sudoku", "baseline").solve_one(puzzle.tobytes(), 3, Run()) for puzzle in puzzles]
    assert counts.tolist() == [count for count, _ in alone]
    assert solutions.tobytes() == b"".join(solution or bytes(81) for _, solution in alone)


def test_every_pair_of_equal_givens_clashes_just_where_the_cells_see_each_other(kernel):
    pairs = [(one, other) for one in range(81) for other in range(one)]
    puzzles = np.zeros((len(pairs), 81), np.uint8)
    for puzzle, pair in zip(puzzles, pairs, strict=True):
        puzzle[list(pair)] = 1 + pair[0] % 9
    clash = [a // 9 == b // 9 or a % 9 == b % 9 or (a // 27, a % 9 // 3) == (b // 27, b % 9 // 3) for a, b in pairs]
    assert (batch(kernel, puzzles, 1)[1] == 0).tolist() == clash


def test_a_clash_along_any_line_is_seen_without_a_guess(kernel):
    puzzles = thinned(300, 20, 20).reshape(-1, 9, 9).copy()
    for index, puzzle in enumerate(puzzles):
        (puzzle.T if index % 2 else puzzle)[index % 9, [index % 3, 3 + index % 6]] = 1 + index % 7
    _, counts, guesses, sweeps = batch(kernel, puzzles.reshape(-1, 81), 2)
    assert (counts.sum(), guesses) == (0, 0)
    assert sweeps > 0


def test_a_full_grid_is_checked(kernel):
    grids = np.array(full_grids() * 2, np.uint8)
    grids[20:, [0, 1]] = grids[20:, [1, 0]]
    assert batch(kernel, grids, 2)[1].tolist() == [1] * 20 + [0] * 20
    assert batch(kernel, grids[10:30], 2)[1].tolist() == [1] * 10 + [0] * 10


def test_a_large_count_is_exact(kernel):
    # Blanking three digits of a grid leaves solutions that come in sixes, as the digits can be renamed.
    puzzle = np.array(full_grids()[0], np.uint8)
    puzzle[puzzle <= 3] = 0
    count = kernel.solve_one(puzzle.tobytes(), 10**9, Run())[0]
    assert count == len(list(solutions_of(puzzle)))
    assert count % 6 == 0


def test_search_effort_stays_low(kernel):
    _, counts, guesses, sweeps = batch(kernel, minimal(300), 2)
    assert set(counts.tolist()) == {1}
    assert guesses <= 370
    assert sweeps <= 105  # with 64 lanes, the fewest that a build has
    assert sum(batch(kernel, puzzles, 2)[2] for puzzles in minimal(300).reshape(-1, 10, 81)) <= 370


def test_sparse_puzzles_do_not_thrash(kernel):
    assert max(batch(kernel, puzzle[None], 2)[2] for puzzle in thinned(2000, 0, 36, 0.6)) <= 100
    assert batch(kernel, thinned(2000, 17, 24, 1.0), 2)[3] <= 1200


def test_a_stopped_batch_keeps_only_finished_puzzles(kernel):
    puzzles = np.tile(minimal(300), (20, 1))
    solutions, counts, _, _ = batch(kernel, puzzles, 2, Run(timeout=0))
    assert len(counts) < len(puzzles)
    assert set(counts.tolist()) == {1}
    assert (solutions == batch(kernel, puzzles, 2)[0][: len(counts)]).all()


@pytest.mark.parametrize(("givens", "limit"), [(bytes(80), 1), (bytes(82), 1), (bytes(80) + b"\n", 1), (bytes(81), 0)])
def test_entry_points_refuse_bad_grids_and_limits(kernel, givens, limit):
    with pytest.raises(ValueError, match=r"81|0 to 9|limit"):
        kernel.solve_one(givens, limit, Run())
    with pytest.raises(ValueError, match=r"81|0 to 9|limit"):
        kernel.solve_batch(givens, bytearray(81), np.zeros(1, np.int64), limit, Run())


def test_entry_points_refuse_buffers_of_the_wrong_size(kernel):
    for call in (
        lambda: kernel.solve_batch(bytes(81), bytearray(80), np.zeros(1, np.int64), 1, Run()),
        lambda: sudoku_text.read_lines(["." * 81], 0, bytearray(80)),
        lambda: sudoku_text.read_lines(["." * 81], -1, bytearray(81)),
        lambda: sudoku_text.write_grids(bytes(80), b"?" * 81),
        lambda: sudoku_text.write_grids(bytes(81), b"?" * 82),
    ):
        with pytest.raises(ValueError, match="81"):
            call()
