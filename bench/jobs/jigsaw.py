"""Jigsaws: cutting and solving.

Cutting is the whole process, writing every piece, solution.txt and solution.svg into the temporary folder, beside
`makejigsaw` of ClusterFights/jigsaw-challenge (set PUZZLECORE_MAKEJIGSAW to its path). Time to a folder is mostly the
file system's. Solving is in-process, from pieces in memory to an answer, which is then checked. The larger board has
ten times the pieces.

Reading is set beside bare Python loops that only fetch the bytes of the cached files, or only inflate a zip's members
from places that they are told. Our own zip stores such small pieces, so a deflated one is made too, in name order.
"""

from __future__ import annotations

import os
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import puzzlecore
from bench.harness import BIN, ROOT, Row, best_time, peer_path, require, run_process
from puzzlecore import jigsaw
from puzzlecore.core.puzzle import Puzzle

SIDE, EDGE = 500, 7


def measure() -> Iterator[Row]:
    yield from _cutting()
    for side in (158, 500):
        puzzle = jigsaw.cut(side, side, 24, seed=1, unique=True).puzzle
        seconds, solution = best_time(puzzle.solve, 2)
        require(solution is not None and not puzzle.check(solution), "the answer is valid")
        yield Row(f"Solve {side}x{side}, every seam different", seconds)


def _cutting() -> Iterator[Row]:
    peer = peer_path("PUZZLECORE_MAKEJIGSAW", "makejigsaw")
    # All three stay until the end: a file system is slow to create files just after deleting many.
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        for folder in ("ours", "theirs"):
            (home / folder).mkdir()
        flags = ["--size", SIDE, "--edge", EDGE, "--seed", 1, "-o", "all.zip", "--overwrite"]
        zipped = run_process([BIN / "puzzlecore", "generate", "jigsaw", *flags], cwd=home, repeats=2)
        script = [sys.executable, ROOT / "scripts" / "makejigsaw.py", SIDE, SIDE, EDGE, "--seed", 1]
        loose = run_process(script, cwd=home / "ours")
        theirs = run_process([peer, SIDE, SIDE, EDGE], cwd=home / "theirs").seconds if peer else None
        puzzle, reading = _reading(home)
        checking, faults = best_time(lambda: puzzle.check((home / "ours" / "solution.txt").read_text()), 1)
        require(not faults, "solution.txt is valid")
    board = f"{SIDE}x{SIDE}"
    yield Row(f"Cut {board}, edge {EDGE}, to a folder", loose.seconds, "makejigsaw", theirs, loose.megabytes)
    yield Row("The same to a zip", zipped.seconds, megabytes=zipped.megabytes)
    yield from reading
    yield Row("Check its solution.txt", checking)


def _reading(home: Path) -> tuple[Puzzle, list[Row]]:
    folder, deflated = home / "ours", home / "deflated.zip"
    files = _bytes_of(folder)  # now both sides find them cached
    bare_reading, _ = best_time(lambda: _bytes_of(folder), 1)
    reading, (puzzle,) = best_time(lambda: puzzlecore.load(folder), 1)
    with zipfile.ZipFile(deflated, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    # A member's header is 30 bytes and its name.
    spans = [(each.header_offset + 30 + len(each.filename), each.compress_size) for each in archive.infolist()]
    bare_inflating, inflated = best_time(lambda: _inflated(deflated, spans), 3)
    inflating, (from_deflated,) = best_time(lambda: puzzlecore.load(deflated), 3)
    unzipping, (from_stored,) = best_time(lambda: puzzlecore.load(home / "all.zip"), 3)
    require(inflated == list(files.values()), "the bare loops read the same bytes")
    require(puzzle == from_deflated == from_stored, "the folder and the zips hold the same pieces")
    return puzzle, [
        Row("Read that folder", reading, "reading the bytes alone", bare_reading),
        Row("Read that zip", unzipping),
        Row("Read a deflated zip of the folder", inflating, "inflating alone", bare_inflating),
    ]


def _bytes_of(folder: Path) -> dict[str, bytes]:
    files, prefix = {}, os.path.join(folder, "")
    for name in sorted(sorted(os.listdir(folder)), key=len):
        if name.endswith(".pbm"):
            file = os.open(prefix + name, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            files[name] = os.read(file, 4096)
            os.close(file)
    return files


def _inflated(path: Path, spans: list[tuple[int, int]]) -> list[bytes]:
    data = path.read_bytes()
    return [zlib.decompress(data[start : start + size], -zlib.MAX_WBITS) for start, size in spans]
