"""A page gives away only what it was asked to."""

import pytest

import puzzlecore
from puzzlecore.render import play_data
from tests.play.player import data_of


@pytest.fixture(scope="module")
def puzzles():
    made = [puzzlecore.generate(kind, size=4, seed=1) for kind in ("numbrix", "zukei", "sudoku", "slitherlink")]
    return [*made, puzzlecore.generate("iqfit", difficulty="starter", seed=1)]


def saved(items, path, **options):
    puzzlecore.save(items, path / "page.html", **options)
    return data_of(path / "page.html")


@pytest.mark.parametrize(
    ("option", "tabs"),
    [("explorer", {"Explorer"}), ("reveal", {"Reveal"}), ("answers", {"Explorer", "Reveal", "Answer"})],
)
def test_tabs_that_show_the_answer_come_only_when_asked_for(puzzles, tmp_path, option, tabs):
    plain, asked = (saved(puzzles, tmp_path, **{option: is_on})["sheets"] for is_on in (False, True))
    before, after = ({play["name"] for sheet in sheets for play in sheet["plays"]} for sheets in (plain, asked))
    assert (before, after - before) == ({"Play", "Tourist", "Set up your own"}, tabs)
    assert [sheet["id"] for sheet in plain] == [sheet["id"] for sheet in asked]


def test_without_hints_the_source_has_no_answers_and_the_same_names(puzzles, tmp_path):
    hinted, bare = (saved(puzzles, tmp_path, hints=hints)["sheets"] for hints in (True, False))
    for full, sheet in zip(hinted, bare, strict=True):
        assert full | {"plays": 0} == sheet | {"plays": 0}
        for each, has_help in ((full, True), (sheet, False)):
            main = each["plays"][0]
            guide = main.get("guide", {})
            assert bool(main.get("hints") or guide.get("answers") or guide.get("steps")) == has_help


def test_without_hints_a_page_is_still_judged(play, puzzles):
    player = play(puzzles, hints=False)
    numbers = {int(it): (row, col) for row, line in enumerate(puzzles[0].solve().grid) for col, it in enumerate(line)}
    player.tap(*(cell for _, cell in sorted(numbers.items()) if cell not in puzzles[0].clues))
    assert player.solved
    for _ in puzzles[1:]:
        player.page.evaluate("document.getElementById('next').click()")
        before = player.drawing
        player.hint()
        assert (player.drawing, player.page.is_visible("#hint"), player.solved) == (before, False, False)


def test_a_page_is_the_same_on_several_cores(puzzles, tmp_path, monkeypatch):
    alone = saved(puzzles, tmp_path)
    monkeypatch.setattr(play_data, "_BATCH", 1)
    monkeypatch.setattr(play_data, "available_cores", lambda: 2)
    assert saved(puzzles, tmp_path) == alone
    with pytest.raises(puzzlecore.PuzzleError, match="only flat games"):
        saved([*puzzles, puzzlecore.packing.load_game("soma")], tmp_path)


def test_without_hints_none_are_worked_out(puzzles, tmp_path, monkeypatch):
    monkeypatch.delattr("puzzlecore.logic.engine.hinting.hints")
    monkeypatch.delattr("puzzlecore.paths.hints.walking.steps")
    tabs = saved(puzzles, tmp_path, hints=False, explorer=True)["sheets"][0]["plays"]
    assert len(next(tab for tab in tabs if tab["name"] == "Explorer")["tour"]) == 16
    for puzzle in (puzzles[0], puzzles[2]):
        with pytest.raises((AttributeError, ImportError)):
            saved([puzzle], tmp_path)
