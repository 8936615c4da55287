"""Sorting piece files by size and name. A batch of tidy files is read at once, and any other a file at a time."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from puzzlecore._native.jigsaw_read import doubtful_names, in_order, rims_of
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.jigsaw.limits import MAX_FILES, MAX_PIECE_BYTES
from puzzlecore.jigsaw.pbm import read_pbm
from puzzlecore.jigsaw.pieces import PIECE_NAME, Batch


@dataclass
class _Pile:
    """The pieces of one size."""

    names: list[str] = field(default_factory=list)
    rims: bytearray = field(default_factory=bytearray)
    holed: str | None = None


class Piles:
    def __init__(self, home: str | None) -> None:
        self.prefix = "" if home in (None, os.curdir) else os.path.join(home or "", "")
        self._home = home
        self._piles: defaultdict[int, _Pile] = defaultdict(_Pile)
        self._names: list[str] = []

    def gather(self, files: Iterable[Batch], edge: int | None) -> tuple[int, tuple[str, ...], bytes]:
        """The edge, names and rims. They are sorted, so that it does not matter how a folder lists its files."""
        try:
            for names, contents in files:
                if not self._add_if_tidy(names, contents):
                    self._add_each(names, contents)
            edge = self._common_edge(edge)
        except (PuzzleError, OSError):
            self._refuse_repeats()  # that fault came earlier, but is costly to look for on the way
            raise
        ordered = in_order(self._piles[edge].names, self._piles[edge].rims)
        if ordered is None:
            self._refuse_repeats()
        assert ordered is not None
        return edge, *ordered

    def _add_if_tidy(self, names: Sequence[str], contents: Sequence[bytes]) -> bool:
        if not 0 < len(names) <= MAX_FILES - len(self._names):
            return False
        found = rims_of(contents, MAX_PIECE_BYTES)
        if found is None or not all(map(PIECE_NAME.fullmatch, doubtful_names(names))):
            return False
        pile = self._piles[found[0]]
        self._names += names
        pile.names += names
        pile.rims += found[1]
        return True

    def _add_each(self, names: Sequence[str], contents: Sequence[bytes]) -> None:
        for name, data in zip(names, contents, strict=True):
            if not PIECE_NAME.fullmatch(name):
                raise PuzzleError(f"a piece has a plain file name that ends in .pbm, not {quoted(name)}", self._home)
            self._names.append(name)
            if len(self._names) > MAX_FILES:
                raise PuzzleError(f"there are over {MAX_FILES:,} pieces", self._home)
            side, cells = read_pbm(data, self.prefix + name)
            pile = self._piles[side]
            pile.names.append(name)
            if found := rims_of([b"P1 %d %d %s" % (side, side, cells)], MAX_PIECE_BYTES):
                pile.rims += found[1]
            else:
                pile.holed = pile.holed or name

    def _common_edge(self, edge: int | None) -> int:
        piles = self._piles
        if not piles:
            raise PuzzleError("there are no pieces here: they are files such as p0000.pbm", self._home)
        expected = "the edge should be" if edge else "the others have an edge of"
        edge = edge or max(piles, key=lambda side: len(piles[side].names))
        for side, pile in piles.items():
            if side != edge:
                raise PuzzleError(f"this piece is {side}x{side}, but {expected} {edge}", self.prefix + pile.names[0])
        if holed := piles[edge].holed:
            raise PuzzleError("this piece has a hole: only its outermost cells may be 0", self.prefix + holed)
        return edge

    def _refuse_repeats(self) -> None:
        seen: set[str] = set()
        for name in self._names:
            if name in seen:
                raise PuzzleError(f"two pieces are named {name}", self._home) from None
            seen.add(name)
