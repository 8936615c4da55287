"""Grades beside Tatham's levels.

Forty seeded puzzles at each level of Simon Tatham's games (Debian's `sgt-puzzles`). The note gives
Spearman's rank correlation between his level and `grade().score`, then our commonest grade at each of his levels.
Ties cap the correlation: at 0.87 for a game with two levels, and 0.94 with three. The time is the mean for one grade.
Killer Sudoku is left out, since his level does not say how hard its cages are.
Our levels' boundaries were set with puzzles from these same generators in view.
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator

import puzzlecore
from bench import logic_tatham as tatham
from bench.harness import Row, rank_correlation

SIDES = {"sudoku": 9, "slitherlink": 10, "galaxies": 10, "mirror-maze": 5, "skyscrapers": 6, "binox": 14}
SIDES |= {"jigsaw-sudoku": 9, "sudoku-x": 9, "calcudoku": 6, "futoshiki": 6}
SIDES |= {"hashi": 10, "akari": 10, "masyu": 8, "hitori": 8}
PER_LEVEL = 40


def measure() -> Iterator[Row]:
    for kind, side in SIDES.items() if tatham.is_installed() else ():
        game = tatham.GAMES[kind]
        ids = [tatham.game_ids(kind, side, letter, PER_LEVEL)[0] for letter in game.levels]
        began = time.perf_counter()
        grades = [[puzzlecore.parse(text, tatham.our_kind(kind)[0]).grade() for text in level] for level in ids]
        seconds = (time.perf_counter() - began) / (PER_LEVEL * len(ids))
        levels = [level for level, graded in enumerate(grades) for _ in graded]
        scores = [grade.score for graded in grades for grade in graded]
        correlation = rank_correlation(levels, scores)
        commonest = ", ".join(statistics.mode(grade.difficulty for grade in graded) for graded in grades)
        yield Row(f"{kind} {side}x{side} ({game.program})", seconds, note=f"**{correlation:.2f}**; {commonest}")
