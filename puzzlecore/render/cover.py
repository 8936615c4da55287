"""A book's wrap-around cover, as a PDF of one page: back, spine and front."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from puzzlecore.core.errors import PuzzleError, PuzzleWarning, quoted, unknown_name
from puzzlecore.core.files import replacing
from puzzlecore.render.colours import rgb
from puzzlecore.render.cover_art import Palette, tiled_ground
from puzzlecore.render.cover_design import Design, Words
from puzzlecore.render.cover_sheet import INCH, STOCKS, Sheet, Stock
from puzzlecore.render.document import Cover, Document
from puzzlecore.render.paper import find_paper
from puzzlecore.render.saving import check_save

if TYPE_CHECKING:
    from puzzlecore.core.files import FilePath
    from puzzlecore.render.cover_picture import Artwork


class CoverKeys(Struct, forbid_unknown_fields=True, frozen=True):
    """A plan's [cover] table."""

    blurb: Annotated[str, Meta(max_length=5000)] = ""
    stock: str = "white"
    colour: str = "#14306b"
    accent: str | None = None
    badge: Annotated[str, Meta(max_length=20)] | None = None
    tagline: Annotated[str, Meta(max_length=100)] | None = None
    picture: str | None = None
    lettering: bool = True


def check_cover(keys: CoverKeys, path: FilePath, folder: str = "", font: str | None = None) -> None:
    """Refuse now what `write_cover` would refuse, before long work goes into the book. Files count from `folder`."""
    if not os.fspath(path).lower().endswith(".pdf"):
        raise PuzzleError("a cover is a .pdf file", os.fspath(path))
    check_save(path, keys.blurb, keys.badge or "", keys.tagline or "", font=font)
    _stock(keys.stock)
    _palette(keys)
    if keys.picture is not None:
        from puzzlecore.render.cover_picture import read_picture

        read_picture(_picture_path(keys.picture, folder), keys.colour)
    elif not keys.lettering:
        raise PuzzleError("a cover with lettering = false needs a picture")


def write_cover(document: Document, keys: CoverKeys, pages: int, path: FilePath, folder: str = "") -> None:
    """The cover of `document`, whose interior has `pages` pages. What a printer may object to is a PuzzleWarning."""
    # Reading a plan imports this file, and should not wait for reportlab and Pillow.
    from puzzlecore.render.cover_pdf import write_layers
    from puzzlecore.render.cover_picture import artwork
    from puzzlecore.render.fonts import Fonts

    paper, fonts, palette = find_paper(document.paper), Fonts(document.font), _palette(keys)
    sheet, words = Sheet(paper.width, paper.height, pages, _stock(keys.stock)), _words(document, keys)
    design = Design(sheet, words, palette, document.entries, fonts.measure)
    art = None if keys.picture is None else artwork(_picture_path(keys.picture, folder), sheet, palette.ground)
    wraps = art is not None and art.box == sheet.whole
    under = [] if wraps else [*tiled_ground(sheet.whole, palette.ground, paper.width / 9), design.strip()]
    over = design.front() if art is None else design.front_over_picture() if keys.lettering else []
    if keys.lettering or not wraps:
        over += design.spine(plate=wraps) + design.back(plate=wraps)
    with replacing(path) as file:
        write_layers(file, sheet, under, art, [*over, design.barcode()], words, fonts)
    for doubt in _doubts(sheet, art):
        warnings.warn(f"{os.fspath(path)} is written, but {doubt}", PuzzleWarning, stacklevel=2)


def _doubts(sheet: Sheet, art: Artwork | None) -> Iterator[str]:
    from puzzlecore.render.cover_picture import LEAST_DPI

    fewest, most = sheet.stock.fewest_pages, sheet.most_pages
    if not fewest <= sheet.pages + sheet.pages % 2 <= most:
        yield f"KDP binds {fewest} to {most} pages of this size and stock, and the book has {sheet.pages}"
    if art and round(art.dpi) < LEAST_DPI:
        width, height = (ceil(round(side / INCH * LEAST_DPI, 3)) for side in (art.box.width, art.box.height))
        yield f"its picture has {art.dpi:.0f} dpi and may print blurred; {LEAST_DPI} dpi takes {width}x{height} pixels"


def _words(document: Document, keys: CoverKeys) -> Words:
    front, entries = document.cover or Cover(), document.entries
    levels = {entry.difficulty for entry in entries}
    # Levels can be ranked only if one kind knows them all.
    ladders = (entry.puzzle._kind().difficulties for entry in entries if entry.puzzle)
    ranked = [level for level in next((each for each in ladders if levels <= set(each)), ()) if level in levels]
    claims = [" to ".join(dict.fromkeys(ranked[:1] + ranked[-1:])).capitalize(), "With answers" * document.answers]
    tagline = "  \u2022  ".join(filter(None, claims)) if keys.tagline is None else keys.tagline
    badge = f"{len(entries)} PUZZLES" * (len(entries) > 1) if keys.badge is None else keys.badge
    return Words(document.title, front.subtitle, front.author, keys.blurb, badge, tagline)


def _stock(name: str) -> Stock:
    if (stock := STOCKS.get(name.lower().replace("color", "colour"))) is None:
        raise PuzzleError(unknown_name("stock", name, STOCKS))
    return stock


def _palette(keys: CoverKeys) -> Palette:
    palette = Palette.of(keys.colour, keys.accent)
    for colour in palette:
        rgb(colour)  # refuses what is no colour
    return palette


def _picture_path(name: str, folder: str) -> str:
    if not name or "\0" in name:
        raise PuzzleError(f"{quoted(name)} cannot be the name of a picture")
    return os.path.join(folder, os.path.expanduser(name))
