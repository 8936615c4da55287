"""The drafts of Akari, Hitori and Nurikabe, held to the logic kernel's grades."""

import pytest

import puzzlecore
from puzzlecore._native.shading import LampDraft, RepeatDraft, SeaDraft
from puzzlecore.logic.kinds.akari import Akari
from puzzlecore.logic.kinds.hitori import Hitori
from puzzlecore.logic.kinds.nurikabe import Nurikabe

SHAPES = [(3, 3), (3, 9), (7, 4), (8, 8)]


def marked(grid, mark):
    return [at for at, token in enumerate(token for row in grid for token in row) if token == mark]


@pytest.mark.parametrize("shape", SHAPES)
def test_lamps_that_plain_reasoning_finds_make_an_easy_puzzle(shape):
    for seed in range(10):
        draft = LampDraft(*shape, seed)
        while draft.relight(3):
            draft.add_walls(2, seed % 2)
        puzzle = Akari(*shape, {divmod(at, shape[1]): str(number) for at, number in draft.numbers().items()})
        assert puzzle.grade().difficulty == "easy"
        assert marked(puzzle.solve().grid, "o") == draft.lamps()


@pytest.mark.parametrize("shape", SHAPES)
def test_a_drafts_shading_solves_it_and_can_take_no_more(shape):
    for seed in range(10):
        draft = RepeatDraft(*shape, seed)
        draft.reshade()
        for numbers in (draft.random_numbers(seed % 2), draft.chained_numbers(seed % 2)):
            answers = [set(marked(each.grid, "#")) for each in Hitori(*shape, numbers).solutions()]
            assert [answer for answer in answers if answer.issuperset(draft.shaded())] == [set(draft.shaded())]


@pytest.mark.parametrize("shape", SHAPES)
def test_islands_that_plain_reasoning_finds_make_an_easy_puzzle(shape):
    drafts = [draft for seed in range(30) if (draft := SeaDraft(*shape, seed)).lay() and not draft.mend(500)]
    assert drafts
    assert {Nurikabe(*shape, draft.sizes()).grade().difficulty for draft in drafts} == {"easy"}


def test_new_islands_have_mixed_sizes():
    for seed in range(5):
        sizes = [size for size in puzzlecore.generate("nurikabe", size=10, seed=seed).sizes if size]
        assert len(set(sizes)) >= 6
        assert sizes.count(1) <= len(sizes) // 4


@pytest.mark.parametrize(
    ("kind", "level", "techniques"),
    [
        ("akari", "medium", {"wall's corner"}),
        ("hitori", "easy", {"sandwich", "repeated number", "last way out"}),
        ("nurikabe", "easy", {"finished island", "islands apart", "only way out", "out of reach", "way to a number"}),
        ("nurikabe", "medium", {"room to grow"}),
    ],
)
def test_grades_name_the_players_patterns(kind, level, techniques):
    grades = [puzzlecore.generate(kind, difficulty=level, seed=seed).grade() for seed in range(6)]
    assert techniques <= {name for grade in grades for name, _ in grade.techniques}


def test_a_game_id_shows_its_kind():
    ids = {"3x3:a0e2a": "akari", "3x3:aBe2a": "akari", "4x4:3223124321122132": "hitori", "3x3m2:1e3a2": "hashi"}
    assert {game_id: puzzlecore.parse(game_id).kind for game_id in ids} == ids
    with pytest.raises(puzzlecore.PuzzleError, match="looks like a hitori puzzle, not sudoku"):
        puzzlecore.parse("4x4:3223124321122132", "sudoku")
