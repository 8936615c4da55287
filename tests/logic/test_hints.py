"""Hints and grades."""

import random
import re
from functools import cache

import pytest

import puzzlecore
from puzzlecore import PuzzleError
from puzzlecore.core.running import Run
from puzzlecore.logic import kinds
from puzzlecore.logic.engine.encoding import LEVELS
from puzzlecore.logic.engine.notation import shortened
from puzzlecore.logic.geometry import with_tokens
from tests.logic.oracles import tokens_of
from tests.logic.test_models import small_boards

SIDES = {"star-battle": 10, "galaxies": 13, "slitherlink": 7, "troix": 9, "binox": 8}
SIDES |= {"kakuro": 6, "masyu": 7}
NAMES = [name for name in kinds.names() if kinds.find(name).difficulties]


@cache
def made(name, level):
    return puzzlecore.generate(name, size=SIDES.get(name), difficulty=level, seed=3)


def chain(puzzle, grid=None):
    hints = []
    while hint := puzzle.hint(grid):
        assert hint.grid != grid
        assert len(hints) < 2000
        hints.append(hint)
        grid = hint.grid
    return hints


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", NAMES)
def test_hints_alone_reach_the_answer(name, level):
    puzzle = made(name, level)
    answer, hints, before = puzzle.solve().grid, chain(puzzle), puzzle._start()
    # Hints number rectangles in the order that they find them.
    assert not puzzle.check(hints[-1].grid) if name == "shikaku" else hints[-1].grid == answer
    for hint in hints:
        assert not hint.mistake
        assert re.fullmatch(r"[A-Z][^{}]+\.", hint.message)
        assert len(hint.message.split()) <= 60
        assert not re.search("and so on", " ".join([hint.message, *hint.steps]))
        assert hint.technique not in ("", "search", "choice")
        assert level in ("hard", "extreme") or "what-if" not in hint.technique
        cells = [(row, col) for row, tokens in enumerate(answer) for col in range(len(tokens))]
        assert {(r, c) for r, c in cells if hint.grid[r][c] != before[r][c]} == set(hint.cells)
        assert all(hint.grid[r][c] == hints[-1].grid[r][c] or hint.grid[r][c][0] == "?" for r, c in cells)
        assert set(hint.because) <= set(cells)
        before = hint.grid


@pytest.mark.parametrize("name", NAMES)
def test_a_whole_walk_in_one_go_reaches_the_answer_too(name):
    puzzle = made(name, "hard")
    hints = list(puzzle._hints(None, Run()))
    assert hints[0] == puzzle.hint()
    assert not puzzle.check(hints[-1].grid)
    assert len({hint.grid for hint in hints}) == len(hints)


@pytest.mark.parametrize("name", NAMES)
def test_a_mistake_comes_first_and_is_taken_back(name):
    puzzle, rng = made(name, "medium"), random.Random(1)
    answer, start = puzzle.solve().grid, puzzle._start()
    for _ in range(6):
        row, col = rng.randrange(len(answer)), rng.randrange(len(answer[0]))
        token = rng.choice([token for token in (*tokens_of(puzzle), "nonsense") if token != answer[row][col]])
        wrong = with_tokens(answer if name == "galaxies" else start, {(row, col): token})
        hint = puzzle.hint(wrong)
        if name in ("galaxies", "shikaku"):  # the cell may have renamed its galaxy
            assert not puzzle.check(chain(puzzle, wrong)[-1].grid if hint else wrong)
        else:
            assert (hint.mistake, hint.cells, hint.grid) == (True, ((row, col),), start)


@pytest.mark.parametrize("name", kinds.names())
def test_hints_finish_any_board_that_has_a_solution(name):
    for puzzle in small_boards(name):
        if puzzle.solve() is None:
            with pytest.raises(PuzzleError, match="no solution"):
                puzzle.hint()
            continue
        hints = chain(puzzle)
        assert not puzzle.check(hints[-1].grid if hints else puzzle._start())
        assert any(hint.technique == "choice" for hint in hints) == (not puzzle.is_unique())


def test_any_of_several_solutions_is_no_mistake():
    puzzle = puzzlecore.parse("1 2 . .\n. . . .\n. . . .\n. . . .", "sudoku")
    for solution in puzzle.solutions():
        assert not puzzle.hint((*solution.grid[:3], ("?",) * 4)).mistake


def test_a_hint_gives_its_reason_and_its_cells():
    hint = puzzlecore.parse("X X . .\n. . . X\nX . . .\n. . O .", "binox").hint()
    assert hint.message.startswith("Row 1, column 3 must be O, because it is next to a pair of Xs in row 1, and three")
    assert (hint.technique, hint.cells, hint.because) == ("no long run", ((0, 2),), ((0, 0), (0, 1)))


def test_pencil_marks_are_read_back_as_text_drawn_and_checked():
    puzzle = puzzlecore.generate("sudoku", size=12, difficulty="medium", seed=1)
    hint = next(hint for hint in chain(puzzle) if hint.grid[hint.cells[0][0]][hint.cells[0][1]].startswith("?"))
    marks = hint.grid[hint.cells[0][0]][hint.cells[0][1]][1:].split("+")
    assert " cannot be " in hint.message or " can only be " in hint.message
    assert puzzle.hint(puzzlecore.Solution(puzzle, hint.grid).to_text()) == puzzle.hint(hint.grid) != hint
    assert [violation.rule for violation in puzzle.check(hint.grid)] == ["incomplete"]
    assert set(marks) <= {shape.text for shape in puzzle.scene(hint.grid).shapes if getattr(shape, "size", 1) < 0.3}


def test_pencil_marks_that_leave_out_the_answer_are_a_mistake():
    puzzle = puzzlecore.parse("1...\n.4.2\n4.2.\n...3", "sudoku")
    hint = puzzle.hint("1 ?34 . .\n. 4 . 2\n4 . 2 .\n. . . 3")
    assert (hint.mistake, hint.cells, hint.grid) == (True, ((0, 1),), puzzle._start())
    assert "pencil marks at row 1, column 2" in hint.message


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Row 1, columns 2 and 5, and row 2, column 3 must be 4", "R1c2, r1c5 and r2c3 must be 4"),
        ("so column 2, rows 1, 3 and 10 would be X", "so r1c2, r3c2 and r10c2 would be X"),
        ("the 3 at row 1, column 1 in row 1 and column 4", "the 3 at r1c1 in row 1 and column 4"),
    ],
)
def test_the_short_notation(text, short):
    assert shortened([text], always=True) == [short]


def test_a_plain_mistake_names_its_rule():
    hint = puzzlecore.parse("1...\n.4.2\n4.2.\n...3", "sudoku").hint("1 1 . .\n. 4 . 2\n4 . 2 .\n. . . 3")
    assert hint.mistake
    assert "row 1 has more than one 1" in hint.message


def test_a_wrong_side_of_a_loop_is_rubbed_out():
    puzzle = puzzlecore.parse("3 3\n1 1", "slitherlink")
    hint = puzzle.hint([["?tL", "?"], ["?", "?"]])
    assert (hint.mistake, hint.grid[0][0]) == (True, "?L")


def test_galaxies_may_have_the_players_own_names():
    puzzle = made("galaxies", "easy")
    answer = puzzle.solve().grid
    names = {str(index): chr(65 + index // 26) + chr(65 + index % 26) for index in range(len(puzzle.centres))}
    named = [[names[token] for token in row] for row in answer]
    assert puzzle.hint(named) is None
    named[4] = ["?"] * len(named[4])
    hints = chain(puzzle, named)
    assert not any(hint.mistake for hint in hints)
    assert not puzzle.check(hints[-1].grid)


@pytest.mark.parametrize("name", NAMES)
def test_scores_rise_with_the_level(name):
    grades = [made(name, level).grade() for level in LEVELS]
    assert [grade.difficulty for grade in grades] == list(LEVELS)
    assert [int(grade.score) for grade in grades] == [1, 2, 3, 4]
    for grade in grades[:2]:
        assert all(name and "what-if" not in name for name, _ in grade.techniques)


def test_sudoku_techniques_have_their_usual_names():
    grades = (puzzlecore.generate("sudoku", difficulty="medium", seed=seed).grade() for seed in range(25))
    names = {name for grade in grades for name, _ in grade.techniques}
    assert {"hidden single", "naked single", "locked candidates", "naked pair", "hidden pair"} <= names


@pytest.mark.parametrize(("text", "count"), [("11" + "." * 14, "no"), ("." * 16, "more than one")])
def test_only_a_proper_puzzle_has_a_grade(text, count):
    with pytest.raises(PuzzleError, match=f"with {count} solution"):
        puzzlecore.parse(text, "sudoku").grade()
