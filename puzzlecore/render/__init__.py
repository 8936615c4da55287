"""Draws any scene: one file for each output format.

The format for a suffix is the module of that name here, with a function `write(document, file)`.
"""

from __future__ import annotations

from puzzlecore.render.saving import check_target, save, suffixes

__all__ = ["check_target", "save", "suffixes"]
