"""Spare clues on easy puzzles, and asking for a count, a technique or a symmetry."""

from collections import Counter
from statistics import mean

import pytest

import puzzlecore
from puzzlecore import PuzzleError
from puzzlecore.cli.main import main
from puzzlecore.core.puzzle import in_rows
from tests.logic.own_kinds import Tents

COUNTS = {
    "sudoku": lambda puzzle: sum(map(bool, puzzle.givens)),
    "jigsaw-sudoku": lambda puzzle: sum(map(bool, puzzle.givens)),
    "binox": lambda puzzle: sum(given != "." for given in puzzle.givens),
    "slitherlink": lambda puzzle: sum(clue >= 0 for clue in puzzle.clues),
    "skyscrapers": lambda puzzle: sum(map(bool, [*puzzle.givens, *puzzle.sights.flat(0)])),
    "mirror-maze": lambda puzzle: sum(map("VGZ".count, puzzle.board)) + len([*puzzle.sights.given()]),
    "futoshiki": lambda puzzle: sum(map(bool, puzzle.givens)) + len(puzzle.signs.pairs),
    "akari": lambda puzzle: sum(wall not in (None, "x") for wall in puzzle.walls),
    "masyu": lambda puzzle: sum(map(bool, puzzle.pearls)),
}


def test_an_easy_sudoku_has_many_givens_evenly_spread():
    for seed in range(40):
        givens = puzzlecore.generate("sudoku", difficulty="easy", seed=seed).givens
        cells = [(*divmod(at, 9), given) for at, given in enumerate(givens) if given]
        assert 36 <= len(cells) <= 45
        for areas in zip(*((row, col, (row // 3, col // 3), given) for row, col, given in cells), strict=True):
            loads = Counter(areas)
            assert len(loads) == 9
            assert 2 <= min(loads.values()) <= max(loads.values()) <= 7


@pytest.mark.parametrize("name", ["sudoku", "jigsaw-sudoku", "binox", "skyscrapers"])
def test_an_easier_puzzle_has_more_clues(name):
    easy, medium, hard = (
        mean(COUNTS[name](puzzlecore.generate(name, difficulty=level, seed=seed)) for seed in range(4))
        for level in ("easy", "medium", "hard")
    )
    assert easy > 1.2 * medium
    assert medium > hard


@pytest.mark.parametrize(
    ("name", "level", "clues"),
    [
        *(("sudoku", level, clues) for level, clues in [("hard", 22), ("hard", 44), ("easy", 26), ("easy", 70)]),
        *((name, "medium", 30) for name in ("jigsaw-sudoku", "binox", "mirror-maze", "masyu")),
        ("slitherlink", "easy", 80),
        ("skyscrapers", "easy", 30),
        ("futoshiki", "medium", 20),
        ("akari", "easy", 15),
    ],
)
def test_a_number_of_clues(name, level, clues):
    puzzle = puzzlecore.generate(name, difficulty=level, clues=clues, seed=1)
    assert (COUNTS[name](puzzle), puzzle.grade().difficulty) == (clues, level)


def test_a_range_of_clues_may_be_written_in_several_ways():
    first, *others = (puzzlecore.generate("sudoku", clues=c, seed=1) for c in ["24-26", (24, 26), range(24, 27)])
    assert others == [first, first]
    assert 24 <= COUNTS["sudoku"](first) <= 26


def test_the_usual_symmetry_gives_way_to_an_odd_count():
    assert COUNTS["sudoku"](puzzlecore.generate("sudoku", size=6, difficulty="easy", clues=15, seed=1)) == 15


@pytest.mark.parametrize(
    ("name", "technique", "level"),
    [
        ("sudoku", "hidden pair", "medium"),
        ("sudoku", "swordfish", "hard"),
        ("sudoku", "jellyfish", "hard"),
        ("sudoku", "BUG+1", "hard"),
        ("sudoku", "XY-chain", "extreme"),
        ("jigsaw-sudoku", "XY-wing", "hard"),
        ("binox", "long what-if", "extreme"),
        ("galaxies", "only way through", "medium"),
    ],
)
def test_a_technique_sets_the_level(name, technique, level):
    puzzle = puzzlecore.generate(name, technique=technique.lower(), seed=1)
    grade = puzzle.grade()
    assert technique in dict(grade.techniques)
    assert puzzle.difficulty == grade.difficulty == level


def _turned(rows):
    return [*zip(*rows[::-1], strict=True)]


def _transposed(rows):
    return [*zip(*rows, strict=True)]


MOVES = {
    "half-turn": lambda rows: _turned(_turned(rows)),
    "quarter-turn": _turned,
    "left-right": lambda rows: [row[::-1] for row in rows],
    "top-bottom": lambda rows: rows[::-1],
    "diagonal": _transposed,
    "antidiagonal": lambda rows: _turned(rows)[::-1],
}
KEPT_BY = {
    "none": [],
    "quarter turn": ["half-turn", "quarter-turn"],
    "both-mirrors": ["half-turn", "left-right", "top-bottom"],
    "diagonals": ["half-turn", "diagonal", "antidiagonal"],
    "full": [*MOVES],
} | {name: [name] for name in MOVES if name != "quarter-turn"}


@pytest.mark.parametrize("symmetry", KEPT_BY)
def test_a_symmetry_and_no_more(symmetry):
    sudoku = puzzlecore.generate("sudoku", symmetry=symmetry, seed=2)
    rows = [*map(tuple, in_rows(map(bool, sudoku.givens), 9))]
    assert [name for name, move in MOVES.items() if move(rows) == rows] == KEPT_BY[symmetry]
    towers = puzzlecore.generate("skyscrapers", symmetry=symmetry, seed=2)
    top, bottom, left, right = towers.sights
    middle = ((a, *row, b) for a, row, b in zip(left, in_rows(towers.givens, 6), right, strict=True))
    rows = [tuple(map(bool, row)) for row in [(0, *top, 0), *middle, (0, *bottom, 0)]]
    assert all(MOVES[name](rows) == rows for name in KEPT_BY[symmetry])


def test_a_kind_of_ones_own():
    easy = puzzlecore.generate(Tents, size=6, difficulty="easy", seed=1)
    technique = easy.grade().techniques[0][0]
    assert technique in dict(puzzlecore.generate(Tents, size=6, technique=technique, seed=2).grade().techniques)


@pytest.mark.parametrize("level", ["medium", "hard", "extreme"])
def test_a_small_sudoku_of_a_rare_level(level):
    assert puzzlecore.generate("sudoku", size=6, difficulty=level, seed=1).grade().difficulty == level


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("sudoku", {"clues": 16}, "fewer than 17"),
        ("sudoku", {"clues": 82}, "want of room"),
        ("sudoku", {"clues": 30, "symmetry": "quarter-turn"}, "30 clues, in that symmetry"),
        ("sudoku", {"clues": "many"}, "a number, or a range"),
        ("sudoku", {"clues": True}, "whole number"),
        ("sudoku", {"clues": (30, 20)}, "is empty"),
        ("sudoku", {"technique": "swordfish", "difficulty": "medium"}, "which makes it hard"),
        ("sudoku", {"technique": "guess"}, "hidden single, .*jellyfish"),
        ("sudoku", {"symmetry": "spiral"}, "choose from none, half-turn"),
        ("sudoku", {"symmetry": "full", "symmetric": False}, "contradicts"),
        ("binox", {"symmetry": "diagonal", "size": (8, 6)}, "square board"),
        ("akari", {"symmetry": "full"}, "half-turn or none"),
        ("futoshiki", {"technique": "jellyfish"}, "a side of at least 8"),
        ("galaxies", {"clues": 9}, "unknown option"),
    ],
)
def test_what_cannot_be_had_is_refused(name, options, message):
    with pytest.raises(PuzzleError, match=message):
        puzzlecore.generate(name, seed=1, timeout=20, **options)


def test_flags_and_plans(tmp_path):
    plan, flags = tmp_path / "plan.toml", ["--clues", "28-30", "--technique", "x-wing", "--symmetry", "diagonal"]
    assert main(["generate", "sudoku", "-n", "2", "--seed", "1", "-o", str(tmp_path / "new.json"), *flags]) == 0
    for puzzle in puzzlecore.load(tmp_path / "new.json"):
        assert 28 <= COUNTS["sudoku"](puzzle) <= 30
        assert "X-wing" in dict(puzzle.grade().techniques)
    plan.write_text('[[section]]\nkind = "sudoku"\ncount = 1\nclues = [10, 16]\n')
    assert main(["book", str(plan), "-o", str(tmp_path / "book.pdf")]) == 2
