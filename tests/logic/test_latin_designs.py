"""The generator's own reasoning, and its unrolled cages, against the logic kernel and plain arithmetic."""

from itertools import product
from math import prod

import pytest

from puzzlecore import SearchTimeout, generate
from puzzlecore._native.latin import CageDesign, ClueDesign, target_layers

SIDES = {"calcudoku": (4, 6, 7), "futoshiki": (4, 6, 7), "killer-sudoku": (6, 9), "jigsaw-sudoku": (6, 7)}


@pytest.mark.parametrize("kind", SIDES)
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_drafts_grade_as_asked(kind, level):
    for side, seed in product(SIDES[kind], range(2 if level == "hard" and "sudoku" in kind else 8)):
        assert generate(kind, size=side, difficulty=level, seed=seed).grade().difficulty == level


@pytest.mark.parametrize(("kind", "side"), [("futoshiki", 32), ("calcudoku", 16), ("killer-sudoku", 16)])
def test_the_longest_side_fits_the_masks(kind, side):
    assert generate(kind, size=side, difficulty="easy", seed=1).is_unique()


def test_a_long_thinning_can_be_stopped():
    with pytest.raises(SearchTimeout):
        generate("futoshiki", size=24, difficulty="extreme", seed=1, timeout=0.2)


def spelled(layers):
    walks = {(0, ())}
    for arcs in layers:
        walks = {(to, (*digits, option + 1)) for at, digits in walks for source, option, to in arcs if source == at}
    return {digits for _, digits in walks}


def results(digits):
    small, large = min(digits), max(digits)
    return {"+": sum(digits), "*": prod(digits), "-": large - small, "/": large / small}


@pytest.mark.parametrize("seen", [(0,), (1, 0), (0, 0), (3, 0, 0), (3, 2, 1, 0), (7, 3, 1, 0), (0,) * 5])
def test_an_unrolled_cage_spells_just_the_digits_that_make_its_target(seen):
    fillings = {
        digits: results(digits)
        for digits in product(range(1, 5), repeat=len(seen))
        if not any(
            bits >> later & 1 and digits[at] == other
            for at, bits in enumerate(seen)
            for later, other in enumerate(digits[at + 1 :])
        )
    }
    every = "+*-/" if len(seen) == 2 else "+*"
    for signs, target in product([every, *every], [*range(1, 26), 48, 4**5, 10**18 - 1]):
        layers = target_layers([(sign, target) for sign in signs], 4, seen, 10_000)
        assert spelled(layers) == {digits for digits, made in fillings.items() if target in map(made.get, signs)}


@pytest.mark.parametrize(
    "make",
    [
        lambda: ClueDesign(33, [1] * 33**2, (), 0),
        lambda: ClueDesign(2, [1, 2, 2], (), 0),
        lambda: ClueDesign(2, [1, 2, 2, 3], (), 0),
        lambda: ClueDesign(2, [1, 2, 2, 1], [0, 0, 0, 1], 0),
        lambda: CageDesign(2, [1, 2, 2, 1], (), 0, (2,) * 5, 5, 0, 0),
        lambda: target_layers([("+", 3)], 17, (0, 0), 100),
    ],
)
def test_what_does_not_fit_is_refused(make):
    with pytest.raises(ValueError, match=r"side|digit|regions"):
        make()
