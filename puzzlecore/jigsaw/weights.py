"""What the beam search looks for in a partial layout.

Each weight is in 256ths, and multiplies the logarithm of a count among the leftover pieces. A nook is two sides that
meet, with the corner between them.
"""

from __future__ import annotations

from typing import NamedTuple


class Weights(NamedTuple):
    twins: int  # for a piece that has many like it
    balance: int  # for one whose shape has been used less than its share
    sides: int  # against the number of sides like each of the piece's
    nooks: int  # for a piece whose nooks are common, so that no kind of nook runs out early
    crossings: int  # for the chance that each open crossing finds one owner
    greed: int  # for opening a rare seam, to use its colour up
    lasting: int  # against that, where the seam stays open until the next time round
    crowding: int = 560  # against two rare seams left open side by side, which few pairs of pieces could close
    crowd: int = 8500  # the logarithm of the product of their counts, in 1024ths of a bit, below which that applies
    next_nook: int = 190  # for leaving many pieces that suit the next place
    later_nooks: int = 640  # and the corners of the hole
    nook_sides: int = 175  # how far those two are measured against chance
    noise: int = 800  # the range of a random term, in 1024ths of a bit


# Fitted by an evolution strategy, on puzzles of edge 5 and 6 that were cut for the purpose.
_SCULPTING = Weights(twins=85, balance=80, sides=500, nooks=112, crossings=200, greed=360, lasting=150)
# While every shape is plentiful, using colours up would only leave a great many pieces too alike to fit together.
_KEEPING_THE_MIX = Weights(twins=0, balance=2000, sides=256, nooks=0, crossings=0, greed=0, lasting=0)._asdict()


def weights_for(left: int, bits: int) -> dict[str, int]:
    """The weights with `left` pieces to go, whose seams have `bits` cells."""
    if left > 4 * 16**bits:
        return _KEEPING_THE_MIX
    # Far from the end there is time to go gently, and a long open edge needs more care.
    doublings = (8 * left // 4**bits).bit_length() - 5
    greed = max(120, _SCULPTING.greed - 14 * doublings)
    crowd = _SCULPTING.crowd + 3500 * (bits - 3) + 400 * max(doublings, 0)
    lasting = _SCULPTING.lasting * greed // _SCULPTING.greed
    return _SCULPTING._replace(greed=greed, lasting=lasting, crowd=crowd)._asdict()
