"""Logic puzzles on a grid, one module for each kind."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType

__all__: list[str] = []


def __getattr__(name: str) -> ModuleType:
    if name.replace("_", "-") in import_module(f"{__name__}.kinds").names():
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
