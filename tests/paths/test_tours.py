import json
import pickle
import random

import pytest

import puzzlecore
from puzzlecore import PuzzleError, SearchTimeout
from puzzlecore._native.tour_count import Sweep
from puzzlecore.cli.main import main
from puzzlecore.core.running import Run, reporting
from puzzlecore.paths import count_tours, tour, touring, tours, why_no_tour
from puzzlecore.paths.board import Board
from tests.paths import plain


def schwenk_allows(short, long):
    return not (short % 2 and long % 2) and short not in (1, 2, 4) and (short, long) not in ((3, 4), (3, 6), (3, 8))


@pytest.mark.parametrize("short", range(1, 11))
def test_closed_knights_tours_are_those_of_schwenks_theorem(short):
    for long in range(short, 24):
        for width, height in ((short, long), (long, short)):
            start = (height - 1, width // 2)
            found = tour(width, height, start=start, closed=True, seed=long)
            assert (found is not None) == schwenk_allows(short, long)
            if found:
                plain.assert_tour(found, width, height, start=start, closed=True)


@pytest.mark.parametrize(("width", "height"), [(3, 9), (10, 3), (3, 15), (4, 5), (13, 4), (5, 5), (6, 6), (7, 9)])
def test_every_start_that_the_colours_allow_has_a_tour(width, height):
    for row, col in plain.open_cells(width, height):
        is_barred = (
            (width * height % 2 and (row + col) % 2) or (height == 4 and 0 < row < 3) or (width == 4 and 0 < col < 3)
        )
        found = tour(width, height, start=(row, col), seed=row)
        assert (found is None) == bool(is_barred)
        if found:
            plain.assert_tour(found, width, height, start=(row, col))


@pytest.mark.parametrize("seed", range(70))
def test_small_boards_agree_with_a_plain_search(seed):
    chance = random.Random(seed)
    move, width, height = chance.choice(
        [("knight", 3, 7), ("knight", 4, 5), ("king", 4, 3), ("orthogonal", 4, 4), ("orthogonal", 1, 5), ("king", 2, 5)]
    )
    holes = chance.sample(sorted(plain.open_cells(width, height)), chance.randrange(3 * (move == "king"), 5))
    cells = plain.open_cells(width, height, holes)
    every = list(plain.paths(cells, move))
    loops = [path for path in every if len(path) > 2 and plain.is_move(path[-1], path[0], move)]
    assert count_tours(width, height, move, holes=holes) == len(every)
    assert count_tours(width, height, move, True, holes) * 2 * len(cells) == len(loops)
    for start, closed in [(None, True), (None, False), *((cell, False) for cell in cells)]:
        found = tour(width, height, move, start, closed, holes, seed)
        assert (found is not None) == any(start in (None, path[0]) for path in (loops if closed else every))
        if found:
            plain.assert_tour(found, width, height, move, start, closed, holes)


@pytest.mark.parametrize(
    ("width", "height", "move", "start", "closed"),
    [
        (120, 90, "knight", (7, 33), True),
        (101, 101, "knight", (50, 50), False),
        (3, 3000, "knight", None, True),
        (3, 2001, "knight", (1000, 0), False),
        (2000, 4, "knight", (3, 777), False),
        (60, 61, "king", None, True),
        (61, 61, "orthogonal", (20, 30), False),
        (10, 10, (2, 3), None, True),
        (10, 10, (1, 4), None, True),
        (40, 40, (3, 4), None, False),
    ],
)
def test_large_and_narrow_boards_need_no_search(width, height, move, start, closed, monkeypatch):
    monkeypatch.delattr(touring, "_complete_search")
    plain.assert_tour(tour(width, height, move, start, closed, seed=3), width, height, move, start, closed)


def test_the_complete_search_finds_what_the_walk_misses(monkeypatch):
    monkeypatch.setattr(touring.tour_kernel, "find", lambda *_: None)
    plain.assert_tour(tour(6, 5, start=(2, 2), closed=True, seed=1), 6, 5, start=(2, 2), closed=True)
    plain.assert_tour(tour(9, 9, start=(4, 4), seed=1), 9, 9, start=(4, 4))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"width": 4999, "height": 4999, "closed": True}, "closed tour needs equally many"),
        ({"width": 4, "height": 100_000, "closed": True}, "Schwenk"),
        ({"width": 2, "height": 50}, "less than 3 wide"),
        ({"width": 9, "height": 9, "start": (0, 1)}, "row 1, column 2 is not on it"),
        ({"width": 4, "height": 50, "start": (9, 1)}, "inner"),
        ({"width": 8, "height": 8, "holes": [(0, 0), (7, 7)]}, "32 cells of one and 30"),
        ({"width": 3, "height": 3}, "to row 2, column 2"),
        ({"width": 9, "height": 9, "move": (1, 3)}, "one colour"),
        ({"width": 9, "height": 9, "move": (3, 6)}, "multiples of 3"),
        ({"width": 5, "height": 2, "move": "king", "holes": [(0, 2)], "closed": True}, "row 2, column 3 is the only"),
        ({"width": 7, "height": 1, "move": "king", "start": (0, 2)}, "one way in"),
        ({"width": 4, "height": 4}, "complete search"),
    ],
)
def test_a_missing_tour_has_a_reason(arguments, reason):
    assert reason in why_no_tour(**arguments)


@pytest.mark.parametrize(
    ("width", "height", "move", "closed", "published"),
    [
        (5, 5, "knight", False, 1728),
        (6, 5, "knight", False, 37568),
        (6, 6, "knight", True, 9862),
        (3, 10, "knight", True, 16),
        (3, 3, "king", False, 784),
        (4, 4, "king", False, 343184),
        (6, 6, "orthogonal", False, 458696),
        (10, 10, "orthogonal", True, 467260456608),
        (1, 1, "king", False, 1),
    ],
)
def test_published_counts(width, height, move, closed, published):
    assert count_tours(width, height, move, closed) == published


def test_counts_are_exact_past_a_machine_word():
    assert count_tours(3, 1000, "orthogonal", closed=True) == 2**499


def test_a_count_that_outgrows_its_memory_is_refused(monkeypatch):
    monkeypatch.setattr(touring, "MAX_COUNT_LAYER_BYTES", 1 << 16)
    with pytest.raises(PuzzleError, match="too wide"):
        count_tours(8, 8)
    with pytest.raises(PuzzleError, match="too wide"):
        count_tours(90, 90)


def test_a_hopeless_count_is_refused_long_before_its_memory_is_full():
    shares = []
    with reporting(shares.append), pytest.raises(PuzzleError, match="too wide"):
        count_tours(8, 8, closed=True)
    assert max(filter(None, shares)) <= 15 / 64


def test_so_is_one_that_needs_only_four_times_its_memory():
    sweep, cells = Sweep(Board(6, 6, "knight").for_kernel, "open tours", 6 << 20, Run()), 0
    while sweep.advance(1):
        cells += 1
    assert sweep.count is None
    assert cells < 10  # the table would fill after 13


@pytest.mark.parametrize(("width", "height", "move", "kilobytes"), [(6, 6, "knight", 570), (12, 12, "orthogonal", 300)])
def test_a_count_that_just_fits_is_not_refused(monkeypatch, width, height, move, kilobytes):
    roomy = count_tours(width, height, move, True)
    monkeypatch.setattr(touring, "MAX_COUNT_LAYER_BYTES", kilobytes << 10)
    assert count_tours(width, height, move, True) == roomy


def test_time_runs_out():
    with pytest.raises(SearchTimeout):
        count_tours(8, 8, timeout=0.01)
    with pytest.raises(SearchTimeout):
        tour(1000, 1000, timeout=0)


def test_a_tour_is_a_value_that_its_seed_decides():
    first = tour(8, 8, seed=5)
    assert first == tour(8, 8, (2, 1), seed=5) == pickle.loads(pickle.dumps(first))
    assert len({tour(8, 8, seed=seed) for seed in range(20)}) > 15
    assert plain.path_in(first.grid) == first.cells
    assert puzzlecore.parse(first.to_text(), "kixote").solve().grid == first.grid
    assert "64" in str(first)


def test_a_huge_tour_is_text_and_not_a_picture(monkeypatch):
    monkeypatch.setattr(tours, "MAX_DRAWN_CELLS", 20)
    found = tour(5, 5, seed=1)
    assert str(found) == found.to_text()
    with pytest.raises(PuzzleError, match="cannot be drawn"):
        found.scene()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"width": 0}, "width must be at least 1"),
        ({"width": 10_000, "height": 10_000}, "limit is 25,000,000"),
        ({"move": "knigt"}, "did you mean 'knight'"),
        ({"move": (0, 0)}, "goes nowhere"),
        ({"move": 3}, "a move is"),
        ({"start": (8, 0)}, "start's row is 8"),
        ({"start": (1, 1), "holes": [(1, 1)]}, "is a hole"),
        ({"holes": (1, 1)}, "a hole is a cell"),
        ({"width": 1, "height": 1, "holes": [(0, 0)]}, "every cell"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(PuzzleError, match=message):
        tour(**{"width": 8, "height": 8} | arguments)


def test_the_command(capsys, tmp_path):
    assert main(["tour", "--size", "6x5", "--start", "r2c3", "--closed", "--seed", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cells"][0] == [1, 2]
    assert main(["tour", "--size", "3", "--holes", "2,2", "--count"]) == 0
    assert capsys.readouterr().out == "16\n"
    assert main(["tour", "--size", "7", "--closed"]) == 1
    assert "25 cells of one" in capsys.readouterr().err
    assert main(["tour", "--start", "r9c1"]) == 2
    assert "row 9, column 1 is outside" in capsys.readouterr().err
    assert main(["tour", "--move", "2,3", "--size", "10", "-o", str(tmp_path / "tour.svg")]) == 0
    assert ">100<" in (tmp_path / "tour.svg").read_text()
