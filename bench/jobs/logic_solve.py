"""Logic puzzles, from text to proved unique.

Total time over each set, on one thread, beside CP-SAT with one worker, no LP relaxation and the models in
`bench/logic_cpsat.py`. Both sides parse the text, build a model, solve, and look for a second solution. Ours is the
best of three passes, so the part of a model that depends only on the board's size is already cached; CP-SAT runs once,
after a warm-up. "Made" puzzles come from `generate` at all four levels, as text grids.
"Cases" are the files KIND.jsonl under the folder that PUZZLECORE_CASES names, with `text` and `count` on each line. The
note gives the lowest ratio of any one puzzle, and our longest time. CP-SAT is stopped after 2 s on a puzzle, which
makes that ratio a lower bound. Its Nurikabe model is looser than the others, so that ratio flatters us.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import puzzlecore
from bench.harness import Row, best_time, peer_path, require
from bench.logic_tatham import our_kind
from puzzlecore.logic.engine.encoding import LEVELS

PATIENCE = 2  # seconds
SIDES = {
    "binox": (10, 14),
    "killer-sudoku": (6, 9),
    "jigsaw-sudoku": (7, 9),
    "calcudoku": (6, 9),
    "futoshiki": (6, 9),
    "troix": (9, 12),
    "sudoku": (9, 16),
    "akari": (10, 20),
    "hitori": (8, 10),
    "nurikabe": (8, 10),
    "nonogram": (10, 15),
    "shikaku": (10, 20),
    "masyu": (7, 12),
    "kakuro": (7, 9),
    "hashi": (10, 20),
    "sudoku-x": (6, 9),
    "star-battle": (10, 13),
    "slitherlink": (10, 20),
    "galaxies": (12, 15),
    "mirror-maze": (7, 10),
    "skyscrapers": (6, 7),
}


def _ours(text: str, kind: str) -> int:
    return puzzlecore.parse(text, kind=kind).count(2, threads=1)


def _theirs(text: str, kind: str) -> int | None:
    from bench.logic_cpsat import count_to_two

    return count_to_two(puzzlecore.parse(text, kind=kind), PATIENCE)


def _compare(job: str, kind: str, cases: list[tuple[str, int]], has_peer: bool) -> Row:
    ours, theirs, stopped = [], [], 0
    if has_peer:
        _theirs(min(cases, key=lambda case: len(case[0]))[0], kind)
    for text, count in cases:
        seconds, found = best_time(partial(_ours, text, kind))
        puzzle = puzzlecore.parse(text, kind=kind)
        solution = puzzle.solve()
        require(found == min(count, 2) and (solution is None or not puzzle.check(solution)), f"{job}: {text}")
        ours.append(seconds)
        if has_peer:
            seconds, verdict = best_time(partial(_theirs, text, kind), 1)
            require(verdict in (min(count, 2), None), f"CP-SAT on {job}: {text}")
            stopped += verdict is None
            theirs.append(seconds)
    if not has_peer:
        return Row(job, sum(ours))
    lowest = min(their / our for our, their in zip(ours, theirs, strict=True))
    note = f"lowest {lowest:.0f}x; longest {max(ours) * 1e3:.3g} ms" + f"; {stopped} stopped" * bool(stopped)
    return Row(job, sum(ours), "CP-SAT", sum(theirs), note=note)


def _made(kind: str, side: int, level: str, **options: Any) -> tuple[str, int]:
    return puzzlecore.generate(kind, size=side, difficulty=level, seed=1, **options).to_text(), 1


def measure() -> Iterator[Row]:
    has_peer = find_spec("ortools") is not None
    if not has_peer:
        print("not compared with CP-SAT: install ortools", file=sys.stderr)
    folder = peer_path("PUZZLECORE_CASES", "published logic puzzles")
    for name, sides in SIDES.items():
        kind, options = our_kind(name)
        made = [_made(kind, side, level, **options) for side in sides for level in LEVELS]
        yield _compare(f"{name}, {len(made)} made", kind, made, has_peer)
        if folder and (path := next(folder.rglob(f"{name}.jsonl"), None)):
            cases = [(case["text"], case["count"]) for case in map(json.loads, path.read_text().splitlines())]
            yield _compare(f"{name}, {len(cases)} cases", kind, cases, has_peer)
    for kind, side in (("slitherlink", 10), ("slitherlink", 32), ("slitherlink", 100), ("binox", 10), ("binox", 32)):
        yield _compare(f"Growth: {kind} {side}x{side}, hard", kind, [_made(kind, side, "hard")], False)
