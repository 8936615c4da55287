import pytest

import puzzlecore
from puzzlecore import paths
from tests.play.player import Player

PUZZLE = puzzlecore.parse("1 . .\n6 . .\n. . 9", "numbrix")
CELL_OF = {2: (0, 1), 3: (0, 2), 4: (1, 2), 5: (1, 1), 7: (2, 0), 8: (2, 1)}
# As in a tab that the browser has put to sleep.
DEAF = "addEventListener('storage', (event) => window.isAsleep && event.stopImmediatePropagation(), true)"


@pytest.fixture
def two_tabs(play):
    one = play(PUZZLE)
    page = one.page.context.new_page()
    page.add_init_script(DEAF)
    other = Player(page, one.path, phone=False)
    yield one, other
    page.close()
    assert other.errors == []


def state(player):
    return player.text("#pad output"), player.text(".tally"), player.drawing


def agree(mover, follower, wanted, tally):
    assert state(mover)[:2] == (f"Where is {wanted}?", tally)
    follower.page.wait_for_function(
        "(texts) => ['#pad output', '.tally'].every((it, at) => document.querySelector(it).textContent === texts[at])",
        arg=state(mover)[:2],
        timeout=5000,
    )
    assert state(follower) == state(mover)


def test_moves_missteps_and_the_wanted_number_pass_between_tabs_and_outlast_a_reload(two_tabs):
    one, other = two_tabs
    one.tap(CELL_OF[2], CELL_OF[8], (1, 0))
    agree(one, other, 7, "4 of 9 numbers\n1 misstep")
    other.tap(CELL_OF[7])
    agree(other, one, 8, "5 of 9 numbers\n1 misstep")
    one.press("Undo")
    agree(one, other, 7, "4 of 9 numbers\n1 misstep")
    other.press("Reset")
    agree(other, one, 2, "3 of 9 numbers\n0 missteps")
    one.press("Undo")
    agree(one, other, 7, "4 of 9 numbers\n1 misstep")
    kept = state(one)
    for player in two_tabs:
        player.reload()
        assert state(player) == kept
    other.tap(*map(CELL_OF.get, (7, 8, 3, 4, 5)))
    one.page.locator("#finish").wait_for()
    assert one.message == "You found the whole path, with 1 misstep."


def test_a_tab_that_slept_through_a_taking_back_wakes_at_the_number_that_the_player_went_on_to(two_tabs):
    one, other = two_tabs
    one.tap(CELL_OF[2], CELL_OF[3])
    agree(one, other, 4, "5 of 9 numbers\n0 missteps")
    other.page.evaluate("window.isAsleep = true")
    one.press("Undo")
    one.tap((1, 0))
    other.page.evaluate("window.isAsleep = false; dispatchEvent(new Event('focus'))")
    agree(one, other, 7, "4 of 9 numbers\n0 missteps")
    other.tap(CELL_OF[7])
    agree(other, one, 8, "5 of 9 numbers\n0 missteps")


def test_a_tour_and_the_size_of_its_board_pass_between_tabs(two_tabs):
    one, other = two_tabs
    first, second, third, *_ = paths.tour(4, 3, "orthogonal", seed=1).cells
    for player in two_tabs:
        player.press("Tourist")
    one.page.get_by_label("Width").fill("4")
    one.page.get_by_label("Width").blur()
    one.tap(first, second)
    other.page.locator(".tally", has_text="2 of 12 cells").wait_for()
    other.tap(third)
    one.page.locator(".tally", has_text="3 of 12 cells").wait_for()
    walked = other.drawing
    one.reload()
    assert one.drawing == walked
