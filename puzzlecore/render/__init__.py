"""Draws any scene: one file for each output format.

The format for a suffix is the module of that name here, with a function `write(document, file)`. One that sets
`DRAWS_LETTERS` has its titles checked against the fonts before any work is done.
"""

from __future__ import annotations

from puzzlecore.render.class_sets import save_sheets
from puzzlecore.render.saving import check_save, save, saved_text, suffixes

__all__ = ["check_save", "save", "save_sheets", "saved_text", "suffixes"]
