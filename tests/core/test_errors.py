import pickle

import pytest

from puzzlecore import PuzzleError, SearchTimeout
from puzzlecore.core.errors import printable, quoted, unknown_name
from puzzlecore.core.limits import whole_number, width_and_height


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ((), "bad"),
        (("a.txt",), "a.txt: bad"),
        (("a.txt", 3, 4), "a.txt:3:4: bad"),
        ((None, 3, 4), "line 3, column 4: bad"),
    ],
)
def test_an_error_gives_its_place_and_pickles(place, text):
    error = PuzzleError("bad", *place)
    assert str(error) == str(pickle.loads(pickle.dumps(error))) == text
    assert isinstance(error, ValueError)


def test_a_timeout_pickles_with_what_it_found():
    copy = pickle.loads(pickle.dumps(SearchTimeout("late", [1, 2])))
    assert (str(copy), copy.found, isinstance(copy, TimeoutError)) == ("late", [1, 2], True)


def test_text_cannot_steer_a_terminal():
    assert printable("a\x1b[2J\n\x9b\u202e\udc80 数独 é") == r"a\x1b[2J\n\x9b\u202e\udc80 数独 é"
    assert str(PuzzleError("x", "\x07.txt")) == r"\x07.txt: x"


def test_long_values_are_cut_short():
    assert quoted("a" * 1000) == "'" + "a" * 43 + "...'"


def test_an_unknown_name_gets_a_guess_or_the_choices():
    assert unknown_name("level", "HRAD", ["easy", "hard"]) == "unknown level 'HRAD'; did you mean 'hard'?"
    assert unknown_name("level", "x", ["easy", "hard"]) == "unknown level 'x'; choose from easy, hard"


@pytest.mark.parametrize(("size", "sides"), [(7, (7, 7)), ("10x5", (10, 5)), ("10 × 5", (10, 5)), ([3, 4], (3, 4))])
def test_sizes(size, sides):
    assert width_and_height(size) == sides


@pytest.mark.parametrize("size", [0, "", "3x", "1x2x3", "-4", 2.5, True, None, "9" * 5000, (1, "2")])
def test_bad_sizes(size):
    with pytest.raises(PuzzleError):
        width_and_height(size)


def test_a_huge_number_is_not_spelt_out():
    with pytest.raises(PuzzleError, match="n is a huge number; the limit is 9"):
        whole_number(10**5000, "n", most=9)
