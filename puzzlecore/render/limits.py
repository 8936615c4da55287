"""How much can be drawn."""

import warnings

from puzzlecore.core.errors import PuzzleWarning
from puzzlecore.core.limits import MAX_FILE_BYTES

MAX_TERMINAL_CELLS = 5_000_000
MAX_PNG_SIDE = 4096
MAX_SHEET_BOARDS = 1000
MAX_SHEET_PAGES = 24
MAX_ROWS_OR_COLUMNS = 100
MAX_TITLE_LETTERS = 500


def warn_if_too_large(text: bytes) -> None:
    if len(text) > MAX_FILE_BYTES:
        fault = f"this text has {len(text) / (1 << 20):,.0f} MB, and loading stops at {MAX_FILE_BYTES >> 20} MB"
        warnings.warn(f"{fault}; save fewer puzzles to a file, or a jigsaw as a zip", PuzzleWarning, stacklevel=5)


MAX_SHEETS = 1000
MAX_PUZZLES_ON_A_SHEET = 100
