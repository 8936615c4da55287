"""The JSON form. It stands apart because msgspec is slow to import."""

import msgspec


class JigsawObject(msgspec.Struct, forbid_unknown_fields=True):
    bitmaps: dict[str, list[str]]
    shape: tuple[int, int] | None = None
