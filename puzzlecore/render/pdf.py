"""Booklets, books and illustrated solutions as PDF."""

from __future__ import annotations

from typing import BinaryIO

from puzzlecore.render.booklet import Booklet
from puzzlecore.render.document import Document, Printed
from puzzlecore.render.fonts import Fonts
from puzzlecore.render.lesson_pages import lesson_pages
from puzzlecore.render.pdf_file import PdfFile
from puzzlecore.render.preflight import Preflight

DRAWS_LETTERS = True


def write(document: Document, file: BinaryIO) -> Printed:
    fonts, cover = Fonts(document.font), document.cover
    pdf = PdfFile(file, fonts, document.title, *((cover.author, cover.subtitle) if cover else ()))
    booklet, preflight, count = None if document.lessons else Booklet(document, fonts.measure), Preflight(), 0
    pages = booklet.pages() if booklet else lesson_pages(document, fonts.measure)
    for page in preflight.pages(pages) if document.press else pages:
        pdf.add(page)
        count += 1
    pdf.save()
    return Printed(count, (*(booklet.faults if booklet else ()), *preflight.faults))
