"""A setter's commands."""

import json

from puzzlecore import parse

DRAFT, CLASH = "12.....2.1.....1", "12....3........4"


def test_check_reports_every_cell_that_varies(puzzlecore, tmp_path):
    grids = [solution.grid for solution in parse(DRAFT, "sudoku").solutions()]
    cells = [[row, col] for row in range(4) for col in range(4) if len({grid[row][col] for grid in grids}) > 1]
    assert json.loads(puzzlecore("check", "sudoku", DRAFT, "--json").out)["cells"] == cells
    assert f"differ in {len(cells)} cells" in puzzlecore("check", "sudoku", DRAFT, "-o", tmp_path / "a.svg").out
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_clues_answers_the_question_that_suits_the_puzzle(puzzlecore):
    for text, status, key in ((DRAFT, 0, "deciding"), (CLASH, 1, "clashing"), ("1234341221434...", 0, "redundant")):
        done = puzzlecore("clues", "sudoku", text, "--json")
        expected = getattr(parse(text, "sudoku"), f"{key}_clues")()
        assert (done[0], [it["message"] for it in json.loads(done.out)[key]]) == (status, list(map(str, expected)))
    assert "these 3 clues clash" in puzzlecore("check", "sudoku", CLASH).out
    assert puzzlecore("clues", "iqfit")[0] == 2


def test_fill_keeps_the_pattern(puzzlecore):
    done = puzzlecore("fill", "sudoku", "-", "--seed", 1, stdin="* . . *\n. * . .\n. . * .\n* . . *\n")
    puzzle = parse(done.out, "sudoku")
    assert puzzle.is_unique()
    assert puzzle.givens.cells == [(0, 0), (0, 3), (1, 1), (2, 2), (3, 0), (3, 3)]


def test_check_sums_up_a_long_list_of_cells(puzzlecore):
    line = puzzlecore("check", "sudoku", "." * 81).out.splitlines()[1]
    assert line.startswith("the solutions differ in 81 cells: r1c1 ")
    assert line.endswith(" more")
    assert len(json.loads(puzzlecore("check", "sudoku", "." * 81, "--json").out)["cells"]) == 81
