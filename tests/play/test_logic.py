import random
from pathlib import Path

import pytest

import puzzlecore
from puzzlecore.core.play import edge_between, slot
from puzzlecore.core.running import Run
from puzzlecore.logic import kinds
from puzzlecore.rules import Symbols
from tests.play.player import cell_of

STORED = Path(__file__).parents[1] / "stored" / "0.1"
EDGE_KINDS = ("slitherlink", "galaxies")
# Any other kind on lines or regions is finished by hints here, and by hand in its own tests.
CELL_KINDS = [
    kind
    for kind in kinds.names()
    if all(isinstance(layer, Symbols) for layer in kinds.find(kind).puzzle_class._answer_layers.values())
]
SIZES = {"sudoku": 4, "skyscrapers": 4, "binox": 6, "troix": 6, "mirror-maze": 4, "star-battle": 6}
SIZES |= {"killer-sudoku": 4, "jigsaw-sudoku": 4, "calcudoku": 4, "futoshiki": 4}


def example(kind):
    return puzzlecore.parse(kinds.find(kind).exchange.example, kind)


def made(kind):
    return puzzlecore.generate(kind, size=SIZES.get(kind, 5), difficulty="easy", seed=1)


def fill(player, grid):
    """Tap each open cell until it shows the grid's value, or tap it and then the value's button."""
    data = player.data
    values = [value for value, _ in data["values"]]
    for row, col in (map(int, cell_of(name)) for name in data["open"]):
        if grid[row][col] == data["blank"]:
            continue
        if len(values) > 3:
            player.tap((row, col))
            player.press(grid[row][col])
        else:
            player.tap(*[(row, col)] * (1 + values.index(grid[row][col])))


def borders(puzzle, grid):
    """The edges between cells that differ. Beyond a Slitherlink's board is outside."""
    rows, cols = puzzle.shape
    tokens = {(row, col): grid[row][col] for row in range(rows) for col in range(cols)}
    found = set()
    for (row, col), token in tokens.items():
        for other in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if tokens.get(other, "-" if puzzle.kind == "slitherlink" else token) != token:
                found.add(edge_between((row, col), other))
    return sorted(found)


def a_plain_fault(puzzle, data):
    """Entries in reading order, each a cell and its value's number, of which the checker refuses only the last."""
    grid, entries = [list(line) for line in puzzle._start()], []
    for row, col in (map(int, cell_of(name)) for name in data["open"]):
        for number, (value, _) in reversed(list(enumerate(data["values"], 1))):
            grid[row][col] = value
            if any(fault.rule != "incomplete" for fault in puzzle.check(grid)):
                return [*entries, ((row, col), number)]
        entries.append(((row, col), 1))
    raise AssertionError("no entry breaks a rule")


@pytest.mark.parametrize("kind", CELL_KINDS)
def test_cells_are_played_to_the_finish(play, kind):
    puzzle = example(kind)
    player = play(puzzle, phone=CELL_KINDS.index(kind) % 2 == 1)
    assert player.text("#rules") == puzzle.rules
    *harmless, ((row, col), wrong) = a_plain_fault(puzzle, player.data)
    for cell, number in harmless:
        player.tap(cell)
        player.keys(str(number))
    player.reload()
    player.keys("ArrowRight", *["ArrowDown"] * row, *["ArrowRight"] * col)
    player.check_a_mistake(lambda: player.keys(str(wrong)))
    player.press("Reset")
    assert not player.solved
    fill(player, puzzle.solve().grid)
    assert player.solved
    assert player.fits_the_screen


@pytest.mark.parametrize("kind", EDGE_KINDS)
@pytest.mark.parametrize("phone", [False, True])
def test_edges_are_played_to_the_finish(play, kind, phone):
    puzzle = example(kind)
    player = play(puzzle, phone=phone)
    player.check_a_mistake(lambda: player.tap((1, 1.5)))  # beside the 0, or through a circle
    assert not player.solved
    player.tap(*map(cell_of, borders(puzzle, puzzle.solve().grid)))
    assert player.solved


@pytest.mark.parametrize("phone", [False, True])
def test_a_drag_draws_and_rubs_out_as_one_move(play, phone):
    player = play(example("slitherlink"), phone=phone)
    stroke = [player.on_screen(point) for point in ((0, 0), (1, 0), (3, 0), (3, 1))]
    player.drag(*stroke)
    assert player.count(".line") == 4
    player.drag(*stroke[:3])
    assert player.count(".line") == 1
    player.keys("Control+z", "Control+z")
    assert player.count(".line") == 0


def test_keys_draw_lines_and_crosses(play):
    player = play(example("slitherlink"))
    player.keys("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "x", "Shift+ArrowDown", "ArrowLeft")
    assert (player.count(".line"), player.count(".cross")) == (2, 1)


@pytest.mark.parametrize("kind", kinds.names())
def test_hints_give_the_librarys_reasons_and_reach_the_finish(play, kind):
    puzzle = made(kind) if kinds.find(kind).difficulties else example(kind)
    player = play(puzzle)
    said = player.finish_by_hints()
    assert said[0].startswith(puzzle.hint().message)
    assert not any("Took back" in text or "more than one" in text for text in said)


@pytest.mark.parametrize("kind", [*CELL_KINDS, *EDGE_KINDS])
def test_the_pages_rules_agree_with_the_checker(play, kind):
    """On answers with a few cells changed; and no part of an answer may look broken."""
    puzzle, chance = made(kind) if kinds.find(kind).difficulties else example(kind), random.Random(1)
    player, answer = play(puzzle), puzzle.solve().grid
    data, (rows, cols) = player.data, puzzle.shape
    free = [(row, col) for row in range(rows) for col in range(cols) if puzzle._start()[row][col] == "?"]

    def marks_of(grid):
        if kind not in EDGE_KINDS:
            return {slot((row, col)): grid[row][col] for row, col in free}
        return dict.fromkeys(data["open"], "off") | dict.fromkeys(borders(puzzle, grid), "on")

    grids = [answer]
    for _ in range(150):
        grid = [list(line) for line in answer]
        for _ in range(chance.randint(1, 2)):
            (a, b), (c, d) = chance.sample(free, 2)
            grid[a][b], grid[c][d] = grid[c][d], chance.choice((grid[a][b], grid[c][d]))
        grids.append(grid)
    whole = list(marks_of(answer).items())
    parts = [dict(chance.sample(whole, chance.randrange(len(whole)))) for _ in range(100)]
    verdicts = player.verdicts(data, [*map(marks_of, grids), *parts])
    assert verdicts[: len(grids)] == [[not puzzle.check(grid), bool(puzzle.check(grid))] for grid in grids]
    assert not any(is_faulty for _, is_faulty in verdicts[len(grids) :])


def test_a_hint_takes_back_a_mistake_that_breaks_no_rule_yet(play):
    player = play(example("sudoku"))
    player.tap((0, 1))
    player.keys("3")
    assert not player.complains
    player.press("Hint")
    assert player.message == "Took back your mark in row 1, column 2. It leaves no way to finish."


def test_a_hint_passes_over_what_the_player_has_done(play):
    puzzle = example("sudoku")
    first, second, *_ = puzzle._hints(None, Run())
    player = play(puzzle)
    for row, col in first.cells:
        player.tap((row, col))
        player.keys(first.grid[row][col])
    player.press("Hint")
    assert player.message == second.message


def test_a_hint_does_not_dwell_on_plain_crosses_behind_the_player(play):
    puzzle = example("slitherlink")
    player = play(puzzle)
    player.tap(*map(cell_of, borders(puzzle, puzzle.solve().grid)[1:]))
    assert len(player.finish_by_hints()) < len(player.data["guide"]["steps"]) / 2


def test_any_answer_is_accepted_though_the_page_knows_only_some(play):
    blank = puzzlecore.parse(". . . .\n" * 4, "sudoku")
    player = play(blank)
    guide = player.data["guide"]
    assert not guide["exhaustive"]
    cells = [(row, col) for row in range(4) for col in range(4)]
    grids = (solution.grid for solution in blank.solutions())
    fill(player, next(grid for grid in grids if {slot((r, c)): grid[r][c] for r, c in cells} not in guide["answers"]))
    assert player.solved


def test_hints_follow_the_player_to_another_answer(play):
    player = play(puzzlecore.parse("1 2 3 4\n" + ". . . .\n" * 3, "sudoku"))
    player.tap((1, 0))
    player.keys({"3": "4", "4": "3"}[player.data["guide"]["answers"][0]["1,0"]])
    assert not any("back" in text for text in player.finish_by_hints())


def test_pencil_marks_are_kept_under_a_value_and_count_for_nothing(play):
    player = play(example("sudoku"))
    player.tap((0, 1))
    player.keys("p", "1", "2", "3", "2", "p")
    assert (player.count(".pencilled"), player.complains) == (2, False)
    player.keys("2")
    assert player.count(".pencilled") == 0
    player.keys("Backspace")
    assert player.count(".pencilled") == 2


def test_two_digits_make_one_value_and_one_move(play):
    player = play(puzzlecore.generate("sudoku", size=12, difficulty="easy", seed=1))
    player.tap(cell_of(player.data["open"][0]))
    player.keys("1", "2")
    assert player.text("#board > g:last-child text") == "12"
    player.press("Undo")
    assert player.count("#board > g:last-child text") == 0


def test_a_puzzle_with_no_solution_says_why(play):
    player = play(puzzlecore.parse("1 1 . .\n" + ". . . .\n" * 3, "sudoku"))
    player.press("Hint")
    assert player.message.startswith("This puzzle has no solution: row 1 has more than one 1")
