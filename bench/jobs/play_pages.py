"""Writing play pages, hints included.

PUZZLECORE_RELEASE is the Python of an environment that has release 0.1 (commit 371072d). That release makes the
puzzles, of its own kinds, so both sides save the same ones, each in a new process. Only `save` is timed. The release
has one thread for it; ours is measured on one core and on all. PUZZLECORE_PAGE_PUZZLES shortens the mixed page.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from bench.harness import Row, require

_KINDS = (
    *("iqfit", "iqlove", "binox", "troix", "sudoku", "star-battle", "slitherlink", "galaxies", "mirror-maze"),
    *("skyscrapers", "kixote", "hidato", "numbrix", "zukei"),
)
_MAKER = """
import ast, json, sys, puzzlecore
wishes = ast.literal_eval(sys.stdin.read())
print(json.dumps([(kind, puzzlecore.generate(kind, **wish).to_text()) for kind, wish in wishes]))
"""
_TIMER = """
import json, os, re, sys, time, puzzlecore
if sys.argv[2] == "one":
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
puzzles = [puzzlecore.parse(text, kind=kind) for kind, text in json.load(sys.stdin)]
save, began = puzzlecore.save, time.perf_counter()
save(puzzles, sys.argv[1])
seconds = time.perf_counter() - began
data = re.search('type="application/json">(.*?)</script>', open(sys.argv[1], encoding="utf-8").read())[1]
print(seconds, len(json.loads(data)["sheets"]))
"""


def _run(python: str, script: str, given: str, *words: str) -> str:
    command = [python, "-I", "-c", script, *words]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def _seconds(python: str, puzzles: str, count: int, cores: str = "all") -> float:
    with TemporaryDirectory() as folder:
        seconds, sheets = _run(python, _TIMER, puzzles, os.path.join(folder, "page.html"), cores).split()
    require(int(sheets) == count, f"a page of {count} puzzles holds {sheets}")
    return float(seconds)


def measure() -> Iterator[Row]:
    if not (release := os.environ.get("PUZZLECORE_RELEASE")):
        print("not compared with release 0.1: set PUZZLECORE_RELEASE to its Python", file=sys.stderr)
        return
    large = _run(release, _MAKER, repr([("slitherlink", {"size": 30, "difficulty": "hard", "seed": 1})]))
    yield Row(
        "a hard 30x30 Slitherlink", _seconds(sys.executable, large, 1), "release 0.1", _seconds(release, large, 1)
    )
    count = int(os.environ.get("PUZZLECORE_PAGE_PUZZLES", 1000))
    mixed = _run(release, _MAKER, repr([(_KINDS[seed % len(_KINDS)], {"seed": seed}) for seed in range(count)]))
    theirs = _seconds(release, mixed, count)
    for cores, words in (("one", "one core"), ("all", "all cores")):
        if cores == "all" or hasattr(os, "sched_setaffinity"):
            ours = _seconds(sys.executable, mixed, count, cores)
            yield Row(f"{count:,} mixed puzzles, {words}", ours, "release 0.1", theirs)
