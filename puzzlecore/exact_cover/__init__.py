"""Exact cover with secondary items and colours, for problems of any origin."""

from __future__ import annotations

__all__ = ["Coloured", "Problem"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.exact_cover.problem import Coloured, Problem
else:
    # Listing the kinds imports this package, and should not load the solver.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from puzzlecore.exact_cover import problem

        globals()[name] = value = getattr(problem, name)
        return value

    def __dir__() -> list[str]:
        return __all__
