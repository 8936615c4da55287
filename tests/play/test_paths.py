import random

import pytest

import puzzlecore
from puzzlecore import paths
from puzzlecore.core.grids import format_grid


def small(kind, size=5):
    return puzzlecore.generate(kind, size=size, difficulty="easy", seed=1)


def hidden_cells(puzzle, grid):
    numbered = {int(token): (row, col) for row, line in enumerate(grid) for col, token in enumerate(line)}
    return [cell for _, cell in sorted(numbered.items()) if cell not in puzzle.clues]


def explored(player):
    player.page.wait_for_selector("#message:not(:has-text('Looking'))")
    return player.message


@pytest.mark.parametrize(("kind", "phone"), [("kixote", False), ("hidato", True), ("numbrix", False)])
def test_a_path_is_played_to_the_finish(play, kind, phone):
    puzzle = small(kind)
    first, *rest = hidden_cells(puzzle, puzzle.solve().grid)
    player = play(puzzle, phone=phone)
    start = player.drawing
    player.tap(rest[-1])
    assert (player.complains, player.count(".misstep")) == (True, 1)
    player.tap(first)
    player.reload()
    assert "1 misstep" in player.text(".tally")
    assert player.drawing != start
    player.press("Undo")
    assert player.drawing == start
    player.tap(first, *rest)
    assert player.solved
    assert "1 misstep" in player.message
    assert player.page.get_attribute(".map polyline", "points").count(" ") == 24
    assert player.fits_the_screen


def test_numbers_may_be_placed_out_of_order_and_hints_finish_the_rest(play):
    puzzle = small("hidato")
    player = play(puzzle)
    player.keys("-")
    player.tap(hidden_cells(puzzle, puzzle.solve().grid)[-1])
    assert not player.complains
    said = player.finish_by_hints()
    assert all(" goes in " in text for text in said)
    assert len(said) == 25 - len(puzzle.clues) - 1
    player.press("Reset")
    assert player.hint() == puzzle.hint().message


@pytest.mark.parametrize("text", ["1 . .\n. . .\n. . .\n", "1 . . .\n" + ". . . .\n" * 3])
def test_any_path_is_accepted(play, text):
    puzzle = puzzlecore.parse(text, "hidato")
    *_, last = puzzle.solutions(300)
    player = play(puzzle)
    player.tap(*hidden_cells(puzzle, last.grid))
    assert player.solved
    assert "0 missteps" in player.message


def test_the_tourist_walks_takes_back_and_finishes(play):
    player = play(small("kixote"))
    player.press("Tourist")
    first, second, third, *rest = paths.tour(5, 5, seed=1).cells
    player.tap(first, second, third, (third[0], (third[1] + 1) % 5))
    assert player.complains
    player.tap(first)
    player.reload()
    assert player.text(".tally") == "1 of 25 cells · 2 moves taken back"
    player.tap(second, third, *rest)
    assert player.solved


def test_warnsdorffs_rule_guides_the_tourist_on_a_board_of_any_size(play):
    player = play(small("kixote"))
    player.press("Tourist")
    for field in player.page.locator("input").all():
        field.fill("4")
        field.blur()
    assert player.message.startswith("This board has no tour")
    for field in player.page.locator("input").all():
        field.fill("6")
        field.blur()
    player.press("Onward moves", "Best move")
    assert player.page.locator(".onward").all_text_contents()[:6] == list("234432")
    assert player.count(".best") == 4
    assert len(player.finish_by_hints()) == 36


@pytest.mark.parametrize("kind", ["kixote", "hidato", "numbrix"])
def test_the_explorer_counts_as_the_library_does(play, kind):
    puzzle, chance = small(kind, 6), random.Random(1)
    answer, shown = puzzle.solve().grid, set(puzzle.clues)
    player = play(puzzle, explorer=True)
    player.press("Explorer")
    assert "No other path fits" in explored(player)
    for cell in chance.sample(sorted(shown), len(shown)):
        player.tap(cell)
        shown.remove(cell)
        grid = [[token if (r, c) in shown else "." for c, token in enumerate(line)] for r, line in enumerate(answer)]
        others = puzzlecore.parse(format_grid(grid), kind).count(101) - 1
        expected = {0: "No other path", 100: "At least 100 other"}.get(others, f"{others} other path")
        assert f"shown. {expected}" in explored(player)
        assert player.count(".gallery figure") == min(others, 24)
        if others == 100:
            break
    player.press("Show all")
    assert explored(player).startswith("36 numbers shown. No other path fits")


def test_a_stored_hint_lists_its_steps(play):
    puzzle = puzzlecore.generate("hidato", size=5, difficulty="extreme", seed=1)
    player = play(puzzle)
    argued = [step for step in player.data["guide"]["steps"] if step.get("steps")]
    while player.hint() != argued[0]["text"]:
        assert not player.solved
    assert player.page.locator("#steps li").all_text_contents() == argued[0]["steps"]
    assert any(step.startswith("Suppose") for each in argued for step in each["steps"])
