"""A setter's tools on 9x9 Sudokus.

Thirty seeded hard puzzles, whole, with some clues dropped, or with one mistyped. The time is the mean for one puzzle.
Five of each set's true candidates are checked by giving each candidate in turn to the 9x9 kernel.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

import puzzlecore
from bench.harness import Row, best_time, require

PUZZLES = 30


def _changed(puzzle: Any, cells: dict[int, int]) -> Any:
    return puzzlecore.parse("".join(str(cells.get(at, it) or ".") for at, it in enumerate(puzzle.givens)), "sudoku")


def _less(puzzle: Any, number: int) -> Any:
    return _changed(puzzle, dict.fromkeys([at for at, it in enumerate(puzzle.givens) if it][::-2][:number], 0))


def _one_by_one(puzzle: Any) -> list[tuple[str, ...]]:
    def values(at: int) -> tuple[str, ...]:
        return tuple(str(it) for it in range(1, 10) if _changed(puzzle, {at: it}).count(1))

    return [(str(given),) if given else values(at) for at, given in enumerate(puzzle.givens)]


def _mistyped(puzzle: Any) -> Any:
    """With one wrong given that breaks no rule on sight."""
    wrong = (_changed(puzzle, {at: it}) for at, given in enumerate(puzzle.givens) if given for it in range(1, 10))
    return next(
        it for it in wrong if not it.count(1) and all(fault.rule == "incomplete" for fault in it.check([["?"] * 9] * 9))
    )


def _each(method: str, puzzles: list[Any]) -> list[Any]:
    return [getattr(puzzle, method)() for puzzle in puzzles]


def measure() -> Iterator[Row]:
    puzzles = [puzzlecore.generate("sudoku", difficulty="hard", seed=seed) for seed in range(PUZZLES)]
    for dropped in (0, 2, 6, 12):
        drafts = [_less(puzzle, dropped) for puzzle in puzzles]
        seconds, found = best_time(partial(_each, "possibilities", drafts))
        require(all([*it.values.values()] == _one_by_one(it.puzzle) for it in found[:5]), "the true candidates")
        varying = sum(len(it.cells) for it in found) / PUZZLES
        yield Row(f"true candidates, {dropped} clues dropped", seconds / PUZZLES, note=f"{varying:.0f} cells vary")
    yield Row("redundant clues", best_time(partial(_each, "redundant_clues", puzzles))[0] / PUZZLES)
    drafts = [draft for puzzle in puzzles if not (draft := _less(puzzle, 2)).is_unique()]
    yield Row("deciding clues", best_time(partial(_each, "deciding_clues", drafts))[0] / len(drafts))
    seconds, clashes = best_time(partial(_each, "clashing_clues", list(map(_mistyped, puzzles))))
    proved = sum(clash.is_minimum for clash in clashes)
    yield Row("clashing clues, one wrong given", seconds / PUZZLES, note=f"{proved} of {PUZZLES} proved minimum")
