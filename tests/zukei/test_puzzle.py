import codecs
import pickle
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlecore
from puzzlecore import PuzzleError, zukei
from puzzlecore.core.scene import Text
from puzzlecore.zukei import Zukei

LEVELS = ("easy", "medium", "hard", "extreme")
TEXT = "find: square\n. o . o\no . o .\n. o . .\n. . . o\n"
PUZZLE = Zukei(4, 4, ((0, 1), (0, 3), (1, 0), (1, 2), (2, 1), (3, 3)), "square")


def follow_hints(puzzle, grid=None):
    hints = []
    while hint := puzzle.hint(grid):
        hints.append(hint)
        grid = hint.grid
        assert len(hints) < 20
    assert puzzle.check(grid) == []
    return hints


def test_solves():
    solution = PUZZLE.solve()
    assert solution.to_text() == ". * . o\n* . * .\n. * . .\n. . . o\n"
    assert PUZZLE.check(solution.to_text()) == []
    assert PUZZLE.is_unique()
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_the_two_readings():
    rectangle = replace(PUZZLE, find="rectangle")
    assert rectangle.solve() is None
    assert "they do make a square" in rectangle.why_unsolvable()
    assert "a square, not a rectangle" in rectangle.check(PUZZLE.solve())[0].message
    assert replace(rectangle, inclusive=True).solve().grid == PUZZLE.solve().grid
    with pytest.raises(PuzzleError, match="no hint"):
        rectangle.hint()


def test_with_no_shape_every_figure_is_an_answer():
    puzzle = replace(PUZZLE, find=None)
    solutions = list(puzzle.solutions())
    assert len(set(solutions)) == puzzle.count() == sum(map(len, puzzle.figures().values())) > 5
    assert puzzle.count(3) == 3
    assert all(puzzle.check(solution) == [] and puzzle.hint(solution) is None for solution in solutions)
    assert follow_hints(puzzle)


@pytest.mark.parametrize(
    ("answer", "rules"),
    [
        (".*.o\n*.*.\n.o..\n...o", ["corners"]),
        (".o.*\n*.*.\n.*..\n...o", ["convex"]),
        (".*.*\n*.o.\n.o..\n...*", ["shape"]),
        ("**.o\n**o.\n.o..\n...o", ["dots", "dots"]),
    ],
)
def test_violations(answer, rules):
    assert [violation.rule for violation in PUZZLE.check(answer)] == rules


def test_hints_take_back_a_mistake_and_then_walk_round():
    hints = follow_hints(PUZZLE, ".o.o\no.o.\n.*..\n...*")
    assert [hint.technique for hint in hints] == ["mistake", "side", "side", "last-corner"]
    assert (hints[0].mistake, hints[0].cells) == (True, ((3, 3),))
    assert "1 up and 1 left to row 2, column 1" in hints[1].message


@pytest.mark.parametrize("shape", zukei.SHAPES)
def test_generated_puzzles(shape):
    scores = []
    for level in LEVELS:
        puzzle = puzzlecore.generate("zukei", find=shape, difficulty=level, seed=5)
        (figure,) = zukei.find(puzzle.dots, shape)
        assert zukei.find(puzzle.dots, shape, inclusive=True) == [figure]
        assert puzzle.grade().difficulty == level
        assert len(follow_hints(puzzle)) == len(figure) < len(puzzle.dots)
        assert all(puzzlecore.parse(puzzle.to_text(form)) == puzzle for form in ("text", "json"))
        scores.append(puzzle.grade().score)
    assert scores == sorted(set(scores))


def test_a_mix_of_shapes_on_a_chosen_grid():
    puzzles = [puzzlecore.generate("zukei", find="kite, square", size=(7, 4), seed=seed) for seed in range(8)]
    assert {(puzzle.find, puzzle.rows, puzzle.cols) for puzzle in puzzles} == {("kite", 4, 7), ("square", 4, 7)}
    assert puzzles[0] == puzzlecore.generate("zukei", find=["square", "kite"], size="7x4", seed=0)


def test_a_grid_too_small_says_so():
    with pytest.raises(PuzzleError, match="larger size"):
        puzzlecore.generate("zukei", find="rhombus", size=3)


def test_turned_puzzles_share_a_fingerprint():
    turned = replace(PUZZLE, dots=[(col, 3 - row) for row, col in PUZZLE.dots])
    assert turned != PUZZLE
    assert turned._fingerprint() == PUZZLE._fingerprint() != replace(PUZZLE, dots=PUZZLE.dots[1:])._fingerprint()


def test_the_scene_names_the_shape():
    assert "Find a square" in [shape.text for shape in PUZZLE.scene().shapes if isinstance(shape, Text)]


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.replace("\n", " \n\n"),
        TEXT.upper().rstrip(),
        TEXT.replace(" ", ""),
        TEXT.replace(" ", ",").replace(".", ""),
        TEXT.replace(" ", "\t"),
        "Monday: for class 4\n" + TEXT,
        PUZZLE.to_text("json").replace("3", '"3"'),
    ],
)
def test_files_as_people_save_them(text):
    assert puzzlecore.parse(text) == PUZZLE


def test_a_file_of_several(tmp_path):
    (tmp_path / "sheet.txt").write_text(f"One\n{TEXT}\nTwo\ninclusive: yes\n{TEXT.replace('square', 'kite')}")
    puzzles = puzzlecore.load(tmp_path / "sheet.txt")
    assert [(p.title, p.find, p.inclusive) for p in puzzles] == [("One", "square", False), ("Two", "kite", True)]
    assert puzzlecore.parse(TEXT, find="any").find is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("square", "circle"), "line 1: unknown shape 'circle'"),
        (TEXT.replace("find", "fnid"), "did you mean 'find'"),
        ("inclusive: maybe\n" + TEXT, "yes or no"),
        ("find: kite\n" + TEXT, "given twice"),
        (TEXT + "find: kite", "line 6: there is no grid"),
        (TEXT.replace("o . o .", "o . x ."), "line 3, column 5"),
        ("oo\noo\n\noo\noo", "second puzzle"),
        ('{"shape": [2, 2], "points": [{"row": 2, "col": 0}]}', r"\(2, 0\) is off the grid"),
        ('{"shape": [2, 2], "points": [{"row": 1, "col": 0}, {"row": 1, "col": 0}]}', "given twice"),
        ('{"shape": [2, 2], "points": [], "inclusiv": true}', "did you mean 'inclusive'"),
        ('{"shape": [2, 2000000000], "points": []}', "the limit is 500"),
    ],
)
def test_bad_input(text, message):
    with pytest.raises(PuzzleError, match=message):
        puzzlecore.parse(text, kind="zukei")


@given(
    st.lists(st.sampled_from([*"oo..*\n\n ,;\t:#x", "find: kite\n", "inclusive", "oo.\n"]), max_size=25).map("".join)
)
def test_any_text_gives_an_answer_or_an_error(text):
    with suppress(PuzzleError):
        puzzle = puzzlecore.parse(text, kind="zukei")
        assert all(puzzle.check(solution) == [] for solution in puzzle.solutions(5))
