"""Finds kinds and renderers by name, so that adding one edits no shared file and core imports neither.

Each family has a module `kinds` with `names()`, and `find(name)`, which returns a Kind or None.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from puzzlecore.core.errors import PuzzleError, unknown_name
from puzzlecore.core.kind import Kind
from puzzlecore.core.text import plain_name

_FAMILIES = ("packing", "logic", "paths", "zukei", "jigsaw", "exact_cover")
_found: dict[str, Kind] = {}


def kind_names() -> list[str]:
    return [name for family in _families() for name in family.names()]


def all_kinds() -> list[Kind]:
    return [find_kind(name) for name in kind_names()]


def find_kind(name: str | os.PathLike[str] | Kind) -> Kind:
    """The kind with this name, or the packing game in this file."""
    if isinstance(name, Kind):
        return name
    name = os.fspath(name)
    if name in _found:
        return _found[name]
    spelling = plain_name(name)
    for family in _families():
        if spelling in family.names():
            return _found.setdefault(name, family.find(spelling))
    for family in _families():
        kind: Kind | None = family.find(name)
        if kind is not None:
            return kind
    raise PuzzleError(unknown_name("kind of puzzle", name, kind_names()))


def renderer(name: str) -> ModuleType:
    return import_module(f"puzzlecore.render.{name}")


def _families() -> Iterator[ModuleType]:
    for family in _FAMILIES:
        if find_spec(f"puzzlecore.{family}") and find_spec(f"puzzlecore.{family}.kinds"):
            yield import_module(f"puzzlecore.{family}.kinds")
