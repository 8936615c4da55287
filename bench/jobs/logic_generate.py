"""Generating logic puzzles.

Mean time a puzzle on one thread, beside Simon Tatham's generators (Debian's `sgt-puzzles`, less their start-up) at the
same size and the matching level, which `grade` mostly rates the same as ours or easier.
Each of ours is then checked to have one solution and
the grade that was asked for. The rows with no peer show kinds and levels that he lacks, and growth at twice the
usual side.
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator
from typing import Any

import puzzlecore
from bench import logic_tatham as tatham
from bench.harness import Row, require

# For each side: how many puzzles, and our levels with his.
MATCHES = {
    "sudoku": {9: (20, "easy:b medium:i medium:a hard:e extreme:u"), 16: (6, "easy:b"), 25: (1, "easy:b")},
    "slitherlink": {10: (30, "easy:e medium:n hard:h"), 20: (4, "hard:h"), 30: (1, "hard:h")},
    "galaxies": {15: (40, "easy:n medium:u"), 25: (5, "easy:n medium:u")},
    "mirror-maze": {7: (20, "easy:e medium:n hard:t")},
    "skyscrapers": {6: (30, "easy:e medium:h hard:x extreme:u"), 9: (2, "medium:h")},
    "binox": {14: (30, "easy:t medium:n"), 20: (10, "medium:n")},
    # From here on, each of his levels stands beside the commonest grade of its puzzles.
    "sudoku-x": {9: (20, "easy:b medium:i medium:a hard:e extreme:u")},
    "killer-sudoku": {9: (30, "medium:t medium:b medium:i medium:a")},
    "jigsaw-sudoku": {9: (10, "easy:b medium:i medium:a medium:e extreme:u")},
    "calcudoku": {6: (100, "easy:e easy:n medium:h medium:x medium:u")},
    "futoshiki": {6: (100, "easy:t easy:e medium:k medium:x extreme:r")},
    "nonogram": {10: (1000, "easy:-"), 15: (500, "easy:-"), 25: (100, "medium:-")},
    "hashi": {10: (200, "easy:0 medium:1 hard:2"), 15: (100, "easy:0 medium:1 hard:2")},
    "akari": {10: (200, "easy:0 medium:1 hard:2")},
    "masyu": {10: (8, "easy:e medium:t")},
    "hitori": {8: (200, "easy:e medium:k")},
    "shikaku": {10: (200, "medium:-"), 15: (100, "medium:-")},
}
ALONE: list[tuple[str, int, int, dict[str, Any]]] = [
    ("star-battle", 10, 10, {"stars": 2}),
    ("troix", 12, 10, {}),
    ("nurikabe", 8, 10, {}),
    ("kakuro", 8, 10, {}),
    ("killer-sudoku", 9, 10, {}),
    ("jigsaw-sudoku", 9, 10, {}),
    ("calcudoku", 6, 100, {}),
    ("futoshiki", 6, 100, {}),
    ("nonogram", 15, 100, {}),
    ("star-battle", 20, 1, {"stars": 2}),
    ("troix", 24, 3, {}),
    ("binox", 28, 3, {}),
    ("sudoku", 16, 3, {}),
    ("slitherlink", 40, 3, {}),
    ("galaxies", 30, 3, {}),
    ("mirror-maze", 14, 3, {}),
    ("skyscrapers", 12, 1, {}),
]


def _ours(name: str, side: int, level: str, count: int, **options: Any) -> float:
    kind, options = tatham.our_kind(name)[0], options | tatham.our_kind(name)[1]
    puzzlecore.generate(kind, difficulty="easy", seed=0)  # imports
    began = time.perf_counter()
    puzzles = [puzzlecore.generate(kind, size=side, difficulty=level, seed=seed, **options) for seed in range(count)]
    seconds = time.perf_counter() - began
    for puzzle in puzzles:
        require(puzzle.is_unique() and puzzle.grade().difficulty == level, f"{level} {kind}: {puzzle.to_text()}")
    return seconds / count


def _mean(job: str, rows: list[Row]) -> Row:
    ours, theirs = (
        statistics.geometric_mean(times) for times in zip(*((r.ours, r.theirs or 0) for r in rows), strict=True)
    )
    return Row(f"**{job}, geometric mean**", ours, "Tatham", theirs)


def measure() -> Iterator[Row]:
    has_peer, means = tatham.is_installed(), []
    for kind, sides in MATCHES.items():
        rows = []
        for side, (number, levels) in sides.items():
            for level, letter in (pair.split(":") for pair in levels.split()):
                is_quick = level == "easy" and side < 10 and kind != "jigsaw-sudoku"
                count = number * (10 if is_quick else 1)  # or his start-up drowns the time
                theirs = tatham.game_ids(kind, side, letter, count)[1] / count if has_peer else None
                peer = f"{tatham.GAMES[kind].program} d{letter}".removesuffix(" d-")
                rows.append(Row(f"{kind} {side}x{side}, {level}", _ours(kind, side, level, count), peer, theirs))
        yield from rows
        if has_peer:
            means.append(_mean(kind, rows))
    if has_peer:
        yield from (*means, _mean("All kinds", means))
    for kind, side, count, options in ALONE:
        stars = f", {options['stars']} stars" if options else ""
        yield Row(f"{kind} {side}x{side}{stars}, hard", _ours(kind, side, "hard", count, **options))
