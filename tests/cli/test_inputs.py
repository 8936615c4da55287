import sys
from pathlib import Path

import pytest

from puzzlecore.cli.main import main
from tests.cli.samples import ANSWER, UNIQUE


def test_a_file_a_pipe_or_the_puzzle_itself(puzzlecore):
    Path("mine").write_text(UNIQUE, "utf-16")
    for words in (["mine"], ["-"], [], [UNIQUE], [UNIQUE.replace("\n", "")], ["--", UNIQUE.replace(".", "-")]):
        assert puzzlecore("solve", "sudoku", *words, stdin=UNIQUE) == (0, ANSWER, "")


def test_a_puzzle_that_begins_with_a_dash(puzzlecore):
    assert puzzlecore("solve", "sudoku", "--", "-234341221434321") == (0, ANSWER, "")


@pytest.mark.parametrize("kind", ["sudoku", "star-battle", "dlx"])
@pytest.mark.parametrize("name", ["gone.txt", "gone", "in/gone", "../gone.grid", "my puzzles.JSON", "1.csv"])
def test_a_missing_file_is_not_taken_for_a_puzzle(puzzlecore, kind, name):
    assert puzzlecore("count", kind, name) == (2, "", f"puzzlecore: {name}: No such file or directory\n")


@pytest.mark.parametrize("word", ["1..4.4..2.4....", "2x2:a1d2", "https://puzz.link/p?sudoku/4/5/g", '{"shap": 4}'])
def test_a_faulty_puzzle_is_not_taken_for_a_file(puzzlecore, word):
    status, _, err = puzzlecore("solve", "sudoku", word)
    assert status == 2
    assert "No such file" not in err


def test_a_fault_has_its_file_and_place(puzzlecore):
    faulty = UNIQUE.replace("2", "%")
    Path("mine.txt").write_text(faulty)
    assert puzzlecore("solve", "sudoku", "mine.txt").err.startswith("puzzlecore: mine.txt:3:1: ")
    assert puzzlecore("solve", "sudoku", stdin=faulty).err.startswith("puzzlecore: standard input:3:1: ")
    assert puzzlecore("solve", "sudoku", ".").err == "puzzlecore: .: Is a directory\n"


def test_a_keyboard_is_never_waited_for_unasked(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert main(["solve", "sudoku"]) == 2
    assert "missing INPUT" in capsys.readouterr().err


def test_standard_input_holds_puzzle_and_answer_only_under_headings(puzzlecore):
    assert "cannot hold both" in puzzlecore("check", "sudoku", "-", "-", stdin=UNIQUE).err
    assert puzzlecore("check", "sudoku", "-", "-", stdin=f"[sudoku]\n{UNIQUE}[answer]\n{ANSWER}").out == "correct\n"
    assert puzzlecore("check", "sudoku", UNIQUE, "-", stdin=ANSWER).out == "correct\n"


def test_with_no_input_a_packing_game_starts_empty_and_says_so_if_a_pipe_is_ignored(puzzlecore, monkeypatch):
    assert puzzlecore("count", "pentominoes", "--size", "20x3", "--distinct") == (0, "2\n", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "give - as INPUT" in puzzlecore("draw", "iqfit", stdin="RRRR------").err
