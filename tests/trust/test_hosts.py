"""The library as a guest in someone else's process: threads, forks, dropped iterators and long runs."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import puzzlecore
from tests.trust.samples import KINDS, sample

# Each has far more solutions than could be counted.
ENDLESS = {
    "packing": '{"width": 32, "height": 32, "pieces": [{"abbreviation": "d", "layout": [["##"]], "copies": "any"}]}',
    "sudoku": "." * 81,
    "binox": '{"shape": 14}',
    "slitherlink": '{"shape": 20}',
    "hidato": ". . . . . . . . .\n" * 9,
    "dlx": " ".join(f"i{i}" for i in range(80)) + "".join(f"\ni{i} i{j}" for i in range(80) for j in range(i)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_one_puzzle_serves_many_threads(kind):
    puzzle = pickle.loads(pickle.dumps(sample(kind)))
    with ThreadPoolExecutor(6) as pool:
        results = set(pool.map(lambda _: (puzzle.count(), puzzle.solve(), str(puzzle)), range(12)))
    assert results == {(sample(kind).count(), sample(kind).solve(), str(sample(kind)))}


@pytest.mark.parametrize("kind", ENDLESS)
def test_an_iterator_can_be_dropped_halfway(kind):
    puzzle = puzzlecore.parse(ENDLESS[kind], kind)
    solutions = puzzle.solutions(threads=2)
    first = [next(solutions) for _ in range(3)]
    del solutions
    gc.collect()
    assert list(puzzle.solutions(3)) == first


@pytest.mark.parametrize("kind", ENDLESS)
@pytest.mark.parametrize("method", ["count", "solutions"])
def test_running_out_of_time_raises(kind, method):
    search = getattr(puzzlecore.parse(ENDLESS[kind], kind), method)
    with pytest.raises(puzzlecore.SearchTimeout):
        sum(1 for _ in search(timeout=0.05))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_searches_work_after_a_fork():
    def results():
        return [sample(kind).solve() for kind in KINDS], puzzlecore.iqfit.count(threads=2)

    expected = results()
    with warnings.catch_warnings(action="ignore"):
        child = os.fork()
    if not child:
        status = 1
        try:
            signal.alarm(120)
            status = int(results() != expected)
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("kind", ENDLESS)
def test_ctrl_c_ends_a_search(kind):
    code = (
        "import os, signal, sys, threading, puzzlecore\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "puzzle = puzzlecore.parse(sys.stdin.read(), sys.argv[1])\n"
        "threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()\n"
        "try: puzzle.count(threads=2)\n"
        "except KeyboardInterrupt: sys.exit(130)"
    )
    assert (
        subprocess.run([sys.executable, "-c", code, kind], input=ENDLESS[kind].encode(), timeout=60).returncode == 130
    )


@pytest.mark.unsanitized
@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads /proc")
@pytest.mark.parametrize("kind", ["iqfit", "sudoku", "galaxies", "numbrix", "zukei"])
def test_ten_thousand_solves_in_flat_memory(kind):
    def megabytes_after(solves):
        for _ in range(solves):
            puzzle.solve()
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    puzzle = sample(kind)
    before = megabytes_after(200)
    assert megabytes_after(10_000) - before < 2


@pytest.mark.unsanitized
@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
@pytest.mark.parametrize(
    ("text", "kind", "raised"),
    [
        (ENDLESS["packing"].replace("32", "30"), "packing", "MemoryError"),
        (ENDLESS["packing"].replace("32", "1000"), "packing", "PuzzleError"),
        ('{"shape": 100000}', "sudoku", "PuzzleError"),
        ('{"shape": [1000000, 1000000]}', "hidato", "PuzzleError"),
        ("99999x99999t0:a", "slitherlink", "PuzzleError"),
        ("https://puzz.link/p?tentaisho/99999/99999/", "galaxies", "PuzzleError"),
        ('{"shape": [1e9, 1e9], "find": "square", "points": []}', "zukei", "PuzzleError"),
    ],
    ids=lambda value: value[:20],
)
def test_under_a_cap_on_memory(text, kind, raised):
    code = (
        "import resource, sys, puzzlecore\n"
        "resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))\n"
        "try: puzzlecore.parse(sys.argv[1], sys.argv[2]).count(threads=1)\n"
        "except (MemoryError, puzzlecore.PuzzleError) as error: print(type(error).__name__)"
    )
    done = subprocess.run([sys.executable, "-c", code, text, kind], capture_output=True, text=True, timeout=60)
    assert done.stdout.strip() == raised, done.stderr
