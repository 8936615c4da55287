"""A path puzzle's JSON object."""

from msgspec import Struct


class CellObject(Struct, forbid_unknown_fields=True):
    row: int
    col: int


class ClueObject(CellObject, forbid_unknown_fields=True):
    val: int


class PuzzleObject(Struct, forbid_unknown_fields=True):
    shape: int | tuple[int, int]
    fixed_cells: list[ClueObject] | None = None
    holes: list[CellObject] | None = None
