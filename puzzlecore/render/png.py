"""Scenes as PNG. Pillow draws hard edges, so the page is drawn several times too large and then reduced."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, floor, sqrt
from typing import BinaryIO, Literal

from PIL import Image, ImageChops, ImageDraw, ImageFont, features

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.scene import PAPER, Dot, Line, Point, Polygon, Text
from puzzlecore.render.colours import rgb
from puzzlecore.render.document import Document
from puzzlecore.render.fonts import Fonts, run_width
from puzzlecore.render.lettering import needs_shaping, one_line
from puzzlecore.render.limits import MAX_PNG_SIDE
from puzzlecore.render.page import ALIGN_SHIFT, DASH, HALF_CAPITAL, MITRE_LIMIT, Label, Page, Placed
from puzzlecore.render.sheet import sheet

DRAWS_LETTERS = True

_ZOOM = 1.5
_MOST_DRAWN_PIXELS = 36_000_000
_SMALLEST_TYPE = 3  # in pixels of the result; anything smaller is only a smudge


def write(document: Document, file: BinaryIO) -> None:
    fonts = Fonts(document.font)
    _draw(sheet(document, fonts.measure), fonts).save(file, "PNG")


def _draw(page: Page, fonts: Fonts) -> Image.Image:
    zoom = min(_ZOOM, MAX_PNG_SIDE / max(page.width, page.height))
    width, height = max(1, round(page.width * zoom)), max(1, round(page.height * zoom))
    oversample = max(2, min(4, floor(sqrt(_MOST_DRAWN_PIXELS / (width * height)))))
    canvas = _Canvas(width * oversample, height * oversample, fonts, _SMALLEST_TYPE * oversample)
    zoom *= oversample
    for picture, left, top, scale in page.pictures:
        canvas.picture(Placed(picture, left * zoom, top * zoom, scale * zoom))
    for label in page.labels:
        canvas.label(label._replace(x=label.x * zoom, baseline=label.baseline * zoom, size=label.size * zoom))
    return canvas.image.reduce(oversample)


class _Canvas:
    def __init__(self, width: int, height: int, fonts: Fonts, smallest_type: float) -> None:
        self.image = Image.new("RGB", (width, height), PAPER)
        self._pen = ImageDraw.Draw(self.image)
        self._fonts = fonts
        self._smallest_type = smallest_type
        self._faces: dict[tuple[str, float], ImageFont.FreeTypeFont] = {}

    def picture(self, placed: Placed) -> None:
        picture, left, top, scale = placed

        def moved(points: Sequence[Point]) -> list[Point]:
            return [(left + x * scale, top + y * scale) for x, y in points]

        for shape in picture.shapes:
            if isinstance(shape, Text):
                x, y = moved([shape.centre])[0]
                size = shape.size * scale
                self.label(Label(shape.text, x, y + HALF_CAPITAL * size, size, "centre", shape.bold, shape.fill))
            elif isinstance(shape, Dot):
                self._dot(shape, moved([shape.centre])[0], scale)
            elif isinstance(shape, Line):
                points = moved(shape.points)
                for part in _dashes(points, scale) if shape.dashed else [points]:
                    ends = "round" if shape.rounded else "butt" if shape.dashed else "square"
                    self._stroke(part, shape.stroke, shape.width * scale, ends)
            else:
                self._polygon(shape, [moved(ring) for ring in (shape.points, *shape.holes) if ring[1:]], scale)

    def label(self, label: Label) -> None:
        if label.size < self._smallest_type:
            return
        text = one_line(label.text)
        x = label.x - ALIGN_SHIFT[label.align] * self._fonts.measure(text, label.bold) * label.size
        for font, run, direction, width in self._runs(text, label.bold):
            if (font, label.size) not in self._faces:
                self._faces[font, label.size] = ImageFont.truetype(font, label.size)
            face = self._faces[font, label.size]
            self._pen.text((x, label.baseline), run, rgb(label.fill), face, "ls", direction=direction)
            x += width * label.size

    def _runs(self, text: str, bold: bool) -> list[tuple[str, str, Literal["ltr", "rtl"] | None, float]]:
        """The text's parts from left to right: font, letters, direction and width."""
        if not needs_shaping(text):
            return [(font, run, None, run_width(font, run)) for font, run in self._fonts.runs(text, bold)]
        if not features.check("raqm"):
            raise PuzzleError(
                f"{quoted(text)} runs right to left or joins its letters, which Pillow can draw only with its Raqm "
                "layout; install the FriBiDi library, or write a PDF or SVG"
            )
        parts = self._fonts.stretches(text.rstrip(" "), bold)
        return [(part.font, part.text, "rtl" if part.backwards else "ltr", part.width) for part in parts]

    def _dot(self, dot: Dot, centre: Point, scale: float) -> None:
        edge = dot.width * scale if dot.stroke else 0
        fill, stroke = (rgb(colour) if colour else None for colour in (dot.fill, dot.stroke))
        self._pen.ellipse(_square(centre, dot.radius * scale + edge / 2), fill, stroke, max(1, round(edge)))

    def _polygon(self, polygon: Polygon, rings: list[list[Point]], scale: float) -> None:
        if polygon.fill and len(rings) == 1:
            self._pen.polygon(rings[0], rgb(polygon.fill))
        elif polygon.fill:
            self._fill_even_odd(rings, polygon.fill)
        if polygon.stroke:
            for ring in rings:
                self._stroke([*ring, *ring[:2]], polygon.stroke, polygon.width * scale, "butt")

    def _fill_even_odd(self, rings: list[list[Point]], fill: str) -> None:
        xs, ys = zip(*(point for ring in rings for point in ring), strict=True)
        left, top = floor(min(xs)), floor(min(ys))
        mask = Image.new("1", (ceil(max(xs)) - left + 1, ceil(max(ys)) - top + 1))
        for ring in rings:
            xs, ys = zip(*ring, strict=True)
            x0, y0 = floor(min(xs)), floor(min(ys))
            box = (x0 - left, y0 - top, ceil(max(xs)) - left + 1, ceil(max(ys)) - top + 1)
            before = mask.crop(box)
            inside = Image.new("1", before.size)
            ImageDraw.Draw(inside).polygon([(x - x0, y - y0) for x, y in ring], 255)
            mask.paste(ImageChops.logical_xor(before, inside), box)
        self.image.paste(rgb(fill), (left, top), mask)

    def _stroke(self, points: list[Point], stroke: str, width: float, ends: str) -> None:
        ink = rgb(stroke)
        if width < 2.5:
            self._pen.line(points, ink, max(1, round(width)))
            return
        # Pillow paints the pixels on a shape's edge too, which adds one to its width.
        half = (round(width) - 1) / 2
        for patch in _patches(points, half, ends):
            self._pen.polygon(patch, ink)
        if ends == "round":
            for point in points:
                self._pen.ellipse(_square(point, half + 0.5), ink)


def _square(centre: Point, radius: float) -> tuple[float, float, float, float]:
    reach = max(0, radius - 0.5)
    return centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach


def _patches(points: list[Point], half: float, ends: str) -> Iterator[list[Point]]:
    """Polygons that cover a stroke: one along each segment and, unless it is rounded, a mitre at each bend."""
    segments = [(start, end) for start, end in pairwise(points) if start != end]
    before: Point | None = None
    for index, ((x0, y0), (x1, y1)) in enumerate(segments):
        step = half / dist((x0, y0), (x1, y1))
        dx, dy = (x1 - x0) * step, (y1 - y0) * step
        if before and ends != "round":
            bx, by = before
            outward = -1 if bx * dy - by * dx < 0 else 1
            first, second = (by * outward, -bx * outward), (dy * outward, -dx * outward)
            spread = 1 + (bx * dx + by * dy) / half**2
            tip = (
                ((first[0] + second[0]) / spread, (first[1] + second[1]) / spread)
                if spread > 2 / MITRE_LIMIT**2
                else first
            )
            yield [(x0 + x, y0 + y) for x, y in ((0, 0), first, tip, second)]
        before = dx, dy
        if ends == "square" and index == 0:
            x0, y0 = x0 - dx, y0 - dy
        if ends == "square" and index == len(segments) - 1:
            x1, y1 = x1 + dx, y1 + dy
        yield [(x0 + dy, y0 - dx), (x1 + dy, y1 - dx), (x1 - dy, y1 + dx), (x0 - dy, y0 + dx)]


def _dashes(points: list[Point], scale: float) -> Iterator[list[Point]]:
    dash, period = DASH[0] * scale, sum(DASH) * scale
    gone = 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        length = dist((x0, y0), (x1, y1))
        for index in range(floor(gone / period), ceil((gone + length) / period)):
            start, end = max(0, index * period - gone), min(length, index * period + dash - gone)
            if start < end:
                yield [(x0 + (x1 - x0) * at / length, y0 + (y1 - y0) * at / length) for at in (start, end)]
        gone += length
