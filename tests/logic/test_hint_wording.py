"""What hints say: short, in players' terms, and true."""

import re
from functools import cache
from itertools import accumulate

import pytest

import puzzlecore
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.notation import polished
from puzzlecore.logic.geometry import Sides
from puzzlecore.logic.kinds.skyscrapers import Skyscrapers
from tests.logic.test_hints import NAMES, made

MOST_STEPS = 16
# Some of these kinds' medium patterns are still told as what-ifs of two rules.
WITH_SHORT_TRIALS = {"akari", "calcudoku", "futoshiki", "jigsaw-sudoku", "killer-sudoku", "masyu", "mirror-maze"}
WITH_SHORT_TRIALS |= {"nurikabe", "slitherlink", "star-battle"}


@cache
def walk(name, level):
    return list(made(name, level)._hints(None, Run()))


def messages(name):
    return [hint.message for level in ("easy", "medium", "hard") for hint in walk(name, level)]


@pytest.mark.parametrize("name", NAMES)
def test_hints_are_short_and_stand_alone(name):
    for level in ("easy", "medium", "hard"):
        for hint in walk(name, level):
            assert len(hint.message.split()) <= 60
            assert len(hint.steps) <= MOST_STEPS
            for text in (hint.message, *hint.steps):
                assert not re.search(r"highlighted|and so on|\b1 (buildings|cells|steps)|  ", text)
                assert not re.search(r"(the galaxy at r\d+c\d+\b).*\1\b.*\1\b", text)
            if name not in ("slitherlink", "star-battle") if level == "easy" else name not in WITH_SHORT_TRIALS:
                assert level == "hard" or not re.search("Suppose|Otherwise|If ", hint.message)


@pytest.mark.parametrize("name", ["skyscrapers", "troix", "mirror-maze", "kakuro", "calcudoku", "killer-sudoku"])
def test_a_pattern_never_strikes_out_the_answer(name):
    for level in ("easy", "medium", "hard"):
        answer = made(name, level).solve().grid
        for hint in walk(name, level):
            assert all(answer[row][col] in hint.grid[row][col] for row, col in hint.cells)


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("binox", "next to a pair of Xs"),
        ("binox", "in the gap between two Os"),
        ("binox", "takes only one more"),
        ("skyscrapers", "needs at least . buildings? in front of it"),
        ("troix", "its other places cannot take so many"),
        ("mirror-maze", "must be (ghosts|vampires|zombies)"),
        ("mirror-maze", "cannot see a vampire in a mirror"),
        ("killer-sudoku", "add up to 45 and the cages"),
        ("futoshiki", "a sign makes it less than"),
    ],
)
def test_patterns_are_said_outright(name, phrase):
    assert any(re.search(phrase, message) for message in messages(name))


@pytest.mark.parametrize(
    ("left", "right", "row", "reason"),
    [
        (1, None, "4 ? ? ?", "is 1, which puts the tallest building first"),
        (4, None, "1 2 3 4", "is 4, so it sees every building and they rise in order"),
        (2, 3, "? 4 ? ?", "add up to 5, one more than the side, which puts the tallest building 2 cells in"),
    ],
)
def test_the_edge_clues_that_players_know(left, right, row, reason):
    blank = (None,) * 4
    sights = Sides(blank, blank, (left, *blank[1:]), (right, *blank[1:]))
    hint = Skyscrapers(4, sights=sights).hint()
    assert hint.message.endswith(f"{reason}.")
    assert hint.grid[0] == tuple(row.split())


def test_the_orders_that_a_hint_lists_suit_the_clue_and_include_the_answer():
    found = 0
    for level in ("easy", "medium", "hard"):
        rows = ["".join(row) for row in made("skyscrapers", level).solve().grid]
        lines = {"row": rows, "column": ["".join(column) for column in zip(*rows, strict=True)]}
        for hint in walk("skyscrapers", level):
            if match := re.search(r"the (\w+) clue of (\w+) (\d) is (\d), .* can only read (.*)", hint.message):
                side, noun, number, clue, listed = match.groups()
                orders, found = re.findall(r"\d+", listed), found + 1
                assert lines[noun][int(number) - 1][:: 1 if side in ("top", "left") else -1] in orders
                assert {len(set(accumulate(order, max))) for order in orders} == {int(clue)}
    assert found


@pytest.mark.parametrize("name", ["kakuro", "killer-sudoku", "calcudoku"])
def test_the_combinations_that_a_hint_lists_make_the_sum(name):
    pattern = r"must add up to (\d+), which (?:with its (.*) )?leaves only (.*)"
    matches = [match for message in messages(name) if (match := re.search(pattern, message))]
    assert matches
    for total, placed, listed in (match.groups("") for match in matches):
        for way in re.findall(r"\d(?:\+\d)+", listed):
            assert sum(map(int, re.findall(r"\d", way + placed))) == int(total)


@pytest.mark.parametrize(("variant", "phrase"), [("arrows", "comes to|elsewhere"), ("thermometers", "this one is at")])
def test_lines_in_a_sudoku_give_their_bounds(variant, phrase):
    puzzle = puzzlecore.generate("sudoku", size=6, variant=variant, difficulty="medium", seed=1)
    answer, hints = puzzle.solve().grid, list(puzzle._hints(None, Run()))
    assert any(re.search(phrase, hint.message) for hint in hints)
    assert all(answer[row][col] in hint.grid[row][col] for hint in hints for row, col in hint.cells)


def test_a_count_with_one_monster_to_spare():
    mazes = (puzzlecore.generate("mirror-maze", difficulty="medium", seed=seed) for seed in range(12))
    hints = (hint for maze in mazes for hint in maze._hints(None, Run()))
    assert any(re.search("only one .*, and .* needs that one to be", hint.message) for hint in hints)


@pytest.mark.parametrize(
    ("text", "long", "short"),
    [
        ("Column 2, rows 5, 6, 7, 8, 9 and 10", "Column 2, rows 5 to 10", "R5c2 to r10c2"),
        ("row 1, columns 1, 3, 4, 5 and 6", "row 1, columns 1 and 3 to 6", "r1c1 and r1c3 to r1c6"),
        ("with its 1, 2, 3 and 4", "with its 1, 2, 3 and 4", "with its 1, 2, 3 and 4"),
        ("the cage at r1c1, as the cage at r1c1", *["the cage at r1c1, as that cage"] * 2),
        ("the cage at r1c12, as the cage at r1c1",) * 3,
    ],
)
def test_runs_and_repeated_names(text, long, short):
    assert (polished([text]), polished([text], always=True)) == ([long], [short])
