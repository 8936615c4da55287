"""Sudoku's extra rules, held to their definitions over all 288 grids of side 4."""

import json
import pickle
from itertools import pairwise, permutations, product

import pytest

import puzzlecore
from puzzlecore import PuzzleError
from puzzlecore.core.errors import PuzzleWarning
from puzzlecore.logic.formats import lz_string
from puzzlecore.logic.sudoku import Sudoku, solve_many

BLANK = ". . . .\n" * 4
CELLS = list(product(range(4), repeat=2))
EVERY = "diagonals,regions,cages,thermometers,arrows,kropki,even,odd"


def differ(grid, groups):
    return all(len({grid[row][col] for row, col in group}) == len(group) for group in groups)


def apart(grid, move):
    pairs = product(CELLS, CELLS)
    return differ(grid, [(a, b) for a, b in pairs if sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) == move])


def regions(names):
    return [[cell for cell, name in zip(CELLS, names, strict=True) if name == each] for each in set(names)]


@pytest.fixture(scope="module")
def latin():
    grids = [()]
    for _ in range(4):
        rows = product(grids, permutations(range(1, 5)))
        grids = [(*grid, row) for grid, row in rows if all(a != b for r in grid for a, b in zip(r, row, strict=True))]
    return grids


RULES = {
    "diagonals: yes": lambda g: differ(g, [[(i, i) for i in range(4)], [(i, 3 - i) for i in range(4)]]),
    "diagonals: rising": lambda g: differ(g, [[(i, 3 - i) for i in range(4)]]),
    "anti-knight: yes": lambda g: apart(g, [1, 2]),
    "anti-king: yes": lambda g: apart(g, [1, 1]),
    "regions: AAAB CABB CCDB CDDD": lambda g: differ(g, regions("AAABCABBCCDBCDDD")),
    "cages: 7 = r2c2 r2c3 r3c3": lambda g: sorted((g[1][1], g[1][2], g[2][2])) == [1, 2, 4],
    "cages: r2c2 r2c3 r3c3": lambda g: g[1][1] != g[2][2],
    "thermometers: r1c2 r2c3 r3c3": lambda g: all(a < b for a, b in pairwise((g[0][1], g[1][2], g[2][2]))),
    "arrows: r1c1 r2c2 r3c3": lambda g: g[0][0] == g[1][1] + g[2][2],
    "white-dots: r1c2 r1c3": lambda g: abs(g[0][1] - g[0][2]) == 1,
    "black-dots: r2c1 r3c1": lambda g: {g[1][0], g[2][0]} in ({1, 2}, {2, 4}),
    "even: r1c1\nodd: r3c4": lambda g: g[0][0] % 2 == 0 and g[2][3] % 2 == 1,
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_means_what_it_says_in_every_format(latin, rule):
    puzzle = puzzlecore.parse(f"{rule}\n{BLANK}")
    boxes = [] if "regions" in rule else regions("AABBAABBCCDDCCDD")
    grids = {tuple(tuple(map(str, row)) for row in g): differ(g, boxes) and RULES[rule](g) for g in latin}
    assert {solution.grid for solution in puzzle.solutions()} == {grid for grid in grids if grids[grid]}
    assert all(grids[grid] == (not puzzle.check(grid)) for grid in list(grids)[::17])
    for format in ("text", "json", "fpuzzles", "fpuzzles-json"):
        assert puzzlecore.parse(puzzle.to_text(format)) == puzzle
    payload = puzzle.to_text("fpuzzles").partition("load=")[2]
    assert puzzlecore.parse(f"https://sudokupad.app/fpuzzles{payload}") == puzzle
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle != Sudoku(4)
    for format in ("line", "puzzlink"):
        with pytest.raises(PuzzleError, match="cannot hold extra rules"):
            puzzle.to_text(format)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_made_mixture_is_finished_by_its_hints(level):
    puzzle = puzzlecore.generate("sudoku", variant=EVERY, difficulty=level, seed=2)
    assert len(puzzle.extras.used()) == 9
    assert puzzle.grade().difficulty == level
    grid = None
    while hint := puzzle.hint(grid):
        grid = hint.grid
    assert grid == puzzle.solve().grid


def test_the_plain_kernel_never_sees_extra_rules():
    plain = puzzlecore.generate("sudoku", difficulty="easy", seed=1)
    wrong = "odd" if int(plain.solve().grid[0][0]) % 2 == 0 else "even"
    puzzle = puzzlecore.parse(f"{wrong}: r1c1\n{plain.to_text('line')}")
    assert (plain.count(2), puzzle.count(2)) == (1, 0)
    with pytest.raises(PuzzleError):
        solve_many([puzzle.to_text("fpuzzles").strip()])


def test_rules_belong_to_the_next_grid_and_titles_stay_titles():
    text = f"Region: North\n{BLANK}\nSecond one\nanti-knight: yes\n{BLANK}\n{BLANK}"
    found = Sudoku._reader.read_text(puzzlecore.core.text.Source(text))
    assert [(p.title, p.count()) for p in found] == [("Region: North", 288), ("Second one", 24), ("", 288)]


@pytest.mark.parametrize("flags", ["x", "jx", "xk", "jk", "jxk"])
def test_solo_ids_mix_their_flags(flags):
    extras = {
        "diagonals": "x" in flags,
        "regions": "j" in flags and regions("AAABCABBCCDBCDDD"),
        "cages": "k" in flags and [(5, cells) for cells in regions("AABBCDDECFFEGGHH")],
    }
    puzzle = Sudoku(4, {(0, 0): 1}, extras=extras)
    assert puzzle.to_text("tatham").startswith(("4" if "j" in flags else "2x2") + flags + ":")
    assert puzzlecore.parse(puzzle.to_text("tatham")) == puzzle


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"renban: r1c1 r1c2\n{BLANK}", "line 1: unknown extra rule 'renban'"),
        (f"arrows: r1c1 r1c3\n{BLANK}", "does not touch"),
        (f"even: r5c1\n{BLANK}", "r1c1 to r4c4"),
        (f"white-dots: r1c1 r2c2\n{BLANK}", "share a side"),
        (f"regions: AAAA ABBB CCCC DDDD\n{BLANK}", "has 5 cells"),
        (f"regions: AAAB CABB CDB CDDD\n{BLANK}", "line 1: regions names 15 cells"),
        (f"{BLANK}even: r1c1\n", "above their grid"),
        ("2x2xk:p", "needs 3 parts"),
        ("https://f-puzzles.com/?load=N4IgzglgXgpiBcA2ANCA", "cut short"),
        ("https://f-puzzles.com/?load=" + lz_string.compress("[1]"), "no f-puzzles JSON"),
    ],
)
def test_bad_text_is_refused(text, message):
    with pytest.raises(PuzzleError, match=message):
        puzzlecore.parse(text, "sudoku")


def fpuzzles(**more):
    return json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "nonconsecutive": False, "xv": []} | more)


@pytest.mark.parametrize(
    ("more", "name"),
    [
        ({"nonconsecutive": True}, "nonconsecutive"),
        ({"sandwichsum": [{"cell": "R0C1", "value": "2"}]}, "sandwich sums"),
        ({"negative": ["ratio"]}, "negative constraints"),
        ({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}, "ratio dot of '3'"),
        ({"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R2C2"]]}]}, "several cells"),
        ({"grid": [[{"region": None}] * 4] * 4}, "no region"),
    ],
)
def test_what_we_lack_is_refused_by_name(more, name):
    with pytest.raises(PuzzleError, match=name):
        puzzlecore.parse(fpuzzles(**more))


def test_rules_in_words_give_a_warning():
    with pytest.warns(PuzzleWarning, match="in words"):
        assert puzzlecore.parse(fpuzzles(ruleset="Corners are odd.")) == Sudoku(4)


def test_compression_and_its_limit():
    assert lz_string.compress('{"size":6,').startswith("N4IgzglgXgpiBcA2A")
    for text in ("a", "aaaaaaab", "abababcabc" * 40):
        assert lz_string.decompress(lz_string.compress(text), 400) == text
    with pytest.raises(PuzzleError, match="more than 400"):
        lz_string.decompress(lz_string.compress("a" * 401), 400)


def test_a_title_that_begins_like_a_rule_stays_a_title():
    puzzle = puzzlecore.parse("Regions: North and South\n1 . . .\n. 4 . 2\n4 . 2 .\n. . . 3", "sudoku")
    assert (puzzle.title, puzzle.extras) == ("Regions: North and South", None)
