"""Packing and path pages follow the player: hints that are true of the board, kept counts, and pieces that obey."""

import re

import puzzlecore
from puzzlecore import packing
from puzzlecore.cli.main import main
from puzzlecore.core.play import SET_UP
from tests.play.player import data_of
from tests.play.test_paths import hidden_cells, small

BARS = {"width": 3, "height": 3, "pieces": [{"abbreviation": "b", "copies": 3, "layout": [["###"]]}]}
SEALED = "-X---IIIII\nXXX-------\n-X--------\n" + "----------\n" * 3


def resize(player, side):
    player.page.evaluate(
        """(side) => {
            const fields = [...document.querySelectorAll("input[type=number]")];
            for (const field of fields) field.value = side;
            fields[0].dispatchEvent(new Event("change"));
        }""",
        side,
    )


def test_the_wrong_piece_of_a_typed_start_comes_off(play):
    puzzle = packing.load_game("pentominoes").puzzle(SEALED)
    player = play(puzzle)
    start = player.drawing
    assert "its pieces can be moved" in player.message
    player.tap((1, 1))
    assert "You hold" in player.message
    player.press("Reset")
    assert player.drawing == start
    wrong = re.search("Take off (.*) at ", puzzle.hint().message)[1]
    assert f"Took back {wrong}." in player.hint()
    player.reload()
    assert len(player.finish_by_hints()) == 11
    # What was stored while the start's pieces were fixed is numbered among the others alone.
    assert [piece["letter"] for piece in player.data["pieces"][10:]] == ["I", "X"]
    freed = {(int(y), int(x)) for x, y in (spot["centre"] for spot in player.data["spots"][50:])}
    assert {puzzle.start[row][col] for row, col in freed} == {"I", "X"}


def test_a_placed_piece_turns_where_it_lies_and_says_so(play):
    player = play(packing.load_game(BARS).puzzle())
    player.press("piece b")
    player.tap((1, 1))
    before = player.drawing
    assert player.text("#spoken") == "piece b is put down at row 2, column 2."
    player.tap((1, 1), (1, 1))
    turned = player.drawing
    assert (turned != before, player.message) == (True, "2 pieces to go.")
    player.page.mouse.click(*player.on_screen((1.5, 1.5)), button="right")
    assert player.drawing == before
    player.press("Undo")
    assert player.drawing == turned
    x, y = player.on_screen((1.5, 1.5))
    player.drag(player.button("piece b"), (x + 20, y + 20), (x, y))
    assert (player.complains, player.drawing) == (True, turned)
    assert "does not fit" in player.message
    player.press("Reset")
    player.keys("n")
    first = player.text("#spoken")
    player.keys("ArrowRight")
    assert first != player.text("#spoken")
    assert "piece b is over row 2, column 2" in player.text("#spoken")


def test_a_tap_just_inside_a_given_piece_lifts_no_other(play):
    player = play(packing.load_game(BARS).puzzle("b1 b1 b1\n- - -\n- - -"), phone=True)
    player.hint()
    before = player.drawing
    player.tap_point((1.5, 0.97))
    assert (player.drawing, player.message) == (before, "The pieces that were given stay put.")
    player.tap((1, 1), (1, 1))
    assert player.message.startswith("It has no room there this way round.")
    player.tap((1, 1))
    assert player.drawing == before


def test_the_pieces_and_their_buttons_are_in_view_on_a_small_phone(play):
    player = play(puzzlecore.generate("iqlove", difficulty="master", seed=1), phone=True)
    usual = player.page.viewport_size
    hidden = """() => [...document.querySelectorAll("#pad button")].filter((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return !each.contains(document.elementFromPoint(x + width / 2, y + height - 3));
    }).length"""
    try:
        player.page.set_viewport_size({"width": 375, "height": 553})
        assert player.page.evaluate(hidden) == 0
        player.press(SET_UP)
        assert player.page.evaluate(hidden) == 0
    finally:
        player.page.set_viewport_size(usual)


def test_a_boxed_in_path_is_told_so_and_hints_go_on_from_the_players_way(play):
    puzzle = puzzlecore.parse("1 . . . . .\n" + ". . . . . .\n" * 5, "numbrix")
    player = play(puzzle)
    assert not player.data["guide"]["exhaustive"]
    player.tap((0, 1), (1, 1), (2, 1), (2, 0), (1, 0))
    assert re.match("The path cannot be finished that way: no empty cell is one .* from 6. Took back", player.hint())
    assert not any("Took back" in text for text in player.finish_by_hints())


def test_the_search_counts_as_the_library_does_and_owns_up_to_its_bound(play):
    player = play(small("kixote"))
    search = """([play, side, rows, position, work]) => {
        const cells = Array.from({ length: side * rows }, (_, at) => `${Math.floor(at / side)},${at % side}`);
        const scout = new modules.scout.Scout(cells, play);
        const thought = scout.finish(position, work);
        let step = thought.next();
        while (!step.done) step = thought.next();
        return work ? step.value : [...scout.fitting(position).paths(() => 0)].filter(Boolean).length;
    }"""
    centred = puzzlecore.parse(". . . . .\n" * 2 + ". . 1 . .\n" + ". . . . .\n" * 2, "kixote")
    assert player.page.evaluate(search, [player.data, 5, 5, [["2,2", 1]], 0]) == centred.count()
    # This leaves the last corner as the path's end, and that has the wrong colour.
    cornered = [[cell, number] for number, cell in enumerate(["4,4", "5,6", "7,5", "6,3", "7,1", "5,0", "3,1"], 1)]
    assert player.page.evaluate(search, [player.data, 8, 8, cornered, 100_000]) == {"isHopeless": True}
    # No tour of a board that is 4 wide starts in an inner line, which a search takes very long to find out.
    assert player.page.evaluate(search, [player.data, 4, 20, [["1,1", 1]], 100_000]) == {}


def test_a_path_player_keeps_their_number_and_their_missteps(play):
    puzzle = small("hidato")
    first, *_, last = hidden_cells(puzzle, puzzle.solve().grid)
    player = play(puzzle)
    player.tap(last, last)
    assert "1 misstep" in player.text(".tally")
    player.keys("-")
    wanted = player.text("output")
    player.reload()
    player.press("Tourist", "Play")
    assert player.text("output") == wanted
    player.press("Reset")
    assert "0 missteps" in player.text(".tally")
    player.press("Undo")
    assert player.text("output") == wanted
    player.tap(last)
    player.keys("+", "Backspace")
    assert player.text("output") == wanted
    player.tap(last, first)
    assert "1 misstep" in player.text(".tally")


def test_the_tourist_is_told_of_dead_ends_and_of_starts_with_no_tour(play):
    player = play(small("kixote"))
    player.press("Tourist")
    player.tap((0, 1), (0, 1))
    assert player.text(".tally") == "1 of 25 cells · 0 moves taken back"
    assert player.hint().startswith("No tour starts from row 1, column 2: each move changes")
    player.tap((0, 0), (1, 2), (3, 3), (2, 1), (0, 2))
    said = player.finish_by_hints(30)
    assert sum("Went back" in text for text in said) <= 1
    player.press("Reset", "Undo")
    assert player.solved
    assert " 0 moves" not in player.text(".tally")
    resize(player, 4)
    player.tap((1, 2), (3, 3), (2, 1), (0, 0))
    assert player.complains
    assert player.message.startswith("There is no way on.")
    assert player.hint() == "There is no way on. This board has no tour."


def test_a_calendar_opens_on_the_days_empty_board(tmp_path):
    def pieces_to_place(*flags):
        path = tmp_path / "day.html"
        assert main(["play", "calendar", "--date", "01-25", "-o", str(path), "--no-open", *flags]) == 0
        return [len(sheet["plays"][0]["pieces"]) for sheet in data_of(path)["sheets"]]

    assert pieces_to_place() == [8]
    assert pieces_to_place("--difficulty", "starter", "-n", "1", "--seed", "1") < [8]
