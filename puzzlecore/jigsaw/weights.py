"""What the beam search looks for in a partial layout.

Each weight is in 256ths, and multiplies the logarithm of a count among the leftover pieces. A nook is two sides that
meet, with the corner between them.
"""

from __future__ import annotations

from typing import NamedTuple

BIT = 1024


class Weights(NamedTuple):
    twins: int  # for a piece that has many like it
    sides: int  # against the number of sides like each of the piece's
    nooks: int  # for a piece whose nooks are common, so that no kind of nook runs out early
    greed: int  # for opening a rare seam, to use its colour up
    lasting: int  # against that, where the seam stays open until the next time round
    self_mating: int  # for opening a seam whose two sides are alike
    crowding: int  # against two rare seams that stay open side by side, which few pairs of pieces could close
    crowd: int  # the logarithm of the product of their counts, in 1/BIT bits, below which that applies
    next_nook: int  # for leaving many pieces that suit the next place
    later_nooks: int  # and the corners of the hole
    nook_sides: int  # how far those two are measured against chance
    noise: int  # the range of a random term, in 1/BIT bits


W = dict(
    twins=77,
    balance=0,
    bulk=16,
    bb=2000,
    sides=477,
    nooks=109,
    greed=325,
    lasting=142,
    self_mating=-69,
    crowding=546,
    crowd=9184,
    next_nook=175,
    later_nooks=436,
    nook_sides=168,
    noise=662,
    fade=26,
    least=120,
    crowdk=4096,
)


def weights_for(left: int, bits: int) -> dict[str, int]:
    w = dict(W)
    doublings = (8 * left // 4**bits).bit_length() - 5
    w["greed"] = max(W["least"], W["greed"] - W["fade"] * doublings)
    w["lasting"] = w["greed"] * W["lasting"] // 256
    w["crowd"] += W["crowdk"] * (bits - 3)
    if left * 16 > W["bulk"] * 16**bits:
        w |= dict(greed=0, lasting=0, twins=0, nooks=0, sides=256, self_mating=256, balance=W["bb"])
    return w
