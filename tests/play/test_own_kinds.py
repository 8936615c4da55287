"""Kinds that the package has never heard of, played in a browser."""

import random
from functools import cache

import pytest

import puzzlecore
from puzzlecore.core.play import edge_between, slot
from puzzlecore.core.scene import SHADE, centre_of
from puzzlecore.logic.geometry import connected_parts
from puzzlecore.rules import Cages, Digits, Edges, Kind, Links, Numbers, Regions, Shading, Tokens, even
from tests.logic.own_kinds import Heyawake, Nurikabe, Shikaku, Tents, Yajilin
from tests.play.player import cell_of, data_of

SIDES = {"T": (-1, 0), "R": (0, 1), "B": (1, 0), "L": (0, -1)}


class CageSums(Kind):
    """No line repeats a digit, and each cage adds up to its number."""

    cages = Cages()
    totals = Numbers(1, 99)
    digit = Digits()

    def clue_rules(self, board):
        yield self.digit.different(board.lines).named("line")
        yield self.digit.sums(self.cages.groups, [total for _, total in self.totals.items()]).named("sum")


class GrandTour(Kind):
    """Draw one loop through every cell."""

    line = Links()

    def shape_rules(self, board):
        yield self.line.on.one_loop().named("one loop")
        yield self.line.on.count(board.links, exactly=2).named("visited")


class Fences(Kind):
    """Shade two cells, and draw one connected fence with three sides of each."""

    cell = Shading()
    fence = Edges()

    def shape_rules(self, board):
        yield self.cell.shaded.count([board.cells], exactly=2).named("two")
        yield self.fence.on.count(board.sides, exactly=3, when=self.cell.shaded).named("fenced")
        yield self.fence.on.connected().named("connected")


class ShadedDigits(Kind):
    """No line repeats a digit. The shaded cells weigh 3 in each row, and the first column has an even number."""

    givens = Numbers()
    cell = Shading()
    digit = Digits(given=givens)

    def shape_rules(self, board):
        yield self.digit.different(board.lines).named("line")
        yield self.cell.shaded.count(board.rows, exactly=3, weights=[[1, 2, 3]] * 3).named("weight")
        yield even([[self.cell.shaded[row, 0] for row in range(3)]]).named("even")


class Dominoes(Kind):
    """Cut the board into dominoes."""

    rocks = Tokens("R")
    region = Regions(holes=rocks)

    def clue_rules(self, board):
        yield self.region.pieces(board.pairs).named("domino")


PUZZLES = {
    **{kind.__name__: lambda kind=kind: puzzlecore.generate(kind, size=6, seed=1) for kind in (Heyawake, Tents)},
    **{kind.__name__: lambda kind=kind: puzzlecore.generate(kind, size=5, seed=1) for kind in (Yajilin, Nurikabe)},
    "Shikaku": lambda: Shikaku(4, 4, {(0, 0): 4, (0, 3): 2, (1, 2): 2, (3, 0): 4, (3, 3): 4}),
    "CageSums": lambda: CageSums(3, 3, "AABCDBCDD", {(0, 0): 3, (0, 2): 4, (1, 0): 5, (1, 1): 6}),
    "GrandTour": lambda: GrandTour(4, 4),
    "Fences": lambda: Fences(2, 3),
    "ShadedDigits": lambda: ShadedDigits(3, 3, {(0, 0): 1, (1, 1): 3}),
    "Dominoes": lambda: Dominoes(3, 3, {(1, 1): "R"}),
}
SMALL = {"Lone tent": Tents(3, 3, {(0, 0): "T"}), "Small island": Nurikabe(3, 3, {(0, 0): 3})}
# Taps that break a rule, and what the page says then.
MISTAKES = {
    "Heyawake": ([(0, 0), (0, 1)], "must have no more than 1 shaded cell."),
    "Lone tent": ([(2, 2)], "of its own beside it"),
    "Small island": ([(0, 1), (1, 0)], "must hold one clue, and be of that size."),
    "Shikaku": ([(0, 0.5), (0.5, 0)], "This region is not one that the rules allow."),
    "CageSums": ([(0, 0)] * 3, "The cage at row 1, column 1 must add up to 3."),
    "GrandTour": ([(0, 0.5)] * 2, "Row 1, column 1 must have 2 links on the loop."),
    "Fences": ([(0, 0), *[(0, 0.5), (0.5, 0)] * 2], "must have 3 sides on the loop when it is shaded."),
}


@cache
def made(name):
    return PUZZLES[name]()


def marks_of(puzzle, data, grid):
    """Every open slot's mark for a full grid, worked out afresh from its tokens."""
    tokens = {(row, col): token for row, line in enumerate(grid) for col, token in enumerate(line)}
    lines = data.get("lines", [] if "values" in data else data["open"])
    marks = dict.fromkeys(lines, "off")
    for (row, col), token in tokens.items():
        if "values" in data and slot((row, col)) in data["open"]:
            marks[slot((row, col))] = token.split(":")[0] if lines else token
        for side, (down, across) in SIDES.items():
            other, own = (row + down, col + across), token.split(":")[-1]
            is_linked = isinstance(puzzle, (Yajilin, GrandTour))
            is_on = side in own if is_linked else own != tokens.get(other, "-").split(":")[-1]
            if is_on and edge_between((row, col), other) in lines:
                marks[edge_between((row, col), other)] = "on"
    return marks


def enter(player, marks):
    data = player.data
    values = [value for value, _ in data.get("values", ())]
    for name, value in marks.items():
        place = cell_of(name)
        if value == "on":
            x, y = centre_of(place)
            is_level = (x % 1 == 0) == (data["type"] == "Links" or data.get("sort") == "link")
            ends = [(x + way * is_level, y + way * (not is_level)) for way in (-0.5, 0.5)]
            player.drag(*map(player.on_screen, ends))
        elif value not in ("off", data.get("blank")):
            player.tap(*[place] * (1 + values.index(value) * (len(values) <= 3)))
            player.press(*[value] * (len(values) > 3))


@pytest.mark.parametrize("name", PUZZLES)
def test_it_is_finished_by_taps_and_drags_and_again_by_hints(play, name):
    puzzle = made(name)
    player = play(puzzle, phone=name in ("Tents", "GrandTour"))
    assert not player.solved
    enter(player, marks_of(puzzle, player.data, puzzle.solve().grid))
    assert (player.solved, player.fits_the_screen) == (True, True)
    player.reload()
    assert player.solved
    player.press("Reset")
    assert not any("Took back" in text for text in player.finish_by_hints())


@pytest.mark.parametrize("name", MISTAKES)
def test_a_wrong_move_is_put_in_its_rules_words(play, name):
    (*harmless, wrong), words = MISTAKES[name]
    player = play(SMALL.get(name) or made(name))
    player.tap(*harmless)
    player.tap(wrong)
    assert player.complains
    assert words in player.message
    assert player.hint().startswith("Took back")


def test_a_line_through_a_shaded_cell_is_flagged_with_the_condition(play):
    player = play(made("Yajilin"))
    row, col = next(cell for cell in map(cell_of, player.data["open"]) if cell[1] < 4)
    player.keys("ArrowRight", *["ArrowDown"] * int(row), *["ArrowRight"] * int(col), "Space", "Shift+ArrowRight")
    assert player.count(".line") == 1
    assert "must have no links on the loop when it is shaded." in player.message
    player.keys("Control+z")
    assert player.count(".line") == 0


def changed(puzzle, answer, chance):
    """An answer with a token or two from elsewhere in it. Links change a block at a time, to stay two-sided."""
    grid = [[token.split(":") for token in line] for line in answer]
    rows, cols = puzzle.shape
    free = [(row, col) for row in range(rows) for col in range(cols) if puzzle._start()[row][col] != "@"]
    for _ in range(chance.randint(1, 2)):
        (a, b), (c, d) = chance.sample(free, 2)
        layer = chance.randrange(len(grid[0][0]))
        if isinstance(puzzle, (Yajilin, GrandTour)) and layer == len(grid[0][0]) - 1:
            a, b = min(a, rows - 2), min(b, cols - 2)
            for row, col, sides in ((a, b, "RB"), (a, b + 1, "BL"), (a + 1, b, "TR"), (a + 1, b + 1, "TL")):
                old = grid[row][col][-1]
                grid[row][col][-1] = "".join(side for side in SIDES if (side in old) != (side in sides)) or "."
        else:
            one, other = grid[a][b], grid[c][d]
            one[layer], other[layer] = other[layer], chance.choice((one[layer], other[layer]))
    return [[":".join(token) for token in line] for line in grid]


@pytest.mark.parametrize("name", PUZZLES)
def test_the_pages_rules_agree_with_the_checker(play, name):
    """On answers with a few changes; and no part of an answer may look broken."""
    puzzle, chance = made(name), random.Random(1)
    player, answer = play(puzzle), puzzle.solve().grid
    data = player.data
    grids = [answer, *(changed(puzzle, answer, chance) for _ in range(150))]
    # A page cannot change a given cell.
    grids = [grid for grid in grids if not any(fault.rule == "given" for fault in puzzle.check(grid))]
    whole = list(marks_of(puzzle, data, answer).items())
    is_right = {}
    for grid in grids:
        marks = tuple(marks_of(puzzle, data, grid).items())
        is_right[marks] = is_right.get(marks) or not puzzle.check(renamed(grid) if data.get("joins") else grid)
    parts = [dict(chance.sample(whole, chance.randrange(len(whole)))) for _ in range(100)]
    verdicts = player.verdicts(data, [*map(dict, is_right), *parts])
    assert set(is_right.values()) == {True, False}
    assert verdicts[: len(is_right)] == [[right, not right] for right in is_right.values()]
    assert not any(is_faulty for _, is_faulty in verdicts[len(is_right) :])


def renamed(grid):
    """With a name of its own for each connected part."""
    names = {(row, col): token for row, line in enumerate(grid) for col, token in enumerate(line)}
    parts = connected_parts(names, lambda one, other: names[one] == names.get(other))
    numbers = {cell: "@" if names[cell] == "@" else str(at) for at, part in enumerate(parts) for cell in part}
    return [[numbers[row, col] for col in range(len(line))] for row, line in enumerate(grid)]


def test_holes_are_shown(tmp_path):
    puzzlecore.save(made("Dominoes"), tmp_path / "page.html")
    assert SHADE in next(iter(data_of(tmp_path / "page.html")["pictures"].values()))["markup"]


def test_two_layers_of_lines_are_refused(tmp_path):
    class TwoLoops(Kind):
        """Draw two loops."""

        fence = Edges()
        road = Links()

        def shape_rules(self, board):
            yield self.road.on.one_loop().named("road")

    with pytest.raises(puzzlecore.PuzzleError, match="2 layers of lines"):
        puzzlecore.save(TwoLoops(2, 2), tmp_path / "page.html")
