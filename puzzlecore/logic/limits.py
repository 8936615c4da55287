"""Limits on logic puzzles, well above the largest that are published."""

from __future__ import annotations

from puzzlecore.core.limits import whole_number

MAX_SIDE = 256
MAX_LATIN_SIDE = 64  # Sudoku and Skyscrapers, whose models grow with the cube of the side
MAX_SYMBOL_SIDE = 120  # Binox and Troix, which compare lines in pairs
MAX_PUZZLE_CHARS = 1 << 20  # one grid, game ID or URL
MAX_LOOP_LAYER_BYTES = 400 << 20  # each of the two tables that count loops


def check_shape(rows: int, cols: int, most: int = MAX_SIDE) -> None:
    whole_number(rows, "the number of rows", 1, most)
    whole_number(cols, "the number of columns", 1, most)
