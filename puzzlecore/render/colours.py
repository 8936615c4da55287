"""A scene's "#rrggbb" colours as numbers, and as a terminal's codes."""

from __future__ import annotations

import re
from functools import lru_cache

from puzzlecore.core.errors import PuzzleError, quoted

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_READABLE_CONTRAST = 0.4


@lru_cache(maxsize=4096)
def rgb(colour: str) -> tuple[int, int, int]:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise PuzzleError(f'a colour is written "#rrggbb", not {quoted(colour)}')
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = rgb(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


@lru_cache(maxsize=4096)
def ansi_style(ink: str | None, ground: str | None, bold: bool, exact: bool) -> str:
    """The codes for `ink` on `ground`. Unless the ink must be `exact`, it is changed where it would be hard to read."""
    if ink and not exact:
        if ground is None:
            # The terminal may be dark or light: only its own ink is sure to show in place of black or white.
            ink = None if max(rgb(ink)) < 90 or min(rgb(ink)) > 230 else _brightened(ink)
        elif abs(lightness(ink) - lightness(ground)) < _READABLE_CONTRAST:
            ink = "#000000" if lightness(ground) > 0.5 else "#ffffff"
    codes = ["1" if bold else "", f"38;5;{_nearest(ink)}" if ink else "", f"48;5;{_nearest(ground)}" if ground else ""]
    return ";".join(filter(None, codes))


def _brightened(colour: str) -> str:
    """A deep colour at full strength, which shows on black as well as on white."""
    if lightness(colour) >= _READABLE_CONTRAST:
        return colour
    return "#" + bytes(channel * 255 // max(rgb(colour)) for channel in rgb(colour)).hex()


def _nearest(colour: str) -> int:
    """The closest of the 256 colours that every terminal has: one of its colour cube, or of its greys."""
    channels = rgb(colour)
    steps = [min(range(6), key=lambda step: abs(_CUBE_LEVELS[step] - channel)) for channel in channels]
    grey = min(23, max(0, round((sum(channels) / 3 - 8) / 10)))
    cube_error = sum((_CUBE_LEVELS[step] - channel) ** 2 for step, channel in zip(steps, channels, strict=True))
    grey_error = sum((8 + 10 * grey - channel) ** 2 for channel in channels)
    return 232 + grey if grey_error < cube_error else 16 + 36 * steps[0] + 6 * steps[1] + steps[2]
