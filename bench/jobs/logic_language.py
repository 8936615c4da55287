"""The rules language beside hand-written models.

Release 0.1 (commit 371072d) built each kind's model by hand; PUZZLECORE_RELEASE is the Python of an environment that
has it. The job is from text to proved unique on one thread, over the "made" puzzles of the table above. The two
processes take turns, and each puzzle counts with its best of 20.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from subprocess import PIPE, Popen

import puzzlecore
from bench.harness import Row, require
from bench.jobs.logic_solve import SIDES
from puzzlecore.logic.engine.encoding import LEVELS

_IN_RELEASE = ("binox", "troix", "sudoku", "star-battle", "slitherlink", "galaxies", "mirror-maze", "skyscrapers")
_TURNS = 5
_TIMER = """
import json, sys, timeit, puzzlecore
for line in sys.stdin:
    text, kind = json.loads(line)
    job = lambda: puzzlecore.parse(text, kind=kind).count(2, threads=1)
    print(min(timeit.repeat(job, number=1, repeat=4)), job(), flush=True)
"""


def _seconds(timer: Popen[str], text: str, kind: str) -> float:
    assert timer.stdin
    assert timer.stdout
    print(json.dumps([text, kind]), file=timer.stdin, flush=True)
    seconds, count = timer.stdout.readline().split()
    require(count == "1", f"{kind}: {text}")
    return float(seconds)


def measure() -> Iterator[Row]:
    if not (release := os.environ.get("PUZZLECORE_RELEASE")):
        print("not compared with release 0.1: set PUZZLECORE_RELEASE to its Python", file=sys.stderr)
        return
    with ExitStack() as stack:
        commands = ([python, "-I", "-c", _TIMER] for python in (sys.executable, release))
        timers = [stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, text=True)) for command in commands]
        for kind in _IN_RELEASE:
            sides = SIDES[kind]
            made = (
                puzzlecore.generate(kind, size=side, difficulty=level, seed=1) for side in sides for level in LEVELS
            )
            best = []
            for text in (puzzle.to_text() for puzzle in made):
                turns = [[_seconds(timer, text, kind) for timer in timers] for _ in range(_TURNS)]
                best.append([min(times) for times in zip(*turns, strict=True)])
            ours, theirs = map(sum, zip(*best, strict=True))
            yield Row(f"{kind}, {len(best)} made", ours, "release 0.1", theirs)
