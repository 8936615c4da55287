"""Steering the beam search over a board whose pieces repeat, so that the last ones are few in kind and will fit."""

from __future__ import annotations

from math import isqrt

from puzzlecore._native.jigsaw_solve import Beam, Index, lay_out
from puzzlecore.core.running import Run
from puzzlecore.jigsaw.orders import closing_in
from puzzlecore.jigsaw.pieces import Layout
from puzzlecore.jigsaw.weights import weights_for

_NARROWEST, _USUAL_AT_END = 3, 60
_WIDEST = 1 << 14
_LONGEST_STRIDE = 2048


class Sculptor:
    """Lays pieces from the edge inwards. At a dead end it goes back, now and then a long way, with a wider beam."""

    is_exhausted = False

    def __init__(self, index: Index, width: int, height: int, edge: int) -> None:
        self._order = closing_in(width, height)
        self._beam = Beam(index, self._order)
        self._index = index
        self._best = b""
        self._best_depth = 0
        self._bits = edge - 2
        # About this many pieces from the end, a random lot stops offering a choice.
        self._endgame = 4**self._bits
        self._attempts = self._failures = self._wide_until = 0
        self._boost = 1
        self._last_stuck = len(self._order)
        self._is_over = False

    @property
    def nodes(self) -> int:
        return self._beam.nodes

    def layout(self) -> Layout:
        """The fullest so far, filled out as well as it goes. That is wanted after time has run out too."""
        return memoryview(lay_out(self._index, self._order, self._best, Run())).cast("i")

    def advance(self, nodes: int, run: Run) -> bool:
        """Go on for about this many nodes, or until the run is stopped. Returns whether the board is full."""
        beam, count = self._beam, len(self._order)
        enough = beam.nodes + nodes
        while beam.nodes < enough and run.failure is None:
            if self._is_over:
                self._go_back()
            left = count - beam.depth
            stride, width = min(max(left // 8, 1), _LONGEST_STRIDE), self._width(left)
            if beam.depth < self._wide_until:
                stride, width = min(stride, self._wide_until - beam.depth), width * self._boost
            went_on = beam.advance(beam.depth + stride, min(width, _WIDEST), weights_for(left, self._bits), run)
            self._is_over = not went_on or beam.depth == count
            if beam.depth > self._best_depth or beam.depth == count:
                self._best, self._best_depth = beam.moves(), beam.depth
            if beam.depth == count:
                return True
        return False

    def _width(self, left: int) -> int:
        """Narrow while nearly any piece will do, and wide at the end."""
        return max(_NARROWEST, _USUAL_AT_END * self._endgame // max(left, self._endgame))

    def _go_back(self) -> None:
        left = len(self._order) - self._beam.depth
        lap = 4 * isqrt(left) + 16
        if left < self._last_stuck - lap:
            self._failures, self._last_stuck = 0, left
        self._failures += 1
        self._attempts += 1
        # The ruler sequence, 0 1 0 2 0 1 0 3, gives each scale of retreat a like share of the time.
        level = (self._failures & -self._failures).bit_length() - 1
        back = max(lap * 4 * 17**level // 10 ** (level + 1), min(self._endgame // 2, 32) * 14**level // 10**level)
        self._boost, self._wide_until = 2 << level // 2, self._beam.depth + lap // 2
        self._beam.restart(max(0, self._beam.depth - back), self._attempts)
        self._is_over = False
