"""A browser drops the tap that stops a fling, so no drag in a game may count as one."""

import pytest

import puzzlecore
from puzzlecore import packing
from puzzlecore.core.registry import find_kind

STEPS = 6


def flick(player, start, end):
    shares = [step / STEPS for step in range(STEPS + 1)]
    player.drag(*([one + (other - one) * share for one, other in zip(start, end, strict=True)] for share in shares))


def assert_a_tap_undoes(player, start, end):
    before = player.drawing
    flick(player, start, end)
    assert player.drawing != before
    player.press("Undo")
    assert player.drawing == before


@pytest.mark.parametrize("kind", ["nonogram", "slitherlink", "masyu"])
def test_a_tap_counts_after_a_stroke(play, kind):
    player = play(puzzlecore.generate(kind, size=5, seed=1), phone=True)
    inset = 1 if kind == "slitherlink" else 0.5
    assert_a_tap_undoes(player, player.on_screen((inset, inset)), player.on_screen((inset + 3, inset)))


def test_a_tap_counts_after_a_stroke_from_a_mark_that_is_redrawn(play):
    player = play(puzzlecore.generate("nonogram", size=5, seed=1), phone=True)
    player.tap((0, 0))
    assert_a_tap_undoes(player, player.on_screen((0.5, 0.5)), player.on_screen((3.5, 0.5)))


def test_a_tap_counts_after_a_pan(play):
    player = play(puzzlecore.generate("sudoku", size=16, difficulty="easy", seed=1), phone=True)
    player.press("Zoom in")
    before = player.on_screen((0, 0))
    flick(player, (250, 200), (100, 200))
    assert player.on_screen((0, 0)) != before
    player.press("Zoom out")
    assert player.count("#farther:disabled") == 1


def test_a_tap_counts_after_a_piece_is_thrown_from_the_tray(play):
    player = play(find_kind("iqfit").blank(), phone=True)
    assert_a_tap_undoes(player, player.button(player.data["pieces"][0]["name"]), player.on_screen((5, 2)))


def test_a_long_tray_scrolls_along_and_gives_pieces_across(play):
    game = {"width": 9, "height": 8, "pieces": [{"set": "polyominoes", "order": 6, "copies": [0, 1]}]}
    player = play(packing.load_game(game).puzzle(), phone=True)
    x, y = player.button(player.data["pieces"][5]["name"])
    assert_a_tap_undoes(player, (x, y), player.on_screen((4, 4)))
    flick(player, (300, y), (100, y))
    player.page.wait_for_function("document.querySelector('.tray').scrollLeft > 0")
