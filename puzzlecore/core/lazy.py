"""Public names that load on first use. Listing the kinds imports every family, and must not load their kernels."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence


def lazy_names(
    package: str, homes: Mapping[str, Sequence[str]], submodules: Sequence[str] = ()
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`. `homes` says which of its modules has which names."""

    def submodule(name: str) -> object:
        __import__(f"{package}.{name}")
        return sys.modules[f"{package}.{name}"]

    def get(name: str) -> object:
        if name in submodules:
            return submodule(name)
        for home, names in homes.items():
            if name in names:
                value = getattr(submodule(home), name)
                setattr(sys.modules[package], name, value)
                return value
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return get, lambda: sorted([*sys.modules[package].__all__, *submodules])
