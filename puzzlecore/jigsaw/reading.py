"""A jigsaw from its pieces, whether they come from files, text or JSON."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise
from typing import Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.json_input import convert
from puzzlecore.core.limits import width_and_height
from puzzlecore.core.text import Source
from puzzlecore.jigsaw.limits import checked_edge, checked_size
from puzzlecore.jigsaw.pieces import Batch, in_batches, numbered_name
from puzzlecore.jigsaw.piles import Piles
from puzzlecore.jigsaw.puzzle import Jigsaw
from puzzlecore.jigsaw.sizes import board_size

MAGIC = re.compile(r"^[ \t]*P1\b", re.MULTILINE)
_NAME_COMMENT = re.compile(r"#[ \t]*([^\n]{1,255}\.pbm)[ \t]*$", re.MULTILINE | re.IGNORECASE)


def from_files(files: Iterable[Batch], home: str | None, size: Any = None, edge: Any = None) -> Jigsaw:
    """The jigsaw of these named PBM files. `home` is the folder, archive or file that errors name."""
    size = None if size is None else checked_size(*width_and_height(size))
    edge = None if edge is None else checked_edge(edge)
    piles = Piles(home)
    edge, names, rims = piles.gather(files, edge)
    try:
        width, height = board_size(names, rims, edge, size)
    except PuzzleError as error:
        raise PuzzleError(error.message, home if piles.prefix else None) from None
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
    return from_files(in_batches(_images(source.text)), source.name, size, edge)


def from_json(data: Mapping[str, Any], source: Source, size: Any = None, edge: Any = None) -> Jigsaw:
    from puzzlecore.jigsaw.schema import JigsawObject

    fields = convert(data, JigsawObject, source)
    for name, rows in fields.bitmaps.items():
        if any(len(row) != len(rows) or row.strip("01") for row in rows):
            raise source.error(f"the bitmap of {quoted(name)} is not a square of 0 and 1")
    files = ((name, f"P1 {len(rows)} {len(rows)} {''.join(rows)}".encode()) for name, rows in fields.bitmaps.items())
    return from_files(in_batches(files), source.name, size or (fields.shape and fields.shape[::-1]), edge)


def _images(text: str) -> Iterator[tuple[str, bytes]]:
    starts = chain((match.start() for match in MAGIC.finditer(text)), [len(text)])
    for number, (start, end) in enumerate(pairwise(starts)):
        named = _NAME_COMMENT.search(text, start, min(end, start + 400))
        yield named[1] if named else numbered_name(number), text[start:end].encode(errors="replace")
