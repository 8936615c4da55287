"""Work that pages of release 0.1 stored: two moves, and then twenty more, on each logic and path kind."""

import json
from pathlib import Path

import pytest

import puzzlecore
from tests.play.player import data_of

STORED = Path(__file__).parents[1] / "stored"
RELEASED = json.loads((STORED / "0.1" / "play-work.json").read_text())
BY_KIND = {each["kind"]: each for each in RELEASED}


def opened_with(play, puzzles, storage):
    player = play(puzzles)
    player.page.evaluate("(items) => { localStorage.clear(); Object.assign(localStorage, items); }", storage)
    player.reload()
    return player


def work_on(player, index=0):
    key = f"puzzlecore.1.{data_of(player.path)['sheets'][index]['id']}.Play"
    return json.loads(player.page.evaluate("(key) => localStorage.getItem(key)", key) or "null")


def work_in(storage):
    return next(json.loads(value) for key, value in storage.items() if key.endswith(".Play"))


@pytest.mark.parametrize("stored", RELEASED, ids=lambda stored: stored["kind"])
def test_a_few_moves_load_with_their_history(play, stored):
    player = opened_with(play, puzzlecore.parse(stored["text"], stored["kind"]), stored["begun"])
    assert work_on(player).items() >= work_in(stored["begun"]).items()
    before = player.drawing
    player.press("Undo")
    assert player.drawing != before


def test_much_work_finds_its_own_puzzle_on_any_page_and_no_other(play):
    own = [puzzlecore.parse(each["text"], each["kind"]) for each in RELEASED]
    others = [puzzlecore.generate(each.kind, size=each.shape[0], seed=9) for each in own[:8]]
    player = opened_with(play, others + own, {key: value for each in RELEASED for key, value in each["later"].items()})
    assert [work_on(player, index) for index in range(8)] == [None] * 8
    for index, stored in enumerate(RELEASED, 8):
        assert work_on(player, index)["marks"] == work_in(stored["later"])["marks"], stored["kind"]


def test_a_few_moves_from_another_page_are_offered_and_not_imposed(play):
    stored = BY_KIND["sudoku"]
    player = opened_with(
        play, [puzzlecore.parse(stored["text"], "sudoku"), puzzlecore.generate("binox", seed=1)], stored["begun"]
    )
    assert work_on(player) is None
    player.press("Try marks saved by an older page")
    assert work_on(player)["marks"] == work_in(stored["begun"])["marks"]


def test_work_that_the_second_release_stored_loads(play):
    for stored in json.loads((STORED / "0.2" / "play-work.storage").read_text()):
        player = opened_with(play, puzzlecore.parse(stored["text"], stored["kind"]), stored["storage"])
        assert work_on(player)["marks"] == work_in(stored["storage"])["marks"] != []
        before = player.drawing
        player.press("Undo")
        assert player.drawing != before, stored["kind"]
