"""Sudoku's named patterns. The kernel spots them without the solution, so each elimination can be held to it."""

import random
from collections import Counter

import pytest

import puzzlecore
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import PATTERNS
from puzzlecore.logic.engine.nines import solve_one
from puzzlecore.logic.sudoku import Sudoku


def minimal_puzzles(count):
    rng = random.Random(1)
    for _ in range(count):
        givens = bytearray(81)
        for start in (0, 30, 60):
            for at, value in enumerate(rng.sample(range(1, 10), 9)):
                givens[start + at // 3 * 9 + at % 3] = value
        givens = bytearray(full := solve_one(bytes(givens), 1, Run())[1])
        for cell in rng.sample(range(81), 81):
            givens[cell] = 0
            if solve_one(bytes(givens), 2, Run())[0] > 1:
                givens[cell] = full[cell]
        yield Sudoku(9, tuple(givens))


def hints_held_to(puzzle, answers):
    """Up to the first free choice, no hint rules out what some answer has."""
    for hint in puzzle._hints(None, Run()):
        if hint.technique == "choice":
            return
        for row, col in hint.cells:
            assert all(answer[row][col] in hint.grid[row][col] for answer in answers), (puzzle.to_text(), hint)
        yield hint


def test_no_pattern_strikes_the_answer_in_two_thousand_puzzles():
    """A grade reasons to the end, which ends in a contradiction if the only solution was ruled out."""
    puzzles, examples = list(minimal_puzzles(2000)), {}
    for puzzle in puzzles:
        grade = puzzle.grade()
        assert grade.difficulty == "extreme" or not any("what-if" in name for name, _ in grade.techniques)
        examples |= {name: puzzle for name, _ in grade.techniques}
    assert set(examples) >= {*PATTERNS[1:], "skyscraper", "two-string kite"} - {"jellyfish"}  # too rare
    for puzzle in set(examples.values()):
        assert all(len(hint.message.split()) <= 60 for hint in hints_held_to(puzzle, [puzzle.solve().grid]))


def test_uniqueness_is_not_assumed_where_it_is_false():
    used = Counter()
    for puzzle in minimal_puzzles(30):
        last = max(at for at, given in enumerate(puzzle.givens) if given)
        loose = Sudoku(9, (*puzzle.givens[:last], 0, *puzzle.givens[last + 1 :]))
        answers = [solution.grid for solution in loose.solutions(100)]
        used.update(hint.technique for hint in hints_held_to(loose, answers))
    assert used.keys() & set(PATTERNS[1:])
    assert not used.keys() & {"unique rectangle", "BUG+1"}


@pytest.mark.parametrize("variant", ["diagonals", "regions", "anti-knight", "cages"])
def test_patterns_heed_extra_rules(variant):
    puzzle = puzzlecore.generate("sudoku", variant=variant, difficulty="hard", seed=1)
    hints = list(hints_held_to(puzzle, [puzzle.solve().grid]))
    assert hints[-1].grid == puzzle.solve().grid


def test_wings_and_kites_take_the_place_of_what_ifs():
    text = "9..24.....5.69.231.2..5..9..9.7..32...29356.7.7...29...69.2..7351..79.622.7.86..9"
    grade = puzzlecore.parse(text, "sudoku").grade()
    assert grade.difficulty == "hard"
    assert {"XY-wing", "two-string kite"} <= dict(grade.techniques).keys()
