"""Cells and clues as JSON objects."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import Any

from puzzlecore.core.scene import Cell


def cell_objects(cells: Iterable[Cell]) -> list[dict[str, int]]:
    return [{"row": row, "col": col} for row, col in cells]


def clue_objects(board: Iterable[Any], cols: int, wanted: Container[Any]) -> list[dict[str, Any]]:
    return [{"row": at // cols, "col": at % cols, "val": value} for at, value in enumerate(board) if value in wanted]
