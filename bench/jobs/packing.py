"""Other packing puzzles.

One thread, in-process, listing one solution of each symmetric class; our time includes reading the game's file. The
general solvers are handed the placements ready-made, with one piece already confined to break the symmetry, and the
better of the two is shown. Where both take over eight times as long as we do on a job of seconds they are stopped, and
the ratio is a lower bound. PUZZLECORE_PENTOMINO is the command-line program of sugyan/pentomino, a release build; its
time is the one that it reports for the better of its optimised solvers, which leaves out building its tables.
"""

from __future__ import annotations

import datetime
import json
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bench.harness import ROOT, Row, best_time, peer_path, require, run_process
from bench.jobs.exact_cover import Case, installed_peers
from puzzlecore import packing
from puzzlecore.packing.search import Search

_PATIENCE = 8
_BEDLAM = (
    "..#/###/.#. .#./###/.#. ..#/.##/##. ###|.#./.#.|... ###|.../.#.|.#. ###|#../.#.|... ###|#../..#|... "
    "###|.../#..|#.. ###|#../#..|... ##.|#../.##|... ##.|.#./.##|... .#.|##./.##|... #.|#./##|.."
)


def dominoes(width: int, height: int) -> packing.Game:
    piece = {"abbreviation": "d", "layout": [["##"]], "copies": "any"}
    return packing.load_game({"width": width, "height": height, "pieces": [piece]})


def measure() -> Iterator[Row]:
    peers = installed_peers()
    pieces = [{"abbreviation": chr(65 + n), "layout": [shape.split("/")]} for n, shape in enumerate(_BEDLAM.split())]
    pentominoes, soma = ROOT / "config" / "pentominoes.json", ROOT / "config" / "soma.json"
    with tempfile.TemporaryDirectory() as name:
        bedlam = Path(name, "bedlam.json")
        bedlam.write_text(json.dumps({"width": 4, "height": 4, "depth": 4, "pieces": pieces}))
        for job, path, size, count in (
            ("Pentominoes 10x6", pentominoes, None, 2_339),
            ("Soma", soma, None, 240),
            ("Pentominoes in a 5x4x3 box", pentominoes, "5x4x3", 3_940),
            ("Bedlam", bedlam, None, 19_186),
        ):
            list_them = partial(_listed, path, size)
            seconds, found = best_time(partial(list_them, 1), 1 if count > 3_000 else 10)
            require(found == count, f"{job}: {found}")
            yield _beside(job, seconds, [packing.load_game(path, size=size)], count, peers)
            if job == "Pentominoes 10x6" and (program := peer_path("PUZZLECORE_PENTOMINO", "sugyan/pentomino")):
                yield Row(job, seconds, "sugyan/pentomino", _reported_time(program))
            if seconds > 1:
                two, found = best_time(partial(list_them, 2), 1)
                require(found == count, f"{job} on two threads")
                yield Row(f"{job}, on two threads", two, "one thread", seconds)
    days = [datetime.date(2024, 1, 1) + datetime.timedelta(day) for day in range(366)]
    seconds, found = best_time(lambda: sum(_listed("calendar", None, 1, date=day) for day in days))
    require(found == 24_405, "the calendar's solutions")
    yield _beside(
        "All 366 calendar dates", seconds, [packing.load_game("calendar", date=d) for d in days], found, peers
    )
    for job, game, threads in (
        ("IQ Puzzler Pro, 4,331,140 counted", packing.load_game("iq-puzzler-pro"), [1]),
        ("Its pyramid, 26,720 counted", packing.load_game("iq-puzzler-pro-pyramid"), [1, 2]),
        ("Dominoes 100x10, counted", dominoes(100, 10), [1]),
        ("Dominoes 1000x10, counted", dominoes(1000, 10), [1]),
        ("Dominoes 20x20, counted", dominoes(20, 20), [1, 2]),
    ):
        times, counts = zip(*(best_time(partial(game.count, threads=each), 2) for each in threads), strict=True)
        require(len(set(counts)) == 1 and counts[0] > 0, job)
        yield Row(job, times[0], note=f"{len(str(counts[0]))} digits" if "Dominoes" in job else "")
        if times[1:]:
            yield Row(f"{job}, on two threads", times[1], "one thread", times[0])


def _listed(game: Path | str, size: str | None, threads: int, **more: Any) -> int:
    boards = packing.load_game(game, size=size, **more).all_solutions(distinct=True, threads=threads)
    return sum(1 for _ in boards.lines())


def _as_case(game: packing.Game) -> Case:
    layout = game._layout
    rows = Search(layout).confined_task().fitting_rows()
    return Case([[f"p{layout.piece_of_row[row]}", *map("c{}".format, layout.rows.cells_of(row))] for row in rows], [])


def _beside(
    job: str,
    seconds: float,
    games: list[packing.Game],
    least: int,
    peers: dict[str, Callable[[Case, list[str]], Iterator[object]]],
) -> Row:
    cases = [(case, case.primary) for case in map(_as_case, games)]
    patience = _PATIENCE * seconds if seconds > 1 and len(games) == 1 else 3600
    times = {}
    for name, solutions in peers.items():
        began, found = time.perf_counter(), 0
        for _ in (solution for case, primary in cases for solution in solutions(case, primary)):
            found += 1
            if time.perf_counter() - began > patience:
                break
        else:
            # Where the confined piece lies on an axis, some classes keep more than one member.
            require(found >= least, f"{name} on {job}: {found}")
        times[name] = (time.perf_counter() - began, found)
    if not times:
        return Row(job, seconds)
    name = min(times, key=lambda name: times[name][0] / times[name][1])
    theirs, found = times[name]
    return Row(job, seconds, name, theirs, note=f"stopped, having found {found:,}" if theirs > patience else "")


def _reported_time(program: Path) -> float:
    times = []
    for solver in ["optimized-small", "optimized-large"] * 5:
        match = re.search(r"Found 2339 solutions in ([\d.]+)(m?)s", run_process([program, "-qus", solver]).output)
        require(match, "sugyan/pentomino's count")
        assert match is not None
        times.append(float(match[1]) / (1000 if match[2] else 1))
    return min(times)
