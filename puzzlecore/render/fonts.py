"""Finds a TrueType font for every letter: the caller's own, then the Vera that reportlab brings, then the system's."""

from __future__ import annotations

import os
import struct
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby

import reportlab
from reportlab.pdfbase.ttfonts import TTFError, TTFontFile

from puzzlecore.core.errors import PuzzleError, quoted

_BUNDLED = os.path.join(os.path.dirname(reportlab.__file__), "fonts")
_SYSTEM_FOLDERS = (
    "~/.fonts",
    "~/.local/share/fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
# Tried first among the system's fonts, as (plain, bold): the nearest in looks to Vera, and wide in their letters.
_PREFERRED = (
    ("dejavusans.ttf", "dejavusans-bold.ttf"),
    ("verdana.ttf", "verdanab.ttf"),
    ("notosans-regular.ttf", "notosans-bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("arial unicode.ttf", "arial unicode.ttf"),
)
# The Indic scripts; Tibetan and Myanmar; Khmer and Mongolian.
_SHAPED_SCRIPTS = (range(0x900, 0xE00), range(0xF00, 0x10A0), range(0x1780, 0x18B0))


class Fonts:
    """The fonts of one document. A font is known by its path."""

    def __init__(self, own: str | None = None) -> None:
        if own is not None:
            with open(own, "rb"):
                if not _widths(own):
                    raise PuzzleError("this is not a TrueType font that may be embedded; give a .ttf file", own)
        self._own = [own] if own else []
        self._chosen: dict[tuple[str, bool], str | None] = {}
        self._runs: dict[tuple[str, bool], list[tuple[str, str]]] = {}

    def runs(self, text: str, bold: bool) -> list[tuple[str, str]]:
        """The text in stretches, each with the font that draws it."""
        if (text, bold) not in self._runs:
            letters = unicodedata.normalize("NFC", text)
            if any(map(_needs_shaping, letters)):
                raise PuzzleError(
                    f"{quoted(text)} is in a script that runs right to left or joins its letters, "
                    "which PDF and PNG files cannot show; SVG can"
                )
            fonts = [self._font_for(char, bold) for char in letters]
            if lacking := list(dict.fromkeys(char for char, font in zip(letters, fonts, strict=True) if not font)):
                names = ", ".join(f"{char} (U+{ord(char):04X})" for char in lacking[:8])
                raise PuzzleError(
                    f"no font here has {names}{', ...' if lacking[8:] else ''} for {quoted(text)}; "
                    "name a .ttf file that does with the font option"
                )
            pairs = groupby(zip(fonts, letters, strict=True), key=lambda pair: pair[0] or "")
            self._runs[text, bold] = [(font, "".join(char for _, char in run)) for font, run in pairs]
        return self._runs[text, bold]

    def measure(self, text: str, bold: bool) -> float:
        """The text's width at a font size of 1."""
        return sum(run_width(font, run) for font, run in self.runs(text, bold))

    def _font_for(self, char: str, bold: bool) -> str | None:
        if (char, bold) not in self._chosen:
            self._chosen[char, bold] = next(
                (font for font in self._candidates(bold) if ord(char) in _widths(font)), None
            )
        return self._chosen[char, bold]

    def _candidates(self, bold: bool) -> Iterator[str]:
        yield from self._own
        yield os.path.join(_BUNDLED, "VeraBd.ttf" if bold else "Vera.ttf")
        yield from _system_fonts(bold)


def _needs_shaping(char: str) -> bool:
    """Whether setting one glyph after another, left to right, would garble this letter's script."""
    return unicodedata.bidirectional(char) in ("R", "AL") or any(ord(char) in block for block in _SHAPED_SCRIPTS)


def run_width(font: str, text: str) -> float:
    widths = _widths(font)
    return sum([widths[ord(char)] for char in text]) / 1000


@cache
def _widths(path: str) -> dict[int, float]:
    """The letters that a font has, with their widths in thousandths. Empty for a font that cannot be embedded."""
    try:
        font = TTFontFile(path)
    except (TTFError, OSError, ValueError, LookupError, struct.error):
        return {}
    return {code: width for code, width in font.charWidths.items() if font.charToGlyph.get(code)}


@cache
def _system_fonts(bold: bool) -> list[str]:
    folders = (os.path.expandvars(os.path.expanduser(folder)) for folder in _SYSTEM_FOLDERS)
    paths = [
        os.path.join(parent, name)
        for folder in folders
        for parent, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith((".ttf", ".ttc"))
    ]
    preferred = [pair[bold] for pair in _PREFERRED]

    def rank(path: str) -> tuple[int, bool, bool, str]:
        name = os.path.basename(path).lower()
        place = preferred.index(name) if name in preferred else len(preferred)
        return place, "italic" in name or "oblique" in name, ("bold" in name) != bold, path

    return sorted(paths, key=rank)
