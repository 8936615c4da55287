from itertools import islice

import pytest

import puzzlecore
from puzzlecore import PuzzleError, PuzzleWarning, SearchTimeout
from puzzlecore.cli.main import main
from puzzlecore.paths import setting
from tests.paths import plain

LEVELS = ("easy", "medium", "hard", "extreme")
SMALL = {"kixote": 6, "hidato": 6, "numbrix": 7}


def follow_hints(puzzle, grid=None):
    hints = []
    while hint := puzzle.hint(grid):
        hints.append(hint)
        grid = hint.grid
        assert len(hints) < 500
    assert puzzle.check(grid) == []
    return hints


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", SMALL)
@pytest.mark.parametrize("holes", [0, 3])
def test_a_plain_search_finds_one_solution(kind, level, holes):
    puzzle = puzzlecore.generate(kind, size=SMALL[kind], difficulty=level, seed=holes, holes=holes)
    assert len(puzzle.holes) == holes
    assert list(plain.paths_of(puzzle)) == [plain.path_in(puzzle.solve().grid)]


@pytest.mark.parametrize("kind", SMALL)
def test_hints_reach_the_end_by_the_steps_that_the_grade_counts(kind):
    scores = []
    for level in LEVELS:
        puzzle = puzzlecore.generate(kind, size=8, difficulty=level, seed=4)
        grade, hints, answer = puzzle.grade(), follow_hints(puzzle), puzzle.solve().grid
        assert grade.difficulty == level
        assert len(hints) == 64 - len(puzzle.clues)
        assert sorted(hint.technique for hint in hints) == sorted(
            n for n, times in grade.techniques for _ in range(times)
        )
        for hint in hints:
            ((row, col),) = hint.cells
            assert hint.message.startswith(f"{answer[row][col]} goes in row {row + 1}, column {col + 1}: ")
        scores.append(grade.score)
    assert scores == sorted(scores)


@pytest.mark.parametrize("kind", SMALL)
def test_an_extreme_puzzle_needs_every_clue(kind):
    puzzle = puzzlecore.generate(kind, size=SMALL[kind], difficulty="extreme", seed=7)
    for cell in puzzle.clues:
        fewer = {other: number for other, number in puzzle.clues.items() if other != cell}
        looser = puzzlecore.parse(plain.text_of(puzzle.width, puzzle.height, (), fewer), kind)
        one, other = islice(looser.solutions(), 2)
        assert one != other
        assert looser.check(one) == looser.check(other) == []


@pytest.mark.parametrize("kind", SMALL)
def test_large_boards_with_given_holes(kind):
    holes = [(7, 7), (0, 0), (0, 1)]
    puzzle = puzzlecore.generate(kind, size=15, difficulty="hard", seed=1, holes=holes)
    assert (puzzle.holes, puzzle.grade().difficulty, puzzle.count()) == (set(holes), "hard", 1)
    assert len(puzzle.clues) < 85


def test_tours_do_not_hug_the_border():
    def early_cells_on_border(seed):
        path = plain.path_in(puzzlecore.generate("numbrix", size=10, seed=seed).solve().grid)
        return sum(bool({0, 9} & set(cell)) for cell in path[:36])

    assert 9 < sum(map(early_cells_on_border, range(40))) / 40 < 17


def test_a_seed_gives_the_same_puzzle_everywhere():
    text = puzzlecore.generate("hidato", size=4, seed=1).to_text()
    assert " ".join(text.split()) == "6 . 1 . 8 . 16 . . 12 . . 10 . . ."


def test_a_level_out_of_reach_is_refused():
    with pytest.raises(puzzlecore.PuzzleError, match="the hardest was easy"):
        puzzlecore.generate("numbrix", size=(5, 1), difficulty="hard", seed=1)


def test_clues_left_in_doubt_are_a_warning(monkeypatch):
    monkeypatch.setattr(setting, "_WORK_PER_CLUE", 6400)
    with pytest.warns(PuzzleWarning, match="needs every clue"):
        assert puzzlecore.generate("kixote", size=10, difficulty="extreme", seed=1).is_unique()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"size": 4}, "no tour"), ({"size": 51}, "limit"), ({"holes": 64}, "holes is 64"), ({"holes": [(8, 0)]}, "row")],
)
def test_impossible_requests(arguments, message):
    with pytest.raises(PuzzleError, match=message):
        puzzlecore.generate("kixote", **arguments)


def test_time_runs_out():
    with pytest.raises(SearchTimeout):
        puzzlecore.generate("kixote", size=15, difficulty="extreme", timeout=0.05)


@pytest.mark.parametrize(
    ("grid", "cells"),
    [("1 . .\n. 3 .\n. . 9", [(1, 1)]), ("1 2 2\n. . .\n77 . 9", [(0, 2), (2, 0)]), ("5 . .\n. . .\n. . 9", [(0, 0)])],
)
def test_mistakes_are_taken_back_first(grid, cells):
    hints = follow_hints(puzzlecore.parse("1 . .\n. . .\n. . 9", "numbrix"), grid)
    assert [hint.cells[0] for hint in hints if hint.mistake] == cells
    assert all(hint.mistake for hint in hints[: len(cells)])


def test_several_solutions_give_a_choice_and_no_grade():
    puzzle = puzzlecore.parse("1 .\n. .", "numbrix")
    assert [hint.technique for hint in follow_hints(puzzle)] == ["only-route", "choice", "only-neighbour"]
    with pytest.raises(PuzzleError, match="more than one"):
        puzzle.grade()


@pytest.mark.parametrize(("word", "count"), [("4", 4), ("r1c1 r2c3", 2), ("1,1", 1)])
def test_the_holes_flag(word, count, capsys):
    assert main(["generate", "hidato", "--holes", word, "--seed", "1"]) == 0
    assert len(puzzlecore.parse(capsys.readouterr().out, "hidato").holes) == count
