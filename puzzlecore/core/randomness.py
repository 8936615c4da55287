"""Random numbers that are the same on every platform and Python version, which `random` does not promise."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TypeVar

from puzzlecore.core.limits import whole_number

EXAMPLE_SEED = 1729  # of the worked examples that are printed with rules
T = TypeVar("T")
_WORD = (1 << 64) - 1


class Random:
    """SplitMix64. Kernels continue the same kind of stream from `next_word()`; see pyx/common/splitmix.pxd."""

    def __init__(self, seed: int | None = None) -> None:
        if seed is None:
            seed = int.from_bytes(os.urandom(8), "little")
        self._state = whole_number(seed, "the seed", -(1 << 63), _WORD) & _WORD

    def next_word(self) -> int:
        self._state = word = (self._state + 0x9E3779B97F4A7C15) & _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
        return word ^ word >> 31

    def below(self, bound: int) -> int:
        return self.next_word() * bound >> 64

    def exactly_below(self, bound: int) -> int:
        """For a bound of any size, and without the bias of one part in 2**64 / bound that `below` has."""
        bits = (bound - 1).bit_length()
        while True:
            number = sum(self.next_word() << shift for shift in range(0, bits, 64)) >> -bits % 64
            if number < bound:
                return number

    def chance(self, probability: float) -> bool:
        return self.next_word() < probability * (1 << 64)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
