"""Sharing the work among the searches, and telling new solutions from turned copies of old ones."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import count

from puzzlecore._native.jigsaw_solve import Backtracker, Index, lay_out
from puzzlecore.core.errors import SearchTimeout
from puzzlecore.core.running import Run
from puzzlecore.jigsaw.orders import growing_squares
from puzzlecore.jigsaw.pieces import EMPTY, Layout, placed_rims
from puzzlecore.jigsaw.sculpting import Sculptor

# A share of work, in nodes. It doubles with each round, up to a point.
_SHARE = 1000
_DOUBLINGS = 4
# Up to this many pieces, backtracking may finish however alike they are.
_FEW_PIECES = 49
_MOST_PIECES_FOR_FREE_ORDER = 2500


class Solver:
    """Work is shared by counts of nodes and never by the clock, so the same pieces always give the same answer."""

    def __init__(self, rims: bytes, width: int, height: int, edge: int, run: Run) -> None:
        self._rims, self._width, self._height, self._edge, self._run = rims, width, height, edge, run
        self._searches: dict[str, _Backtracking | Sculptor] = {}

    @property
    def nodes(self) -> int:
        return sum(search.nodes for search in self._searches.values())

    def layouts(self) -> Iterator[Layout]:
        """Each solution once. A SearchTimeout carries the best partial layout."""
        layouts = self._with_repeats()
        if (first := next(layouts, None)) is None:
            return
        yield first
        seen: set[bytes] = set()
        for layout in layouts:
            seen = seen or {self._picture(first)}
            if (picture := self._picture(layout)) not in seen:
                seen.add(picture)
                yield layout

    def _with_repeats(self) -> Iterator[Layout]:
        try:
            yield from self._take_turns()
        except SearchTimeout as timeout:
            nothing = [EMPTY] * (self._width * self._height)
            partials = [list(search.layout()) for search in self._searches.values()]
            timeout.found = best = min([nothing, *partials], key=lambda layout: layout.count(EMPTY))
            if EMPTY not in best:
                yield best
            raise

    def _take_turns(self) -> Iterator[Layout]:
        index = Index(memoryview(self._rims).cast("I"), self._width, self._height, self._edge, self._run)
        if not index.balanced:
            return
        shares = self._shares(index)
        for turn in count():
            for name, share in shares.items():
                search = self._searches.get(name) or self._searches.setdefault(name, self._start(name, index))
                enough = search.nodes + (share * _SHARE << min(turn, _DOUBLINGS))
                while search.nodes < enough:
                    if search.advance(enough - search.nodes, self._run):
                        yield search.layout()
                    if search.is_exhausted:
                        return
                    self._run.check()

    def _shares(self, index: Index) -> dict[str, int]:
        """The searches worth running, the likeliest first, and their shares of the work."""
        pieces = self._width * self._height
        # About this many wrong pieces fit each place at first. Past 1 backtracking soon drowns, and past 2 there begin
        # to be other solutions than the one that was cut, which are what the beam finds.
        rivals = 2 * pieces / 4 ** (self._edge - 2)
        if index.is_scorable and rivals > 2 and pieces > _FEW_PIECES:
            # The first turn is long enough to cross the board, so that an easy one sets up no other search.
            shares = {"beam": max(16, 8 * pieces // _SHARE), "squares": 1}
        else:
            shares = {"squares": 8}
            if pieces <= _MOST_PIECES_FOR_FREE_ORDER:
                shares["free"] = 16
            if index.is_scorable and rivals > 1:
                shares["beam"] = 8 if rivals > 2 else 1
        return shares

    def _start(self, name: str, index: Index) -> _Backtracking | Sculptor:
        if name == "beam":
            return Sculptor(index, self._width, self._height, self._edge)
        return _Backtracking(index, growing_squares(self._width, self._height), name == "free")

    def _picture(self, layout: Layout) -> bytes:
        """The same for layouts with the same cuts, however the board is turned."""
        from hashlib import blake2b

        import numpy as np

        board = placed_rims(self._rims, layout).reshape(self._height, self._width, 4)
        turns = range(0, 4, 1 if self._width == self._height else 2)
        least = min(np.rot90(board, turn)[:, :, (np.arange(4) + turn) % 4].tobytes() for turn in turns)
        return blake2b(least, digest_size=16).digest()


class _Backtracking:
    """The kernel's Backtracker with the methods of a Sculptor."""

    def __init__(self, index: Index, order: array[int], is_free: bool) -> None:
        self._index, self._board = index, Backtracker(index, order)
        self._board.is_free = is_free

    @property
    def nodes(self) -> int:
        return self._board.nodes

    @property
    def is_exhausted(self) -> bool:
        return self._board.exhausted

    def advance(self, nodes: int, run: Run) -> bool:
        return self._board.advance(nodes, run)

    def layout(self) -> Layout:
        order = array("i", self._board.order())
        return memoryview(lay_out(self._index, order, self._board.moves(), Run())).cast("i")
