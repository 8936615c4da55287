import pytest

import puzzlecore
from puzzlecore import paths
from puzzlecore.core.registry import find_kind
from puzzlecore.zukei import Zukei
from tests.play.player import data_of

HOSTILE = '</script><b>$data & <!-- "it\'s" \u2028'


def sudoku(title=""):
    return puzzlecore.parse(f'{{"kind": "sudoku", "title": "{title}", "shape": 4, "fixed_cells": []}}')


def mixed():
    kinds = (("hidato", 4), ("zukei", 5), ("sudoku", 4), ("iqlove", None))
    return [puzzlecore.generate(kind, size=size, difficulty=size and "easy", seed=1) for kind, size in kinds]


def test_titles_stay_text(play):
    game = {"name": HOSTILE, "rules": HOSTILE, "width": 2, "height": 1, "labels": ["<b> &"]}
    game["pieces"] = [{"abbreviation": "d", "name": HOSTILE, "layout": [["##"]]}]
    player = play([sudoku("</script><b>"), puzzlecore.packing.load_game(game).puzzle()], title=HOSTILE)
    assert player.page.title() == HOSTILE[:-2]
    assert player.text("#name") == "</script><b>"
    player.press("Next puzzle", "Hint")
    assert player.text("#name") == HOSTILE[:-2]
    assert "<b>" in player.text("#board")
    assert "</script><b>" in player.message
    assert (player.count("b"), player.count("script")) == (0, 2)


def test_a_page_of_mixed_kinds_keeps_its_place_and_each_puzzles_progress(play):
    player = play(mixed(), phone=True)
    player.finish_by_hints()
    player.page.locator("#onward").tap()
    player.press("Hint")
    begun = player.drawing
    player.reload()
    assert (player.text("#name"), player.drawing) == ("Zukei", begun)
    listed = player.page.locator("option").all_text_contents()
    assert listed[:3] == ["1. Hidato · easy · ✓ solved", "2. Zukei · easy · started", "3. Sudoku · easy"]
    player.page.select_option("#sheets", index=3)
    assert player.text("#name") == "IQ Love"
    player.press(*["Previous puzzle"] * 3)
    assert player.solved
    player.press("Reset")
    assert not player.solved
    player.press("Undo")
    assert player.solved


def test_damaged_storage_gives_a_fresh_board(play):
    player = play(sudoku())
    fresh = player.drawing
    player.press("Hint")
    for damage in ("{", '{"marks": 3}'):
        player.page.evaluate("(text) => Object.keys(localStorage).forEach((key) => (localStorage[key] = text))", damage)
        player.reload()
        assert player.drawing == fresh


def test_answers_and_tours_are_pictures(play):
    puzzle = puzzlecore.generate("sudoku", size=4, difficulty="easy", seed=1)
    player = play([puzzle, puzzle, paths.tour(5, 5, seed=1), puzzle.solve()], answers=True)
    player.press("Answer")
    assert player.count("#board text") == 16
    player.press("Next puzzle")
    assert player.count("#board text") < 16
    player.press("Next puzzle")
    assert player.count("#board text") == 25


def test_the_same_puzzles_give_the_same_file_with_only_the_scripts_that_they_need(tmp_path):
    for name in ("one.html", "two.html"):
        puzzlecore.save(sudoku(), tmp_path / name)
    page = (tmp_path / "one.html").read_text()
    assert page == (tmp_path / "two.html").read_text()
    assert 'modules["cells"] =' in page
    assert 'modules["pieces"]' not in page


def test_puzzles_of_one_game_share_their_pictures(tmp_path):
    blank = find_kind("iqlove").blank()
    counts = []
    for puzzles in ([blank], [blank] * 3):
        puzzlecore.save(puzzles, tmp_path / "page.html")
        counts.append(len(data_of(tmp_path / "page.html")["pictures"]))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (lambda: find_kind("soma").blank(), "only flat games can be played"),
        (lambda: puzzlecore.parse("a\na\n", "dlx"), "dlx puzzles cannot be played"),
        (lambda: puzzlecore.parse((". " * 51 + "\n") * 50, "slitherlink"), "too large to play; the limit is 2,500"),
        (lambda: Zukei(12, 12, tuple(divmod(at, 12) for at in range(144))), "too many figures"),
        (lambda: [sudoku()] * 1001, "too many for one page"),
    ],
)
def test_what_cannot_be_played_is_refused_and_the_old_file_stays(tmp_path, items, message):
    path = tmp_path / "page.html"
    path.write_text("old")
    with pytest.raises(puzzlecore.PuzzleError, match=message):
        puzzlecore.save(items(), path)
    assert path.read_text() == "old"


def test_working_out_hints_heeds_the_time_limit(tmp_path):
    with pytest.raises(puzzlecore.SearchTimeout):
        puzzlecore.save(sudoku(), tmp_path / "page.html", timeout=0)


def test_boards_with_nothing_to_do_take_every_key(play):
    empty = [Zukei(2, 2, ()), puzzlecore.parse("o", "galaxies"), puzzlecore.parse("1", "hidato")]
    empty += [puzzlecore.parse("1", "sudoku"), puzzlecore.parse(find_kind("iqfit").blank().solve().to_text(), "iqfit")]
    player = play(empty)
    finished = []
    for _ in empty:
        player.tap((0, 0))
        player.keys("ArrowDown", "Shift+ArrowRight", "Space", "Backspace", "h", "n", "t", "+")
        finished.append(player.solved)
        player.press("Next puzzle")
    assert finished == [False, True, True, True, True]
