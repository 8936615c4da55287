import pickle
from collections import Counter

import pytest

from puzzlecore import PuzzleError
from puzzlecore.core.randomness import Random


def test_the_published_outputs_of_splitmix64():
    random = Random(1234567)
    assert [random.next_word() for _ in range(5)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]
    assert Random(0).next_word() == 0xE220A8397B1DCDAF


@pytest.mark.parametrize("bound", [0, 1, 7, 2**30 - 1, 2**30, 2**32 + 5, 2**64, 3**70, -9])
def test_a_number_below_a_bound_is_the_high_word_of_a_product(bound):
    random, words = Random(bound % 99), Random(bound % 99)
    assert [random.below(bound) for _ in range(200)] == [words.next_word() * bound >> 64 for _ in range(200)]


def test_a_copy_goes_on_from_the_same_place():
    random = Random(3)
    random.next_word()
    assert pickle.loads(pickle.dumps(random)).shuffled(range(20)) == random.shuffled(range(20))


def test_nothing_can_be_chosen_from_nothing():
    for empty in ([], (), "", range(0)):
        with pytest.raises(IndexError):
            Random(0).choice(empty)


def test_seeds():
    assert Random(-1).next_word() == Random(2**64 - 1).next_word()
    assert Random().next_word() != Random().next_word()
    for seed in (2**64, 1.0, "1"):
        with pytest.raises(PuzzleError, match="the seed"):
            Random(seed)


def test_every_order_is_about_as_likely():
    random = Random(1)
    orders = Counter("".join(random.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(880 < times < 1120 for times in orders.values())


def test_choices_and_chances():
    random = Random(2)
    assert {random.choice("abc") for _ in range(100)} == set("abc")
    assert [sum(random.chance(p) for _ in range(100)) for p in (0, 1)] == [0, 100]
    assert 200 < sum(random.chance(0.25) for _ in range(1000)) < 300
