"""Shikaku, Masyu, Hashi and Kakuro: the corners of their rules and formats."""

import pytest

import puzzlecore
from puzzlecore import PuzzleError


@pytest.mark.parametrize(
    ("kind", "text", "answers"),
    [
        ("shikaku", "2 .\n. 2", 2),
        ("shikaku", "? . . ?", 3),
        ("shikaku", "1 .\n. 3", 0),
        ("masyu", ". . .\n. . .\n. . .", 13),
        ("masyu", "W . .\n. . .\n. . .", 0),
        ("masyu", ". . w . .\n. . . . .", 3),
        ("hashi", "3 3\n3 3\n. .", 2),
        ("hashi", "2 . 2\n. . .\n2 . 2", 1),
        ("hashi", "? . ?", 2),
        ("hashi", "1 1 .\n. . ?", 0),
        ("hashi", ". 1 .\n1 . 1\n. 1 .", 0),
        ("kakuro", "X X X\nX . .", 72),
        ("kakuro", "2 3\n- - -\n,4 0 0", 2),
        ("kakuro", "# 7\\\n# .", 1),
    ],
)
def test_answers_are_counted_and_pass_the_check(kind, text, answers):
    puzzle = puzzlecore.parse(text, kind)
    assert [puzzle.check(solution) for solution in puzzle.solutions()] == [[]] * answers
    for format in ("text", "json", "puzzlink"):
        assert puzzlecore.parse(puzzle.to_text(format), kind) == puzzle


@pytest.mark.parametrize(
    ("kind", "text", "answer", "rules"),
    [
        ("hashi", "2 . 2\n. . .\n2 . 2", "20 . 00\n. . .\n20 . 00", {"connected"}),
        ("hashi", ". 1 .\n1 . 1\n. 1 .", ". 01 .\n10 . 00\n. 00 .", {"crossing", "connected"}),
        ("hashi", "1 . 1", "20 . 10", {"given", "island", "value"}),
        ("masyu", "B . .\n. . .\n. . .", "RB BL .\nTR TL .\n. . .", {"black straight"}),
        ("kakuro", "X X X\n\\4 . .", "# # #\n# 2 2", {"repeat", "sum"}),
    ],
)
def test_a_wrong_answer_names_its_rules(kind, text, answer, rules):
    assert {fault.rule for fault in puzzlecore.parse(text, kind).check(answer)} == rules


@pytest.mark.parametrize(("text", "kind"), [("3x3:3d2_4b", "shikaku"), ("5x5:BwB", "masyu"), ("3x3m2:3a2c1b", "hashi")])
def test_a_game_id_shows_its_kind(text, kind):
    puzzle = puzzlecore.parse(text)
    assert (puzzle.kind, puzzle.to_text("tatham").strip()) == (kind, text)


@pytest.mark.parametrize("params", ["3x3m3", "3x3m2L"])
def test_other_rules_for_bridges_are_refused(params):
    with pytest.raises(PuzzleError, match="not supported"):
        puzzlecore.parse(f"{params}:3a2c1b", "hashi")


def test_a_new_kakuro_is_symmetric_and_has_no_run_of_one():
    puzzle = puzzlecore.generate("kakuro", size=7, difficulty="easy", seed=1)
    inner = [puzzle.blocks.at((row, col)) for row in range(1, 7) for col in range(1, 7)]
    assert inner == inner[::-1]
    assert min(len(run.cells) for run in puzzle._runs()) == 2


@pytest.mark.parametrize("kind", ["hashi", "shikaku"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_draft_that_is_not_graded_again_has_its_level(kind, level):
    puzzles = (puzzlecore.generate(kind, size=7 + seed % 7, difficulty=level, seed=seed) for seed in range(70))
    assert {puzzle.grade().difficulty for puzzle in puzzles} == {level}
