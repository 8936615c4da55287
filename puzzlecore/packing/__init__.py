"""Packing puzzles: IQ FIT, IQ Love, pentominoes, Soma and any game that a file describes."""

from __future__ import annotations

__all__ = ["Boards", "Game", "PackingPuzzle", "game_names", "load_game"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.packing.boards import Boards
    from puzzlecore.packing.game import Game, load_game
    from puzzlecore.packing.puzzle import PackingPuzzle
else:
    _HOMES = {"Boards": "boards", "Game": "game", "load_game": "game", "PackingPuzzle": "puzzle"}

    def __getattr__(name: str) -> object:
        # Listing the kinds imports this package, and should not load a kernel for that.
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"{__name__}.{_HOMES[name]}", fromlist=[name]), name)

    def __dir__() -> list[str]:
        return __all__


def game_names() -> list[str]:
    """The bundled games."""
    from puzzlecore.packing.catalogue import BUNDLED

    return list(BUNDLED)
