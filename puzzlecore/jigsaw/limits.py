"""How large a jigsaw and its files may be."""

from __future__ import annotations

from puzzlecore.core.limits import whole_number

MAX_SIDE = 500
MIN_EDGE, MAX_EDGE = 3, 32
MAX_PIECE_BYTES = 64 << 10
MAX_FILES = 300_000
MAX_ARCHIVE_BYTES = 1 << 30
MAX_ARCHIVE_LISTING_BYTES = 48 << 20
MAX_UNPACKED_BYTES = 1 << 30


def checked_size(width: object, height: object) -> tuple[int, int]:
    return whole_number(width, "the width", 2, MAX_SIDE), whole_number(height, "the height", 2, MAX_SIDE)


def checked_edge(edge: object) -> int:
    return whole_number(edge, "the edge", MIN_EDGE, MAX_EDGE)
