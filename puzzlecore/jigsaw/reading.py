"""A jigsaw from its pieces, whether they come from files, text or JSON."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.json_input import convert
from puzzlecore.core.limits import width_and_height
from puzzlecore.core.text import Source
from puzzlecore.jigsaw.limits import MAX_FILES, checked_edge, checked_size
from puzzlecore.jigsaw.pbm import read_pbm
from puzzlecore.jigsaw.pieces import BATCH, PIECE_NAME, RIM_BYTES, name_order, numbered_name, to_rims
from puzzlecore.jigsaw.puzzle import Jigsaw
from puzzlecore.jigsaw.sizes import board_size

MAGIC = re.compile(r"^[ \t]*P1\b", re.MULTILINE)
_NAME_COMMENT = re.compile(r"#[ \t]*([^\n]{1,255}\.pbm)[ \t]*$", re.MULTILINE | re.IGNORECASE)


@dataclass
class _Pile:
    """The pieces of one size."""

    edge: int
    names: list[str] = field(default_factory=list)
    rims: list[bytes] = field(default_factory=list)
    pending: list[bytes] = field(default_factory=list)
    holed: str | None = None

    def pack(self) -> None:
        import numpy as np

        bitmaps = np.frombuffer(b"".join(self.pending), np.uint8).reshape(-1, self.edge, self.edge) & np.uint8(1)
        solid = bitmaps[:, 1:-1, 1:-1].all(axis=(1, 2))
        if self.holed is None and not solid.all():
            self.holed = self.names[int(solid.argmin()) - len(self.pending)]
        self.rims.append(to_rims(bitmaps))
        self.pending = []


def from_files(files: Iterable[tuple[str, bytes]], home: str | None, size: Any = None, edge: Any = None) -> Jigsaw:
    """The jigsaw of these named PBM files. `home` is the folder, archive or file that errors name."""
    size = None if size is None else checked_size(*width_and_height(size))
    edge = None if edge is None else checked_edge(edge)
    prefix = "" if home in (None, os.curdir) else os.path.join(home or "", "")
    piles: dict[int, _Pile] = {}
    seen: set[str] = set()
    for name, data in files:
        if not PIECE_NAME.fullmatch(name):
            raise PuzzleError(f"a piece has a plain file name that ends in .pbm, not {quoted(name)}", home)
        if name in seen or len(seen) == MAX_FILES:
            fault = f"two pieces are named {name}" if name in seen else f"there are over {MAX_FILES:,} pieces"
            raise PuzzleError(fault, home)
        seen.add(name)
        side, cells = read_pbm(data, prefix + name)
        pile = piles.get(side) or piles.setdefault(side, _Pile(side))
        if len(pile.pending) == BATCH:
            pile.pack()
        pile.names.append(name)
        pile.pending.append(cells)
    if not piles:
        raise PuzzleError("there are no pieces here: they are files such as p0000.pbm", home)
    expected = "the edge should be" if edge else "the others have an edge of"
    edge = edge or max(piles, key=lambda side: len(piles[side].names))
    for side, pile in piles.items():
        if side != edge:
            raise PuzzleError(f"this piece is {side}x{side}, but {expected} {edge}", prefix + pile.names[0])
    pile = piles[edge]
    pile.pack()
    if pile.holed:
        raise PuzzleError("this piece has a hole: only its outermost cells may be 0", prefix + pile.holed)
    names, rims = _in_order(pile.names, b"".join(pile.rims))
    try:
        width, height = board_size(names, rims, edge, size)
    except PuzzleError as error:
        raise PuzzleError(error.message, home if prefix else None) from None
    return Jigsaw(width, height, edge, names, rims, either_way=size is None)


def from_text(source: Source, size: Any = None, edge: Any = None) -> Jigsaw:
    """Plain PBM files one after another, each named in its comment, perhaps under a line `size: WxH`."""
    first = MAGIC.search(source.text)
    if first is None:
        raise source.error("expected pieces as plain PBM images, each starting with P1; or name a folder or a zip")
    for number, line in Source(source.text[: first.start()], source.name, source.first_line).content():
        key, colon, value = line.partition(":")
        if colon and key.strip().lower() == "size":
            try:
                size = size or width_and_height(value.strip(" \t,;"))
            except PuzzleError as error:
                raise source.error(error.message, number) from None
        elif colon and re.fullmatch(r"\s*\d+\s*x\s*\d+\s*", value):
            raise source.error(f"unknown key {quoted(key.strip())}; did you mean 'size'?", number)
    return from_files(_images(source.text), source.name, size, edge)


def from_json(data: Mapping[str, Any], source: Source, size: Any = None, edge: Any = None) -> Jigsaw:
    from puzzlecore.jigsaw.schema import JigsawObject

    fields = convert(data, JigsawObject, source)
    for name, rows in fields.bitmaps.items():
        if any(len(row) != len(rows) or row.strip("01") for row in rows):
            raise source.error(f"the bitmap of {quoted(name)} is not a square of 0 and 1")
    files = ((name, f"P1 {len(rows)} {len(rows)} {''.join(rows)}".encode()) for name, rows in fields.bitmaps.items())
    return from_files(files, source.name, size or (fields.shape and fields.shape[::-1]), edge)


def _images(text: str) -> Iterator[tuple[str, bytes]]:
    starts = chain((match.start() for match in MAGIC.finditer(text)), [len(text)])
    for number, (start, end) in enumerate(pairwise(starts)):
        named = _NAME_COMMENT.search(text, start, min(end, start + 400))
        yield named[1] if named else numbered_name(number), text[start:end].encode(errors="replace")


def _in_order(names: list[str], rims: bytes) -> tuple[tuple[str, ...], bytes]:
    """By name, so that a puzzle does not depend on how a folder happens to list its files."""
    keys = list(map(name_order, names))
    order = sorted(range(len(names)), key=keys.__getitem__)
    return tuple(names[at] for at in order), b"".join([rims[at * RIM_BYTES : (at + 1) * RIM_BYTES] for at in order])
