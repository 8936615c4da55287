import pytest

import puzzlecore
from puzzlecore.cli.main import main
from puzzlecore.zukei import Zukei, find
from tests.play.player import cell_of

SQUARE = ((0, 1), (1, 2), (2, 1), (1, 0))
RECTANGLE = ((0, 1), (0, 4), (2, 4), (2, 1))
DOTS = tuple({*SQUARE, *RECTANGLE})


@pytest.mark.parametrize("phone", [False, True])
def test_picked_corners_are_named_until_they_make_the_shape(play, phone):
    player = play(Zukei(3, 5, DOTS, "rectangle"), phone=phone)
    player.tap(*SQUARE[:3])
    assert "So far you have a right isosceles triangle" in player.message
    player.check_a_mistake(lambda: player.tap(SQUARE[3]))
    player.press("Redo")
    assert player.message.startswith("These corners make a square")
    player.tap((1, 2), (1, 0), (0, 4), (2, 4))
    assert player.solved
    assert player.message == "These corners make a rectangle: four right angles."


def test_the_inclusive_reading_takes_a_square_for_a_rectangle(play):
    player = play(Zukei(3, 5, DOTS, "rectangle", inclusive=True))
    player.keys("ArrowRight", "Space", "ArrowRight", *["ArrowRight", "Space"] * 3)
    assert player.solved


def test_hints_let_a_wrong_dot_go_and_then_lead_round_the_figure(play):
    puzzle = Zukei(3, 5, DOTS, "square")
    player = play(puzzle)
    player.tap((0, 4))
    said = player.finish_by_hints()
    assert said[0].startswith("The dot at row 1, column 5 is not a corner of a square")
    assert (said[1], len(said)) == (puzzle.hint().message, 5)


def test_reveal_steps_through_the_classes_that_there_are_and_on_to_a_new_puzzle(play):
    puzzle = Zukei(3, 5, DOTS)
    player = play([puzzle, puzzlecore.generate("zukei", seed=1)], reveal=True)
    player.press("Reveal")
    counts = {shape.replace("-", " "): len(figures) for shape, figures in puzzle.figures().items() if figures}
    for _ in range(len(counts)):
        player.tap((1, 1))
        number, name = player.message.partition(":")[0].split(" ", 1)
        assert int(number) == player.count(".figure") == counts.pop(name.removesuffix("s"))
    player.press("New puzzle")
    assert (player.text("#place"), player.count(".figure")) == ("2 / 2", 0)
    assert player.text("#tabs [aria-pressed=true]") == "Reveal"


def test_reveal_captions_what_it_shows_reads_inclusively_and_sets_many_figures_apart(play, tmp_path):
    path, options = (
        tmp_path / "reveal.html",
        ["--reveal", "--inclusive", "--size", "6", "--seed", "1", "-n", "1", "--no-open"],
    )
    assert main(["play", "zukei", *options, "-o", str(path)]) == 0
    player = play(path)
    dots = [tuple(map(int, cell_of(slot))) for slot in player.data["dots"]]
    count = len(find(dots, "trapezoid", inclusive=True))
    assert count > max(4, len(find(dots, "trapezoid")))
    assert any(player.keys("ArrowRight") or "trapezoids" in player.message for _ in range(5))
    assert (player.text(".caption"), player.count(".miniature")) == (f"{count} trapezoids", min(count, 64))
    player.press("One by one")
    assert (player.text(".caption"), player.count(".figure")) == (f"Trapezoid 1 of {count}", 1)
