"""A setter's commands."""

import json

from puzzlecore import SearchTimeout, parse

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


def test_fill_says_what_it_did_to_a_layout(puzzlecore):
    done = puzzlecore("fill", "galaxies", "-", "--seed", 1, stdin="o . . .\n. . . .\n. . . .\n. . o .\n")
    assert f"added {len(parse(done.out).centres) - 2} centre" in done.err


def test_fill_shows_its_closest_draft_when_time_runs_out(puzzlecore, monkeypatch):
    draft = parse(DRAFT, "sudoku")

    def out_of_time(self, **options):
        raise SearchTimeout(found=draft)

    monkeypatch.setattr(type(draft), "fill", out_of_time)
    done = puzzlecore("fill", "sudoku", DRAFT, "--timeout", 9)
    assert (done[0], done.out) == (3, "")
    assert f"not yet unique:\n{draft.to_text()}" in done.err
