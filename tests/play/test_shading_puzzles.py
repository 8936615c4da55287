"""Akari, Hitori and Nurikabe, finished by hand in a browser."""

import pytest

import puzzlecore


@pytest.mark.parametrize(
    ("kind", "text", "cells"),
    [
        ("akari", ". . .\n. 4 .\n. . .", [(0, 1), (1, 0), (1, 2), (2, 1)]),
        ("hitori", "3 2 2 3\n1 2 4 3\n2 1 1 2\n2 1 3 2", [(0, 1), (0, 3), (2, 1), (2, 3), (3, 0)]),
        ("nurikabe", "1 . .\n. . .\n. 5 .", [(0, 1), (1, 0), (1, 1)]),
    ],
)
def test_the_last_mark_finishes_the_puzzle(play, kind, text, cells):
    player = play(puzzlecore.parse(text, kind))
    player.tap(*cells[:-1])
    assert not player.solved
    player.tap(cells[-1])
    assert player.solved
