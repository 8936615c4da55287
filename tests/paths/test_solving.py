import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import puzzlecore
from puzzlecore import PuzzleError, SearchTimeout
from puzzlecore._native import path as path_kernel
from puzzlecore._native import tour as tour_kernel
from puzzlecore._native import tour_count
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Line
from puzzlecore.paths.board import packed, unpacked
from tests.paths import plain


def with_some_numbers(kind, size, share, seed, holes=0):
    full = puzzlecore.generate(kind, size=size, difficulty="easy", seed=seed, holes=holes)
    chance = random.Random(seed)
    path = plain.path_in(full.solve().grid)
    clues = {cell: number for number, cell in enumerate(path, 1) if chance.random() < share}
    return full, clues


def parsed(like, clues):
    return puzzlecore.parse(plain.text_of(like.width, like.height, like.holes, clues), like.kind)


@pytest.mark.parametrize("seed", range(120))
def test_solutions_agree_with_a_plain_search(seed):
    kind, size, share = [("kixote", 5, 0.2), ("hidato", (4, 3), 0.2), ("numbrix", (5, 4), 0.1)][seed % 3]
    full, clues = with_some_numbers(kind, size, share, seed, holes=seed % 4)
    if clues and seed % 5 == 0:
        spare = plain.open_cells(full.width, full.height, full.holes) - set(clues)
        clues[min(spare)] = clues.pop(min(clues))
    if len(clues) < 2 and kind != "numbrix":
        return
    puzzle = parsed(full, clues)
    wanted = sorted(plain.paths_of(puzzle))
    assert sorted(plain.path_in(solution.grid) for solution in puzzle.solutions()) == wanted
    assert puzzle.count() == len(wanted)
    assert puzzle.count(2) == min(len(wanted), 2)
    assert not wanted or puzzle.why_unsolvable() is None


@pytest.mark.parametrize("kind", plain.MOVES)
def test_numbers_past_one_machine_word_agree_with_a_plain_search(kind):
    puzzle = parsed(*with_some_numbers(kind, (12, 11), 0.7 if kind == "hidato" else 0.5, 1))
    assert sorted(plain.path_in(found.grid) for found in puzzle.solutions()) == sorted(plain.paths_of(puzzle))


@pytest.mark.parametrize(
    ("kind", "side", "share", "nodes"),
    [
        ("hidato", 20, 0.25, 20_000),
        ("hidato", 18, 0.07, 20_000),
        ("kixote", 16, 0.05, 2000),
        ("numbrix", 24, 0.2, 20_000),
    ],
)
def test_sparse_boards_are_solved_within_a_budget(kind, side, share, nodes):
    puzzle = parsed(*with_some_numbers(kind, side, share, 2, holes=side))
    search, grids = path_kernel.Search(puzzle._board.for_kernel, packed(puzzle._placed), Run()), set()
    for _ in range(5):
        assert search.advance(1, nodes) == 1
        grids.add(puzzle._board.numbered(unpacked(search.solution)))
    assert len(grids) == 5
    assert not any(map(puzzle.check, grids))


@pytest.mark.parametrize("clues", [{}, {(3, 4): 1}, {(3, 4): 3600}, {(0, 0): 1, (30, 31): 3600}, {(9, 9): 77}])
@pytest.mark.parametrize("kind", plain.MOVES)
def test_a_large_board_with_hardly_a_clue(kind, clues):
    puzzle = puzzlecore.parse(plain.text_of(60, 60, (), clues), kind)
    assert puzzle.check(puzzle.solve()) == []


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("hidato", "1 . 2\n. . .", "1 in row 1, column 1 and 2 in row 1, column 3 are not one king's move apart"),
        ("hidato", "1 . . . 4\n. . . . .", "cannot be joined in 3 king's moves"),
        ("numbrix", "1 . 4\n. . .", "same colour"),
        ("numbrix", ". 1 .\n. . .\n. . .", "commoner colour"),
        ("hidato", "1 . # . .", "no king's moves lead"),
        ("numbrix", "5 2 .\n. 1 .\n. . .", "5 in row 1, column 1"),
        ("hidato", ". 2 1 12\n4 3 . .\n. . . .", "row 1, column 1 is a dead end"),
    ],
)
def test_clashing_clues_are_named(kind, text, reason):
    puzzle = puzzlecore.parse(text, kind)
    assert puzzle.solve() is None
    assert reason in puzzle.why_unsolvable()
    with pytest.raises(PuzzleError, match="no solution"):
        puzzle.hint()


@pytest.mark.parametrize(
    ("answer", "broken"),
    [
        ("1 2 #\n4 3 #", []),
        ("1 2 .\n4 3 .", []),
        ("1 2 #\n3 4 #", [("move", ((0, 1), (1, 0)))]),
        ("2 3 #\n. 4 #", [("clue", ((0, 0),)), ("empty", ((1, 0),))]),
        ("1 2 5\n4 3 #", [("hole", ((0, 2),))]),
        ("1 2 #\n9 3 #", [("range", ((1, 0),))]),
        ("1 3 #\n3 4 #", [("repeat", ((0, 1), (1, 0)))]),
    ],
)
def test_the_checker(answer, broken):
    puzzle = puzzlecore.parse("1 . #\n. . #", "numbrix")
    assert [(violation.rule, violation.cells) for violation in puzzle.check(answer)] == broken


def test_time_runs_out_with_the_count_so_far():
    puzzle = puzzlecore.parse(plain.text_of(7, 7, (), {(0, 0): 1}), "hidato")
    with pytest.raises(SearchTimeout) as timeout:
        puzzle.count(timeout=0.02)
    assert timeout.value.found > 0
    with pytest.raises(SearchTimeout):
        list(puzzle.solutions(timeout=0.02))


def test_one_puzzle_serves_many_threads_and_a_dropped_iterator():
    puzzle = puzzlecore.parse(plain.text_of(4, 4, (), {(0, 0): 1}), "numbrix")
    next(puzzle.solutions())
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: puzzle.count(), range(40))) == {52}
    assert pickle.loads(pickle.dumps(puzzle.solve())) == puzzle.solve()


def test_an_answer_has_its_path_drawn():
    def curves(scene):
        links = (shape.points for shape in scene.shapes if isinstance(shape, Line) and shape.rounded)
        return [tuple((x // 1 + 0.5, y // 1 + 0.5) for x, y in ends) for ends in links]

    puzzle = puzzlecore.parse("1 2 .\n6 . .", "numbrix")
    assert curves(puzzle.scene()) == []
    assert curves(puzzle.scene("1 2 .\n6 . 4")) == [((0.5, 0.5), (1.5, 0.5))]
    assert len(curves(puzzle.solve().scene())) == 5


def test_turned_flipped_and_reversed_puzzles_share_a_fingerprint():
    texts = ["1 . .\n# 3 .", ". . 1\n. 3 #", "1 #\n. 3\n. .", "5 . .\n# 3 .", "1 . .\n# 2 ."]
    *alike, other = [puzzlecore.parse(text, "hidato")._fingerprint() for text in texts]
    assert len(set(alike)) == 1
    assert other not in alike


SQUARE = (2, 2, ((0, 1), (1, 0)), b"")
HIDDEN, ROUND = packed([-1] * 4), packed([0, 1, 3, 2])


@pytest.mark.parametrize(
    ("entry", "arguments"),
    [
        (tour_kernel.survey, ((0, 2, (), b""), 0)),
        (tour_kernel.survey, ((2, 2, ((0, 0),), b""), 0)),
        (tour_kernel.survey, ((2, 2, ((0, 1), (0, 1)), b""), 0)),
        (tour_kernel.survey, ((2, 2, ((0, 1),), b"\0"), 0)),
        (tour_kernel.survey, ((1, 1, (), b"\1"), 0)),
        (tour_kernel.survey, (SQUARE, 4)),
        (tour_kernel.find, (SQUARE, -1, -1, -1, False, 0, 1)),
        (tour_kernel.find, (SQUARE, 0, 0, 9, False, 0, 1)),
        (tour_kernel.scramble, (SQUARE, HIDDEN, 1, 0, 0)),
        (tour_kernel.scramble, (SQUARE, ROUND, 1, 4, 0)),
        (tour_count.Sweep, (SQUARE, "loops", 0)),
        (path_kernel.Search, (SQUARE, b"")),
        (path_kernel.Search, (SQUARE, packed([0, 0, -1, -1]))),
        (path_kernel.Search, ((200, 200, (), b""), b"")),
        (path_kernel.steps, (SQUARE, packed([1, -1, -1, -1]), ROUND, 1, True)),
        (path_kernel.Sketch, (SQUARE, packed([0, 0, -1, -1]))),
        (path_kernel.hide, (SQUARE, packed([0, 1, 2, 3]), 0, 2, 0, 0, 4, 0)),
        (path_kernel.hide, (SQUARE, ROUND, 4, 2, 0, 0, 4, 0)),
    ],
)
def test_kernels_validate_their_arguments(entry, arguments):
    with pytest.raises(ValueError, match=r"must|range|too |no open|leaves|does not"):
        entry(*arguments, Run())
