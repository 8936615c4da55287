"""Finds a TrueType font for every letter: the caller's own, then the Vera that reportlab brings, then the system's."""

from __future__ import annotations

import os
import struct
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

import reportlab
from reportlab.pdfbase.ttfonts import TTFError, TTFontFile

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.render.lettering import DIRECTION_MARKS, JOINERS, needs_shaping

if TYPE_CHECKING:
    from puzzlecore.render.shaping import Stretch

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


class Fonts:
    """The fonts of one document. A font is known by its path."""

    def __init__(self, own: str | None = None) -> None:
        if own is not None:
            with open(own, "rb"):
                if not _widths(own):
                    raise PuzzleError("this is not a TrueType font that may be embedded; give a .ttf file", own)
        self._own = [own] if own else []
        self._chosen: dict[tuple[str, bool, str], str | None] = {}
        self._runs: dict[tuple[str, bool], list[tuple[str, str]]] = {}
        self._stretches: dict[tuple[str, bool], list[Stretch]] = {}

    def runs(self, text: str, bold: bool) -> list[tuple[str, str]]:
        """The text in parts from left to right, each with the font that draws it.

        Where the text needs shaping, the fonts and parts are of kinds that only reportlab can use.
        """
        if (text, bold) not in self._runs:
            if needs_shaping(text):
                # Spaces at the end stay on the right, where they move nothing.
                words = text.rstrip(" ")
                stretches = self.stretches(words, bold)
                from puzzlecore.render.shaping import GlyphFont, glyphs

                shaped: list[tuple[str, str]] = [(GlyphFont(stretch.font), glyphs(stretch)) for stretch in stretches]
                self._runs[text, bold] = shaped + self.runs(text[len(words) :], bold)
            else:
                letters = "".join(char for char in unicodedata.normalize("NFC", text) if char not in DIRECTION_MARKS)
                pairs = groupby(zip(self._fonts_for(letters, bold, text), letters, strict=True), lambda pair: pair[0])
                self._runs[text, bold] = [(font, "".join(char for _, char in run)) for font, run in pairs]
        return self._runs[text, bold]

    def stretches(self, text: str, bold: bool) -> list[Stretch]:
        """A text that needs shaping, in parts from left to right."""
        if (text, bold) not in self._stretches:
            try:
                from puzzlecore.render.shaping import stretches
            except ImportError:
                raise PuzzleError(
                    f"{quoted(text)} is in a script that runs right to left or joins its letters, "
                    "which PDF and PNG files can show only with an extra: pip install 'puzzlecore[scripts]'"
                ) from None
            self._stretches[text, bold] = stretches(
                unicodedata.normalize("NFC", text), lambda word, script: self._fonts_for(word, bold, text, script)
            )
        return self._stretches[text, bold]

    def measure(self, text: str, bold: bool) -> float:
        """The text's width at a font size of 1."""
        if needs_shaping(text):
            return sum(stretch.width for stretch in self.stretches(text.rstrip(" "), bold))
        return sum(run_width(font, run) for font, run in self.runs(text, bold))

    def _fonts_for(self, letters: str, bold: bool, text: str, script: str = "") -> list[str]:
        """A font for each of some letters of `text`. A `script` joins only within a font, so it gets just one."""
        if script and (font := self._font_for(letters, bold, script)):
            return [font] * len(letters)
        fonts = [self._font_for(char, bold, script) or "" for char in letters]
        if lacking := list(dict.fromkeys(char for char, font in zip(letters, fonts, strict=True) if not font)):
            names = ", ".join(f"{char} (U+{ord(char):04X})" for char in lacking[:8])
            raise PuzzleError(
                f"no font here has {names}{', ...' if lacking[8:] else ''} for {quoted(text)}; "
                "name a .ttf file that does with the font option"
            )
        return fonts

    def _font_for(self, letters: str, bold: bool, script: str) -> str | None:
        if (letters, bold, script) not in self._chosen:
            codes = {ord(char) for char in letters if not (script and char in JOINERS)}
            self._chosen[letters, bold, script] = next(
                (font for font in self._candidates(bold, script) if codes <= _widths(font).keys()), None
            )
        return self._chosen[letters, bold, script]

    def _candidates(self, bold: bool, script: str) -> Iterator[str]:
        yield from self._own
        if script:
            made_for_it = f"notosans{script}-{'bold' if bold else 'regular'}.ttf"
            yield from (path for path in _system_fonts(bold) if os.path.basename(path).lower() == made_for_it)
        yield os.path.join(_BUNDLED, "VeraBd.ttf" if bold else "Vera.ttf")
        yield from _system_fonts(bold)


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
