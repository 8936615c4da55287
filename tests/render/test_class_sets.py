import re

import pytest

from puzzlecore import PuzzleError, generate_many, parse, save_sheets
from puzzlecore.cli.main import main
from tests.render.samples import page_texts


def sheets(path, *words):
    assert main(["sheets", *words, "--seed", "3", "--threads", "1", "-o", str(path)]) == 0
    return page_texts(path)


def test_every_sheet_has_its_rules_and_the_same_mix_and_the_key_goes_by_sheet(tmp_path):
    words = ["sudoku", "-n", "3", "--size", "6", "--difficulty", "medium,easy", "--puzzles", "4"]
    words += ["--with", "zukei --find rectangle --puzzles 2 --difficulty hard"]
    pages = sheets(tmp_path / "a.pdf", *words)
    for number, page in enumerate(pages[:3], 1):
        assert f"Sheet {number} Name Date" in page
        assert "from 1 to 6" in page
        assert "a square does not count" in page
        assert re.findall("Easy|Medium|Hard", page) == ["Easy"] * 2 + ["Medium"] * 2 + ["Hard"] * 2
    assert all("Key" in page for page in pages[3:])
    assert re.findall(r"Sheet (\d)", " ".join(pages[3:])) == ["1", "2", "3"]
    sheets(tmp_path / "b.pdf", *words)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_a_kind_that_is_asked_for_twice_repeats_no_puzzle(tmp_path):
    """So few 3x3 Numbrix exist that the two batches overlap; `save_sheets` would refuse a repeat."""
    part = "numbrix --size 3 --puzzles 1 --difficulty easy"
    assert len(sheets(tmp_path / "a.pdf", *part.split(), "--with", part, "-n", "12", "--no-answers")) == 12


def test_a_long_sheet_runs_on_with_a_name_on_each_page(tmp_path):
    puzzles = generate_many("sudoku", 16, difficulty="easy", seed=1, threads=1)
    save_sheets(puzzles, tmp_path / "a.pdf", 2, answers=False)
    heads = [re.search(r"Sheet (\d), page (\d) Name", page).groups() for page in page_texts(tmp_path / "a.pdf")]
    assert heads == [("1", "1"), ("1", "2"), ("2", "1"), ("2", "2")]


def test_what_cannot_be_dealt_is_refused(tmp_path):
    puzzles = generate_many("sudoku", 3, size=6, difficulty="easy", seed=1, threads=1)
    for given, name, count, message in (
        (puzzles, "a.pdf", 2, "cannot share the easy Sudoku puzzles equally: there are 3"),
        ([*puzzles, puzzles[1]], "a.pdf", 2, "puzzles 2 and 4 are the same"),
        (puzzles, "a.png", 3, "ends in .pdf"),
        (puzzles, "a.pdf", 0, "number of sheets"),
        (["text"], "a.pdf", 1, "only puzzles"),
        ([parse("11" + "." * 14, "sudoku")], "a.pdf", 1, "no solution"),
    ):
        with pytest.raises(PuzzleError, match=message):
            save_sheets(given, tmp_path / name, count)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--with", "zukei --fnid kite"], "did you mean --find"),
        (["--with", "'zukei"], "No closing quotation"),
        (["--puzzles", "1", "--difficulty", "easy,hard"], "need --puzzles 2"),
    ],
)
def test_bad_flags_are_named(tmp_path, capsys, words, message):
    assert main(["sheets", "sudoku", *words, "-o", str(tmp_path / "a.pdf")]) == 2
    assert message in capsys.readouterr().err
