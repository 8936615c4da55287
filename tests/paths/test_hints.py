import random
import re

import pytest

import puzzlecore
from puzzlecore import PuzzleError
from puzzlecore.core.grids import format_grid
from puzzlecore.core.marking import CHAIN_INK
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Line, Text
from puzzlecore.paths.hints import walking
from tests.paths import plain

LEVELS = ("easy", "medium", "hard", "extreme")
TECHNIQUES = (
    {"between", "only-neighbour"},
    {"only-route", "only-number"},
    {"dead-end", "pencil-marks"},
    {"trial"},
)


def follow_hints(puzzle, grid=None):
    hints = []
    while hint := puzzle.hint(grid):
        hints.append(hint)
        grid = format_grid(hint.grid)
        assert len(hints) < 500
    assert puzzle.check(grid) == []
    return hints


@pytest.mark.parametrize("level", range(4))
@pytest.mark.parametrize("kind", plain.MOVES)
def test_hints_are_short_and_true_and_keep_to_the_level(kind, level):
    for seed in range(8):
        puzzle = puzzlecore.generate(kind, size=7, holes=seed % 3, difficulty=LEVELS[level], seed=seed)
        hints, answer = list(puzzle._hints(None, Run())), puzzle.solve().grid
        assert (hints[-1].grid, puzzle.grade().difficulty) == (answer, LEVELS[level])
        used = {hint.technique for hint in hints}
        assert used <= set().union(*TECHNIQUES[: level + 1])
        assert used & TECHNIQUES[level]
        for hint in hints:
            ((row, col),) = hint.cells
            assert answer[row][col] in hint.grid[row][col].lstrip("?").split("+")
            conclusion, _ = hint.message.lower().split(", because ")
            assert f"r{row + 1}c{col + 1}" in conclusion or f"row {row + 1}, column {col + 1}" in conclusion
            assert max(len(text.split()) for text in (hint.message, *hint.steps)) <= 60


@pytest.mark.parametrize("kind", plain.MOVES)
def test_the_whole_walk_is_what_single_hints_give_through_text(kind):
    puzzle = puzzlecore.generate(kind, size=7, difficulty="extreme", seed=2)
    assert follow_hints(puzzle) == list(puzzle._hints(None, Run()))


@pytest.mark.parametrize("kind", plain.MOVES)
def test_scores_rise_with_the_level(kind):
    scores = [puzzlecore.generate(kind, size=8, difficulty=level, seed=4).grade().score for level in LEVELS]
    assert scores == sorted(scores)


@pytest.mark.parametrize(
    ("kind", "size", "level"),
    [("kixote", 5, "hard"), ("hidato", 4, "hard"), ("numbrix", 6, "hard"), ("hidato", 7, "extreme")],
)
def test_all_but_a_choice_holds_in_every_solution(kind, size, level):
    for seed in range(12):
        full = puzzlecore.generate(kind, size=size, difficulty=level, seed=seed)
        clues = full.clues
        del clues[random.Random(seed).choice(list(clues))]
        puzzle = puzzlecore.parse(plain.text_of(size, size, (), clues), kind)
        answers = [solution.grid for solution in puzzle.solutions()]
        for hint in puzzle._hints(None, Run()):
            ((row, col),) = hint.cells
            kept = [each for each in answers if each[row][col] in hint.grid[row][col].lstrip("?").split("+")]
            assert kept
            assert (len(kept) < len(answers)) == (hint.technique == "choice")
            answers = kept


def test_pencil_marks_are_read_checked_drawn_and_used():
    puzzle = puzzlecore.parse("1 . .\n. . .\n. . 9", "numbrix")
    grid = "1 ?8+6 .\n. . .\n. . 9"
    assert [violation.rule for violation in puzzle.check(grid)] == ["empty"]
    assert [violation.rule for violation in puzzle.check(grid.replace("8", "80"))] == ["range", "empty"]
    assert {"6", "8"} < {shape.text for shape in puzzle.scene(grid).shapes if isinstance(shape, Text)}
    hints = follow_hints(puzzle, grid)
    assert not {"mistake", "choice"} & {hint.technique for hint in hints}
    assert hints[-1].grid[0] == ("1", "6", "7")


@pytest.mark.parametrize("marks", ["?4+8", "?2+77"])
def test_wrong_pencil_marks_are_a_mistake(marks):
    hint = puzzlecore.parse("1 . .\n. . .\n. . 9", "numbrix").hint(f"1 {marks} .\n. . .\n. . 9")
    assert (hint.mistake, hint.cells, hint.grid[0]) == (True, ((0, 1),), ("1", ".", "."))


def test_a_puzzle_has_no_pencil_marks():
    with pytest.raises(PuzzleError, match="2\\+4"):
        puzzlecore.parse("1 . .\n. ?2+4 .\n. . 9", "numbrix")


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


def test_a_hints_picture_draws_the_links_that_it_tells():
    puzzle = puzzlecore.generate("kixote", difficulty="hard", seed=1)
    hint = puzzle.hint()
    assert "the path must run r6c1-r8c2-r6c3" in hint.message
    shapes = puzzle._hint_scene(hint, None).shapes
    links = [shape.points for shape in shapes if isinstance(shape, Line) and shape.stroke == CHAIN_INK]
    assert [[(int(y), int(x)) for x, y in ends] for ends in links] == [[(7, 1), (5, 0)], [(7, 1), (5, 2)]]


def check_cases(steps, outer=""):
    """Takes the cases of a fork from the front of `steps`: one for each option, and each to its end."""
    fork = re.fullmatch(r"Now (\w+) can only (be|go in) (.*)\.", steps.pop(0))
    for count, option in enumerate(re.split(", | or ", fork[3]), 1):
        label, (number, cell) = f"{outer}{count}", (option, fork[1]) if fork[2] == "be" else (fork[1], option)
        assert steps.pop(0) == f"Case {label}: suppose that {number} goes in {cell}."
        while not steps[0].startswith(("Now", "Case")):
            del steps[0]
        if steps[0].startswith("Now"):
            check_cases(steps, f"{label}.")
        assert steps.pop(0).startswith((f"Case {label} fails, as", f"So case {label} fails."))


@pytest.mark.parametrize(("kind", "seed"), [("kixote", 5), ("hidato", 14), ("numbrix", 27)])
def test_a_what_if_that_runs_dry_is_split_into_cases_and_each_is_told_to_its_end(kind, seed):
    puzzle = puzzlecore.generate(kind, difficulty="extreme", seed=seed)
    hints = list(puzzle._hints(None, Run()))
    assert hints[-1].grid == puzzle.solve().grid
    assert "search" not in {hint.technique for hint in hints}
    assert max(len(text.split()) for hint in hints for text in (hint.message, *hint.steps)) <= 60
    split = [hint for hint in hints if "each case fails" in hint.message]
    assert split
    for hint in split:
        steps = list(hint.steps)
        while not steps[0].startswith("Now"):
            del steps[0]
        check_cases(steps)
        assert steps == [f"So {hint.message.split(', because')[0]}."]


def test_an_argument_with_too_many_cases_is_left_to_the_search():
    puzzle = puzzlecore.generate("hidato", difficulty="extreme", seed=14)
    position, solution = walking.mistakes.read(puzzle._board, puzzle._placed, puzzle.grid, Run())
    steps = list(walking.steps(position, solution, Run(), most_cases=1))
    assert "search" in {step.technique for step in steps}
    assert puzzle._board.numbered(position.placed) == puzzle.solve().grid


def test_a_reason_never_offers_a_number_that_the_pencil_marks_rule_out():
    puzzle, claims = puzzlecore.generate("numbrix", difficulty="extreme", seed=7), 0
    grid = puzzle.grid
    for hint in puzzle._hints(None, Run()):
        for row, col, numbers in re.findall(r"r(\d)c(\d) could only be (.*?), but", " ".join(hint.steps)):
            if (token := grid[int(row) - 1][int(col) - 1]).startswith("?"):
                claims += 1
                assert set(re.findall(r"\d+", numbers)) <= set(token[1:].split("+"))
        grid = hint.grid
    assert claims
