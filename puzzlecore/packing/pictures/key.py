"""A game's pieces on their own: the key that names them, and the tray under a printed puzzle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from colorsys import rgb_to_hls
from functools import lru_cache
from math import ceil, sqrt
from typing import TYPE_CHECKING

from puzzlecore.core.errors import printable
from puzzlecore.core.scene import INK, Scene, Shape, Text, moved
from puzzlecore.packing.model.shapes import NO_COLOUR, _characters
from puzzlecore.packing.pictures.characters import Characters
from puzzlecore.packing.pictures.greys import LOOSE
from puzzlecore.packing.pictures.paints import BLACK, Colour, blend, in_hex
from puzzlecore.packing.pictures.perspective import Lump, clearest, in_perspective
from puzzlecore.packing.pictures.scenes import LEAST_IN_PRINT, LETTER_WIDTH, QUIET_INK, Picture, bounds, picture_of

if TYPE_CHECKING:
    from puzzlecore.packing.grids import Mark
    from puzzlecore.packing.model.layout import Layout
    from puzzlecore.packing.model.pieces import Piece

_TRAY_SCALE = 0.4
_HUES = {15: "red", 42: "orange", 68: "yellow", 165: "green", 190: "turquoise", 255: "blue", 295: "purple", 345: "pink"}
_COLOUR_WORDS = {"brown", "grey", "gray", "black", "white", "cyan", "magenta", "violet", "lime", "teal", "aqua"}


def heading(piece: Piece) -> str:
    """Its colour, unless its name says that, its name, and its copies."""
    known = _COLOUR_WORDS | set(_HUES.values())
    colour = "" if known.intersection(piece.name.lower().replace("-", " ").split()) else _colour_name(piece.rgb)
    return ", ".join(filter(None, (printable(piece.name), colour, _copies(piece.least, piece.copies))))


def terminal_scenes(layout: Layout, piece: Piece) -> Iterator[Scene]:
    """One for each of a piece's shapes, with its layers side by side."""
    badges = picture_of(layout).badges
    for marks in _drawings(piece):
        width = max(col for _, col, _ in marks) + 2
        lefts = range(0, width * (max(layer for _, _, layer in marks) + 1), width)
        characters = Characters(layout.lattice, lefts, len(piece.letter))
        words = {mark: badges[colour].glyph if colour in badges else piece.letter for mark, colour in marks.items()}
        shapes = list(characters.piece(words, piece.rgb))
        rows = {row for row, _, _ in marks}
        shapes += [Text((left - 0.5, row + 0.5), "|", medium="terminal") for left in lefts[1:] for row in rows]
        yield Scene(tuple(shapes), tight=not layout.lattice.HAS_COLUMNS)


def key_scene(layout: Layout) -> Scene:
    """Every piece over its letter and heading, in a table."""
    picture, size = picture_of(layout), 0.42
    figures = [moved(_figure(picture, piece), scale=0.8 / picture.unit) for piece in layout.pieces]
    headings = [heading(piece) for piece in layout.pieces]
    boxes = [bounds(figure) for figure in figures]
    width = max(*(right - left for left, _, right, _ in boxes), max(map(len, headings)) * size * LETTER_WIDTH) + 1
    tallest = max(bottom - top for _, top, _, bottom in boxes)
    columns = max(1, min(len(figures), round(sqrt(len(figures) * (tallest + 2) / width))))
    shapes: list[Shape] = []
    floor = 0.0
    for first in range(0, len(figures), columns):
        floor += max(bottom - top for _, top, _, bottom in boxes[first : first + columns]) + 2.2
        for index in range(first, min(first + columns, len(figures))):
            (left, _, right, bottom), x = boxes[index], (index - first) * width
            shapes += moved(figures[index], by=(x - (left + right) / 2, floor - bottom))
            shapes.append(Text((x, floor + 0.55), layout.pieces[index].letter, 0.55, bold=True))
            shapes.append(Text((x, floor + 1.15), headings[index], size, QUIET_INK))
    return Scene(tuple(shape for shape in shapes if shape.medium != "label"))


def tray(picture: Picture, left_over: Mapping[Piece, tuple[int, int | None]], width: float) -> list[Shape]:
    """Small pieces, each with its least and most copies, in centred rows about as wide as `width`, from (0, 0) down."""
    usual = (int(any(least for least, _ in left_over.values())), 1)
    figures = [_small_figure(picture, piece, "" if n == usual else _count(*n)) for piece, n in left_over.items()]
    boxes = [bounds(figure) for figure in figures]
    gap = (0.75 if any(piece.layouts[1:] for piece in left_over) else 0.4) * picture.unit
    widths = [right - left + gap for left, _, right, _ in boxes]
    area = sum(wide * (bottom - top + gap) for wide, (_, top, _, bottom) in zip(widths, boxes, strict=True))
    lines = ceil(sum(widths) / max(width + gap, sqrt(2.5 * area)))
    rows: list[list[int]] = [[] for _ in range(lines)]
    done = 0.0
    for index, wide in enumerate(widths):
        rows[int((done + wide / 2) / sum(widths) * lines)].append(index)
        done += wide
    shapes, y = [], 0.0
    for row in filter(None, rows):
        x, height = (gap - sum(widths[index] for index in row)) / 2, max(boxes[at][3] - boxes[at][1] for at in row)
        for index in row:
            left, _, _, bottom = boxes[index]
            shapes += moved(figures[index], by=(x - left, y + height - bottom))
            x += widths[index]
        y += height + 0.2 * picture.unit
    return shapes


@lru_cache(maxsize=2048)
def _small_figure(picture: Picture, piece: Piece, count: str) -> list[Shape]:
    """Its letter stands under it, where it can be read."""
    drawn = [shape for shape in _figure(picture, piece) if shape.medium != "label"]
    shapes, size = moved(drawn, scale=_TRAY_SCALE), picture.legible(0.3) * picture.unit
    left, _, right, bottom = bounds(shapes)
    place = ((left + right) / 2, bottom + 0.8 * size)
    if count:
        return [*shapes, Text(place, f"{piece.letter}: {count}", size, QUIET_INK, medium="picture")]
    return [*shapes, Text(place, piece.letter, size, bold=True, medium="label")]


def _count(least: int, most: int | None) -> str:
    if most is None:
        return f"{least}+" if least else "any"
    return str(most) if least == most else f"{least}\u2013{most}"


def _figure(picture: Picture, piece: Piece) -> list[Shape]:
    """A piece's shapes side by side, turned as the board is."""
    shapes: list[Shape] = []
    x, size = 0.0, (LEAST_IN_PRINT / _TRAY_SCALE if picture.in_print else 0.6) * picture.unit
    for marks in _drawings(piece):
        drawn = _drawn(picture, piece, marks)
        left, top, right, bottom = bounds(drawn)
        if shapes:
            shapes.append(Text((x - size, 0), "or", size, QUIET_INK, medium="picture"))
        shapes += moved(drawn, by=(x - left, -(top + bottom) / 2))
        x += right - left + 2 * size
    return shapes


def _drawn(picture: Picture, piece: Piece, marks: dict[Mark, str]) -> list[Shape]:
    layout, paint = picture.layout, LOOSE if picture.in_print else piece.rgb
    colours = {point: colour for mark, colour in marks.items() for point in layout.lattice.points_at(*mark)}
    badges = {point: picture.badges[colour] for point, colour in colours.items() if colour != NO_COLOUR}
    if any("|" in row for other in layout.pieces for rows in other.layouts for row in rows):
        posed = dict(zip(colours, clearest(layout, list(colours)), strict=True))
        badges = {posed[point]: badge for point, badge in badges.items()}
        return in_perspective(picture, [Lump("", list(posed.values()), paint, badges)])
    shapes = list(picture.body(list(colours), paint, _TRAY_SCALE))
    if not picture.has_balls:
        ink = INK if picture.in_print else in_hex(blend(paint, BLACK, 0.3))
        shapes += picture.ridges([picture.face(point) for point in colours], ink)
    shapes += [shape for point in badges for shape in picture.badge(colours[point], picture.centre(point))]
    return moved(shapes, turn=picture.turn)


def _drawings(piece: Piece) -> Iterator[dict[Mark, str]]:
    """The marks of each of its layouts, with their colours."""
    for number, rows in enumerate(piece.layouts):
        colours = _characters(piece._cell_colours[number]) if piece._cell_colours else {}
        yield {mark: colours.get(mark, NO_COLOUR) for mark in _characters(rows)}


def _copies(least: int, most: int | None) -> str:
    if most is None:
        return f"{least} or more copies" if least else "any number"
    if most == 1:
        return "" if least else "optional"
    return f"{most} copies" if least == most else f"{least} to {most} copies"


def _colour_name(colour: Colour) -> str:
    hue, light, saturation = rgb_to_hls(*(channel / 255 for channel in colour))
    if saturation < 0.15 or not 0.08 < light < 0.95:
        return "black" if light < 0.2 else "white" if light > 0.9 else "grey"
    name = next((name for below, name in _HUES.items() if 360 * hue < below), "red")
    if name == "orange" and light < 0.45:
        return "brown"
    return f"dark {name}" if light < 0.38 else f"light {name}" if light > 0.66 else name
