from puzzlecore._native.tour import _Board
from puzzlecore.core.running import Run

def count(shape: _Board, closed: bool, most_bytes: int, run: Run) -> int | None: ...
