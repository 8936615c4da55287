"""Text that runs right to left or joins its letters, set with the packages of the "scripts" extra.

python-bidi finds each letter's direction, HarfBuzz chooses and places the glyphs, and reportlab writes them.
reportlab's own `shapeStr` will not do: it guesses one direction for a whole text, and the codes that it gives to
ligatures depend on what the process has set before, so that the same input would not give the same bytes.
"""

from __future__ import annotations

import re
import struct
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate, chain, groupby
from typing import Any, NamedTuple

import uharfbuzz
from bidi import get_display
from reportlab.pdfbase import ttfonts

from puzzlecore.render.lettering import DIRECTION_MARKS, clings, needs_shaping

_reportlab: Any = ttfonts  # its stubs lack the names for shaping
if not hasattr(ttfonts, "ShapedStr"):
    raise ImportError("this reportlab is too old to set shaped text")


class Stretch(NamedTuple):
    """Letters of one script, direction and font, in the order in which they are read."""

    font: str
    text: str
    backwards: bool

    @property
    def width(self) -> float:
        return float(sum(place.x_advance for place in glyphs(self).__shapeData__)) / 1000


class GlyphFont(str):
    """Names a copy of a font in which every glyph has a code. reportlab opens it as it would a file."""

    def __new__(cls, path: str) -> GlyphFont:
        return super().__new__(cls, f"glyphs:{path}")

    def read(self) -> bytes:
        path = self.removeprefix("glyphs:")
        font, copy = _reportlab.TTFontFile(path), _reportlab.TTFontMaker()
        for tag in font.table:
            copy.add(tag, font.get_table(tag))
        ranges = [struct.pack(">3L", code, code, glyph) for glyph, code in _codes(path).items()]
        # One subtable, for Windows and all of Unicode, in format 12.
        header = struct.pack(">4HL2H3L", 0, 1, 3, 10, 12, 12, 0, 16 + 12 * len(ranges), 0, len(ranges))
        copy.add("cmap", header + b"".join(sorted(ranges)))
        return bytes(copy.makeStream())


def stretches(text: str, fonts_for: Callable[[str, str], list[str]]) -> list[Stretch]:
    """One line's stretches from left to right. `fonts_for(letters, script)` gives a font for each letter."""
    letters: list[tuple[int, str, str]] = []
    for level, char in zip(_levels(text), text, strict=True):
        if char not in DIRECTION_MARKS:
            letters.append((level, letters[-1][1] if letters and clings(char) else _script(char), char))
    levelled = []
    for (level, script), run in groupby(letters, key=lambda letter: letter[:2]):
        word = "".join(char for _, _, char in run)
        for font, part in groupby(zip(fonts_for(word, script), word, strict=True), key=lambda pair: pair[0]):
            levelled.append((level, Stretch(font, "".join(char for _, char in part), level % 2 == 1)))
    # Unicode's rule L2: from the deepest level up, whatever lies at that level or deeper is reversed.
    for depth in range(max((level for level, _ in levelled), default=0), 0, -1):
        parts = groupby(levelled, key=lambda pair: pair[0] >= depth)
        levelled = [pair for deep, part in parts for pair in list(part)[:: -1 if deep else 1]]
    return [stretch for _, stretch in levelled]


@lru_cache(maxsize=4096)
def glyphs(stretch: Stretch) -> Any:
    """A stretch as reportlab's ShapedStr: codes of its GlyphFont from left to right, each with its place."""
    font, codes = _harfbuzz_font(stretch.font), _codes(stretch.font)
    buffer = uharfbuzz.Buffer()
    buffer.add_str(stretch.text)
    buffer.direction = "rtl" if stretch.backwards else "ltr"
    buffer.language = "und"  # or the machine's locale would choose among a letter's forms
    buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    shown, places = "", []
    for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        lengths = (at.x_advance, at.y_advance, at.x_offset, at.y_offset, font.get_glyph_h_advance(glyph.codepoint))
        places.append(_reportlab.ShapeData(glyph.cluster, *(length * 1000 / font.face.upem for length in lengths)))
        shown += chr(codes[glyph.codepoint])
    return _reportlab.ShapedStr(shown, places)


def _levels(text: str) -> list[int]:
    """Each letter's level by Unicode's bidirectional algorithm; odd ones run right to left."""
    # python-bidi gives levels only in its report, and there one for each byte of UTF-8.
    report = str(get_display(text, debug=True)).rpartition("levels: [")[2]
    of_bytes = re.findall(r"\d+", report.partition("]")[0])
    return [int(of_bytes[end - 1]) for end in accumulate(len(char.encode()) for char in text)]


def _script(char: str) -> str:
    """Such as "hebrew", or "" for what all scripts share and for those that need no shaping."""
    name = unicodedata.name(char, "").lower()
    return "arabic" if "arabic" in name else name.partition(" ")[0] if needs_shaping(char) else ""


@cache
def _harfbuzz_font(path: str) -> Any:
    with open(path, "rb") as file:
        return uharfbuzz.Font(uharfbuzz.Face(file.read()))


@cache
def _codes(path: str) -> dict[int, int]:
    """A code for each glyph: its letter's where it has one, so that the text can be searched, or else a spare one."""
    font = _reportlab.TTFontFile(path)
    # reportlab writes a no-break space as a space, whatever its glyph.
    letters = {glyph: code for code, glyph in sorted(font.charToGlyph.items(), reverse=True) if code != 0xA0}
    spare = (code for code in chain(range(0xE000, 0xF900), range(0xF0000, 0x110000)) if code not in font.charToGlyph)
    return {glyph: letters.get(glyph) or next(spare) for glyph in range(len(font.hmetrics))}
