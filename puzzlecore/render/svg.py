"""Scenes as SVG, for files, web pages and Jupyter."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import BinaryIO

from puzzlecore.core.scene import PAPER, Dot, Line, Point, Polygon, Scene, Shape
from puzzlecore.render.colours import rgb
from puzzlecore.render.document import Document
from puzzlecore.render.lettering import estimate, one_line, right_to_left
from puzzlecore.render.page import DASH, HALF_CAPITAL, MITRE_LIMIT, Label, Page, Picture
from puzzlecore.render.sheet import CELL_PIXELS, lone_picture, sheet

_FONTS = "'DejaVu Sans', 'Bitstream Vera Sans', Verdana, sans-serif"
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_LONGEST_SHOWN_SIDE = 2000


def to_svg(scene: Scene, *, letters: bool = False, cell: float = CELL_PIXELS) -> str:
    """An <svg> element, at `cell` pixels to the board unit. `letters` shows the scene's labels."""
    return _page(lone_picture(Picture.of(scene, letters), cell), "")


def write(document: Document, file: BinaryIO) -> None:
    file.write(_page(sheet(document, estimate), document.title).encode())


def _page(page: Page, title: str) -> str:
    shown = min(1, _LONGEST_SHOWN_SIDE / max(page.width, page.height))
    width, height = _number(page.width), _number(page.height)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_number(page.width * shown)}" '
        f'height="{_number(page.height * shown)}" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="{_FONTS}" stroke-miterlimit="{MITRE_LIMIT}">',
        *([f"<title>{_text(title)}</title>"] if title else []),
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
    ]
    for picture, left, top, scale in page.pictures:
        parts.append(f'<g transform="translate({_number(left)} {_number(top)})">')
        parts += shape_elements(picture.shapes, scale)
        parts.append("</g>")
    parts += map(_label, page.labels)
    return "\n".join([*parts, "</svg>\n"])


def shape_elements(shapes: tuple[Shape, ...], scale: float) -> Iterator[str]:
    """Neighbours in the same style share a group, which keeps large boards small."""
    for style, run in groupby(shapes, key=lambda shape: _style(shape, scale)):
        yield f"<g {style}>{''.join(_element(shape, scale) for shape in run)}</g>"


def _style(shape: Shape, scale: float) -> str:
    if isinstance(shape, Line):
        ends = "round" if shape.rounded else "butt" if shape.dashed else "square"
        style = f'{_paint(None, shape.stroke, shape.width * scale)} stroke-linecap="{ends}"'
        style += ' stroke-linejoin="round"' if shape.rounded else ""
        return style + (f' stroke-dasharray="{_pair(DASH, scale)}"' if shape.dashed else "")
    if isinstance(shape, (Polygon, Dot)):
        return _paint(shape.fill, shape.stroke, shape.width * scale)
    return _type_style(shape.size * scale, shape.fill, shape.bold, "centre")


def _element(shape: Shape, scale: float) -> str:
    if isinstance(shape, Line):
        return f'<path d="{_path(shape.points, scale)}"/>'
    if isinstance(shape, Polygon):
        rings = "".join(f"{_path(ring, scale)}Z" for ring in (shape.points, *shape.holes) if ring)
        return f'<path d="{rings}" fill-rule="evenodd"/>' if shape.holes else f'<path d="{rings}"/>'
    x, y = shape.centre
    if isinstance(shape, Dot):
        return f'<circle cx="{_number(x * scale)}" cy="{_number(y * scale)}" r="{_number(shape.radius * scale)}"/>'
    baseline = y + HALF_CAPITAL * shape.size
    return f'<text x="{_number(x * scale)}" y="{_number(baseline * scale)}">{_text(shape.text)}</text>'


def _label(label: Label) -> str:
    style = _type_style(label.size, label.fill, label.bold, label.align)
    # An embedding sets the line's direction. The `direction` attribute would also swap its anchors.
    is_mixed = right_to_left(label.text) and not all(map(right_to_left, label.text.replace(" ", "")))
    text = f"\u202b{_text(label.text)}\u202c" if is_mixed else _text(label.text)
    return f'<text x="{_number(label.x)}" y="{_number(label.baseline)}" {style}>{text}</text>'


@lru_cache(maxsize=1024)
def _paint(fill: str | None, stroke: str | None, width: float) -> str:
    return f'fill="{_colour(fill)}"' + (
        f' stroke="{_colour(stroke)}" stroke-width="{_number(width)}"' if stroke else ""
    )


@lru_cache(maxsize=1024)
def _type_style(size: float, fill: str, bold: bool, align: str) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return f'font-size="{_number(size)}" fill="{_colour(fill)}" text-anchor="{_ANCHORS[align]}"{weight}'


def _colour(colour: str | None) -> str:
    return f"#{bytes(rgb(colour)).hex()}" if colour else "none"


def _path(points: tuple[Point, ...], scale: float) -> str:
    return "M" + " ".join([_pair(point, scale) for point in points])


def _pair(point: Point, scale: float) -> str:
    return f"{_number(point[0] * scale)} {_number(point[1] * scale)}"


@lru_cache(maxsize=8192)
def _number(value: float) -> str:
    return f"{value:z.2f}".rstrip("0").removesuffix(".")


def _text(text: str) -> str:
    # XML has no way to write these two.
    return escape(one_line(text)).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
