"""Rules are true of the puzzle at hand, and its worked example plays by them."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from puzzlecore import generate, packing, parse, save
from puzzlecore.logic import kinds
from puzzlecore.render.document import Entry
from puzzlecore.render.instructions import rules_for
from puzzlecore.rules import Kind, Setting, Shading
from puzzlecore.zukei.shapes import SHAPES, classify
from tests.play.player import data_of

RELEASED_ZUKEI = json.loads((Path(__file__).parent / "stored" / "0.1" / "play-zukei-ids.json").read_text())


@cache
def made(kind, **options):
    level = {"masyu": "medium", "iqfit": "starter", "soma": "starter"}.get(kind, "easy")
    return generate(kind, seed=1, difficulty=level, **options)


def changed(kind, **fields):
    return replace(made(kind), **fields)


def unsigned():
    return changed("calcudoku", targets=[text and text.rstrip("+-*/") for text in made("calcudoku").targets])


def shaded_maze():
    rooms = [divmod(at, 6) for at, content in enumerate(made("mirror-maze").board) if content == "."]
    return changed("mirror-maze", same_cells=tuple(rooms[:2]), totals=(None,) * 3)


CASES = [
    (lambda: made("sudoku"), "1 to 9", "rows by"),
    (lambda: made("sudoku", size=6), "box of 2 rows by 3 columns", "1 to 9"),
    (lambda: made("sudoku", size=6, variant="regions,thermometers"), "thermometer", "box"),
    (lambda: made("sudoku", size=6, variant="kropki,anti-king"), "touch at a corner", "knight"),
    (lambda: changed("sudoku", extras={"diagonals": "rising"}), "marked diagonal", "cage"),
    (lambda: changed("binox", unique_lines=False), "may be the same", "No two rows"),
    (lambda: changed("binox", max_run=3), "No more than 3", "than 2"),
    (lambda: made("binox", size=(8, 6)), "row holds 4 Xs and 4 Os, and every column 3 Xs", "5"),
    (lambda: changed("troix", max_run=1), "never hold the same", "than 2"),
    (lambda: changed("star-battle", stars=1), "exactly 1 star.", "2"),
    (lambda: changed("galaxies", holes=((0, 0),)), "Shaded cells", "?"),
    (lambda: made("mirror-maze"), "Totals", "shaded"),
    (shaded_maze, "shaded cells", "Totals"),
    (unsigned, "no sign", "+"),
    (lambda: parse("? . .\n. . .\n. . 3", "shikaku"), "question mark", "Shade"),
    (lambda: made("hidato", size=6, holes=2), "1 to 34", "36"),
    (lambda: made("kixote"), "knight's move", "Dark"),
    (lambda: made("zukei", find="rectangle"), "a square does not count", "rhombus"),
    (lambda: replace(made("zukei", find="rectangle"), inclusive=True), "a square counts too", "not count"),
    (lambda: made("iqfit", without="C"), "two faces", "ten"),
]


@pytest.mark.parametrize(("make", "said", "unsaid"), CASES, ids=[case[1] for case in CASES])
def test_rules_and_example_follow_the_settings(make, said, unsaid):
    puzzle = make()
    assert said in puzzle.rules
    assert unsaid not in puzzle.rules
    example = puzzle._example().puzzle
    assert example.is_unique()
    assert example._legend() == puzzle._legend()
    for name in ("max_run", "unique_lines", "stars", "without", "find", "inclusive"):
        assert getattr(example, name, None) == getattr(puzzle, name, None)
    if extras := getattr(puzzle, "extras", None):
        assert (example.extras.used().keys(), example.extras.diagonals) == (extras.used().keys(), extras.diagonals)


@pytest.mark.parametrize("kind", [*kinds.names(), "kixote", "hidato", "numbrix", "zukei", "soma"])
def test_every_kind_has_an_example_that_is_always_the_same(kind):
    answer = made(kind)._example()
    assert answer == made(kind)._example()
    assert (answer.puzzle.kind, answer.puzzle.check(answer), answer.puzzle.count(2)) == (kind, [], 1)
    assert answer.puzzle != made(kind)


def test_a_toy_on_another_board_has_other_rules_and_no_example_gives_it_away():
    assert "3x3x3" in packing.load_game("soma").puzzle().rules
    assert "3x3x3" not in packing.load_game("soma", size=(7, 2, 2)).puzzle().rules
    assert "already on the board" not in packing.load_game("soma").puzzle().rules
    assert packing.load_game("soma").puzzle()._example() is None


def test_zukei_names_just_the_special_cases_that_the_checker_knows():
    figures = {
        "square": [(0, 0), (0, 1), (1, 0), (1, 1)],
        "rhombus": [(0, 2), (1, 0), (1, 4), (2, 2)],
    }
    for special, corners in figures.items():
        for shape in set(SHAPES) - {special, "trapezoid"}:
            cases = replace(made("zukei"), find=shape).rules.partition("; here")[2]
            assert (special in cases) == (shape in classify(corners, inclusive=True))


def test_a_kind_of_ones_own_can_word_its_rules():
    class SparseRows(Kind):
        """Shade one cell in each row."""

        each = Setting(1)
        cell = Shading("shaded", "unshaded")

        def shape_rules(self, board):
            yield self.cell.shaded.count(board.rows, exactly=self.each).named("row")

    class WordedRows(SparseRows):
        """Shade some cells in each row."""

        def instructions(self):
            yield f"Shade {self.each} of the {self.cols} cells in each row."

    class OtherRows(WordedRows):
        """Other rules."""

    assert SparseRows(3, 4).rules == "Shade one cell in each row."
    assert SparseRows(3, 4, each=2).rules == "Shade one cell in each row. Here: each: 2."
    assert WordedRows(3, 4, each=2).rules == "Shade 2 of the 4 cells in each row."
    assert OtherRows(3, 4).rules == "Other rules."


def paragraphs(*puzzles):
    return rules_for([Entry(puzzle, number) for number, puzzle in enumerate(puzzles, 1)]).splitlines()


def test_what_holds_for_some_puzzles_is_printed_under_their_numbers():
    usual, loose = made("binox"), changed("binox", max_run=3)
    assert paragraphs(usual, usual) == [usual.rules]
    common, two, three = paragraphs(usual, usual, usual, loose, usual)
    assert "No more than" not in common
    assert two.startswith("Puzzles 1\u20133, 5: No more than 2")
    assert three.startswith("Puzzle 4: No more than 3")
    assert paragraphs(usual, made("kixote")) == [f"Binox: {usual.rules}", f"Kixote: {made('kixote').rules}"]


def test_a_definition_needs_numbers_only_where_it_has_two_readings():
    strict, kite = made("zukei", find="rectangle"), made("zukei", find="kite")
    assert [text[:8] for text in paragraphs(strict, kite)] == ["Find the", "A rectan", "A kite h"]
    _, first, second = paragraphs(strict, replace(strict, inclusive=True))
    assert (first[:9], first[-15:]) == ("Puzzle 1:", "does not count.")
    assert (second[:9], second[-11:]) == ("Puzzle 2:", "counts too.")


@pytest.mark.parametrize("stored", RELEASED_ZUKEI, ids=lambda stored: stored["id"])
def test_a_zukei_page_finds_its_progress_from_the_first_release(tmp_path, stored):
    save(parse(stored["text"], "zukei"), tmp_path / "page.html")
    assert data_of(tmp_path / "page.html")["sheets"][0]["formerId"] == stored["id"]
