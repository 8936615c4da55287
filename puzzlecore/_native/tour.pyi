from typing import Literal, TypeAlias

from puzzlecore.core.running import Run

_Board: TypeAlias = tuple[int, int, tuple[tuple[int, int], ...], bytes]

def find(
    shape: _Board, first: int, start: int, end: int, closed: bool, seed: int, rounds: int, run: Run
) -> bytes | Literal[False] | None: ...
def scramble(shape: _Board, order: bytes, bites: int, drops: int, seed: int, run: Run) -> bytes: ...
def survey(shape: _Board, root: int, run: Run) -> tuple[int, list[tuple[int, int]]]: ...
