"""Random numbers that are the same on every platform and Python version, which `random` does not promise."""

from __future__ import annotations

import os

from puzzlecore._native.drafting import Stream
from puzzlecore.core.limits import whole_number

EXAMPLE_SEED = 1729  # of the worked examples that are printed with rules
_WORD = (1 << 64) - 1


class Random(Stream):
    """SplitMix64. Kernels continue the same kind of stream from `next_word()`; see pyx/common/splitmix.pxd."""

    def __init__(self, seed: int | None = None) -> None:
        if seed is None:
            seed = int.from_bytes(os.urandom(8), "little")
        super().__init__(whole_number(seed, "the seed", -(1 << 63), _WORD) & _WORD)

    def exactly_below(self, bound: int) -> int:
        """For a bound of any size, and without the bias of one part in 2**64 / bound that `below` has."""
        bits = (bound - 1).bit_length()
        while True:
            number = sum(self.next_word() << shift for shift in range(0, bits, 64)) >> -bits % 64
            if number < bound:
                return number

    def chance(self, probability: float) -> bool:
        return self.next_word() < probability * (1 << 64)
