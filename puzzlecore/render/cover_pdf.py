"""A cover's layers and picture as one PDF page, drawn by the painter of a book's pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import BinaryIO

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from puzzlecore.render.cover_art import Layer
from puzzlecore.render.cover_design import Words
from puzzlecore.render.cover_picture import Artwork
from puzzlecore.render.cover_sheet import BLEED, Sheet
from puzzlecore.render.fonts import Fonts
from puzzlecore.render.lettering import one_line
from puzzlecore.render.pdf import _FontNames, _lock, _Painter


class _OnePage(Canvas):
    """The painter ends a page after each layer; here they all go on one."""

    def showPage(self) -> None:
        pass


@contextmanager
def _binary_streams() -> Iterator[None]:
    """Without ASCII85, which would take many seconds over a picture."""
    with _lock:
        before, rl_config.useA85 = rl_config.useA85, 0
        try:
            yield
        finally:
            rl_config.useA85 = before


def write_layers(
    file: BinaryIO,
    sheet: Sheet,
    under: Sequence[Layer],
    art: Artwork | None,
    over: Sequence[Layer],
    words: Words,
    fonts: Fonts,
) -> None:
    names, (_, _, width, height) = _FontNames(), sheet.whole
    first_font = names[fonts.runs("1", False)[0][0]]
    canvas = _OnePage(file, invariant=True, pageCompression=True, initialFontName=first_font)  # type: ignore[arg-type]
    canvas.setTitle(one_line(words.title))
    canvas.setAuthor(one_line(words.author))
    canvas.setSubject("Cover")
    canvas.setCreator("puzzlecore")
    painter = _Painter(canvas, fonts, names)

    def paint(layers: Sequence[Layer]) -> None:
        for page, (x, y), turn in layers:
            canvas.saveState()
            canvas.translate(x, height - y)
            canvas.rotate(-turn)
            # A page's labels are painted first, but a cover's words lie on its shapes.
            painter.paint(replace(page, labels=[]), 1)
            painter.paint(replace(page, pictures=[]), 1)
            canvas.restoreState()

    paint(under)
    if art:
        with _binary_streams():
            canvas.drawImage(ImageReader(BytesIO(art.data)), art.box.left, 0, art.box.width, art.box.height)
    paint(over)
    canvas.setPageSize((width, height))
    canvas.setTrimBox((BLEED, BLEED, width - BLEED, height - BLEED))
    with _binary_streams():
        Canvas.showPage(canvas)
        canvas.save()
