"""An answer's three forms: the lines of solution.txt, a grid of those lines, and a layout."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.text import Source
from puzzlecore.jigsaw.pieces import EMPTY, Layout

NO_PIECE = "."
ANGLES = ("0", "90", "180", "270")
TURNS = {angle: turns for turns, angle in enumerate(ANGLES)}
_LINE = re.compile(r'\s*"?(.{1,255}?\.pbm)"?[\s,;]+"?([^\s,;"]+)"?[\s,;]*', re.IGNORECASE)


def in_rows(tokens: Sequence[str], width: int) -> Grid:
    return tuple(tuple(tokens[start : start + width]) for start in range(0, len(tokens), width))


def grid_of(layout: Layout, names: Sequence[str], width: int) -> Grid:
    return in_rows([NO_PIECE if at == EMPTY else f"{names[at >> 2]} {ANGLES[at & 3]}" for at in layout], width)


def layout_of(grid: Grid, names: Sequence[str]) -> list[int]:
    numbers = {name: 4 * number for number, name in enumerate(names)}
    layout = []
    for token in chain.from_iterable(grid):
        name, _, angle = token.rpartition(" ")
        if token != NO_PIECE and (name not in numbers or angle not in TURNS):
            raise PuzzleError(f"expected one of the pieces and 0, 90, 180 or 270, not {quoted(token)}")
        layout.append(EMPTY if token == NO_PIECE else numbers[name] + TURNS[angle])
    return layout


def answer_text(grid: Grid) -> str:
    return "\n".join(chain.from_iterable(grid)) + "\n"


def read_lines(source: Source, places: int) -> list[str]:
    """A token for each place. Those that the text does not reach are empty."""
    tokens: list[str] = []
    for index, (number, line) in enumerate(source.content()):
        match = _LINE.fullmatch(line)
        if match is None and line.strip() != NO_PIECE:
            if index == 0 and ".pbm" not in line.lower():  # a title, or a spreadsheet's column names
                continue
            raise source.error(f"expected a piece and its angle, as in 'p0044.pbm 270', not {quoted(line)}", number)
        if len(tokens) == places:
            raise source.error(f"this line is one too many: the board has {places} places", number)
        tokens.append(f"{match[1]} {match[2]}" if match else NO_PIECE)
    return tokens + [NO_PIECE] * (places - len(tokens))
