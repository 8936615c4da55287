"""Notes, strokes and drags, and hints that own up to every mark that they make."""

import pytest

import puzzlecore
from tests.play.player import cell_of


def written(player, selector):
    return player.page.locator(selector).all_text_contents()


def boxes(player, selector):
    """As left, top, right, bottom. A line of type is much higher than its digits, so it is cut to their height."""
    return player.page.evaluate(
        """(selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect())
            .map(({ left, top, right, bottom, height }) => [left, top + height / 5, right, bottom - height / 5])""",
        selector,
    )


def overlap(one, other):
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


def test_notes_on_a_large_sudoku_are_typed_one_to_a_key_stand_apart_and_spare_a_value(play):
    player = play(puzzlecore.generate("sudoku", size=16, difficulty="easy", seed=1))
    player.tap(cell_of(player.data["open"][0]))
    player.keys("p", "1", "0", "b", "C", "1", "2", "3")
    assert written(player, ".pencilled") == ["1", "2", "3", "10", "11", "12"]
    player.keys(*"456789defg")
    notes = [(left - 0.3, top, right + 0.3, bottom) for left, top, right, bottom in boxes(player, ".pencilled text")]
    assert len(notes) == 16
    assert not any(overlap(one, other) for at, one in enumerate(notes) for other in notes[:at])
    player.keys("p", "1", "6", "p", "3")
    assert written(player, ".filled text") == ["16"]
    assert player.message.startswith("That cell is filled")


def test_notes_keep_clear_of_a_cages_clue(play):
    player = play(puzzlecore.generate("calcudoku", size=4, seed=1))
    player.tap((0, 0))
    player.keys("p", *"1234")
    clues = boxes(player, "#board > g:nth-child(2) text")
    notes = boxes(player, ".pencilled text")
    assert len(notes) == 4
    assert not any(overlap(note, clue) for note in notes for clue in clues)


@pytest.mark.parametrize("phone", [False, True])
def test_strokes_close_and_joins_go_from_cell_to_cell(play, phone):
    player = play([puzzlecore.generate(kind, size=5, seed=1) for kind in ("slitherlink", "galaxies")], phone=phone)
    for _ in range(2):
        player.drag(*map(player.on_screen, [(1, 1), (2, 1), (2, 2), (1, 2), (1, 1.1)]))
        assert player.count(".line") == 4
        player.keys("Control+z")
        player.page.evaluate("document.getElementById('next').click()")
    player.press("Join")
    player.drag(*map(player.on_screen, [(0.5, 0.5), (2.5, 0.5), (2.5, 1.5)]))
    joins = player.page.evaluate("[...document.querySelectorAll('.join')].map((each) => each.getAttribute('points'))")
    assert joins == ["0.5,0.5 1.5,0.5", "1.5,0.5 2.5,0.5", "2.5,0.5 2.5,1.5"]


@pytest.mark.parametrize("phone", [False, True])
def test_a_drag_shades_a_run_in_one_move(play, phone):
    player = play(puzzlecore.generate("nonogram", size=5, seed=1), phone=phone)
    player.drag(*map(player.on_screen, [(0.5, 0.5), (1.5, 0.6), (3.5, 1.2)]))
    assert player.count(".filled > g") == 4
    assert player.count(".filled circle") == 0
    player.tap((4, 4))
    player.keys("Control+z")
    assert player.count(".filled > g") == 4
    player.keys("Control+z")
    assert player.count(".filled > g") == 0


def test_lamps_shine_and_a_spared_number_is_ringed(play):
    player = play(puzzlecore.parse(". . x .\n. . . .", "akari"))
    player.tap((0, 0))
    assert player.count(".lit") == 3
    player = play(puzzlecore.generate("hitori", size=5, seed=1))
    player.tap((0, 0), (0, 0))
    assert player.count(".spared") == 1


def test_a_hint_counts_the_notes_that_it_adds(play):
    puzzle = puzzlecore.generate("star-battle", size=6, seed=1)
    player = play(puzzle)
    stars = [slot for step in player.data["guide"]["steps"] for slot, mark in step["marks"].items() if mark == "*"]
    player.tap(*map(cell_of, stars[:-1]))
    text = player.hint()
    added = player.count(".filled > g") - len(stars[:-1]) - player.count(".focus")
    assert added > 1
    assert text.endswith(f"This also adds {added} notes of what your marks already rule out.")


def test_a_galaxies_hint_letters_its_cells_and_their_circle(play):
    puzzle = puzzlecore.generate("galaxies", seed=1, difficulty="medium")
    player = play(puzzle)
    second = puzzle.hint(puzzle.hint().grid)
    player.hint()
    assert player.hint().startswith(second.message)
    letters = written(player, "#board .label")
    assert (len(letters), len(set(letters))) == (len(second.cells) + 1, 1)
    player.press("Undo")
    assert player.count("#board .label") == 0


def test_a_shikaku_hint_draws_its_rectangle_and_a_hashi_hint_shows_that_a_bridge_is_single(play):
    puzzle = puzzlecore.generate("shikaku", size=6, seed=1)
    player = play(puzzle)
    player.hint()
    assert player.count(".settled") == len(puzzle.hint().cells)
    player = play(puzzlecore.generate("hashi", seed=1, difficulty="medium"))
    assert any("A second bridge" in player.hint() for _ in range(5))
    assert "≤1" in written(player, "#board .label")
