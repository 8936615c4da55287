"""The JSON form. It stands apart because msgspec is slow to import."""

import msgspec


class PointObject(msgspec.Struct, forbid_unknown_fields=True):
    row: int
    col: int


class ZukeiObject(msgspec.Struct, forbid_unknown_fields=True):
    shape: tuple[int, int]
    points: list[PointObject]
    find: str | None = None
    inclusive: bool = False
