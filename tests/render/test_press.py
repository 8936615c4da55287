"""Scenes made fit for a press."""

import pickle
from functools import cache
from itertools import pairwise

import pytest

import puzzlecore
from puzzlecore.core.scene import GRID_INK, PAPER, THICK, THIN, Dot, Line, Polygon, Scene, Text, rectangle
from puzzlecore.packing.pictures.greys import greys_for
from puzzlecore.render.colours import rgb
from puzzlecore.render.page import Picture
from puzzlecore.render.press import for_press, least_scale

LOGIC = [
    "akari",
    "binox",
    "calcudoku",
    "futoshiki",
    "galaxies",
    "hashi",
    "hitori",
    "jigsaw-sudoku",
    "kakuro",
    "killer-sudoku",
    "masyu",
    "mirror-maze",
    "nonogram",
    "nurikabe",
    "shikaku",
    "skyscrapers",
    "slitherlink",
    "star-battle",
    "sudoku",
    "troix",
    "kixote",
    "hidato",
    "numbrix",
    "zukei",
]
GAMES = ["iqfit", "iqlove", "blockers", "calendar", "hexiamonds", "iq-puzzler-pro-pyramid", "pentominoes", "soma"]
PAGE_WIDTH = 330  # points between the margins of a 6x9 book


@cache
def solved(kind):
    return puzzlecore.generate(kind, difficulty="starter" if kind in GAMES else "easy", seed=1).solve()


def texts(scene):
    return [shape for shape in Picture.of(scene).shapes if isinstance(shape, Text)]


def smallest(scene):
    return for_press(scene, least_scale(scene))


@pytest.mark.parametrize("kind", LOGIC + GAMES)
def test_every_kind_meets_a_press_within_a_small_page(kind):
    for scene in (solved(kind).puzzle.scene(), solved(kind).scene()):
        least = least_scale(scene)
        box, room = Picture.of(for_press(scene, least)).box, Picture.of(scene).box
        assert room.width * least <= PAGE_WIDTH
        assert max(room.left - box.left, room.top - box.top, box.right - room.right, box.bottom - room.bottom) < 0.25
        for scale in (least, 3 * least):
            for shape in for_press(scene, scale).shapes:
                for colour in filter(None, (getattr(shape, "fill", None), getattr(shape, "stroke", None))):
                    assert len(set(rgb(colour))) == 1
                    assert colour == PAPER or rgb(colour)[0] <= 0.9 * 255
                if isinstance(shape, Text):
                    assert shape.size * scale >= 7
                    assert shape.fill in ("#000000", PAPER)
                elif shape.stroke:
                    assert round(shape.width, 3) * scale >= 0.75


@pytest.mark.parametrize("scale", [10, 17.3, 30, 80])
def test_thick_lines_stay_thicker_than_thin_ones(scale):
    ends = ((0, 0), (1, 0))
    thin, thick = for_press(Scene((Line(ends, GRID_INK, THIN), Line(ends, width=THICK))), scale).shapes
    assert thick.width > 2.3 * thin.width


def test_a_tint_is_paper_or_strong_enough_to_hold():
    squares = tuple(Polygon(rectangle(0, 0), fill) for fill in ("#fbfbfc", "#f1f1f1", "#8fadda"))
    assert [shape.fill for shape in for_press(Scene(squares), 20).shapes] == [PAPER, "#e3e3e3", "#a9a9a9"]


def test_givens_differ_from_answers_in_weight():
    answer = solved("sudoku")
    givens = {text.centre for text in texts(answer.puzzle.scene())}
    assert {text.centre for text in texts(smallest(answer.scene())) if text.bold} == givens


@pytest.mark.parametrize("kind", ["killer-sudoku", "calcudoku", "kakuro"])
def test_only_a_small_answer_leaves_out_its_sums(kind):
    puzzle, answer = solved(kind).puzzle.scene(), solved(kind).scene()
    assert len(texts(smallest(puzzle))) == len(texts(puzzle))
    assert len(texts(for_press(answer, least_scale(puzzle)))) == len(texts(answer))
    assert len(texts(smallest(answer))) == len(texts(answer)) - len(texts(puzzle))
    assert least_scale(answer) < 12


def test_pieces_that_touch_have_different_greys_and_show_their_letters():
    answer = solved("pentominoes")
    shapes = smallest(answer.scene()).shapes
    pairs = [(one, other) for one, other in pairwise(shapes) if isinstance(one, Polygon) and isinstance(other, Text)]
    greys = {letter.text: rgb(body.fill)[0] for body, letter in pairs}
    assert len(greys) == 12
    for line in (*answer.grid, *zip(*answer.grid, strict=True)):
        assert all(abs(greys[one] - greys[other]) >= 20 for one, other in pairwise(line) if one != other)


def test_eight_pieces_that_all_touch_still_differ():
    assert len(set(greys_for(dict.fromkeys("abcdefgh", (0,))).values())) == 8


@pytest.mark.parametrize("kind", ["kixote", "hidato", "numbrix"])
def test_a_path_never_crosses_a_number(kind):
    shapes = Picture.of(solved(kind).scene()).shapes
    numbers = texts(solved(kind).scene())
    links = [shape for shape in shapes if isinstance(shape, Line) and shape.rounded]
    assert len(links) == (0 if kind == "kixote" else len(numbers) - 1)
    assert sum(isinstance(shape, Dot) for shape in shapes) == 2
    for number in numbers:
        assert number.size > 0.48
        (x, y), across, down = number.centre, 0.35 * number.size * len(number.text), 0.37 * number.size
        for link in links:
            reach = link.width / 2
            assert all(abs(a - x) > across + reach or abs(b - y) > down + reach for a, b in link.points)


@pytest.mark.parametrize("kind", ["sudoku", "hidato", "iqfit"])
def test_a_scene_with_versions_for_print_can_be_pickled(kind):
    scene = solved(kind).scene()
    assert pickle.loads(pickle.dumps(scene)) == scene


def test_a_nonograms_answer_leaves_out_its_margins():
    puzzle = puzzlecore.generate("nonogram", seed=1)
    answer, unsolved = (for_press(it.scene(), 30).shapes for it in (puzzle.solve(), puzzle))
    assert [any(isinstance(shape, Text) for shape in shapes) for shapes in (answer, unsolved)] == [False, True]
