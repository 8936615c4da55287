import json
import sys

import pytest

import puzzlecore
from puzzlecore import PuzzleError, PuzzleWarning, load, render, save
from tests.render.samples import board, puzzles, sudoku, unsolvable


def labels(items):
    return [(item.kind, item.title, item.difficulty) for item in items]


@pytest.mark.parametrize("suffix", [".txt", ".json"])
@pytest.mark.parametrize("answers", [False, True])
def test_mixed_kinds_load_back_with_their_labels(tmp_path, suffix, answers):
    items = [sudoku(title="[x], № 1 # 数独", difficulty="very, very hard"), *puzzles(2), sudoku()]
    path = tmp_path / f"out{suffix}"
    save(iter(items), path, answers=answers, title="All\nof them")
    assert load(path) == items
    assert labels(load(path)) == labels(items)
    assert path.read_text("utf-8").count("answer") == 4 * answers


def test_a_title_cannot_start_a_section(tmp_path):
    save(sudoku(title="one\n[zukei] two", difficulty="a]b"), tmp_path / "out.txt")
    assert labels(load(tmp_path / "out.txt")) == [("sudoku", "one [zukei] two", "ab")]


def test_a_solution_alone_is_a_plain_answer(tmp_path):
    save(sudoku().solve(), tmp_path / "out.txt")
    assert sudoku().check((tmp_path / "out.txt").read_text()) == []


def test_a_solution_in_json_is_its_puzzle_with_an_answer():
    data = json.loads(render.saved_text(sudoku().solve(), ".json"))
    assert data["puzzlecore"] == 1
    assert sudoku().check(data["puzzles"][0]["answer"]) == []


def test_an_exchange_format_is_one_bare_line_a_puzzle():
    assert render.saved_text([sudoku(title="dropped")] * 2, format="line") == "1.....1..4.....3\n" * 2
    with pytest.raises(PuzzleError, match="no answers"):
        render.saved_text(sudoku(), format="line", answers=True)


@pytest.mark.parametrize("suffix", [".txt", ".json", ".svg", ".png"])
def test_a_puzzle_with_no_solution_is_saved_with_a_warning(tmp_path, suffix):
    with pytest.warns(PuzzleWarning, match="puzzles 1, 3 have no solution"):
        save([unsolvable(), sudoku(), unsolvable()], tmp_path / f"out{suffix}", answers=True)
    assert (tmp_path / f"out{suffix}").exists()


def test_anything_with_a_scene_and_a_text_can_be_saved(tmp_path):
    save(board(), tmp_path / "OUT.TXT")
    assert (tmp_path / "OUT.TXT").read_text() == "a sketch\n"


def test_tours_in_json_are_not_called_puzzles():
    lines = render.saved_text([puzzlecore.paths.tour(5, 5)] * 2, ".json").splitlines()
    assert [len(json.loads(line)["cells"]) for line in lines] == [25, 25]


@pytest.mark.parametrize(
    ("items", "name", "options", "message"),
    [
        ([], "a.pdf", {}, "nothing to save"),
        (None, "a.pdf", {}, "not None"),
        ("text", "a.pdf", {}, "not 'text'"),
        (board(), "a", {}, "needs a suffix"),
        (board(), "a.pdff", {}, r"did you mean '\.pdf'"),
        (board(), "a.fonts", {}, "unknown suffix"),
        (board(), "a.json", {}, "cannot be saved as JSON"),
        (board(), "a.pdf", {"paper": "a9"}, "unknown paper"),
        (board(), "a.pdf", {"rows": 0}, "rows must be at least 1"),
        (board(), "a.pdf", {"columns": 10**9}, "the limit is 100"),
        (board(), "a.pdf", {"title": 5}, "a title is text"),
        (board(), "a.pdf", {"title": "x" * 501}, "the limit is 500"),
    ],
)
def test_bad_arguments_are_named_and_write_nothing(tmp_path, items, name, options, message):
    with pytest.raises(PuzzleError, match=message):
        save(items, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_new_format_is_one_new_file(tmp_path, monkeypatch):
    (tmp_path / "count.py").write_text("def write(document, file):\n    file.write(b'%d' % len(document.entries))\n")
    monkeypatch.setattr(render, "__path__", [*render.__path__, str(tmp_path)])
    puzzlecore.save(puzzles(3), tmp_path / "out.count")
    assert (tmp_path / "out.count").read_text() == "3"
    assert ".count" in render.suffixes()
    del sys.modules["puzzlecore.render.count"], render.count
