"""One puzzle for each way of playing, finished in Firefox by touch and in WebKit by mouse."""

import shutil
from importlib.util import find_spec

import pytest

import puzzlecore
from tests.play.conftest import missing
from tests.play.hand import Hand
from tests.play.player import cell_of
from tests.play.webdriver import DrivenPlayer, Firefox, WebKit

pytestmark = pytest.mark.other_browsers


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def other(request, tmp_path_factory):
    if not (all(map(shutil.which, request.param.programs)) and find_spec("websockets")):
        missing(f'{" and ".join(request.param.programs)} on PATH, and pip install ".[browser]"')
    browser = request.param(tmp_path_factory.mktemp("home"))
    try:
        browser.connect()
        yield browser
    finally:
        browser.close()


def type_digits(player):
    for slot, value in player.data["guide"]["answers"][0].items():
        player.tap(cell_of(slot))
        player.press(value)


def draw(*points):
    return lambda player: player.drag(*map(player.on_screen, points))


def tap(*cells):
    return lambda player: player.tap(*cells)


def drag_pieces(player):
    hand = Hand(player, player.data)
    for slot in player.data["guide"]["answers"][0]:
        name, point = hand.take(slot)
        start, (x, y) = player.button(name), player.on_screen(point)
        if player.phone:  # a dragged piece rides above the finger
            player.tap_point(point)
        else:
            player.drag(start, (x, y - 30), (x, y))


def made(kind, **options):
    return lambda: puzzlecore.generate(kind, seed=1, **options)


def typed(text, kind):
    return lambda: puzzlecore.parse(text, kind)


CORNERS = ((0, 0), (0, 1), (1, 0))
WAYS = {
    "cells": (typed("1.3434.22143432.", "sudoku"), type_digits),
    "edges": (typed("2 2\n2 2", "slitherlink"), draw((0, 0), (2, 0), (2, 2), (0, 2), (0, 0))),
    "links": (typed("B . .\n. . .\n. . B", "masyu"), draw((0.5, 0.5), (2.5, 0.5), (2.5, 2.5), (0.5, 2.5), (0.5, 0.5))),
    "bridges": (typed("2 . 2\n. . .\n. . .", "hashi"), tap((0, 1), (0, 1))),
    "paths": (typed("1 .\n4 .", "numbrix"), tap((0, 1), (1, 1))),
    "dots": (lambda: puzzlecore.zukei.Zukei(2, 2, CORNERS, "right-isosceles-triangle"), tap(*CORNERS)),
    "pieces": (made("iqfit", difficulty="starter"), drag_pieces),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_puzzle_is_finished_and_the_work_outlasts_a_reload(other, tmp_path, way):
    make, finish = WAYS[way]
    puzzlecore.save(make(), tmp_path / "page.html")
    player = DrivenPlayer(other, tmp_path / "page.html")
    assert not player.solved
    finish(player)
    assert player.solved, player.message
    player.reload()
    assert player.solved
    player.keys("Control+z")
    assert not player.solved
    player.finish_by_hints()
    assert other.errors + other.evaluate("errors") == []
