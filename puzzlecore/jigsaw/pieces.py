"""Pieces: their names, and their two forms.

A piece's bitmap is solid but for its rim, so the rim is what is kept: four 32-bit words, for the top, right, bottom
and left sides. Bit 0 of a word is the corner at which the side starts, going clockwise, and the side's other cells
follow it. A layout has `4 * piece + quarter turns anticlockwise` for each place in reading order, or EMPTY.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from puzzlecore.core.errors import PuzzleError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Bitmaps: TypeAlias = NDArray[np.uint8]
    Rims: TypeAlias = NDArray[np.uint32]

Layout: TypeAlias = Sequence[int]
Batch: TypeAlias = tuple[Sequence[str], Sequence[bytes]]  # files: their names, and their contents

EMPTY = -1
RIM_BYTES = 16
BATCH = 2048
# No name can lead out of a folder, or be taken for a comment, a heading or JSON at the start of a line.
PIECE_NAME = re.compile(r"\w[^/\\:\x00-\x1f\x7f-\x9f\ud800-\udfff]{0,200}\.[pP][bB][mM]")


def numbered_name(number: int) -> str:
    return f"p{number:04}.pbm"


def in_name_order(names: Iterable[str]) -> list[str]:
    """The shorter first, which puts p9999.pbm before p10000.pbm."""
    return sorted(sorted(names), key=len)


def in_batches(files: Iterator[tuple[str, bytes]]) -> Iterator[Batch]:
    """If a file cannot be read, those before it still come first, since one of them may have a fault too."""
    while True:
        names, contents = [], []
        try:
            for name, data in islice(files, BATCH):
                names.append(name)
                contents.append(data)
        except (PuzzleError, OSError):
            yield names, contents
            raise
        if not names:
            return
        yield names, contents


def rim_array(rims: bytes) -> Rims:
    import numpy as np

    return np.frombuffer(rims, np.uint32).reshape(-1, 4)


def placed_rims(rims: bytes, layout: Layout) -> Rims:
    """The rim at each place of a full layout, as it lies."""
    import numpy as np

    places = np.asarray(layout)[:, None]
    placed: Rims = rim_array(rims)[places >> 2, (places + np.arange(4)) & 3]
    return placed


def to_bitmaps(rims: Rims, edge: int) -> Bitmaps:
    import numpy as np

    bits = np.unpackbits(rims.astype("<u4").view(np.uint8), axis=1, bitorder="little").reshape(-1, 4, 32)
    bitmaps = np.ones((len(rims), edge, edge), np.uint8)
    for side in range(4):
        np.rot90(bitmaps, side, (1, 2))[:, 0, :-1] = bits[:, side, : edge - 1]
    return bitmaps


def each_raster(rims: bytes, edge: int) -> Iterator[bytes]:
    """Each piece as lines of 0 and 1."""
    import numpy as np

    size = edge * (edge + 1)
    for start in range(0, len(rims), BATCH * RIM_BYTES):
        bitmaps = to_bitmaps(rim_array(rims[start : start + BATCH * RIM_BYTES]), edge)
        lines = np.full((len(bitmaps), edge, edge + 1), ord("\n"), np.uint8)
        lines[:, :, :edge] = bitmaps + ord("0")
        text = lines.tobytes()
        yield from [text[at : at + size] for at in range(0, len(text), size)]


def total_area(rims: bytes, edge: int) -> int:
    return int.from_bytes(rims, "little").bit_count() + len(rims) // RIM_BYTES * (edge - 2) ** 2
