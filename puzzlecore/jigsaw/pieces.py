"""Pieces: their names, and their two forms.

A piece's bitmap is solid but for its rim, so the rim is what is kept: four 32-bit words, for the top, right, bottom
and left sides. Bit 0 of a word is the corner at which the side starts, going clockwise, and the side's other cells
follow it. A layout has `4 * piece + quarter turns anticlockwise` for each place in reading order, or EMPTY.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Bitmaps: TypeAlias = NDArray[np.uint8]
    Rims: TypeAlias = NDArray[np.uint32]

Layout: TypeAlias = Sequence[int]

EMPTY = -1
RIM_BYTES = 16
BATCH = 2048
# No name can lead out of a folder, or be taken for a comment, a heading or JSON at the start of a line.
PIECE_NAME = re.compile(r"\w[^/\\:\x00-\x1f\x7f-\x9f\ud800-\udfff]{0,200}\.[pP][bB][mM]")


def numbered_name(number: int) -> str:
    return f"p{number:04}.pbm"


def name_order(name: str) -> tuple[int, str]:
    """Puts p9999.pbm before p10000.pbm."""
    return len(name), name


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


def to_rims(bitmaps: Bitmaps) -> bytes:
    import numpy as np

    bits = np.zeros((len(bitmaps), 4, 32), np.uint8)
    for side in range(4):
        bits[:, side, : bitmaps.shape[1] - 1] = np.rot90(bitmaps, side, (1, 2))[:, 0, :-1]
    return np.packbits(bits, axis=2, bitorder="little").view("<u4").astype(np.uint32).tobytes()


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
