"""A path puzzle's JSON object."""

from typing import Annotated

from msgspec import Meta, Struct

_Coordinate = Annotated[int, Meta(ge=0, le=1 << 31)]


class CellObject(Struct, forbid_unknown_fields=True):
    row: _Coordinate
    col: _Coordinate


class ClueObject(CellObject, forbid_unknown_fields=True):
    val: _Coordinate


class PuzzleObject(Struct, forbid_unknown_fields=True):
    shape: _Coordinate | tuple[_Coordinate, _Coordinate]
    fixed_cells: list[ClueObject] | None = None
    holes: list[CellObject] | None = None
