"""Sudoku grades beside outside ratings.

The note gives Spearman's rank correlation between `grade().score` and each rating, and the time is the mean for one
grade. PUZZLECORE_RATINGS names a folder with `sudoku-explainer.txt` and `players-time.txt`, which have a puzzle and its
rating on each line. The weights of the easy techniques were chosen with these same puzzles in view.
"""

from __future__ import annotations

from collections.abc import Iterator

import puzzlecore
from bench.harness import Row, best_time, peer_path, rank_correlation
from puzzlecore import Grade

SETS = {"sudoku-explainer": "Sudoku Explainer", "players-time": "players' times"}


def _graded(texts: tuple[str, ...]) -> tuple[float, list[Grade]]:
    puzzles = [puzzlecore.parse(text, "sudoku") for text in texts]
    seconds, grades = best_time(lambda: [puzzle.grade() for puzzle in puzzles])
    return seconds / len(grades), grades


def measure() -> Iterator[Row]:
    folder = peer_path("PUZZLECORE_RATINGS", "rated Sudokus")
    for name, label in SETS.items() if folder else ():
        assert folder is not None
        texts, numbers = zip(*map(str.split, (folder / f"{name}.txt").read_text().splitlines()), strict=True)
        (seconds, grades), ratings = _graded(texts), list(map(float, numbers))
        note = f"**{rank_correlation(ratings, [grade.score for grade in grades]):.3f}**"
        if name == "sudoku-explainer":
            middling = [dict(grade.techniques) for grade, it in zip(grades, ratings, strict=True) if 3 <= it <= 4.6]
            named = sum(not {"long what-if", "search"} & used.keys() for used in middling)
            note += f"; named techniques finish {named} of the {len(middling)} rated 3.0 to 4.6"
        yield Row(f"{len(grades)} puzzles, {label}", seconds, note=note)
