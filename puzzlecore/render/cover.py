"""A book's wrap-around cover, as a PDF of one page: back, spine and front."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from puzzlecore.core.files import FilePath
    from puzzlecore.render.document import Document


class CoverKeys(Struct, forbid_unknown_fields=True, frozen=True):
    """A plan's [cover] table."""

    blurb: str = ""
    picture: str | None = None
    stock: str = "white"


def check_cover(keys: CoverKeys, path: FilePath, folder: str = "", font: str | None = None) -> None:
    """Refuse now what `write_cover` would refuse, before long work goes into the book. Files count from `folder`."""
    raise NotImplementedError


def write_cover(document: Document, keys: CoverKeys, pages: int, path: FilePath, folder: str = "") -> None:
    """The cover of `document`, whose interior has `pages` pages. What a printer may object to is a PuzzleWarning."""
    raise NotImplementedError
