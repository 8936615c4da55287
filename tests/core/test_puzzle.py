import pickle
from dataclasses import FrozenInstanceError

import pytest

from puzzlecore import PuzzleError
from tests.core.children import run_script
from tests.core.toy import Toy


def test_solving_and_counting():
    assert [solution.to_text() for solution in Toy("5.").solutions()] == ["5 0\n", "5 1\n"]
    assert [Toy("...").count(limit) for limit in (None, 0, 3, 10**30)] == [8, 0, 3, 8]
    assert (Toy("5").is_unique(), Toy(".").is_unique()) == (True, False)
    assert next(Toy("." * 100).solutions()).grid == (("0",) * 100,)


def test_an_answer_is_a_solution_rows_or_text():
    puzzle = Toy("5.")
    assert puzzle.check(puzzle.solve()) == puzzle.check([[5, 1]]) == puzzle.check("5 1") == []
    assert [violation.cells for violation in puzzle.check("41")] == [((0, 0),)]
    with pytest.raises(PuzzleError, match="an answer is"):
        puzzle.check(5)
    with pytest.raises(PuzzleError, match="row 1 of the answer has 3 cells"):
        puzzle.check("511")


def test_puzzles_are_values_and_labels_are_no_part_of_them():
    puzzle = Toy("5.", title="Monday")
    assert {puzzle, Toy("5."), pickle.loads(pickle.dumps(puzzle))} == {puzzle}
    with pytest.raises(FrozenInstanceError):
        puzzle.cells = "1"


def test_importing_the_package_loads_nothing_else():
    script = "import puzzlecore; print([name for name in sys.modules if name.startswith(('puzzlecore.', 'numpy'))])"
    assert run_script(script) == "['puzzlecore.core', 'puzzlecore.core.lazy']\n"
