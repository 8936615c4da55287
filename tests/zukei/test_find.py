from array import array
from itertools import combinations, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import PuzzleError, SearchTimeout, zukei
from puzzlecore._native import zukei as kernel
from puzzlecore.core.running import Run
from puzzlecore.zukei import finding
from puzzlecore.zukei.limits import MAX_COORDINATE
from puzzlecore.zukei.shapes import in_order, names_of

# Inclusive counts on the full grid of side 2 to 6: OEIS A002415, A085582, A189418, A189416, A189415, A189417,
# A186434, A077435 and A187452.
PUBLISHED = {
    "square": [1, 6, 20, 50, 105],
    "rectangle": [1, 10, 44, 130, 313],
    "rhombus": [1, 6, 22, 66, 151],
    "parallelogram": [1, 22, 158, 674, 2159],
    "trapezoid": [1, 50, 490, 2618, 9519],
    "kite": [1, 10, 58, 222, 631],
    "isosceles-triangle": [4, 36, 148, 444, 1064],
    "right-triangle": [4, 44, 200, 596, 1444],
    "right-isosceles-triangle": [4, 28, 96, 244, 516],
}


def full(side):
    return tuple(product(range(side), repeat=2))


@pytest.mark.parametrize("shape", zukei.SHAPES)
def test_published_counts(shape):
    assert [len(zukei.find(full(side), shape, inclusive=True)) for side in range(2, 7)] == PUBLISHED[shape]


@given(
    st.sets(st.tuples(st.integers(-3, 3), st.integers(-2, 3)), min_size=8, max_size=14),
    st.sampled_from([(1, 0), (2, 1), (MAX_COORDINATE // 7, MAX_COORDINATE // 7 - 1)]),
)
def test_agrees_with_trying_every_set_of_dots(points, turn):
    a, b = turn
    points = [(a * row - b * col, b * row + a * col) for row, col in points]
    figures = filter(None, (in_order(corners) for size in (3, 4) for corners in combinations(points, size)))
    named = [(figure, names_of(figure)) for figure in sorted(figures)]
    for shape in zukei.SHAPES:
        assert zukei.find(points, shape, inclusive=True) == [figure for figure, names in named if shape in names]
        assert zukei.find(points, shape) == [figure for figure, names in named if shape in names[:1]]


@pytest.mark.parametrize("shape", zukei.SHAPES)
def test_dots_in_a_line_make_nothing(shape):
    assert zukei.find([(index, 2 * index) for index in range(200)], shape, inclusive=True) == []


def test_classify():
    square = [(0, 1), (2, 1), (1, 0), (1, 2)]
    assert zukei.classify(square) == ("square",)
    assert zukei.classify(square, inclusive=True) == zukei.SHAPES[:6]
    assert zukei.classify([(0, 0), (1, 1), (2, 2)]) == ()
    assert zukei.classify([(0, 2), (3, 0), (3, 4), (2, 2)], inclusive=True) == ()  # a dart is no kite


def test_batches_give_each_figure_once():
    batched = list(finding.each_figure(full(6), "trapezoid", True, Run()))
    assert sorted(batched) == zukei.find(full(6), "trapezoid", inclusive=True)


def test_huge_jobs_are_lazy_and_can_be_stopped():
    puzzle = zukei.Zukei(30, 30, full(30), "trapezoid")
    assert len(set(islice(puzzle.solutions(), 3))) == 3
    with pytest.raises(SearchTimeout):
        puzzle.count(timeout=0)
    with pytest.raises(SearchTimeout):
        zukei.find(full(30), "kite", timeout=0)


def test_a_list_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(finding, "MAX_LISTED_FIGURES", 19)
    with pytest.raises(PuzzleError, match="too many figures"):
        zukei.find(full(4), "square")


@pytest.mark.parametrize(
    ("points", "shape", "message"),
    [
        ([(0, 0), (0, 0)], "square", r"\(0, 0\) is given twice"),
        ([(0, 0.5)], "square", "whole number"),
        ([(0, 1, 2)], "square", "a pair"),
        ([(0, MAX_COORDINATE + 1)], "square", "limit"),
        (full(65), "square", "too many dots"),
        ([], "rombus", "did you mean 'rhombus'"),
    ],
)
def test_bad_arguments(points, shape, message):
    with pytest.raises(PuzzleError, match=message):
        zukei.find(points, shape)


@pytest.mark.parametrize(
    ("points", "shape"), [([0], 0), ([0, 0], 9), ([0, 1 << 30], 0), ([0, 0, 0, 0, 1, 1], 0), ([1, 0, 0, 0, 2, 2], 5)]
)
def test_the_kernel_validates(points, shape):
    with pytest.raises(ValueError, match=r"expected|range|order"):
        kernel.search(array("i", points), shape, False, 0, 9, Run())


def test_the_kernel_validates_corners():
    with pytest.raises(ValueError, match="not among"):
        kernel.corners(bytes([9] * 8), ((0, 0),))
