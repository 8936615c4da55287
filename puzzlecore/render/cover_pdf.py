"""A cover's layers and picture as one PDF page, drawn by the painter of a book's pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import BinaryIO

from reportlab.lib.utils import ImageReader

from puzzlecore.render.cover_art import Layer
from puzzlecore.render.cover_design import Words
from puzzlecore.render.cover_picture import Artwork
from puzzlecore.render.cover_sheet import BLEED, Sheet
from puzzlecore.render.fonts import Fonts
from puzzlecore.render.pdf_file import PdfFile, binary_streams


def write_layers(
    file: BinaryIO,
    sheet: Sheet,
    under: Sequence[Layer],
    art: Artwork | None,
    over: Sequence[Layer],
    words: Words,
    fonts: Fonts,
) -> None:
    pdf, (_, _, width, height) = PdfFile(file, fonts, words.title, words.author, "Cover"), sheet.whole
    canvas = pdf.canvas

    def paint(layers: Sequence[Layer]) -> None:
        for page, (x, y), turn in layers:
            canvas.saveState()
            canvas.translate(x, height - y)
            canvas.rotate(-turn)
            # A page's labels are painted first, but a cover's words lie on its shapes.
            pdf.paint(replace(page, labels=[]))
            pdf.paint(replace(page, pictures=[]))
            canvas.restoreState()

    paint(under)
    if art:
        with binary_streams():
            canvas.drawImage(ImageReader(BytesIO(art.data)), art.box.left, 0, art.box.width, art.box.height)
    paint(over)
    canvas.setPageSize((width, height))
    canvas.setTrimBox((BLEED, BLEED, width - BLEED, height - BLEED))
    canvas.showPage()
    pdf.save()
