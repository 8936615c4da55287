"""Kixote, Hidato and Numbrix.

Times are for one puzzle on average, on one thread. Each puzzle that we make is proved to have one solution, and the
note gives the mean number of clues, ours then theirs. dmackinnon1/kixote runs warm under Node, from the checkout in
`PUZZLECORE_KIXOTE`. Ascent (x-sheep/puzzles-unreleased) is its stand-alone program in `PUZZLECORE_ASCENT`, at its
hard level, less the time that it takes to start.

Solving runs from text to proved unique, on the Hidato puzzles of `paths.jsonl` in `PUZZLECORE_CASES`, or else on hard
ones of our own. The CP-SAT model has one worker, and its variables are first cut down to the cells within reach.
"""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

import puzzlecore
from bench.harness import ROOT, Row, best_time, peer_path, require

_KING = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def measure() -> Iterator[Row]:
    original = peer_path("PUZZLECORE_KIXOTE", "dmackinnon1/kixote")
    ascent = peer_path("PUZZLECORE_ASCENT", "Ascent")
    for kind in ("kixote", "hidato", "numbrix"):
        row = _made(kind, 8, "medium", 500)
        yield _beside(row, "kixote", *_original(original, kind, 500)) if original else row
    for kind, side, count in (("hidato", 10, 40), ("hidato", 15, 12), ("numbrix", 9, 40)):
        row = _made(kind, side, "hard", count)
        yield _beside(row, "Ascent", *_ascent(ascent, kind, side, count)) if ascent else row
    yield _made("hidato", 32, "hard", 2)
    yield _made("hidato", 15, "extreme", 10)
    yield _solved()


def _made(kind: str, side: int, level: str, count: int) -> Row:
    seconds, made = best_time(
        lambda: [puzzlecore.generate(kind, size=side, difficulty=level, seed=n) for n in range(count)]
    )
    require(all(puzzle.is_unique() for puzzle in made), f"a {kind} with one solution")
    clues = mean(len(puzzle.to_json()["fixed_cells"]) for puzzle in made)
    return Row(f"Make {level} {kind.capitalize()} {side}x{side}", seconds / count, note=f"{clues:.1f} clues")


def _beside(row: Row, peer: str, seconds: float, clues: float) -> Row:
    return replace(row, peer=peer, theirs=seconds, note=f"{row.note}; {clues:.1f}")


def _output(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


def _original(checkout: Path, kind: str, count: int) -> tuple[float, float]:
    driver = ROOT / "bench" / "paths_peers" / "kixote.js"
    seconds, clues = _output("node", driver, checkout, kind.capitalize(), count).split()
    return float(seconds), float(clues)


def _ascent(program: Path, kind: str, side: int, count: int) -> tuple[float, float]:
    start_up, _ = best_time(lambda: _output(program, "--seed", 1, "3x3mRde"), 5)
    options = f"{side}x{side}m{'R' if kind == 'hidato' else 'O'}dh"
    seconds, outputs = best_time(lambda: [_output(program, "--seed", seed, options) for seed in range(count)], 1)
    clues = mean(len(re.findall(r"\d+", output.rpartition("Game ID:")[2])) for output in outputs)
    return seconds / count - start_up, clues


def _solved() -> Row:
    if folder := peer_path("PUZZLECORE_CASES", "published puzzles"):
        cases = map(json.loads, (folder / "paths.jsonl").read_text(encoding="utf-8").splitlines())
        texts = [case["text"] for case in cases if case["kind"] == "hidato" and "solution" in case]
    else:
        texts = [puzzlecore.generate("hidato", size=10, difficulty="hard", seed=seed).to_text() for seed in range(40)]
    seconds, ours = best_time(lambda: [list(puzzlecore.parse(text, "hidato").solutions(2)) for text in texts], 5)
    require(all(len(found) == 1 and not found[0].puzzle.check(found[0]) for found in ours), "a Hidato's solution")
    row = Row("Solve Hidato", seconds / len(texts), note=f"{len(texts)} puzzles")
    if not find_spec("ortools"):
        return row
    from bench.paths_peers.cp_sat import solutions

    seconds, theirs = best_time(lambda: [solutions(text, _KING, 2) for text in texts], 1)
    for (solution,), found in zip(ours, theirs, strict=True):
        same = len(found) == 1 and all(solution.grid[y][x] == str(number) for (y, x), number in found[0].items())
        require(same, "CP-SAT's solution")
    return replace(row, peer="CP-SAT", theirs=seconds / len(texts))
