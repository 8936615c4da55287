"""The checkers name the rule and the cells, and agree with counts that are known from elsewhere."""

import pytest

from puzzlecore import parse
from tests.logic.brute_force import solutions_by_trial


def empty(rows, cols):
    return ("." * cols + "\n") * rows


@pytest.mark.parametrize(
    ("kind", "text", "answer", "rule", "cells"),
    [
        ("binox", empty(2, 6), "xxx...\n......", "run", [(0, 0), (0, 1), (0, 2)]),
        ("binox", empty(4, 2), "X.\n..\nX.\nX.", "balance", [(0, 0), (2, 0), (3, 0)]),
        ("binox", empty(4, 2), "XO\n..\nXO\n..", "unique-lines", [(0, 0), (0, 1), (2, 0), (2, 1)]),
        ("troix", "X..\n...\n...", "I..\n...\n...", "given", [(0, 0)]),
        ("sudoku", empty(4, 4), "1....1..........", "box", [(0, 0), (1, 1)]),
        ("sudoku", empty(4, 4), "2...\n....\n2...\n....", "column", [(0, 0), (2, 0)]),
        ("star-battle", "stars: 1\nAB\nAB", "*?\n?*", "touching", [(0, 0), (1, 1)]),
        ("star-battle", "stars: 1\nAB\nBB", ".?\n??", "cage", [(0, 0)]),
        ("slitherlink", "2.", "x-", "clue", [(0, 0)]),
        ("slitherlink", "1.", "?TR ?", "clue", [(0, 0)]),
        ("slitherlink", "...", "x-x", "one-loop", [(0, 2)]),
        ("slitherlink", "..", "--", "one-loop", []),
        ("slitherlink", empty(3, 3), "xxx\nx-x\nxxx", "one-loop", [(1, 1)]),
        ("slitherlink", empty(2, 2), "x-\n-x", "crossing", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("galaxies", "o . o", "A A B", "symmetry", [(0, 1)]),
        ("galaxies", "o o", "0 0", "centre", [(0, 0), (0, 1)]),
        ("galaxies", ". o o o .", "1 0 1 2 1", "connected", [(0, 0), (0, 2), (0, 4)]),
        ("mirror-maze", "+ . . +\n1 . / .\n+ . . +", "G /", "visibility", [(0, 0)]),
        ("mirror-maze", "ghosts: 0\n+ . +\n. . .\n+ . +", "G", "total", [(0, 0)]),
        ("mirror-maze", "+ . . +\n. = = .\n+ . . +", "G V", "same-cells", [(0, 0), (0, 1)]),
        ("skyscrapers", "2:////2///", "21\n12", "visibility", [(0, 0), (0, 1)]),
    ],
)
def test_a_wrong_answer_names_its_rule_and_cells(kind, text, answer, rule, cells):
    found = [(violation.rule, list(violation.cells)) for violation in parse(text, kind).check(answer)]
    assert (rule, cells) in found


@pytest.mark.parametrize(
    ("kind", "text", "count"),
    [
        ("binox", empty(4, 4), 72),
        ("binox", "unique-lines: no\n" + empty(4, 4), 90),
        ("troix", empty(3, 3), 12),
        ("sudoku", "1234\n" + empty(3, 4), 12),
        ("slitherlink", empty(3, 3), 213),
        ("star-battle", "stars: 1\n" + "ABCDE\n" * 5, 14),
        ("galaxies", "> . @", 1),
    ],
)
def test_counts_by_trial(kind, text, count):
    assert len(solutions_by_trial(parse(text, kind))) == count


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("sudoku", "1..1............", "row 1 has more than one 1: at row 1, column 1 and row 1, column 4"),
        ("troix", "XX.\n...\n...", "row 1 has 2 Xs"),
        ("star-battle", "stars: 1\nAA\nAA", "2 rows, 2 columns and 1 cage"),
        ("galaxies", "> o", "two centres touch row 1, column 2"),
        ("skyscrapers", "3:3///2////////", "column 1 cannot show 3 from one end and 2 from the other"),
        ("mirror-maze", "1x1:0,0,0,a,0,0,0,0", "the totals come to 0 monsters, for 1 cell"),
    ],
)
def test_clashing_clues_are_named(kind, text, reason):
    assert reason in parse(text, kind).why_unsolvable()
