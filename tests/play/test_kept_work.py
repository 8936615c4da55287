import pytest

import puzzlecore
from tests.play.player import Player, cell_of

REFUSALS = {
    "off": "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') }, configurable: true })",
    "full": "Storage.prototype.setItem = () => { throw new Error('quota') }",
}


@pytest.fixture(scope="module")
def sudokus():
    return [puzzlecore.generate("sudoku", size=4, seed=seed) for seed in (1, 2)]


def test_two_tabs_follow_each_other_and_a_move_in_one_keeps_the_work_of_the_other(play, sudokus):
    one = play(sudokus)
    other = Player(one.page.context.new_page(), one.path, phone=False)
    one.finish_by_hints()
    other.page.locator("#finish").wait_for()
    solved = one.drawing
    assert other.drawing == solved
    other.tap(cell_of(one.data["open"][0]))
    other.keys("Backspace")
    one.page.locator("#finish").wait_for(state="hidden")
    assert other.errors == []
    other.page.close()
    one.reload()
    assert one.count(".filled > g") == len(one.data["open"]) - 1
    one.press("Undo")
    assert (one.drawing, one.solved) == (solved, True)


@pytest.mark.parametrize("refusal", REFUSALS)
def test_without_storage_the_marks_outlast_a_turn_of_the_page_and_the_player_is_told_once(play, sudokus, refusal):
    player = play(sudokus)
    player.page.evaluate(f"() => {{ {REFUSALS[refusal]} }}")
    assert ["cannot save" in player.hint() for _ in range(2)] == [True, False]
    marked = player.drawing
    player.press("Next puzzle", "Previous puzzle")
    assert player.drawing == marked
    assert "cannot save" not in player.hint()
    player.reload()


def test_counts_are_restored_with_the_moves_and_an_unseen_record_is_never_written_over(play, sudokus):
    seen = play(sudokus).page.evaluate(
        """() => {
            const { Progress, countSlot } = modules.progress;
            const [one, stale] = [new Progress("trial"), new Progress("trial")];
            one.change({ a: "1", [countSlot("missteps")]: 3 });
            const counts = ["clear", "undo", "redo", "undo"].map((step) => (one[step](), one.notes.missteps));
            one.save();
            stale.change({ b: "2" });
            stale.save();
            return [counts, [...new Progress("trial").marks.keys()]];
        }"""
    )
    assert seen == [[0, 3, 0, 3], ["a", "b"]]
