"""Painting pages into a PDF. reportlab makes the file and embeds the fonts.

A book repeats the same few shapes many thousand times, so each one's drawing operators are made once and kept.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from puzzlecore.core.scene import Dot, Line, Point, Polygon, Shape, Text
from puzzlecore.render.colours import rgb
from puzzlecore.render.fonts import Fonts
from puzzlecore.render.lettering import one_line
from puzzlecore.render.page import ALIGN_SHIFT, DASH, HALF_CAPITAL, MITRE_LIMIT, Label, Page

# reportlab keeps its fonts and settings in globals.
_lock = threading.Lock()
_KEPT_SHAPES = 50_000
_BUTT, _ROUND, _SQUARE = "0 J 0 j", "1 J 1 j", "2 J 0 j"
_ARC = 0.5523  # how far a Bezier curve's handles reach, for a quarter of a unit circle


class _FontNames(dict[str, str]):
    """reportlab's name for the font in each file that one document uses.

    Files may share a PostScript name, as a subset does with its whole font. reportlab would take them for one font,
    both in a document and among all that the process has registered.
    """

    def __init__(self) -> None:
        self._faces: set[bytes] = set()

    def __missing__(self, path: str) -> str:
        with _lock:
            copy = 1
            while (font := _registered(path, copy)).face.name in self._faces:
                copy += 1
        self._faces.add(font.face.name)
        self[path] = font.fontName
        return self[path]


@cache
def _registered(path: str, copy: int) -> Any:
    """The font in a file. From the second copy on, its PostScript name ends in the copy's number."""
    font: Any = TTFont(f"puzzlecore:{copy}:{path}", path)
    face_name = font.face.name + (b"-%d" % copy if copy > 1 else b"")
    font.face.name = font.fontName
    pdfmetrics.registerFont(font)
    font.face.name = face_name
    return font


@contextmanager
def binary_streams() -> Iterator[None]:
    """Without ASCII85, which is slow and makes the file a quarter larger."""
    with _lock:
        before, rl_config.useA85 = rl_config.useA85, 0
        try:
            yield
        finally:
            rl_config.useA85 = before


class PdfFile:
    def __init__(self, file: BinaryIO, fonts: Fonts, title: str, author: str = "", subject: str = "") -> None:
        self._fonts, self._names = fonts, _FontNames()
        # The default initial font, Helvetica, would be listed though it is neither used nor embedded.
        font = self._names[fonts.runs("1", False)[0][0]]
        self.canvas = Canvas(file, invariant=True, pageCompression=True, initialFontName=font)  # type: ignore[arg-type]
        self.canvas.setTitle(one_line(title))
        self.canvas.setAuthor(one_line(author))
        self.canvas.setSubject(one_line(subject))
        self.canvas.setCreator("puzzlecore")
        self._shape = lru_cache(_KEPT_SHAPES)(self._shape_operators)
        self._lettering = lru_cache(_KEPT_SHAPES)(self._lettering_operators)

    def paint(self, page: Page) -> None:
        """Onto the page that is open."""
        parts = [f"q 1 0 0 -1 0 {page.height:.3f} cm {MITRE_LIMIT} M", *map(self._label, page.labels)]
        for picture, left, top, scale in page.pictures:
            parts.append(f"q {scale:.6f} 0 0 {scale:.6f} {left:.3f} {top:.3f} cm")
            current = ""
            for shape in picture.shapes:
                for style, path in self._shape(shape):
                    parts.append(path if style == current else f"{style} {path}")
                    current = style
            parts.append("Q")
        self.canvas.addLiteral("\n".join([*parts, "Q"]))

    def add(self, page: Page) -> None:
        canvas, number = self.canvas, self.canvas.getPageNumber()
        canvas.setPageSize((page.width, page.height))
        self.paint(page)
        if page.bookmark:
            canvas.bookmarkPage(f"page{number}")
            canvas.addOutlineEntry(one_line(page.bookmark), f"page{number}")
        for (left, top, width, height), target in page.links:
            bounds = (left, page.height - top - height, left + width, page.height - top)
            canvas.linkRect("", f"page{target}", bounds)
        canvas.showPage()

    def save(self) -> None:
        with binary_streams():
            self.canvas.save()

    def _label(self, label: Label) -> str:
        text = one_line(label.text)
        x = label.x - ALIGN_SHIFT[label.align] * self._fonts.measure(text, label.bold) * label.size
        size = f"{label.size:.4f}"
        place = f"{size} 0 0 -{size} {_number(x)} {_number(label.baseline)} cm"
        return f"q {_colour(label.fill, False)} {place} {self._lettering(text, label.bold)} Q"

    def _lettering_operators(self, text: str, bold: bool) -> str:
        """The text at the origin, in a font size of 1. A space after it keeps it a word of its own for searching."""
        lettering = self.canvas.beginText()
        for font, run in self._fonts.runs(f"{text} ", bold):
            lettering.setFont(self._names[font], 1)
            lettering.textOut(run)
        return lettering.getCode()

    def _shape_operators(self, shape: Shape) -> list[tuple[str, str]]:
        """Steps that each set a style and then draw. Most follow one in the same style, which need not be set again."""
        if isinstance(shape, Text):
            x, y = shape.centre
            baseline = y + HALF_CAPITAL * shape.size
            return [("", self._label(Label(shape.text, x, baseline, shape.size, "centre", shape.bold, shape.fill)))]
        if isinstance(shape, Line):
            ends = _ROUND if shape.rounded else _BUTT if shape.dashed else _SQUARE
            return [(_pen(shape.stroke, shape.width, ends, shape.dashed), f"{_path(shape.points)} S")]
        if isinstance(shape, Dot) and shape.fill:
            # The shortest of round-ended strokes is a disc, in an eighth of the bytes of four curves.
            x, y = shape.centre
            disc, edge = f"{_path(((x, y), (x + 0.001, y)))} S", shape.width if shape.stroke else 0
            layers = ((shape.stroke, 2 * shape.radius + edge), (shape.fill, 2 * shape.radius - edge))
            return [(_pen(colour, width, _ROUND), disc) for colour, width in layers if colour and width > 0]
        fill = _colour(shape.fill, False) if shape.fill else ""
        stroke = _pen(shape.stroke, shape.width, _BUTT) if shape.stroke else ""
        return [(f"{fill} {stroke}", f"{_outline(shape)} {'B*' if fill and stroke else 'f*' if fill else 'S'}")]


def _pen(colour: str, width: float, ends: str, dashed: bool = False) -> str:
    return f"{_colour(colour, True)} {_number(width)} w {ends} [{f'{DASH[0]} {DASH[1]}' if dashed else ''}] 0 d"


def _outline(shape: Polygon | Dot) -> str:
    if isinstance(shape, Polygon):
        return " ".join(f"{_path(ring)} h" for ring in (shape.points, *shape.holes) if ring)
    (x, y), dx, dy = shape.centre, shape.radius, 0.0
    parts = [f"{_number(x + dx)} {_number(y)} m"]
    for _ in range(4):
        curve = ((dx - _ARC * dy, dy + _ARC * dx), (_ARC * dx - dy, _ARC * dy + dx), (-dy, dx))
        parts += [*(f"{_number(x + across)} {_number(y + down)}" for across, down in curve), "c"]
        dx, dy = -dy, dx
    return " ".join([*parts, "h"])


def _path(points: Sequence[Point]) -> str:
    first, *rest = [f"{_number(x)} {_number(y)}" for x, y in points]
    return f"{first} m " + " ".join([f"{point} l" for point in rest])


@lru_cache(maxsize=1024)
def _colour(colour: str, stroke: bool) -> str:
    """Greys are given as greys, so that a press prints them in black ink alone."""
    red, green, blue = (_number(channel / 255) for channel in rgb(colour))
    operators = f"{red} g" if red == green == blue else f"{red} {green} {blue} rg"
    return operators.upper() if stroke else operators


@lru_cache(maxsize=8192)
def _number(value: float) -> str:
    return f"{value:z.3f}".rstrip("0").removesuffix(".")
