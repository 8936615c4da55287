"""The patterns of Slitherlink and Star Battle: that they are sound, and that they are said outright."""

import re
from functools import cache
from itertools import product

import pytest

import puzzlecore
from puzzlecore.core.running import Run
from puzzlecore.logic.engine import hinting
from puzzlecore.logic.engine.encoding import ANY_LENGTH, EASY, EXTREME, ladder
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.kinds import _loop_patterns
from puzzlecore.logic.kinds.slitherlink import Slitherlink
from puzzlecore.logic.kinds.star_battle import StarBattle


@cache
def walk(kind, level, seed):
    puzzle = puzzlecore.generate(kind, size=8 if kind == "star-battle" else 10, difficulty=level, seed=seed)
    return list(puzzle._hints(None, Run()))


def ways_to_fill(picture):
    """Every way to draw the sides at the corners of a picture's clues that obeys them, with no loose end or fork."""
    signs = {(y, x): sign for y, row in enumerate(picture.split("/")) for x, sign in enumerate(row)}
    clues = {spot: int(sign) for spot, sign in signs.items() if sign.isdigit()}
    rules = {}
    for (y, x), clue in clues.items():
        rules[y, x] = (clue,)
        rules |= {(y + down, x + across): (0, 2) for down, across in product((-1, 1), repeat=2)}
    ways = [{spot: sign == "=" for spot, sign in signs.items() if sign in "=x"}]
    for (y, x), counts in rules.items():
        sides = [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
        ways = [
            way | dict(zip(sides, drawn, strict=True))
            for way in ways
            for drawn in product(*([way[side]] if side in way else (False, True) for side in sides))
            if sum(drawn) in counts
        ]
    return signs, ways


@pytest.mark.parametrize("pattern", [*_loop_patterns.PATTERNS, _loop_patterns._LONE_THREES], ids=lambda it: it.name)
def test_what_a_picture_concludes_holds_however_it_is_filled(pattern):
    for picture in (each for each in pattern.pictures if each.count("2") < 2):
        signs, ways = ways_to_fill(picture)
        wrong = [way for way in ways if any(way[at] != (sign == "#") for at, sign in signs.items() if sign in "#o")]
        assert ways
        assert len(wrong) == (pattern is _loop_patterns._ADJACENT_THREES)  # the small loop round both


def test_adjacent_threes_allow_for_the_small_loop_round_both():
    puzzle = puzzlecore.parse(". . . .\n. 3 3 .\n. . . .", "slitherlink")
    hint = puzzle.hint()
    assert (hint.technique, hint.grid[1][1:3]) == ("adjacent 3s", ("?L", "?R"))
    assert puzzlecore.parse(". . . .\n. 3 3 .\n. . . 1", "slitherlink").hint().grid[1][1:3] == ("?RL", "?RL")


@pytest.mark.parametrize(
    ("text", "technique", "lines"),
    [
        ("3 . .\n. . .\n. . .", "3 in a corner", 2),
        ("2 . .\n. . .\n. . .", "2 in a corner", 2),
        (". . . .\n. 0 3 .\n. . . .\n. . . .", "3 beside a 0", 5),
        (". . . .\n. 3 . .\n. . 3 .\n. . . .", "diagonal 3s", 4),
        (". . . . .\n. 3 . . .\n. . 2 . .\n. . . 3 .\n. . . . .", "diagonal 3s through 2s", 4),
    ],
)
def test_a_pattern_is_one_hint_with_all_its_lines(text, technique, lines):
    puzzle = puzzlecore.parse(text, "slitherlink")
    hint = puzzle.hint()
    assert (hint.technique, puzzle.line.truths(hint.grid).count(True), hint.steps) == (technique, lines, ())


def test_crosses_make_a_corner_too():
    puzzle = puzzlecore.parse(". . . .\n. . . .\n. . 3 .\n. . . .", "slitherlink")
    hint = puzzle.hint([["?"] * 4, ["?", "?rb", "?", "?"], ["?"] * 4, ["?"] * 4])
    assert (hint.technique, hint.grid[2][2]) == ("3 in a corner", "?TL")


@pytest.mark.parametrize("kind", ["slitherlink", "star-battle"])
def test_easy_and_medium_solutions_suppose_nothing(kind):
    for level, seed in product(("easy", "medium"), range(4)):
        for hint in walk(kind, level, seed):
            assert not re.search("Suppose|Otherwise|If |highlighted", " ".join([hint.message, *hint.steps]))
            assert hint.technique != "no touching" or re.search(r"the one at r", hint.message)


def test_a_chain_of_corners_is_told():
    hints = [hint for seed in range(3) for hint in walk("slitherlink", "hard", seed)]
    chains = [hint for hint in hints if hint.technique == "corner counting"]
    assert chains
    assert all(re.search("is a [123]", " ".join([hint.message, *hint.steps])) for hint in chains if hint.steps)
    assert any(len(hint.steps) > 2 for hint in chains)


@pytest.mark.parametrize(("kind", "size"), [(Slitherlink, 7), (StarBattle, 8)])
def test_a_what_if_within_a_what_if_is_told_and_reaches_the_answer(kind, size):
    puzzle = puzzlecore.generate(kind.name, size=size, difficulty="hard", seed=1)
    encoding = puzzle._encoded()
    # With no plain what-if on the ladder, these must do its work.
    encoding.rungs = ladder((EASY, {"rank": 2}), (EXTREME, {"inner": ANY_LENGTH, "trial_rank": 2}))
    known = hinting._Known(puzzle)
    known.encoding, known.model = encoding, encoding.model
    solution = frozenset(next(solutions(encoding.model, Run())))
    hints = list(hinting._reasoned(known, puzzle._start(), [], solution, Run()))
    assert hints[-1].grid == puzzle.solve().grid
    assert "search" not in {hint.technique for hint in hints}
    assert any("Within that" in " ".join([hint.message, *hint.steps]) for hint in hints)


def test_a_masyu_past_plain_what_ifs_needs_no_search():
    puzzle = puzzlecore.parse("B..BB..\n......W\n.......\n.W.W...\n......W\n..B....\n....B..", "masyu")
    hints = list(puzzle._hints(None, Run()))
    assert {hint.technique for hint in hints} & {"nested what-if", "search"} == {"nested what-if"}
    assert hints[-1].grid == puzzle.solve().grid
