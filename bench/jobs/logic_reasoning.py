"""Published puzzles that reasoning cannot finish.

Every puzzle with one solution in the files KIND.jsonl under the folder that PUZZLECORE_CASES names is graded, and the
note gives the share whose grade has a `search` step. The time is the total for the grades. The last row times all the
hints of one large made puzzle.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial

import puzzlecore
from bench.harness import Row, best_time, peer_path, require
from puzzlecore.core.puzzle import Grade, Puzzle
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.grading import SEARCH


def _grades(puzzles: list[Puzzle]) -> list[Grade]:
    return [puzzle.grade() for puzzle in puzzles]


def measure() -> Iterator[Row]:
    folder = peer_path("PUZZLECORE_CASES", "published logic puzzles")
    for kind in ("star-battle", "slitherlink", "masyu", "hitori", "nurikabe"):
        if folder and (path := next(folder.rglob(f"{kind}.jsonl"), None)):
            cases = map(json.loads, path.read_text().splitlines())
            puzzles = [puzzlecore.parse(case["text"], kind) for case in cases if case["count"] == 1]
            seconds, grades = best_time(partial(_grades, puzzles), 1)
            searched = sum(SEARCH in dict(grade.techniques) for grade in grades)
            note = f"{searched} ({searched / len(grades):.0%}) need search"
            yield Row(f"Grade {len(grades)} {kind} cases", seconds, note=note)
    loop = puzzlecore.generate("slitherlink", size=30, difficulty="hard", seed=1)
    seconds, hints = best_time(lambda: list(loop._hints(None, Run())))
    require(not loop.check(hints[-1].grid), "the last hint's grid")
    yield Row(f"All {len(hints):,} hints of a hard 30x30 slitherlink", seconds)
